"""The main window: start page, menus, docks and status bar."""

from headrace_gui.window.main_window import MainWindow

__all__ = ["MainWindow"]
