"""The clock, and schedules and events as intervals and moments of model time."""

from headrace.calendars.calendar import Calendar, Occurrences
from headrace.calendars.pattern import Pattern, Rotation
from headrace.calendars.timebase import Timebase

__all__ = ["Calendar", "Occurrences", "Pattern", "Rotation", "Timebase"]
