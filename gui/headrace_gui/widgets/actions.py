"""Menu commands as data."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar

from headrace_gui.theme import icon

SEPARATOR = "-"


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    icon: str = ""
    keys: str = ""  # shortcuts, with " | " between alternatives
    enabled: Callable[[], object] = lambda: True
    tip: str = ""  # shown with the shortcut, in place of the text


def make_action(command: Command, parent: QObject, icon_role: str = "muted") -> QAction:
    action = QAction(command.text, parent)
    if command.icon:
        action.setIcon(icon(command.icon, icon_role))
    if command.keys:
        action.setShortcuts([QKeySequence(each) for each in command.keys.split(" | ")])
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{command.tip or action.toolTip().rstrip('…')} ({keys})")
    action.triggered.connect(lambda: command.run())
    return action


def fill(holder: QMenu | QToolBar, names: Iterable[str], actions: Mapping[str, QAction]) -> None:
    for name in names:
        if name == SEPARATOR:
            holder.addSeparator()
        else:
            holder.addAction(actions[name])
