import re

from headrace_gui.window.manual import anchor_of
from tests.docs.pages import DOCS, PAGES, ROOT, each_of, links, prose


def headings(page):
    return re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)


@each_of([*PAGES, *ROOT.glob("*.md")])
def test_every_link_leads_somewhere(page):
    for _, target, fragment in links(page):
        assert target.exists()
        assert not fragment or fragment in map(anchor_of, headings(target))


@each_of(PAGES)
def test_every_source_file_that_is_named_exists(page):
    named = re.findall(
        r"`((?:engine|gui|tests|packaging|benchmarks|resources)/[\w./]+)`", prose(page)
    )
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_index_lists_every_page_once_by_its_title():
    index = DOCS / "index.md"
    listed = sorted((target, text) for text, target, _ in links(index))
    assert listed == [(page, headings(page)[0]) for page in PAGES if page != index]


def test_every_picture_is_shown():
    shown = {target for page in PAGES for _, target, _ in links(page)}
    assert set((DOCS / "images").iterdir()) <= shown
