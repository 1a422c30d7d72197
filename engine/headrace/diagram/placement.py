"""Where things are: the positions, lanes and notes that a tree's `layout` holds."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from headrace.diagram.geometry import Box, Point
from headrace.diagram.graph import Graph, Node
from headrace.model.document import Tree
from headrace.model.raw import mapping, sequence, text

FRAME_PADDING = (40, 56, 80, 40)  # left, top, right, bottom
EMPTY_FRAME = (240, 128)
NOTE_WIDTH = 192
NOTE_LINE = 15
_NOTE_COLUMNS = 30
_FURTHEST = 1e6


class Lane(NamedTuple):
    index_: int  # in layout.lanes
    label: str
    top: float
    height: float

    def holds(self, y: float) -> bool:
        return self.top <= y < self.top + self.height


class Note(NamedTuple):
    index_: int  # in layout.notes
    text: str
    at: Point

    @property
    def lines(self) -> list[str]:
        paragraphs = self.text.splitlines() or [""]
        return [line for each in paragraphs for line in textwrap.wrap(each, _NOTE_COLUMNS) or [""]]

    @property
    def box(self) -> Box:
        return Box.at(self.at, (NOTE_WIDTH, len(self.lines) * NOTE_LINE + 18))


def layout_of(tree: Tree) -> dict[str, Any]:
    return mapping(tree.get("layout"))


def stored_positions(graph: Graph) -> dict[Node, Point]:
    layout = layout_of(graph.tree)
    pairs = ((node, mapping(layout.get(node[0])).get(node[1])) for node in graph.elements)
    return {node: point for node, pair in pairs if (point := _point(pair))}


def lanes(tree: Tree) -> list[Lane]:
    return [
        Lane(index, text(lane.get("label")), *extent)
        for index, lane in enumerate(map(mapping, sequence(layout_of(tree).get("lanes"))))
        if (extent := _point([lane.get("top"), lane.get("height")]))
    ]


def notes(tree: Tree) -> list[Note]:
    return [
        Note(index, text(note.get("text")), at)
        for index, note in enumerate(map(mapping, sequence(layout_of(tree).get("notes"))))
        if (at := _point(note.get("at")))
    ]


def frame_around(boxes: Iterable[Box]) -> Box:
    inner, (left, top, right, bottom) = Box.around(boxes), FRAME_PADDING
    return Box(inner.left - left, inner.top - top, inner.right + right, inner.bottom + bottom)


def boxes_of(graph: Graph, positions: Mapping[Node, Point]) -> dict[Node, Box]:
    """The box of every placed node, hidden or not. An open sub-process wraps its members."""
    boxes: dict[Node, Box] = {}
    for node in reversed(graph.family(*graph.members[None])):
        if graph.is_open(node):
            if inner := [boxes[each] for each in graph.members[node] if each in boxes]:
                boxes[node] = frame_around(inner)
            elif node in positions:
                boxes[node] = Box.at(positions[node], EMPTY_FRAME)
        elif node in positions:
            boxes[node] = Box.at(positions[node], graph.kinds[node].size)
    return boxes


def with_layout(tree: Tree, **parts: object) -> Tree:
    """The tree with some keys of its layout replaced; empty ones are left out."""
    layout = {key: value for key, value in (layout_of(tree) | parts).items() if value}
    return {key: value for key, value in (tree | {"layout": layout}).items() if value != {}}


def with_positions(tree: Tree, positions: Mapping[Node, Point]) -> Tree:
    sections: dict[str, dict[str, Any]] = {}
    for (section, name), point in positions.items():
        if section not in sections:
            sections[section] = dict(mapping(layout_of(tree).get(section)))
        sections[section][name] = written(*point)
    return with_layout(tree, **sections)


def with_lanes(tree: Tree, new: Iterable[Lane]) -> Tree:
    keys = ("label", "top", "height")
    rows = ((lane.label, *written(lane.top, lane.height)) for lane in new)
    return with_layout(tree, lanes=[dict(zip(keys, row, strict=True)) for row in rows])


def with_notes(tree: Tree, new: Iterable[Note]) -> Tree:
    return with_layout(tree, notes=[{"text": note.text, "at": written(*note.at)} for note in new])


def written(*numbers: float) -> list[str]:
    return [f"{round(number, 1) + 0.0:.10g}" for number in numbers]


def _point(pair: object) -> Point | None:
    try:
        x, y = map(float, sequence(pair))
    except (TypeError, ValueError):
        return None
    return (x, y) if math.hypot(x, y) < _FURTHEST else None
