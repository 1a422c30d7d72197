from pathlib import Path

import pytest

from headrace.checks import check
from headrace.cli import main
from headrace.model.document import Document
from headrace.simulation import Simulation


@pytest.fixture(scope="session")
def samples():
    """Other people's files, which are not part of the project."""
    folder = Path(__file__).parents[4] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the sample files are not here")
    return folder


@pytest.fixture(scope="session")
def measures():
    """Runs a tree once, and gives a function from a measure's name to its value."""

    def run(tree, path=None):
        simulation = Simulation(check(Document(tree, path)))
        simulation.run()
        results = simulation.results()
        return lambda name: results[name].mean

    return run


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `headrace` in an empty folder, and gives its output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        found = main([str(word) for word in words])
        output, messages = capsys.readouterr()
        assert found == status, messages
        return output, messages

    return run
