"""Public holidays, and days from calendars, as dates in a schedule."""

import re
from dataclasses import dataclass, field

from headrace.calendars.rules import Dates, Rule
from headrace.editing import get, set_value
from headrace.errors import InputError
from headrace.importers.wall_clock import run_span
from headrace.model.document import Tree
from headrace.wording import unknown


@dataclass(frozen=True)
class Entry:
    """A named date, run of dates, or hours on a date."""

    rule: Rule
    name: str


@dataclass
class Entries:
    """Entries in order of time, with where they came from and whatever was left out."""

    source: str
    entries: list[Entry] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def countries() -> dict[str, str]:
    """The English name of each country that has holidays, by its ISO code."""
    from holidays.registry import COUNTRIES

    names = {codes[1]: re.sub("(?<=[a-z])(?=[A-Z])", " ", codes[0]) for codes in COUNTRIES.values()}
    return dict(sorted(names.items(), key=lambda each: each[1]))


def regions(country: str) -> dict[str, str]:
    """The name of each of a country's regions, by its code."""
    import holidays

    calendar = holidays.country_holidays(country)
    names = {code: name for name, code in reversed(calendar.subdivisions_aliases.items())}
    return {code: names.get(code, code) for code in calendar.subdivisions}


def _code(text: str, names: dict[str, str], noun: str) -> str:
    for code, name in names.items():
        if text.strip().casefold() in (code.casefold(), name.casefold()):
            return code
    raise InputError(unknown(noun, text, list(dict.fromkeys([*names.values(), *names]))))


def public_holidays(country: str, years: range, region: str | None = None) -> Entries:
    """A country's holidays, with the days given in lieu. Codes or English names will do."""
    import holidays

    code = _code({"uk": "GB", "usa": "US"}.get(country.lower(), country), countries(), "country")
    known = regions(code)
    region = _code(region, known, "region") if region else None
    calendar = holidays.country_holidays(code, region, years=years, language="en_US")
    place = countries()[code] + (f" ({known[region]})" if region else "")
    found = Entries(f"Public holidays of {place}, {years_text(years)}")
    found.entries = [Entry(Rule(Dates(day, day)), name) for day, name in sorted(calendar.items())]
    if missing := sorted(set(years) - {day.year for day in calendar}):
        found.left_out.append(f"No holidays are known for {', '.join(map(str, missing))}.")
    if known and not region:
        found.left_out.append("Only nationwide holidays are listed; regions may have more.")
    return found


def years_text(years: range) -> str:
    """`2027` or `2027-2029`."""
    return f"{years[0]}-{years[-1]}" if len(years) > 1 else str(years[0])


def years_of(tree: Tree) -> range:
    """The years that a model's run touches, and the next, in case it is lengthened."""
    if (span := run_span(tree)) is None:
        return range(2027, 2029)
    start, seconds = span
    return range(start.year, start.year + 2 + min(50, round(seconds / 31_557_600)))


def with_entries(tree: Tree, schedule: str, found: Entries, key: str = "except") -> Tree:
    """Adds entries to a schedule's `except` or `active` rules. It is made if it is new."""
    path = ("schedules", schedule)
    rules = get(tree, (*path, key)) or []
    rules = [rules] if isinstance(rules, str) else rules
    added = dict.fromkeys([*rules, *(str(entry.rule) for entry in found.entries)])
    tree = set_value(tree, (*path, key), list(added))
    note = get(tree, (*path, "note")) or ""
    if found.source not in note:
        tree = set_value(tree, (*path, "note"), f"{note}\n{found.source}.".strip())
    return tree
