"""Writes the reference pages and the JSON Schema from the declarations in the code.

Run `python docs/generate.py` after changing a field, a function, a measure or a limit.
Each `generators/NAME.py` has `page() -> str`, the text of `reference/NAME.md`.
"""

import json
import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path

from headrace.model.json_schema import json_schema

DOCS = Path(__file__).resolve().parent


def generated_files() -> dict[Path, Callable[[], str]]:
    """Each generated file, with the function that gives its text."""
    files: dict[Path, Callable[[], str]] = {
        DOCS / "reference" / f"{script.stem.replace('_', '-')}.md": partial(_page, script)
        for script in sorted((DOCS / "generators").glob("[!_]*.py"))
    }
    return files | {DOCS.parent / "resources" / "model.schema.json": _schema}


def _page(script: Path) -> str:
    return str(runpy.run_path(str(script))["page"]()).rstrip("\n") + "\n"


def _schema() -> str:
    return json.dumps(json_schema(), indent=1) + "\n"


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text(), "utf-8", newline="\n")
