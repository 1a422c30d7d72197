"""Connectors: level and upright lines that go round shapes and keep out of each other's way."""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

from headrace.diagram.geometry import Box, BoxIndex, Point

Route = tuple[Point, ...]
Side = tuple[int, int]  # the direction that points out of a shape
RIGHT, DOWN, UP, LEFT = (1, 0), (0, 1), (0, -1), (-1, 0)

STUB = 16  # a connector runs straight for this long at each end
LOOSE_END = 22
_CLEARANCE = 6
_TRACKS = (STUB + 12, STUB + 28)  # how far from a shape a passing line may run
_NEARLY_LEVEL = 10
_SEARCH_MARGIN = 120
_MOST_VISITS = 1500  # in one search
_ALL_VISITS = 60_000  # in all of a diagram's searches; a tangle beyond this gets plain elbows

# Costs, in pixels of extra length.
_BEND = 40
_LEAVING = {RIGHT: 0, DOWN: 20, UP: 30, LEFT: 120}
_ENTERING = {LEFT: 0, UP: 55, DOWN: 55, RIGHT: 120}
_MERGING = 30  # less, for shapes that are meant to be entered from all sides
_AGAINST_TRAFFIC = 600
_SHARED_EXIT = 70
_OVERLAP = 4  # for each pixel
_UNTIDY = 400  # if no easy route is cheaper, search

_State = tuple[int, int, Side]  # a crossing of the search's grid, and the way it was reached


def port(box: Box, side: Side, out: float = 0) -> Point:
    """The middle of a side, or a point `out` beyond it."""
    (x, y), (width, height) = box.centre, box.size
    return x + side[0] * (width / 2 + out), y + side[1] * (height / 2 + out)


def heading(a: Point, b: Point) -> Side:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def opposite(side: Side) -> Side:
    return -side[0], -side[1]


def elbow(source: Box, target: Box) -> Route:
    """From right side to left side, whatever is in the way."""
    start, end = port(source, RIGHT), port(target, LEFT)
    if end[0] - start[0] >= STUB:
        x = max((start[0] + end[0]) / 2, end[0] - 2 * STUB)
        return _simplified([start, (x, start[1]), (x, end[1]), end])
    out, back = port(source, RIGHT, STUB), port(target, LEFT, STUB)
    y = max(source.bottom, target.bottom) + _TRACKS[0]
    if source.bottom < target.top or target.bottom < source.top:
        y = (min(source.bottom, target.bottom) + max(source.top, target.top)) / 2
    return _simplified([start, out, (out[0], y), (back[0], y), back, end])


