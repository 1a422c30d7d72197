"""Editors of text, yes or no, and one choice among a few."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton

from headrace_gui.forms.editors.base import Editor, as_text
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down
from headrace_gui.widgets.text_boxes import GrowingText, LineEdit


class TextEditor(Editor):
    compact = True

    def __init__(self, placeholder: str = "") -> None:
        super().__init__()
        self.box = LineEdit(placeholderText=placeholder)
        self.box.textEdited.connect(self._typed)
        self.setLayout(across(self.box))

    def display(self, value: Any) -> None:
        self.box.setText(as_text(value))
        self.box.setCursorPosition(0)

    def _typed(self, text: str) -> None:
        self.commit(text.strip() or None)


class ProseEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        self.box = GrowingText(least_lines=3)
        self.box.edited.connect(self._typed)
        self.setLayout(across(self.box))

    def display(self, value: Any) -> None:
        self.box.set_text(as_text(value))

    def _typed(self, text: str) -> None:
        self.commit(text if text.strip() else None)


class CheckEditor(Editor):
    """A tick box that carries its own title."""

    def __init__(self, title: str, default: bool) -> None:
        super().__init__()
        self._default = default
        self.box = QCheckBox(title)
        self.box.clicked.connect(self._clicked)
        self.setLayout(across(self.box))

    def display(self, value: Any) -> None:
        self.box.setChecked(self._default if value is None else str(value).lower() == "true")

    def _clicked(self, checked: bool) -> None:
        self.commit(None if checked == self._default else str(checked).lower())


class ChoiceEditor(Editor):
    """Picking the default unsets the field, which keeps files short."""

    compact = True

    def __init__(self, items: Iterable[tuple[object, str]], default: str | None = None) -> None:
        super().__init__()
        self._default = default
        self.dropdown = Dropdown("choice", items)
        self.dropdown.setPlaceholderText("Choose…")
        self.dropdown.picked.connect(self._picked)
        self.setLayout(across(self.dropdown))

    def display(self, value: Any) -> None:
        self.dropdown.set_value(self._default if value is None else value)

    def _picked(self, value: object) -> None:
        self.commit(None if value == self._default else value)


class QuestionEditor(Editor):
    """A choice that matters enough for every answer to stay in view."""

    def __init__(self, answers: Mapping[str, str], default: str) -> None:
        super().__init__()
        self._default = default
        self.buttons = {value: QRadioButton(text) for value, text in answers.items()}
        group = QButtonGroup(self)
        for button in self.buttons.values():
            group.addButton(button)
        group.buttonClicked.connect(self._clicked)
        self.setLayout(down(*self.buttons.values()))

    def display(self, value: Any) -> None:
        self.buttons.get(as_text(value), self.buttons[self._default]).setChecked(True)

    def _clicked(self) -> None:
        self.commit(next(value for value, button in self.buttons.items() if button.isChecked()))
