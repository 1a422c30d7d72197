"""From the dotted places that a run reports to the fields and names that users see."""

from headrace.diagram.captions import title_of
from headrace.errors import FieldPath
from headrace.model import walk
from headrace.model.document import Tree
from headrace_gui.document import ElementPath
from headrace_gui.document.selection import SETTINGS


def field_path(where: str) -> FieldPath:
    return tuple(int(part) if part.isdecimal() else part for part in where.split(".") if part)


def element_of(where: str) -> ElementPath:
    parts = tuple(where.split("."))
    return parts[: 1 if parts[0] in SETTINGS else 2]


def place_text(tree: Tree, path: FieldPath) -> str:
    """`consult, Duration`: the element, and its field as the form names it."""
    if not path:
        return "The model"
    section = str(path[0])
    depth = 2 if section in walk.ELEMENTS and len(path) > 1 else 1
    words = [title_of(tree, section, str(path[1])) if depth == 2 else section.capitalize()]
    for index in range(depth, len(path)):
        cls, key = walk.resolved(*walk.locate(tree, path[:index])).cls, path[index]
        field = walk.fields_of(cls).get(str(key)) if cls else None
        if isinstance(key, int):
            words[-1] += f" {key + 1}"
        else:
            words.append(field.title if field else key)
    return ", ".join(words)
