"""Arranging automatic rooms: along corridors, or each beside its place. Lengths are in figures."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from headrace.diagram.geometry import Box, BoxIndex, Point
from headrace.floor.rooms import RoomPlan

CORRIDOR = 2.0
_SHORTEST_WING = 36.0
_ONE_SIDED_UP_TO = 38.0  # a few rooms fill a screen better in one row
_CELL = 16.0
_LARGEST_INDEXED = 500.0**2  # in area; anything larger is the ground that others stand on
_WIDTH_TO_DEPTH = 2.2
_SPACES_TRIED = 3
_CLEARLY_NEARER = 1.3  # any other place should be this many times as far from a room as its own


class Placed(NamedTuple):
    room: RoomPlan
    box: Box
    door_on_top: bool


@dataclass
class Building:
    way_in: Point
    way_out: Point
    rooms: list[Placed] = field(default_factory=list)
    corridors: list[list[Point]] = field(default_factory=list)


class FloorIndex(BoxIndex):
    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        super().__init__(boxes, _CELL)

    def add(self, box: Box) -> None:
        if math.prod(side + _CELL for side in box.size) < _LARGEST_INDEXED:
            super().add(box)


def building(rooms: Sequence[RoomPlan], corner: Point) -> Building:
    """Wings with rooms on both sides of a corridor, in the order given, joined at the left."""
    left, top = corner[0] + CORRIDOR, corner[1]
    built = Building(corner, corner)
    for sides in _wings(rooms):
        length = max(4.0, *(sum(room.size[0] for room in side) for side in sides))
        depths = [max((room.size[1] for room in side), default=0) for side in sides]
        middle = top + depths[0] + CORRIDOR / 2
        for side, depth, is_south in zip(sides, depths, (False, True), strict=True):
            x, y = left, middle + CORRIDOR / 2 if is_south else top
            spare = length - sum(room.size[0] for room in side)
            for room in side:
                width = room.size[0] + min(spare / len(side), room.size[0])
                built.rooms.append(Placed(room, Box(x, y, x + width, y + depth), is_south))
                x += width
        built.corridors.append([(left - CORRIDOR / 2, middle), (left + length, middle)])
        top = middle + CORRIDOR / 2 + depths[1]
    first, last = built.corridors[0], built.corridors[-1]
    if first is not last:
        built.corridors.append([first[0], last[0]])
    built.way_in = first[0] = (first[0][0] - 2, first[0][1])
    built.way_out = last[1] = (last[1][0] + 3, last[1][1])
    return built


def _wings(rooms: Sequence[RoomPlan]) -> list[tuple[list[RoomPlan], list[RoomPlan]]]:
    """Each room goes on the shorter side of its wing. The wings are about equally long."""
    frontage = sum(room.size[0] for room in rooms)
    area = sum(math.prod(room.size) for room in rooms)
    longest = max(_SHORTEST_WING, math.sqrt(area * _WIDTH_TO_DEPTH) * 1.2)
    share = frontage / max(1, round(frontage / 2 / longest))
    wings: list[tuple[list[RoomPlan], list[RoomPlan]]] = [([], [])]
    lengths, passed = [0.0, 0.0], 0.0
    for room in rooms:
        if passed + room.size[0] / 2 > share * len(wings) and wings[-1][0]:
            wings.append(([], []))
            lengths = [0.0, 0.0]
        side = lengths.index(min(lengths)) if frontage > _ONE_SIDED_UP_TO else 0
        wings[-1][side].append(room)
        lengths[side] += room.size[0]
        passed += room.size[0]
    return wings


def space_beside(point: Point, size: tuple[float, float], taken: BoxIndex) -> Box:
    """The nearest free space above or below a point. It is added to `taken`."""
    box = next(filter(taken.is_free, _spaces_around(point, size)))
    taken.add(box)
    return box


def space_at_place(
    point: Point, size: tuple[float, float], taken: BoxIndex, fellows: list[Box], places: BoxIndex
) -> Box:
    """In line with the place's other rooms, and not where it would seem to be another place's."""

    def remoteness(box: Box) -> float:
        own = math.dist(box.centre, point)
        reach = _CLEARLY_NEARER * own
        near = (each.centre for each in places.overlapping(Box.at(box.centre, (2 * reach,) * 2)))
        rivals = (math.dist(box.centre, each) for each in near if each != point)
        return round(own + 3 * max(0, reach - min(rivals, default=reach)), 3)

    in_line = (each for box in fellows[-_SPACES_TRIED:] for each in _next_to(box, size, point))
    around = islice(filter(taken.is_free, _spaces_around(point, size)), _SPACES_TRIED)
    box = min([*filter(taken.is_free, in_line), *around], key=remoteness)
    taken.add(box)
    fellows.append(box)
    return box


def _spaces_around(point: Point, size: tuple[float, float]) -> Iterator[Box]:
    (x, y), clearance = point, size[1] / 2 + 1.5
    for dx, dy in rings(2.0):
        yield Box.at((x + dx, y + dy + math.copysign(clearance, dy or -1)), size)


def _next_to(box: Box, size: tuple[float, float], place: Point) -> Iterator[Box]:
    """On either side with their fronts in line, and behind."""
    (x, y), away = box.centre, math.copysign(1, box.centre[1] - place[1])
    across, behind = ((own + other) / 2 + 0.01 for own, other in zip(size, box.size, strict=True))
    for side in (across, -across):
        yield Box.at((x + side, y + away * (size[1] - box.size[1]) / 2), size)
    yield Box.at((x, y + away * behind), size)


def rings(step: float) -> Iterator[Point]:
    """Offsets from a point, outwards without end. Far rings are wider apart, to end a search."""
    yield 0.0, 0.0
    yield 0.0, 1e-6
    radius = 0.0
    while True:
        radius += max(step, radius / 6)
        around = min(24, max(4, 4 * round(radius / step)))
        for turn in range(around):
            angle = 2 * math.pi * turn / around
            yield round(radius * math.cos(angle), 1), round(radius * math.sin(angle), 1)
