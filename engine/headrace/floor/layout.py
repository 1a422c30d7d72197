"""Finds room for everything that a model's `floor` leaves out."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise, product
from typing import Any

from headrace.checks import Model
from headrace.diagram.geometry import Box, Point
from headrace.errors import FieldPath
from headrace.floor.building import (
    FloorIndex,
    Placed,
    building,
    rings,
    space_at_place,
    space_beside,
)
from headrace.floor.network import figure_size, place_points, ways_of
from headrace.floor.reading import as_written, number_in
from headrace.floor.rooms import Block, RoomPlan, door_of
from headrace.floor.survey import Survey
from headrace.model.document import Tree
from headrace.model.raw import mapping, sequence
from headrace.model.schema import floor as schema

_BELT_LENGTHS = (4.0, 40.0)  # the shortest and longest that is drawn to scale, in figures
_ANNEX_GAP = 3.0
_FIGURES_ACROSS_A_PLAN = 70
_LOOSE_WIDTH = 4.8  # of an area that is in no automatic room
_RESOURCES_IN_A_ROOM = 2  # any more that a step needs get rooms of their own
_GAP = 0.6  # between rooms that have no walls
_SEAT_PITCH = 1.6
_SCREEN = 16 / 9


def laid_out(tree: Tree, model: Model | None = None) -> Tree:
    """The tree with a place on its floor for everything. What is there already stays put."""
    return Layout(Survey(tree, model)).tree


class Layout:
    """Works in figures, each as wide as a person, and writes metres."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._written = survey, survey.written
        self._added: defaultdict[str, list[Any]] = defaultdict(list)
        self._values: dict[FieldPath, Any] = {}
        self._put: list[Box] = []  # among what the user has drawn
        self.building_at: Point | None = None
        self.places = place_points(survey)
        self.ways = ways_of(survey, self.places)
        self.size = self._written.size or self._usual_size()
        self._drawn = [self._in_figures(box) for box in boxes_in(self._written, self.size)]
        self._drawn += [self._figure_at(point) for point in self.places.values()]
        self._plan = self._written.plan and Box.through(*self._written.plan.corners)
        self._belts = dict(self._belts_between_places())
        for name, line in self._belts.items():
            self._values["steps", name, "line"] = list(map(as_written, line))
        rooms = self._rooms()
        for room in (each for each in rooms if each.site and not each.near):
            at = self.places[str(room.site)]
            room.near = at if self._plan and self._plan.holds(at) else None
        self._seat_extra_units()
        self._put_beside_things([room for room in rooms if room.near])
        self._put_beside_places([room for room in rooms if room.site and not room.near])
        # All that is placed so far stands beside something else, and is no part of the building.
        self._paths_beside = set(self._values)
        self._rooms_beside = len(self._added.get("rooms", ()))
        self._put_in_building([room for room in rooms if not (room.site or room.near)])
        for name, place in survey.places.items():
            if not place.get("at") and name not in self._written.places:
                self._values["places", name] = as_written(self.places[name])
        self.tree = self._merged(self._values, self._added)

    def with_only_the_building(self) -> Tree:
        """What stands beside a place or a thing is left out, and so goes on following that."""
        values = {
            path: each for path, each in self._values.items() if path not in self._paths_beside
        }
        added = {**self._added, "rooms": self._added.get("rooms", [])[self._rooms_beside :]}
        return self._merged(values, {key: each for key, each in added.items() if each})

    def _usual_size(self) -> float:
        """A metre, or more on a site so wide that people of their true size could not be seen."""
        if plan := self._written.plan:
            return max(1, round(max(Box.through(*plan.corners).size) / _FIGURES_ACROSS_A_PLAN))
        is_drawn = self._written.rooms or self._written.walls
        return 1 if is_drawn else figure_size(list(self.places.values()))

    def _in_figures(self, box: Box) -> Box:
        return Box(*(edge / self.size for edge in box))

    def _figure_at(self, point: Point) -> Box:
        return self._in_figures(Box.at(point, (2 * self.size, 2 * self.size)))

    def _metres(self, point: Point) -> list[str]:
        return as_written((round(point[0], 1) * self.size, round(point[1], 1) * self.size))

    def _belts_between_places(self) -> Iterator[tuple[str, tuple[Point, Point]]]:
        survey, written = self._survey, self._written.steps
        for name, step in survey.steps.items():
            start, end = survey.sites[name], survey.place_named(step)
            is_drawn = name in written and written[name].line
            is_open = survey.type_of(name) == "conveyor" and not is_drawn
            if is_open and start and end and self.places[start] != self.places[end]:
                yield name, (self.places[start], self.places[end])

    def _rooms(self) -> list[RoomPlan]:
        survey, written = self._survey, self._written
        rooms = {("steps", name): self._room_of_step(name) for name in survey.steps}
        for name, crew in survey.crews.items():
            if not crew.count or (name in written.resources and written.resources[name].seats):
                continue
            path, members = ("resources", name, "seats"), survey.members_of(name)
            if any(member.site for member in members):
                for member in members:
                    site = member.site or crew.home
                    title = survey.title("places" if site else "resources", site or name)
                    seats = Block(path, len(member.units), crew.walks, member.units[0])
                    rooms.setdefault((name, site or ""), RoomPlan(title, site)).blocks.append(seats)
                continue
            room = rooms.get(("steps", crew.host or ""))
            is_away = crew.home and room and room.site != crew.home
            is_full = room and sum(block.seats > 0 for block in room.blocks) >= _RESOURCES_IN_A_ROOM
            if not room or is_away or is_full or survey.type_of(crew.host or "") == "move":
                site = crew.home or (room.site if room else None)
                room = rooms["resources", name] = RoomPlan(survey.title("resources", name), site)
            room.blocks.append(Block(path, crew.count, crew.walks))
        stores = [
            RoomPlan(
                survey.title("stocks", name),
                survey.stock_sites.get(name),
                blocks=[Block(("stocks", name, "corners"))],
            )
            for name in survey.section("stocks")
            if not (name in written.stocks and written.stocks[name].corners)
        ]
        return [room for room in (*stores, *rooms.values()) if room.blocks]

    def _room_of_step(self, name: str) -> RoomPlan:
        survey, own = self._survey, self._written.steps.get(name) or schema.StepAreas()
        room = RoomPlan(survey.title("steps", name), survey.room_sites[name])
        if survey.roams(name):
            return room
        if survey.has_queue(name) and not own.waiting:
            room.blocks.append(Block(("steps", name, "waiting")))
        if survey.has_work_area(name) and not own.working:
            room.blocks.append(Block(("steps", name, "working"), jobs=survey.most_jobs(name)))
        if survey.type_of(name) == "conveyor" and len(own.line) < 2 and name not in self._belts:
            length = (number_in(survey.steps[name].get("length")) or 0) / self.size
            length = min(max(length, _BELT_LENGTHS[0]), _BELT_LENGTHS[1])
            room.blocks.append(Block(("steps", name, "line"), length=length))
        # What a step lacks goes beside whatever of it has been placed.
        hosts = (self._written.resources.get(each) for each in survey.hosts_of(name))
        placed = [*own.line[:1], *(each.seats[0] for each in hosts if each and each.seats)]
        placed += [Box.through(*area).centre for area in (own.working, own.waiting) if area]
        room.near = next(iter(placed), None)
        return room

    def _contents(self) -> FloorIndex:
        things = (self._in_figures(box) for box in _contents_of(self._written, self.size))
        return FloorIndex([*things, *self._put])

    def _put_beside_things(self, rooms: list[RoomPlan]) -> None:
        """These get no room of their own, since the user has drawn the surroundings."""
        if not rooms:
            return
        taken = self._contents()
        self._keep_ways_clear(taken)
        for room, block in ((each, block) for each in rooms for block in each.blocks):
            width = block.least_width if block.seats else max(block.least_width, _LOOSE_WIDTH)
            near = self._figure_at(room.near or (0, 0)).centre
            box = space_beside(near, (width, block.depth(width)), taken)
            self._drawn.append(box)
            self._put.append(box)
            self._write(block, block.points(box))

    def _put_beside_places(self, rooms: list[RoomPlan]) -> None:
        if not rooms:
            return
        under_all = self._plan and self._in_figures(self._plan)
        taken = FloorIndex(box for box in self._drawn if box != under_all)
        self._keep_ways_clear(taken)
        places = FloorIndex(map(self._figure_at, self.places.values()))
        boxes: defaultdict[str | None, list[Box]] = defaultdict(list)
        crowds = Counter(room.site for room in rooms)
        # A place with many rooms would otherwise hem in its neighbours. Work is nearest of all.
        for room in sorted(rooms, key=lambda r: (crowds[r.site], r.blocks[0].path[0] != "steps")):
            point = self._figure_at(self.places[str(room.site)]).centre
            size = room.size[0] + _GAP, room.size[1] + _GAP
            box = space_at_place(point, size, taken, boxes[room.site], places).grown(-_GAP / 2)
            self._furnish(Placed(room, box, box.top > point[1]), walls=False)

    def _keep_ways_clear(self, taken: FloorIndex) -> None:
        """But for the paths from a table, which may cross everything."""
        paths = (each.line for each in self.ways if each.index_ is not None)
        for line in (*paths, *self._written.corridors, *self._belts.values()):
            for (x, y), end in pairwise(line):
                steps = min(100, math.ceil(math.dist((x, y), end) / self.size / 3))
                for share in (step / steps for step in range(steps)):
                    taken.add(self._figure_at((x + (end[0] - x) * share, y + (end[1] - y) * share)))
        for point in self.places.values():
            taken.add(self._figure_at(point))

    def _put_in_building(self, rooms: list[RoomPlan]) -> None:
        """The building stands below or beside all else. It has the ways in and out."""
        survey, written = self._survey, self._written
        ways_in: list[FieldPath] = [
            ("generators", name)
            for name, generator in survey.section("generators").items()
            if name not in written.generators and not survey.place_named(generator)
        ]
        ways_out: list[FieldPath] = [
            ("steps", name, "at")
            for name in survey.steps
            if survey.type_of(name) == "end" and not survey.sites[name]
            if not (name in written.steps and written.steps[name].at)
        ]
        # Something new uses a door that is there already.
        if door := next(iter(written.generators.values()), None):
            self._values |= dict.fromkeys(ways_in, as_written(door))
            ways_in = []
        if door := next((each.at for each in written.steps.values() if each.at), None):
            self._values |= dict.fromkeys(ways_out, as_written(door))
            ways_out = []
        if not (rooms or ways_in or ways_out):
            return
        whole = Box.around(self._drawn) if self._drawn else Box(0, 0, 0, -_ANNEX_GAP)
        left = self._in_figures(self._plan).left if self._plan else whole.left
        self.building_at = (math.floor(left), math.ceil(whole.bottom + _ANNEX_GAP))
        built = building(rooms, self.building_at)
        if rooms and self._is_better_beside(whole, Box.around([each.box for each in built.rooms])):
            self.building_at = (math.ceil(whole.right + 2 * _ANNEX_GAP), math.floor(whole.top))
            built = building(rooms, self.building_at)
        for placed in built.rooms:
            self._furnish(placed, walls=True)
        for line in built.corridors if rooms else ():
            self._added["corridors"].append(list(map(self._metres, line)))
        self._values |= dict.fromkeys(ways_in, self._metres(built.way_in))
        self._values |= dict.fromkeys(ways_out, self._metres(built.way_out))

    def _is_better_beside(self, site: Box, annex: Box) -> bool:
        """Whether all is then larger on a wide screen. What a user has drawn is not extended so."""
        if len(self.places) < 2 or self._plan or self._written.rooms or self._written.walls:
            return False
        (width, depth), (wide, deep) = site.size, annex.size
        below = max(max(width, wide) / _SCREEN, depth + deep + _ANNEX_GAP)
        return max((width + wide + 4 * _ANNEX_GAP) / _SCREEN, depth, deep) < below

    def _furnish(self, placed: Placed, walls: bool) -> None:
        room, box, door_on_top = placed
        self._drawn.append(box)
        entry = {"label": room.label, "corners": [self._metres(box[:2]), self._metres(box[2:])]}
        self._added["rooms"].append(entry if walls else entry | {"walls": "false"})
        if walls:
            self._added["doors"].append(self._metres(door_of(box, door_on_top)))
        for block, points in room.contents(box, door_on_top):
            self._write(block, points)

    def _write(self, block: Block, points: list[Point]) -> None:
        """A resource's seats may come from several rooms, in any order."""
        written, end = self._values.setdefault(block.path, []), block.first + len(points)
        written += [None] * (end - len(written))
        written[block.first : end] = map(self._metres, points)

    def _seat_extra_units(self) -> None:
        """Units beyond a resource's seats take the free spots nearest to their fellows."""
        taken = None
        for name, crew in self._survey.crews.items():
            own = self._written.resources.get(name)
            if not (own and own.seats) or (len(own.seats) == crew.count and not self._survey.base):
                continue
            seats: list[list[str]] = []
            for count, given, near in self._shares_of(name, own.seats):
                seats += map(as_written, given[:count])
                if (wanted := count - len(given)) > 0:
                    taken = taken or self._contents()
                    fellows = Box.around(map(self._figure_at, given or [near])).grown(-0.9)
                    spots = self._free_spots(
                        self._figure_at(near).centre, fellows, taken, wanted, crew.walks
                    )
                    seats += [self._metres(next(spots)) for _ in range(wanted)]
            if seats != list(map(as_written, own.seats[: crew.count])):
                self._values["resources", name, "seats"] = seats

    def _shares_of(self, name: str, seats: list[Point]) -> Iterator[tuple[int, list[Point], Point]]:
        """How many units there are, their seats, and a point near which any more go.

        So that a second saw does not take the lathe's seat, each member keeps those that are
        nearest to a place of its own, or else those that it has in the base model.
        """
        members, base = self._survey.members_of(name), self._survey.base
        before = {each.name: each.units for each in base.members_of(name)} if base else {}
        homes = [self.places[member.site] for member in members if member.site]
        shares: list[list[Point]] = []
        if members and len({*homes}) == len(members):
            nearest = {seat: min(homes, key=partial(math.dist, seat)) for seat in seats}
            shares = [[seat for seat in seats if nearest[seat] == home] for home in homes]
            counts = [len(before.get(member.name, member.units)) for member in members]
            is_short = any(len(own) < count for own, count in zip(shares, counts, strict=True))
            if sum(counts) <= len(seats) and is_short:
                shares = []  # there are enough, so some seat is nearer to a neighbour's place
        if before and not shares:
            had = (before.get(member.name, range(0)) for member in members)
            shares = [seats[units.start : units.stop] for units in had]
        if not shares:
            yield self._survey.crews[name].count, seats, seats[-1]
            return
        for member, own in zip(members, shares, strict=True):
            near = own[-1] if own else self.places.get(member.site or "", seats[-1])
            yield len(member.units), own, near

    def _free_spots(
        self, near: Point, fellows: Box, taken: FloorIndex, wanted: int, walks: bool
    ) -> Iterator[Point]:
        """Those in the same room come first or, as on a plan, those among their `fellows`."""
        needed = (1.2 if walks else 3.0, 1.2)  # one that is visited needs room at each side
        rooms = (self._in_figures(Box.through(*room.corners)) for room in self._written.rooms)
        room = next((box.grown(-0.7) for box in rooms if box.holds(near)), fellows)
        side = 4 + math.isqrt(wanted)
        reach = range(-side, side + 1)
        grid = [
            (near[0] + i * _SEAT_PITCH, near[1] + j * _SEAT_PITCH) for j, i in product(reach, reach)
        ]
        grid.sort(key=lambda spot: (not room.holds(spot), math.dist(spot, near)))
        beyond = ((near[0] + dx, near[1] + dy) for dx, dy in rings(_SEAT_PITCH))
        for spots in (grid, beyond):
            for spot in spots:
                if taken.is_free(box := Box.at(spot, needed)):
                    taken.add(box)
                    self._put.append(box)
                    self._drawn.append(box)
                    yield spot

    def _merged(self, values: Mapping[FieldPath, Any], added: Mapping[str, list[Any]]) -> Tree:
        tree = self._survey.tree
        if not (values or added):
            return tree
        floor = dict(mapping(tree.get("floor")))
        if not self._written.size and (added or self.size != 1):
            floor["size"] = f"{self.size:g}"
        for key, entries in added.items():
            floor[key] = [*sequence(floor.get(key)), *entries]
        for key in {str(path[0]) for path in values}:
            before, sound = mapping(floor.get(key)), getattr(self._written, key)
            redone = {path[1] for path in values if path[0] == key} - {*sound}  # if it is faulty
            floor[key] = {name: each for name, each in before.items() if name not in redone}
        for (section, name, *keys), value in values.items():
            by_name = floor[str(section)]
            by_name[name] = mapping(by_name.get(name)) | {keys[0]: value} if keys else value
        order = {key: index for index, key in enumerate(schema.Floor.model_fields)}
        in_order = dict(sorted(floor.items(), key=lambda entry: order.get(entry[0], -1)))
        return tree | {"floor": in_order}


