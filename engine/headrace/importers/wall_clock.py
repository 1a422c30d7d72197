"""Dates as seconds, either elapsed or on a wall clock."""

from datetime import UTC, datetime, timedelta, tzinfo

from headrace.calendars.clock import parse_zone
from headrace.errors import InputError
from headrace.model.document import Document, Tree
from headrace.model.edits import get

_EPOCH = datetime(1970, 1, 5)  # a Monday, so that seconds modulo a week give the weekday
_AWARE_EPOCH = _EPOCH.replace(tzinfo=UTC)


def instant(moment: datetime) -> float:
    """Seconds on a scale on which differences are elapsed time."""
    return (moment - (_AWARE_EPOCH if moment.tzinfo else _EPOCH)).total_seconds()


def wall_seconds(moment: datetime, zone: tzinfo | None = None) -> float:
    """Seconds on the wall clock, from a Monday midnight: as written, or as read in `zone`."""
    if moment.tzinfo is None:
        return (moment - _EPOCH).total_seconds()
    offset = (moment.astimezone(zone) if zone else moment).utcoffset() or timedelta()
    return (moment - _AWARE_EPOCH + offset).total_seconds()


def wall_date(seconds: float) -> datetime:
    """The reverse of `wall_seconds`."""
    return _EPOCH + timedelta(seconds=seconds)


def zone_of(tree: Tree) -> tzinfo | None:
    """A model's time zone, if it names one; otherwise times are taken as they are written."""
    try:
        return parse_zone(str(zone)) if (zone := get(tree, ("clock", "zone"))) else None
    except ValueError:
        return None


def run_span(tree: Tree) -> tuple[datetime, float] | None:
    """When a run starts and its seconds, 0 if they are not fixed; None if either is wrong."""
    from headrace.checks import check

    try:
        run = {"length": length} if (length := get(tree, ("run", "length"))) else {}
        kept: Tree = {key: tree[key] for key in ("clock", "variables") if key in tree}
        model = check(Document({"format": "1", **kept, "run": run}))
    except InputError:
        return None
    program = model.programs.get(("run", "length"))
    units = program.constant if program and isinstance(program.constant, float) else 0
    return model.timebase.date(0), units * model.timebase.unit_seconds
