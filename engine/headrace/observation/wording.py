"""Dates, durations and counts in plain words, whatever the machine's locale."""

from collections.abc import Mapping
from datetime import datetime

from headrace.calendars import Timebase
from headrace.model.schema.fields import Element
from headrace.results.formatting import unit_of
from headrace.time_units import UNIT_SECONDS
from headrace.wording import SHORT_DAYS, SHORT_MONTHS, duration_text

TIME_CLASS_TITLES = {
    "work": "In work",
    "delay": "Delay",
    "resource_wait": "Waiting",
    "blocked": "Blocked",
    "inactive": "Off hours",
}


def date_at(timebase: Timebase, time: float) -> datetime:
    return timebase.date(round(time * timebase.unit_ticks))


def time_of(timebase: Timebase, moment: datetime) -> float:
    return timebase.ticks(moment) / timebase.unit_ticks


def day_text(moment: datetime) -> str:
    """`Tue 5`"""
    return f"{SHORT_DAYS[moment.weekday()]} {moment.day}"


def full_day_text(moment: datetime) -> str:
    """`Tue 5 Jan 2027`"""
    return f"{day_text(moment)} {SHORT_MONTHS[moment.month - 1]} {moment.year}"


def date_text(moment: datetime) -> str:
    """`Tue 5 Jan 2027 10:42:07`"""
    return f"{full_day_text(moment)} {moment:%H:%M:%S}"


def moment_text(moment: datetime, now: datetime) -> str:
    """As short as is clear from `now`: `10:42`, `Tue 08:00` or `Tue 12 Jan 08:00`."""
    near = abs((moment - now).total_seconds()) < 120
    hour = f"{moment:%H:%M:%S}" if near and moment.second else f"{moment:%H:%M}"
    days = (moment.date() - now.date()).days
    if days == 0:
        return hour
    if 0 < days < 7:
        return f"{SHORT_DAYS[moment.weekday()]} {hour}"
    year = "" if moment.year == now.year else f" {moment.year}"
    return f"{day_text(moment)} {SHORT_MONTHS[moment.month - 1]}{year} {hour}"


def model_time_text(timebase: Timebase, time: float, decimals: int = 1) -> str:
    """`1,602.1 min`, as expressions count it."""
    return f"{time:,.{decimals}f} {unit_of('moment', timebase.unit_seconds)}"


def elapsed_text(timebase: Timebase, time: float) -> str:
    """`602.1 min` while that is short, and then `3 d 4 h`."""
    is_short = time < 1000 and timebase.unit_seconds in UNIT_SECONDS.values()
    return (
        model_time_text(timebase, time) if is_short else duration_text(time * timebase.unit_seconds)
    )


def title_of(section: Mapping[str, Element], name: str) -> str:
    """What the diagram calls an element."""
    return section[name].label or name


def amount_text(number: float) -> str:
    """`1,250`, `12.5` or `0.125`"""
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def value_text(value: object) -> str:
    """An attribute's or a variable's value."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) < 1e15 and value % 1 == 0 else f"{value:,.6g}"
    if isinstance(value, datetime):
        return date_text(value)
    if isinstance(value, list):
        items = ", ".join(map(value_text, value[:20]))
        return f"[{items}, …]" if len(value) > 20 else f"[{items}]"
    return "none" if value is None else str(value)[:200]
