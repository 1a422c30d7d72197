"""The Schedules tab, and the editor of timetables and staffing grids."""

from headrace_gui.schedules.counts.editor import CountsEditor
from headrace_gui.schedules.tab import SchedulesTab

__all__ = ["CountsEditor", "SchedulesTab"]
