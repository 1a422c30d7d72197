"""Rules such as `Mon-Fri 08:00-17:30`, read and printed. Mistakes raise ValueError.

Times of day are seconds from midnight, and days are `date.toordinal()` numbers.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from headrace import limits
from headrace.calendars.clock import parse_date
from headrace.wording import DAY_NAMES, SHORT_DAYS, quoted, suggestion

DAY_SECONDS = 86_400

_DAY_GROUPS = {
    "daily": range(7),
    "every day": range(7),
    "weekdays": range(5),
    "weekends": range(5, 7),
}
_TIME = r"\d{1,2}(?::\d\d(?::\d\d)?(?: ?[ap]m)?| ?[ap]m)"
_RULE = re.compile(rf"(.*?),? ?(?<![\d:])({_TIME})-({_TIME})", re.IGNORECASE)
_MOMENT = re.compile(rf"(.*?),? ?(?<![\d:])({_TIME})", re.IGNORECASE)
_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
_LONGEST_RULE = 2_000


@dataclass(frozen=True)
class Weekdays:
    """Days of every week; Monday is 0."""

    days: frozenset[int]

    def __str__(self) -> str:
        if len(self.days) == 7:
            return "daily"
        runs = _runs(self.days)
        if len(runs) > 1 and runs[0][0] == 0 and runs[-1][1] == 6:
            runs = [*runs[1:-1], (runs[-1][0], runs[0][1])]
        return ",".join(_weekday_run(first, last) for first, last in runs)


@dataclass(frozen=True)
class CycleDays:
    """Days of a rotating roster, from 1."""

    days: frozenset[int]

    def __str__(self) -> str:
        return ",".join(f"{a}-{b}" if a < b else f"{a}" for a, b in _runs(self.days))


@dataclass(frozen=True)
class Dates:
    """A run of dates, both ends included."""

    first: date
    last: date

    def __str__(self) -> str:
        return f"{self.first}..{self.last}" if self.first < self.last else f"{self.first}"


Days = Weekdays | CycleDays | Dates


@dataclass(frozen=True)
class Rule:
    """Hours on each of some days. `end` is beyond DAY_SECONDS if they cross midnight."""

    days: Days
    start: int = 0
    end: int = DAY_SECONDS

    def __str__(self) -> str:
        if isinstance(self.days, Dates) and (self.start, self.end) == (0, DAY_SECONDS):
            return str(self.days)
        end = self.end - DAY_SECONDS if self.end > DAY_SECONDS else self.end
        return f"{self.days} {format_time(self.start)}-{format_time(end)}"


@dataclass(frozen=True)
class Moment:
    """A time of day on each of some days."""

    days: Days
    at: int = 0

    def __str__(self) -> str:
        return f"{self.days} {format_time(self.at)}"


def is_reference(text: str) -> bool:
    """Whether a rule's text is the name of another schedule."""
    return text.strip().isidentifier()


@lru_cache(maxsize=4096)
def parse_rule(text: str) -> Rule:
    """`DAYS HH:MM-HH:MM`, or dates alone."""
    tidy = _tidied(text)
    if not (found := _RULE.fullmatch(tidy)):
        return Rule(_dates_alone(tidy, "08:00-17:00"))
    start, end = parse_time(found[2]), parse_time(found[3])
    return Rule(parse_days(found[1]), start, end if end > start else end + DAY_SECONDS)


@lru_cache(maxsize=4096)
def parse_moment(text: str) -> Moment:
    """`DAYS HH:MM`; dates alone mean their midnight."""
    tidy = _tidied(text)
    if _RULE.fullmatch(tidy):
        raise ValueError(f"{quoted(text)} gives hours, but an event has one time, as in Mon 08:00")
    if not (found := _MOMENT.fullmatch(tidy)):
        return Moment(_dates_alone(tidy, "08:00"))
    return Moment(parse_days(found[1]), parse_time(found[2]))


