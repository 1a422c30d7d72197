"""The user's choice between the light theme, the dark one and the system's."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication

from headrace_gui.theme import theme
from headrace_gui.widgets.actions import Command, make_action

_CHOICES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def _chosen() -> str:
    return str(QSettings().value("theme", "system"))


def wants_dark() -> bool:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return _chosen() == "dark" or (_chosen() == "system" and system_is_dark)


def apply() -> None:
    if theme().dark != wants_dark():
        theme().set_dark(wants_dark())


def _choose(choice: str) -> None:
    QSettings().setValue("theme", choice)
    apply()


def theme_actions(parent: QObject) -> dict[str, QAction]:
    group, actions = QActionGroup(parent), {}
    for choice, text in _CHOICES.items():
        action = actions[choice] = make_action(Command(text, partial(_choose, choice)), group)
        action.setCheckable(True)
        action.setChecked(choice == _chosen())
    return actions
