import runpy
from pathlib import Path

import pytest

FILES = runpy.run_path(str(Path(__file__).parents[1] / "docs" / "generate.py"))["generated_files"]()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_is_current(path):
    assert path.read_text("utf-8") == FILES[path](), "run: python docs/generate.py"