def _contents_of(floor: schema.Floor, size: float) -> Iterator[Box]:
    """What nothing else should be put on."""
    for each in floor.steps.values():
        yield from (Box.through(*area) for area in (each.waiting, each.working) if area)
        yield from (Box.through(*leg).grown(size / 2) for leg in pairwise(each.line))
    yield from (Box.through(*corners) for corners in floor.buffers.values())
    yield from (Box.through(*store.corners) for store in floor.stocks.values() if store.corners)
    for own in floor.resources.values():
        yield from (Box.at(seat, (0, 0)).grown((own.size or size) * 0.6) for seat in own.seats)
    yield from (Box.at(f.at, (0, 0)).grown((f.size or size) / 2) for f in floor.fixtures)
    yield from (pin_box(pin, size) for pin in floor.pins)


def pin_box(pin: schema.Pin, size: float) -> Box:
    return Box.at(pin.at, (7 * size, (4.6 if pin.chart else 2.4) * size))


def label_box(label: schema.Label, size: float) -> Box:
    """About what its letters cover."""
    height = label.size or 0.8 * size
    return Box.at(label.at, (max(1, 0.56 * len(label.text)) * height, 1.3 * height))


def boxes_in(floor: schema.Floor, size: float) -> Iterator[Box]:
    yield from _contents_of(floor, size)
    yield from (Box.through(*each.corners) for each in (floor.plan, *floor.rooms) if each)
    for line in (*floor.walls, *floor.corridors):
        yield from (Box.through(*leg) for leg in pairwise(line))
    yield from (label_box(label, size) for label in floor.labels)
    doors = [*floor.generators.values(), *(each.at for each in floor.steps.values() if each.at)]
    yield from (Box.at(door, (5 * size, 4 * size)) for door in doors)
