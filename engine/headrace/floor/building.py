"""Arranging automatic rooms: along corridors, or each beside its place. Lengths are in figures."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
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
_IN_SIGHT = 24.0  # a room does not seem to belong to a place that is further off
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
        self.last_reach = 0.0  # how far off the last free space was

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


def space_beside(point: Point, size: tuple[float, float], taken: FloorIndex) -> Box:
    """The nearest free space above or below a point. It is added to `taken`."""
    box = next(_spaces_around(point, size, taken))
    taken.add(box)
    return box


def space_at_place(
    point: Point, size: tuple[float, float], taken: FloorIndex, fellows: list[Box], places: BoxIndex
) -> Box:
    """In line with the place's other rooms, and not where it would seem to be another place's."""

    def remoteness(box: Box) -> float:
        own = math.dist(box.centre, point)
        reach = min(_CLEARLY_NEARER * own, _IN_SIGHT)
        near = (each.centre for each in places.overlapping(Box.at(box.centre, (2 * reach,) * 2)))
        rivals = (math.dist(box.centre, each) for each in near if each != point)
        return round(own + 3 * max(0, reach - min(rivals, default=reach)), 3)

    in_line = (each for box in fellows[-_SPACES_TRIED:] for each in _next_to(box, size, point))
    around = islice(_spaces_around(point, size, taken), _SPACES_TRIED)
    box = min([*filter(taken.is_free, in_line), *around], key=remoteness)
    taken.add(box)
    fellows.append(box)
    return box


def _spaces_around(point: Point, size: tuple[float, float], taken: FloorIndex) -> Iterator[Box]:
    """The free ones, nearest first."""
    (x, y), (width, depth) = point, size
    in_the_way = None
    for dx, dy in _offsets(taken.last_reach / 2):
        left, top = (
            x + dx - width / 2,
            y + dy + math.copysign(depth / 2 + 1.5, dy or -1) - depth / 2,
        )
        box = Box(left, top, left + width, top + depth)
        if not (in_the_way and in_the_way.overlaps(box)):
            in_the_way = next(taken.overlapping(box), None)
        if not in_the_way:
            taken.last_reach = math.hypot(dx, dy)
            yield box


def _offsets(full_to: float) -> Iterator[Point]:
    """In a crowd, what is out of sight is likely to be as full as the last search found it."""
    yield from _OFFSETS_IN_SIGHT
    yield from rings(2.0, beyond=max(_IN_SIGHT, full_to))


def _next_to(box: Box, size: tuple[float, float], place: Point) -> Iterator[Box]:
    """On either side with their fronts in line, and behind."""
    (x, y), away = box.centre, math.copysign(1, box.centre[1] - place[1])
    across, behind = ((own + other) / 2 + 0.01 for own, other in zip(size, box.size, strict=True))
    for side in (across, -across):
        yield Box.at((x + side, y + away * (size[1] - box.size[1]) / 2), size)
    yield Box.at((x, y + away * behind), size)


def rings(step: float, beyond: float = 0) -> Iterator[Point]:
    """Offsets from a point, outwards without end. Far rings are wider apart, to end a search."""
    if not beyond:
        yield from ((0.0, 0.0), (0.0, 1e-6))
    radius = 0.0
    while True:
        radius += max(step, radius / 6)
        around = min(24, max(4, 4 * round(radius / step)))
        for turn in range(around if radius > beyond else 0):
            angle = 2 * math.pi * turn / around
            yield round(radius * math.cos(angle), 1), round(radius * math.sin(angle), 1)


_OFFSETS_IN_SIGHT = list(takewhile(lambda each: math.hypot(*each) <= _IN_SIGHT, rings(2.0)))