class Router:
    """Routes one connector after another, each minding those before it."""

    def __init__(
        self, obstacles: Iterable[Box], frames: Iterable[Box] = (), merges: Iterable[Box] = ()
    ) -> None:
        self._obstacles = BoxIndex(box.grown(_CLEARANCE) for box in obstacles)
        self._frames = BoxIndex(box.grown(_CLEARANCE) for box in frames)
        self._merges = set(merges)
        self._visits_left = _ALL_VISITS
        self._exits: set[tuple[Box, Side]] = set()
        self._entries: set[tuple[Box, Side]] = set()
        # Stretches in use, by whether they are level and by their y or x.
        self._lines: defaultdict[Hashable, list[tuple[float, float, Box, Box | None]]]
        self._lines = defaultdict(list)

    def sides_in_use(self, box: Box) -> set[Side]:
        return {s for s in _LEAVING if (box, s) in self._exits or (box, s) in self._entries}

    def is_shared(self, a: Point, b: Point) -> bool:
        """Whether more than one connector runs through the middle of a segment."""
        key, low, high = _stretch(a, b)
        return sum(start <= (low + high) / 2 <= end for start, end, *_ in self._lines[key]) > 1

    def keep(self, route: Route, source: Box, target: Box | None) -> Route:
        """Record a route, so that later ones avoid it."""
        self._exits.add((source, heading(*route[:2])))
        if target:
            self._entries.add((target, heading(route[-1], route[-2])))
        for a, b in pairwise(route):
            key, low, high = _stretch(a, b)
            self._lines[key].append((low, high, source, target))
        return route

    def loose_end(self, source: Box) -> Route:
        """A short line out of a free side, for a link that leads nowhere."""
        used = self.sides_in_use(source)
        if side := next((each for each in _LEAVING if each not in used), None):
            return self.keep((port(source, side), port(source, side, LOOSE_END)), source, None)
        x, y = port(source, DOWN, LOOSE_END)
        return self.keep((port(source, DOWN), (x, y), (x + LOOSE_END, y)), source, None)

    def straight(self, source: Box, target: Box) -> Route | None:
        """A level line to the right, if the two are in a row with nothing between."""
        (left, y), (right, target_y) = port(source, RIGHT), port(target, LEFT)
        if right <= left or abs(y - target_y) > _NEARLY_LEVEL or (source, RIGHT) in self._exits:
            return None
        y = y if source.size[0] < target.size[0] else target_y  # a diamond's point is exact
        route = ((left, y), (right, y))
        return self.keep(route, source, target) if self._is_clear(route, source, target) else None

    def route(self, source: Box, target: Box) -> Route:
        found = self._easy(source, target) or self._search(source, target)
        return self.keep(found or elbow(source, target), source, target)

    def sketch(self, source: Box, target: Box) -> Route:
        """A route found at once and not recorded, for a connector that is being dragged."""
        return self._easy(source, target) or elbow(source, target)

    def _easy(self, source: Box, target: Box) -> Route | None:
        direct = [(self._cost(r, source, target), r) for r in _direct_routes(source, target)]
        round_ = [(self._cost(r, source, target) + more, r) for more, r in _detours(source, target)]
        tidy = (route for cost, route in sorted(direct + round_) if cost < _UNTIDY)
        return next((each for each in tidy if self._is_clear(each, source, target)), None)

    def _is_clear(self, route: Route, source: Box, target: Box) -> bool:
        inner = [_along(route[0], route[1]), *route[1:-1], _along(route[-1], route[-2])]
        return all(self._is_free(Box.through(a, b), source, target) for a, b in pairwise(inner))

    def _is_free(self, line: Box, source: Box, target: Box) -> bool:
        """A frame may be crossed only on the way to or from something inside it."""
        return self._obstacles.is_free(line) and all(
            frame.encloses(source.grown(STUB)) or frame.encloses(target.grown(STUB))
            for frame in self._frames.overlapping(line)
        )

    def _cost(self, route: Route, source: Box, target: Box) -> float:
        """Everything but its length, which is about the same for all easy routes."""
        cost = self._exit_cost(source, heading(*route[:2])) + _BEND * (len(route) - 2)
        cost += self._entry_cost(target, heading(route[-1], route[-2]))
        return cost + sum(self._overlap(a, b, source, target) for a, b in pairwise(route))

    def _exit_cost(self, box: Box, side: Side) -> float:
        shared = _SHARED_EXIT * ((box, side) in self._exits)
        return _LEAVING[side] + shared + _AGAINST_TRAFFIC * ((box, side) in self._entries)

    def _entry_cost(self, box: Box, side: Side) -> float:
        cost = min(_ENTERING[side], _MERGING) if box in self._merges else _ENTERING[side]
        return cost + _AGAINST_TRAFFIC * ((box, side) in self._exits)

    def _overlap(self, a: Point, b: Point, source: Box, target: Box) -> float:
        """Connectors may share a line only if they share an end."""
        key, low, high = _stretch(a, b)
        for start, end, other_source, other_target in self._lines.get(key, ()):
            if start < high and low < end and other_source != source and other_target != target:
                return _OVERLAP * (min(high, end) - max(low, start))
        return 0

    def _search(self, source: Box, target: Box) -> Route | None:
        """A* over the lines that run beside the shapes nearby."""
        goals = {port(target, side, STUB): side for side in _ENTERING}
        goals = {
            at: side for at, side in goals.items() if self._is_free(Box(*at, *at), source, target)
        }
        if not goals or self._visits_left <= 0:
            return None
        xs, ys = self._tracks(source, target)
        near = target.grown(STUB)
        frontier: list[tuple[float, float, _State, Route]] = []

        def reach(state: _State, cost: float, trail: Route) -> None:
            x, y = trail[-1]
            dx, dy = max(near.left - x, 0, x - near.right), max(near.top - y, 0, y - near.bottom)
            # Overrating what is left makes the search dive for the target: quick, if not best.
            heapq.heappush(frontier, (cost + 1.3 * (dx + dy), cost, state, trail))

        for side in _LEAVING:
            x, y = port(source, side, STUB)
            state = (xs.index(x), ys.index(y), side)
            reach(state, self._exit_cost(source, side), (port(source, side), (x, y)))
        seen: set[_State] = set()
        while frontier and len(seen) < _MOST_VISITS:
            _, cost, state, trail = heapq.heappop(frontier)
            (column, row, way), here = state, trail[-1]
            if column < 0:
                return _simplified(trail)
            if state in seen:
                continue
            seen.add(state)
            self._visits_left -= 1
            if (entry := goals.get(here)) and entry != way:
                total = cost + self._entry_cost(target, entry) + _BEND * (way != opposite(entry))
                reach((-1, -1, entry), total, (*trail, port(target, entry)))
            for turn in (way, (way[1], way[0]), (-way[1], -way[0])):
                i, j = column + turn[0], row + turn[1]
                if 0 <= i < len(xs) and 0 <= j < len(ys) and (i, j, turn) not in seen:
                    x, y = there = xs[i], ys[j]
                    if self._is_free(Box.through(here, there), source, target):
                        extra = abs(x - here[0]) + abs(y - here[1]) + _BEND * (turn != way)
                        extra += self._overlap(here, there, source, target)
                        corners = trail[:-1] if turn == way else trail
                        reach((i, j, turn), cost + extra, (*corners, there))
        return None

    def _tracks(self, source: Box, target: Box) -> tuple[list[float], list[float]]:
        ends = [port(box, side, STUB) for box in (source, target) for side in _LEAVING]
        xs, ys = {x for x, _ in ends}, {y for _, y in ends}
        area = Box.around((source, target)).grown(_SEARCH_MARGIN)
        for box in {*self._obstacles.overlapping(area), *self._frames.overlapping(area)}:
            for gap in _TRACKS:
                left, top, right, bottom = box.grown(gap - _CLEARANCE)
                xs |= {left, right}
                ys |= {top, bottom}
        return sorted(xs), sorted(ys)


