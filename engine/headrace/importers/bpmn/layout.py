"""The original's layout, stretched until our shapes, which have fixed sizes, have room."""

from collections.abc import Iterator
from itertools import count, pairwise
from statistics import median

from headrace.diagram import placement, size_of
from headrace.diagram.geometry import Box, BoxIndex, Point
from headrace.diagram.layout import arranged
from headrace.diagram.shapes import CARD
from headrace.importers.bpmn import xml
from headrace.importers.bpmn.source import Node
from headrace.importers.bpmn.wiring import Wiring
from headrace.importers.draft import Element

_CLEARANCE = 14  # around each shape, for connectors
_STRETCHES = (1, 1.1, 1.2, 1.35, 1.5, 1.7, 2)
_PLANE_GAP = 120
_NUDGE = 16
_OFF_THE_EDGE = 52  # a boundary event becomes a step, which needs room for a connector


def lay_out(wiring: Wiring) -> None:
    """Writes positions, lanes, notes and collapsed sub-processes into the draft."""
    _Layout(wiring).write()


class _Layout:
    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.source = wiring.source
        self.tree = wiring.draft.tree
        self.boxes = self._on_one_page()
        self.collapsed = [node for node in wiring.mains if self._is_collapsed(node)]
        tasks = [self.boxes[n.id].size for n in self._drawn() if n.is_activity and not n.members]
        width, height = (median(each) for each in zip(*tasks or [(100, 80)], strict=True))
        self.scale = (CARD[0] / max(width, 30), 88 / max(height, 24))
        self.positions: dict[Element, Point] = {}
        self.taken: dict[Node | None, BoxIndex] = {}
        self.untried: dict[tuple[Node | None, Point], Iterator[tuple[int, int]]] = {}

    def _on_one_page(self) -> dict[str, Box]:
        """Separate diagrams of processes go one below another; upright lanes are turned over."""
        source, boxes = self.source, dict(self.source.boxes)
        for nodes in source.processes.values():
            boxes |= self._back_in_their_lanes(nodes)
        lanes = [
            boxes[i].size for e in source.lanes.values() if (i := xml.ref(e.get("id"))) in boxes
        ]
        if lanes and all(height > 1.5 * width for width, height in lanes):
            boxes = {id_: Box(b.top, b.left, b.bottom, b.right) for id_, b in boxes.items()}
        tops = (node.id for nodes in source.processes.values() for node in nodes)
        bottom = None
        for plane in dict.fromkeys(source.planes[id_] for id_ in tops if id_ in boxes):
            members = [id_ for id_ in boxes if source.planes[id_] == plane]
            whole = Box.around(boxes[id_] for id_ in members)
            down = 0 if bottom is None else bottom + _PLANE_GAP - whole.top
            boxes |= {id_: boxes[id_].moved(0, down) for id_ in members}
            bottom = whole.bottom + down
        return boxes

    def _back_in_their_lanes(self, nodes: list[Node]) -> dict[str, Box]:
        """Some tools save a pool's shapes from the pool's own corner, not from the page's."""
        source, boxes = self.source, self.source.boxes
        lanes = {n.id: xml.ref(source.lanes[n.id].get("id")) for n in nodes if n.id in source.lanes}
        pairs = [(boxes[a], boxes[b]) for a, b in lanes.items() if a in boxes and b in boxes]
        if 2 * sum(lane.holds(box.centre) for box, lane in pairs) >= len(pairs):
            return {}
        least = max(lane.top - box.centre[1] for box, lane in pairs)
        most = min(lane.bottom - box.centre[1] for box, lane in pairs)
        level_with_members = (
            boxes[member.id].centre[1] - boxes[node.id].centre[1]
            for node in nodes
            for member in node.members[:1]
            if node.id in boxes and member.id in boxes
        )
        down = next((d for d in level_with_members if least <= d <= most), (least + most) / 2)
        return {n.id: boxes[n.id].moved(0, down) for n in nodes if n.id in boxes and least <= most}

    def _drawn(self) -> list[Node]:
        return [node for node in self.wiring.mains if node.id in self.boxes]

    def _is_collapsed(self, node: Node) -> bool:
        if self.wiring.element(node).get("type") != "subprocess":
            return False
        box, planes = self.boxes.get(node.id), self.source.planes
        shown = (
            box and planes.get(each.id) == planes[node.id] and box.holds(self.boxes[each.id].centre)
            for each in node.members
        )
        return not node.members or bool(box and (node.id in self.source.folded or not any(shown)))

    def _page(self, node: Node | None) -> Node | None:
        """The innermost collapsed sub-process at or around a node."""
        while node and node not in self.collapsed:
            node = node.parent
        return node

    def _scaled(self, point: Point) -> Point:
        return round(point[0] * self.scale[0]), round(point[1] * self.scale[1])

    def _size(self, element: Element) -> tuple[int, int]:
        return size_of(element[0], self.tree[element[0]][element[1]])

    def _is_frame(self, node: Node) -> bool:
        return self.wiring.element(node).get("type") == "subprocess" and node not in self.collapsed

    def _stretch(self) -> None:
        """Widens the page as little as leaves the fewest shapes touching."""
        solid = [n for n in self._drawn() if not self._is_frame(n) and n.kind != "boundaryEvent"]
        sized = [
            (self.boxes[n.id].centre, self._size(self.wiring.mains[n]))
            for n in solid
            if not self._page(n.parent)
        ]
        across, down = self.scale

        def clashes(stretch: float) -> int:
            index, found = BoxIndex(), 0
            for (x, y), size in sized:
                box = Box.at((x * across * stretch, y * down), size).grown(_CLEARANCE)
                found += not index.is_free(box)
                index.add(box)
            return found

        fewest = min(map(clashes, _STRETCHES)) + len(sized) // 25
        self.scale = across * next(s for s in _STRETCHES if clashes(s) <= fewest), down

    def _centre(self, node: Node) -> Point | None:
        """Members of a collapsed sub-process, drawn on a page of their own, go where it is."""
        if node.id not in self.boxes:
            return None
        x, y = self._scaled(self.boxes[node.id].centre)
        if host := self.boxes.get(xml.ref(node.xml.get("attachedToRef"))):
            y += _OFF_THE_EDGE * (1 if self.boxes[node.id].centre[1] > host.centre[1] else -1)
        if (page := self._page(node.parent)) is None:
            return x, y
        drawn = [self.boxes[each.id] for each in page.members if each.id in self.boxes]
        origin = self.positions.get(self.wiring.mains[page])
        if not (drawn and origin):
            return None
        middle = self._scaled(Box.around(drawn).centre)
        return origin[0] + x - middle[0], origin[1] + y - middle[1]

    def _put(self, element: Element, wish: Point, page: Node | None, side: int = 1) -> None:
        taken, size = self.taken.setdefault(page, BoxIndex()), self._size(element)
        untried = self.untried.setdefault((page, wish), _offsets(side))
        places = (Box.at((wish[0] + dx, wish[1] + dy), size) for dx, dy in untried)
        box = next(each for each in places if taken.is_free(each.grown(_CLEARANCE + 8)))
        taken.add(box)
        self.positions[element] = box.centre

    def _place(self) -> None:
        wiring = self.wiring
        order = {node: index for index, node in enumerate(self.source.nodes)}
        for node in sorted(wiring.mains, key=lambda n: (n.kind == "boundaryEvent", order[n])):
            if (centre := self._centre(node)) and self._is_frame(node):
                self.positions[wiring.mains[node]] = centre
            elif centre:
                self._put(wiring.mains[node], centre, self._page(node.parent))
        for element, node, side in wiring.helpers:
            anchor = wiring.mains.get(node)
            centre = self.positions.get(anchor) if anchor else self._centre(node)
            if centre:
                width = self._size(anchor)[0] if anchor else 0
                if anchor and self._is_frame(node):
                    width = round(self.boxes[node.id].size[0] * self.scale[0])
                wish = (
                    centre[0] + side * (width + self._size(element)[0]) / 2 + side * 24,
                    centre[1],
                )
                self._put(element, wish, self._page(node.parent if side else node), side or 1)

    def _lanes(self) -> list[placement.Lane]:
        """Innermost lanes, and pools that have none. Side by side, they cannot be bands."""
        source, bands = self.source, []
        for process in source.processes:
            pool = source.pools.get(process)
            lanes = [*xml.descendants(source.by_id.get(process), "lane")]
            leaves = [e for e in lanes if len([*xml.descendants(e, "lane")]) == 1]
            drawn = [each for each in leaves if xml.ref(each.get("id")) in self.boxes]
            for band in drawn or ([] if pool is None else [pool]):
                name = band.get("name") or ("" if pool is None else pool.get("name"))
                if box := self.boxes.get(xml.ref(band.get("id"))):
                    top, bottom = (round(y * self.scale[1]) for y in (box.top, box.bottom))
                    bands.append(placement.Lane(0, xml.tidy(name), top, bottom - top))
        bands.sort(key=lambda lane: lane.top)
        if any(a.top + a.height > b.top + 8 for a, b in pairwise(bands)):
            text = "pools that stand side by side are not drawn."
            self.wiring.draft.remark("Not carried over", text, "Pools")
            return []
        return bands

    def _notes(self) -> Iterator[placement.Note]:
        for annotation in xml.descendants(self.source.root, "textAnnotation"):
            box = self.boxes.get(xml.ref(annotation.get("id")))
            if text := xml.text(xml.child(annotation, "text")):
                yield placement.Note(0, text, self._scaled(box.centre) if box else (0, -120))

    def write(self) -> None:
        draft = self.wiring.draft
        self._stretch()
        self._place()
        names = [self.wiring.mains[node][1] for node in self.collapsed]
        tree = placement.with_layout(self.tree, collapsed=names)
        tree = placement.with_notes(placement.with_lanes(tree, self._lanes()), self._notes())
        if self.positions:
            draft.tree = placement.with_positions(tree, self.positions)
        else:
            draft.tree = arranged(tree)
            draft.remark("Assumed", "the file has no diagram, so it is laid out automatically.")


def _offsets(side: int) -> Iterator[tuple[int, int]]:
    """Ever wider rings around a place, starting below it."""
    yield 0, 0
    for ring in count(1):
        far = _NUDGE * (ring + max(0, ring - 8) ** 2)
        for dx, dy in ((0, 1), (side, 0), (0, -1), (side, 1), (side, -1), (-side, 1), (-side, 0)):
            yield dx * far, dy * far
