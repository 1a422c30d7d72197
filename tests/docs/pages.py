import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.rglob("*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    """The text, the file and the fragment of each link or picture that stays in the project."""
    without_code = re.sub(r"`[^`\n]*`", "code", prose(page))
    found = re.findall(r"\[([^\]]*)\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", without_code)
    return [(text, (page.parent / (to or page.name)).resolve(), part) for text, to, part in found]