def _detours(source: Box, target: Box) -> Iterator[tuple[float, Route]]:
    """The routes that pass below or above both ends, each with its extra length."""
    whole = Box.around((source, target))
    for side in (DOWN, UP):
        start, end = port(source, side), port(target, side)
        for gap in _TRACKS if abs(start[0] - end[0]) > 2 * STUB else ():
            y = port(whole, side, gap)[1]
            yield 2 * gap, (start, (start[0], y), (end[0], y), end)


def _direct_routes(source: Box, target: Box) -> Iterator[Route]:
    """The routes that never lead away from the target and have at most two bends."""
    across, upright = heading(source.centre, target.centre)
    sides = [side for side in ((across, 0), (0, upright)) if side != (0, 0)]
    for leaving in sides:
        for arriving in sides:
            (x0, y0), (x1, y1) = start, end = (
                port(source, leaving),
                port(target, opposite(arriving)),
            )
            if leaving != arriving:
                corners = [(x1, y0) if leaving[0] else (x0, y1)]
            elif leaving[0]:
                x = x1 - across * min(abs(x1 - x0) / 2, 2 * STUB)
                corners = [(x, y0), (x, y1)]
            else:
                corners = [(x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2)]
            route = _simplified([start, *corners, end])
            ways = (heading(*route[:2]), heading(*route[-2:]))
            last = abs(route[-1][0] - route[-2][0]) + abs(route[-1][1] - route[-2][1])
            if ways == (leaving, arriving) and last >= STUB * 0.75:
                yield route


def _stretch(a: Point, b: Point) -> tuple[Hashable, float, float]:
    if a[1] == b[1]:
        return (True, round(a[1] / 4)), min(a[0], b[0]), max(a[0], b[0])
    return (False, round(a[0] / 4)), min(a[1], b[1]), max(a[1], b[1])


def _along(start: Point, towards: Point) -> Point:
    """Just clear of the shape at which a route starts."""
    dx, dy = heading(start, towards)
    return start[0] + dx * (_CLEARANCE + 0.5), start[1] + dy * (_CLEARANCE + 0.5)


def _simplified(points: Iterable[Point]) -> Route:
    """Without the points at which it does not turn."""
    kept: list[Point] = []
    for point in points:
        if len(kept) > 1 and heading(kept[-2], kept[-1]) == heading(kept[-1], point):
            kept[-1] = point
        elif not kept or point != kept[-1]:
            kept.append(point)
    return tuple(kept) if len(kept) > 1 else (kept[0], kept[0])
