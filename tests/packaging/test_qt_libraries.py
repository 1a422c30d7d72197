import importlib
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs them")


@pytest.fixture
def debian(monkeypatch):
    """A Debian machine that lacks one library, and only records the commands that it is given."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    module = importlib.import_module("qt_libraries")
    commands = []
    monkeypatch.setattr(module, "loads", lambda library: library != "libxcb-cursor.so.0")
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")
    monkeypatch.setattr("subprocess.call", lambda command, env: commands.append(" ".join(command)))

    def provide(user, window):
        monkeypatch.setattr("os.geteuid", lambda: user)
        module.provide_qt_libraries(window)
        return commands

    return provide


def test_root_gets_them_installed(debian):
    assert debian(user=0, window=True)[-1] == "apt-get install -qq libxcb-cursor0"


def test_anyone_else_is_told_the_line(debian, capsys):
    assert debian(user=1000, window=True) == []
    assert "sudo apt-get install -qq libxcb-cursor0" in capsys.readouterr().err


def test_tests_without_a_window_need_fewer(debian):
    assert debian(user=0, window=False) == []
