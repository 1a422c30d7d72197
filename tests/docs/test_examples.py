"""Each page's models are checked, and its commands and Python are run, in the page's order."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from headrace import experiments, load
from headrace.checks import find_problems
from headrace.cli import main
from headrace.model.document import Document, parse_document, read_document
from tests.docs.pages import BLOCK, PAGES, ROOT, each_of

FILES = Path(__file__).parent / "files"
RUNNABLE = re.compile(r"^```(yaml|console|python)$", re.MULTILINE)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The examples, and made-up files of the names that the manual uses for a reader's own."""
    for source in (FILES, ROOT / "resources" / "examples"):
        shutil.copytree(source, tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "resources" / "examples", tmp_path / "resources" / "examples")
    monkeypatch.chdir(tmp_path)
    experiments.run(load("model.yaml"), records=experiments.Records(log=Path("log.csv")))


def check_model(text, introduction):
    """Part of a model is checked as part of model.yaml."""
    tree = parse_document(text).tree
    if "format" not in tree:
        whole = read_document(FILES / "model.yaml").tree
        tree = whole | {section: whole.get(section, {}) | each for section, each in tree.items()}
    assert [each for each in find_problems(Document(tree)) if each.severity == "error"] == []
    if names := re.findall(r"saved\sas\s`(.+?)`", introduction):
        Path(names[-1]).write_text(text, "utf-8")


def run_commands(text, capsys):
    """Whatever is shown under a command must be in its output."""
    commands = re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]
    assert commands
    for command, *shown in map(str.splitlines, commands):
        program, *arguments = shlex.split(command, comments=True)
        assert (program, main(arguments)) == ("headrace", 0), command
        assert "\n".join(shown) in capsys.readouterr().out


@each_of([page for page in PAGES if RUNNABLE.search(page.read_text("utf-8"))])
def test_the_examples_run(page, folder, capsys):
    parts, names = BLOCK.split(page.read_text("utf-8")), {}
    for introduction, language, code in zip(parts[:-1:3], parts[1::3], parts[2::3], strict=True):
        if language == "yaml":
            check_model(code, introduction)
        elif language == "console":
            run_commands(code, capsys)
        elif language == "python":
            exec(code, names)