def parse_days(text: str) -> Days:
    tidy = _tidied(text).lower()
    if not tidy:
        raise ValueError("the days are missing: begin with daily, Mon-Fri or a date")
    if ":" in tidy:
        raise ValueError(f"{quoted(text)} is not days; give each period of the day its own rule")
    if tidy in _DAY_GROUPS:
        return Weekdays(frozenset(_DAY_GROUPS[tidy]))
    if found := re.fullmatch(rf"({_DATE})(?:(?:\.\.|-)({_DATE}))?", tidy):
        return _dates(found[1], found[2] or found[1])
    if re.fullmatch(r"\d{1,4}(-\d{1,4})?(,\d{1,4}(-\d{1,4})?)*", tidy):
        return CycleDays(frozenset(day for run in tidy.split(",") for day in _cycle_days(run)))
    if re.search(r"\d", tidy):
        raise ValueError(
            f"{quoted(text)} is not days; write a date as 2027-12-25 and a run of dates as"
            " 2027-12-24..2027-12-26, one to a rule"
        )
    return Weekdays(frozenset(day for run in re.split("[, ]", tidy) for day in _weekdays(run)))


def parse_time(text: str) -> int:
    """Seconds from midnight for `8:00`, `17:30:15`, `24:00` or `5 pm`."""
    tidy = text.strip().lower()
    if re.fullmatch(_TIME, tidy):
        hours, minutes, seconds, *_ = [*map(int, re.findall(r"\d+", tidy)), 0, 0]
        twelve_hour = tidy.endswith("m")
        hour = hours % 12 + 12 * tidy.endswith("pm") if twelve_hour else hours
        total = 3600 * hour + 60 * minutes + seconds
        if max(minutes, seconds) < 60 and total <= DAY_SECONDS and not (twelve_hour and hours > 12):
            return total
    raise ValueError(f"{quoted(text)} is not a time of day from 00:00 to 24:00")


def format_time(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{rest:02}" if rest else "")


def _tidied(text: str) -> str:
    if len(text) > _LONGEST_RULE:
        raise ValueError(f"a rule may have at most {_LONGEST_RULE:,} characters")
    spaced = " ".join(text.split())
    dashed = re.sub(r" ?[-‐-―−] ?| to ", "-", spaced, flags=re.IGNORECASE)
    return re.sub(r" ?(,|\.\.) ?", r"\1", dashed.replace("…", ".."))


def _dates_alone(text: str, hours: str) -> Dates:
    if re.search(r":|\D \d", text) or re.match(rf"{_DATE} ", text):
        raise ValueError(f"{quoted(text)} is not a rule; write it as Mon-Fri {hours}")
    days = parse_days(text)
    if not isinstance(days, Dates):
        raise ValueError(
            f"{quoted(text)} has no time of day, as in '{text} {hours}'. In a list in brackets,"
            f" put a rule with a comma in quotes: ['Sat,Sun {hours}']"
        )
    return days


def _dates(first: str, last: str) -> Dates:
    dates = Dates(parse_date(first), parse_date(last))
    if dates.last < dates.first:
        raise ValueError(f"the dates run backwards, from {dates.first} to {dates.last}")
    return dates


def _cycle_days(run: str) -> range:
    first, last = int(run.partition("-")[0]), int(run.rpartition("-")[2])
    if not 1 <= first <= last <= limits.CYCLE_DAYS:
        raise ValueError(
            f"{quoted(run)} is not days of a cycle, which go upwards from 1"
            f" to at most {limits.CYCLE_DAYS:,}"
        )
    return range(first, last + 1)


def _weekdays(run: str) -> Iterable[int]:
    start, dash, end = run.replace("..", "-").partition("-")
    first = _weekday(start)
    last = _weekday(end) if dash else first
    return [(first + offset) % 7 for offset in range((last - first) % 7 + 1)]


def _weekday(word: str) -> int:
    stem = word.rstrip(".")
    for number, name in enumerate(DAY_NAMES):
        if len(stem) >= 2 and (
            f"{name.lower()}s".startswith(stem) or stem == f"{name[:3]}s".lower()
        ):
            return number
    hint = suggestion(word, [*DAY_NAMES, *SHORT_DAYS, "daily"])
    raise ValueError(f"unknown day {quoted(word)}{hint or '; use Mon to Sun, or daily'}")


def _runs(days: frozenset[int]) -> list[tuple[int, int]]:
    firsts = sorted(day for day in days if day - 1 not in days)
    lasts = sorted(day for day in days if day + 1 not in days)
    return list(zip(firsts, lasts, strict=True))


def _weekday_run(first: int, last: int) -> str:
    if first == last:
        return SHORT_DAYS[first]
    joint = "," if (last - first) % 7 == 1 else "-"
    return f"{SHORT_DAYS[first]}{joint}{SHORT_DAYS[last]}"
