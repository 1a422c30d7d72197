"""`headrace-gui [MODEL]`.

Worker processes import the module that started the app, so Qt is imported only when it runs.
"""

import argparse
import multiprocessing
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from headrace_gui.window import MainWindow


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    parser = argparse.ArgumentParser(prog="headrace-gui", description="A process simulator.")
    parser.add_argument("model", nargs="?", type=Path, help="a model file to open")
    window = launch(parser.parse_args(arguments).model)
    from PySide6.QtWidgets import QApplication

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # unsaved work is offered back next time
    status = QApplication.exec()
    window.deleteLater()
    return status


def launch(model: Path | None = None) -> "MainWindow":
    """Make the application and show its window."""
    os.environ["PYQTGRAPH_QT_LIB"] = os.environ["QT_API"] = "PySide6"
    from PySide6.QtCore import QSettings
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from headrace_gui.session import Session
    from headrace_gui.theme import APP_ICON, theme
    from headrace_gui.window import MainWindow, appearance
    from headrace_gui.window.crashes import CrashReporter

    application = cast(QApplication, QApplication.instance() or QApplication(sys.argv[:1]))
    application.setOrganizationName("Headrace")
    application.setApplicationName("Headrace")
    application.setDesktopFileName("headrace")
    application.setWindowIcon(QIcon(str(APP_ICON)))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    if home := os.environ.get("HEADRACE_HOME"):
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
    theme().install(application, appearance.wants_dark())
    application.styleHints().colorSchemeChanged.connect(appearance.apply)
    window = MainWindow(Session(application))
    sys.excepthook = CrashReporter(window).report
    window.show_as_last_time()
    if model:
        window.open(model)
    return window
