"""Lengths of time as people write them in cells, labels and headings."""

import re
from collections.abc import Iterable

from headrace.errors import InputError
from headrace.tables.dates import read_stopwatch
from headrace.time_units import UNIT_SECONDS, UNIT_SYMBOLS
from headrace.wording import quoted

_IN_DATA = {  # spellings that exports have, beside those of a model
    "s": "sek sekunden",
    "min": "m minuten",
    "h": "std stunde stunden",
    "d": "tag tage",
    "wk": "woche wochen",
}
_SYMBOLS = UNIT_SYMBOLS | {word: unit for unit in _IN_DATA for word in _IN_DATA[unit].split()}
_SECONDS_IN = {word: UNIT_SECONDS[unit] for word, unit in _SYMBOLS.items()}
_AMOUNT = r"(\d{1,12}(?:[.,]\d+)?)"
_WORDED = re.compile(rf"{_AMOUNT}\s?([a-z]+)\.?,?\s?")
_SPELT_OUT = re.compile(
    r"(?<!\d )(?<!of )\b(?:seconds|minutes|hours|days|secs|mins|hrs)\b"
)  # not "out of hours"
_DIVIDED = re.compile(r"/|(?<![a-z])per(?![a-z])", re.IGNORECASE)
PER = r"(?:/|(?<![a-z])(?:per|an?)(?![a-z]))[ _]*"
# As in `pcs/h` or `UPH`, which is no time but its inverse.
_RATE = re.compile(
    rf"{PER}(s|sec|second|min|minute|h|hr|hour)(?![a-z])|\b[pujs]p(h)\b", re.IGNORECASE
)
_ISO = re.compile(
    "P{}(?:T{})?".format(*("".join(f"(?:{_AMOUNT}{u})?" for u in part) for part in ("YMWD", "HMS")))
)
_ISO_SECONDS = (365 * 86_400, 30 * 86_400, 604_800, 86_400, 3600, 60, 1)


def _amount(text: str | None) -> float:
    return float((text or "0").replace(",", "."))


def read_duration(text: str) -> float | None:
    """The seconds in `0:05:30`, `1h 30m`, `2 days 01:00:00` or `PT5M`."""
    if len(text) > 64:
        return None
    if (seconds := read_stopwatch(text)) is not None:
        return seconds
    if (parts := _ISO.fullmatch(text)) and any(parts.groups()):
        return sum(_amount(a) * b for a, b in zip(parts.groups(), _ISO_SECONDS, strict=True))
    worded = _WORDED.findall(text.lower())
    if worded and not _WORDED.sub("", text.lower()) and all(u in _SECONDS_IN for _, u in worded):
        return sum(_amount(amount) * _SECONDS_IN[unit] for amount, unit in worded)
    return None


def duration_in(label: str) -> float | None:
    """The seconds that a label such as `After 2 days` mentions."""
    found = (read_duration("".join(each)) for each in _WORDED.findall(label.lower()[:200]))
    return sum(filter(None, found)) or None


def _is_for_each(counted: str, divisor: str) -> bool:
    """As `sec/pc` and `Pieces per hr` are. `Time per call (min)` and `Time/s` end with a unit."""
    words = re.findall(r"[a-z]+", divisor.lower())
    is_time = (
        re.search(r"time|duration|wait", counted.lower()) and words[-1:] and words[-1] in _SYMBOLS
    )
    return len(words) < 2 and not is_time


def require_minutes(heading: str, texts: Iterable[str]) -> None:
    """Raises InputError if cells that are meant as minutes and seconds hold hours and minutes."""
    if re.search(r"(?<![:\w])mm?:ss", heading.lower()):
        seconds = [each for each in map(read_stopwatch, texts) if each]
        if seconds and max(seconds) >= 3600 and not any(each % 60 for each in seconds):
            raise InputError(
                f"{quoted(heading)} holds hours and minutes: a spreadsheet takes 1:30 for an hour"
                " and a half. Type it as 0:01:30, or change the heading"
            )


def unit_in(heading: str) -> str | None:
    """The unit that a heading such as `Handling time (sec)` or `Hours since the last` names."""
    if clock := re.search(r"\b(hh?|mm?)\]?:(?:mm|ss)\b", heading.lower()):
        return "h" if "h" in clock[1] else "min"
    counted, *divisors = _DIVIDED.split(heading)
    if divisors and _is_for_each(counted, divisors[-1]):
        heading = counted
    words = re.findall(r"[a-z]+", heading.lower())
    if words and words[-1] not in _SECONDS_IN:
        words = _SPELT_OUT.findall(" ".join(re.findall(r"[a-z]+|\d+", heading.lower())))[:1]
    if not words or words[-1] in ("m", "w", "d", "day", "hour", "wk", "week") or words == ["min"]:
        return None
    return _SYMBOLS.get(words[-1])


def rate_unit(label: str) -> str | None:
    """For a heading such as `pcs/h`, the unit of time in which so many are made."""
    found = _RATE.search(label)
    return UNIT_SYMBOLS[(found[1] or found[2]).lower()] if found else None


def handy_unit(seconds: float) -> str:
    """The unit in which such a length reads best. Days are avoided: schedules make them vague."""
    return "s" if abs(seconds) < 60 else "min" if abs(seconds) < 3 * 3600 else "h"
