"""Naming an element from whatever the user types."""

from headrace import editing
from headrace.diagram.captions import field_titles, title_of
from headrace.errors import FieldPath
from headrace.model import walk
from headrace.model.document import Tree
from headrace_gui.document.open_model import OpenModel
from headrace_gui.widgets.kinds import SECTION_LOOKS


def retitle(document: OpenModel, section: str, old: str, typed: str) -> None:
    """Typing "Triage nurse" gives that label, and the name `triage_nurse` for expressions."""
    title, tree = " ".join(typed.split()), document.tree
    if not title:
        return
    others = editing.set_value(tree, (section, old), None)
    new = editing.unique_name(others, section, title if "_" in title else title.lower())
    if new != old:
        tree = editing.rename(tree, section, old, new, document.path)
    tree = editing.set_value(tree, (section, new, "label"), None if title == new else title)
    if new == old:
        document.edit(tree, f"Rename {old}")
    else:
        document.edit_renaming(tree, (section, old, new))


def place_in_words(tree: Tree, path: FieldPath) -> str:
    """A field as users see it: "Step triage › Duration"."""
    if not path or path[0] not in SECTION_LOOKS:
        return "Model"
    depth = 2 if path[0] in walk.ELEMENTS else 1
    section, names = str(path[0]), path[1:depth]
    owner = [SECTION_LOOKS[section][0], *(title_of(tree, section, str(n)) for n in names)]
    return " › ".join([" ".join(owner), *field_titles(tree, path)])
