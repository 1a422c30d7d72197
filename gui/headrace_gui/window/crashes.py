"""What happens when the app itself goes wrong: the work is kept, and the user is told."""

import sys
import traceback
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from headrace.errors import HeadraceError
from headrace_gui.widgets import files

if TYPE_CHECKING:
    from headrace_gui.window.main_window import MainWindow


class CrashReporter(QObject):
    _caught = Signal(str, str, str)

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._told: set[str] = set()
        self._telling = False
        # Queued, since a dialog cannot open in the middle of painting.
        self._caught.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`."""
        if isinstance(error, HeadraceError):
            self._caught.emit("That could not be done.", str(error), "")
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        if details in self._told:  # a fault in painting comes again with every frame
            self._window.session.message.emit(f"Something went wrong again: {error}")
            return
        self._told.add(details)
        if sys.stderr:
            sys.stderr.write(details)
        advice = "Your model is still open and unharmed. Save it, then restart Headrace."
        self._caught.emit("Something went wrong inside Headrace.", advice, details)

    def _tell(self, title: str, text: str, details: str) -> None:
        self._window.recovery.update()
        if not self._telling:
            self._telling = True
            try:
                files.show_error(self._window, title, text, details)
            finally:
                self._telling = False
