"""The manual's pages on studies: their model is saved, and their commands and Python are run."""

import re
import shlex
from pathlib import Path

import pytest

from headrace.cli import main

DOCS = Path(__file__).parents[3] / "docs"
PAGES = ["guides/comparing-options", "guides/searching", "guides/warm-up", "reference/python"]


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (DOCS / f"{page}.md").read_text("utf-8")
    (_, model), *examples = re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    Path(re.search(r"saved as\s`(.+?)`", text)[1]).write_text(model, "utf-8")
    names = {}
    assert examples
    for language, code in examples:
        if language == "python":
            exec(code, names)
        else:
            assert {main(shlex.split(line)[2:]) for line in code.splitlines()} == {0}
