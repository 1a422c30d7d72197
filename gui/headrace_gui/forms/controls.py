"""Qt's controls, changed to suit a narrow form that scrolls and has one undo history."""

from headrace_gui.widgets.dropdown import Dropdown as Dropdown
from headrace_gui.widgets.layouts import across as across
from headrace_gui.widgets.text import name_it as name_it
from headrace_gui.widgets.text import paragraph as paragraph
