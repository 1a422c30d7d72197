"""What a model needs room for on its floor."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

from headrace import limits
from headrace.checks import Model
from headrace.diagram.captions import title_of
from headrace.diagram.graph import Graph, Node
from headrace.floor.guesses import AT_DESKS, TOOL, unit_icon
from headrace.floor.partings import Parting, partings
from headrace.floor.reading import number_in, written_floor
from headrace.model import walk
from headrace.model.document import Tree
from headrace.model.raw import mapping, sequence, text
from headrace.wording import name_key

_QUEUEING = ("task", "book", "batch", "gate", "join", "conveyor")
_CAUSES_OF_WAITING = ("takes", "capacity", "batch", "schedule")  # other than `needs`
_SEATS_IF_ENDLESS = 6


@dataclass(frozen=True)
class Crew:
    """A resource's units."""

    count: int
    icon: str
    is_mobile: bool  # a person or a vehicle, by its look
    walks: bool
    host: str | None  # the step in whose room it sits
    home: str | None


class Member(NamedTuple):
    name: str
    units: range  # as indexes of seats
    site: str | None  # its home, or else the place of its name


class Survey:
    """`model` gives what the tree alone cannot: numbers from expressions, and rows of tables."""

    def __init__(self, tree: Tree, model: Model | None = None) -> None:
        self.tree, self.model = tree, model
        self.graph = Graph(tree)
        self.written = written_floor(tree)
        self.places = self.section("places")
        if model and tree.get("paths_from"):
            self.places |= {name: {} for name in model.spec.places if name not in self.places}
        self.steps = {name: self.graph.elements["steps", name] for name in self._in_flow_order()}
        self.needs = {name: _needed_by(step) for name, step in self.steps.items()}

    @cached_property
    def base(self) -> "Survey | None":
        """Of the model that a scenario varies."""
        base = self.model.base if self.model else None
        return Survey(base.document.tree, base) if base else None

    def section(self, section: str) -> dict[str, dict[str, Any]]:
        return {name: mapping(each) for name, each in mapping(self.tree.get(section)).items()}

    def title(self, section: str, name: str) -> str:
        return title_of(self.tree, section, name)

    def type_of(self, step: str) -> str:
        return text(self.steps[step].get("type")) or "task"

    def _in_flow_order(self) -> list[str]:
        """Each chain of steps stays together. Also notes what each step is first reached from."""
        self.reached_from: dict[str, Node] = {}
        order: dict[str, None] = {}
        pending: list[tuple[Node, Node | None]] = [(n, None) for n in reversed(self.graph.elements)]
        while pending:
            node, source = pending.pop()
            if node[0] == "steps":
                if node[1] in order:
                    continue
                order[node[1]] = None
                if source:
                    self.reached_from[node[1]] = source
            targets = map(self.graph.target_of, self.graph.links_from(node))
            pending += [(target, node) for target in reversed(list(targets)) if target]
        return list(order)

    def place_named(self, element: dict[str, Any], key: str = "place") -> str | None:
        name = text(element.get(key))
        return name if name in self.places else None

    @cached_property
    def _places_by_key(self) -> dict[str, str]:
        titled = {name_key(self.title("places", name)): name for name in self.places}
        return titled | {name_key(name): name for name in self.places}

    def _place_like(self, *names: str) -> str | None:
        return next(filter(None, (self._places_by_key.get(name_key(n)) for n in names)), None)

    @cached_property
    def sites(self) -> dict[str, str | None]:
        """The place at which each step's transactions wait, where it is a fixed one."""
        sites: dict[str, str | None] = {}
        leaves_at: dict[Node | None, str] = {  # a place or an attribute, as it is written
            ("generators", name): text(each.get("place"))
            for name, each in self.section("generators").items()
        }
        for name, step in self.steps.items():
            before, own = leaves_at.get(self.reached_from.get(name), ""), text(step.get("place"))
            before = self._varying_places.get(name, before)
            where = before if self.type_of(name) in ("move", "conveyor") else own or before
            sites[name] = where if where in self.places else None
            if where and not own and not sites[name]:
                # After a move to wherever an attribute says, Lathe's work is at the place Lathe.
                sites[name] = self._place_like(name, self.title("steps", name), *self.needs[name])
            leaves_at["steps", name] = own or before
        return sites

    @cached_property
    def _varying_places(self) -> dict[str, str]:
        """The steps that can be reached from wherever an attribute says, with that attribute."""
        elements, found = self.graph.elements, {}
        pending = [
            (node, place)
            for node, each in elements.items()
            if (place := text(each.get("place"))) and place not in self.places
        ]
        while pending:
            node, attribute = pending.pop()
            for target in filter(None, map(self.graph.target_of, self.graph.links_from(node))):
                if target[0] == "steps" and target[1] not in found:
                    found[target[1]] = attribute
                    if not elements[target].get("place"):
                        pending.append((target, attribute))
        return found

    def roams(self, step: str) -> bool:
        """Whether its transactions are drawn at whichever place each is, and need no area."""
        place = self.steps[step].get("place")
        return bool(place) and not self.sites[step] and self.type_of(step) != "conveyor"

    @cached_property
    def crews(self) -> dict[str, Crew]:
        users: defaultdict[str, list[str]] = defaultdict(list)
        for step, needed in self.needs.items():
            for name in needed if self.type_of(step) != "book" else ():  # nobody works there
                users[name].append(step)
        resources = self.section("resources")
        guessed = {
            name: unit_icon(
                f"{name} {self.title('resources', name)}", self._seems_equipment(name, users)
            )
            for name in resources
        }
        crews = {}
        for name, resource in resources.items():
            icon, is_mobile = guessed[name]
            steps, own = users[name], self.written.resources.get(name)
            works_alone = len(steps) == 1 and self.needs[steps[0]] == [name]
            beside = (other for step in steps for other in self.needs[step] if other in guessed)
            is_at_a_desk = icon in AT_DESKS and all(guessed[other][1] for other in beside)
            members = mapping(resource.get("members")).values()
            travels = any(mapping(each).get("pace") for each in (resource, *members))
            is_visited = (works_alone or is_at_a_desk) and not any(map(self.roams, steps))
            is_visited = is_visited and name not in self._partings  # it goes off with a branch
            walks = travels or (is_mobile and not is_visited)
            for move in (step for step in steps if self.type_of(step) == "move"):
                # A bed that awaits the patient stays put, since the porter does the carrying.
                has_carrier = any(guessed[n][1] for n in self.needs[move] if n in guessed)
                walks = walks or is_mobile or not has_carrier
            if own and own.walks is not None and not travels:
                walks = own.walks
            home = self.place_named(resource, "home")
            first_choice = (step for step in steps if is_at_a_desk and self.needs[step][0] == name)
            host = next(chain(first_choice, steps), None)
            crews[name] = Crew(self._units(name), icon, is_mobile or walks, walks, host, home)
        return crews

    def _seems_equipment(self, name: str, users: dict[str, list[str]]) -> bool:
        resource = mapping(self.tree["resources"][name])
        steps = [self.steps[step] for step in users[name]]
        sets_up = any(step.get("setup") or step.get("batch") for step in steps)
        is_rostered = any(resource.get(key) for key in ("pace", "shifts", "breaks", "absence"))
        return bool(resource.get("failures") or sets_up) and not is_rostered

    def _units(self, name: str) -> int:
        if self.model and name in self.model.levels:
            most = self.model.levels[name][1]
        else:
            resource = mapping(self.tree["resources"][name])
            groups = [*sequence(resource.get("shifts")), *mapping(resource.get("members")).values()]
            counts = [mapping(each).get("count") for each in groups or [resource]]
            grid = [_count(each) for each in sequence(resource.get("counts"))]
            most = max(grid) if grid else sum(map(_count, counts))
        return _SEATS_IF_ENDLESS if math.isinf(most) else min(int(most), limits.FLOOR_SEATS)

    @cached_property
    def _seated_steps(self) -> set[str]:
        """Those through which a transaction stays on a bed or the like that it has kept."""
        stretches = self.graph.kept_stretches().items()
        return {
            step
            for name, (steps, _) in stretches
            if name in self.crews and not self.crews[name].walks
            for _, step in steps
            if name not in self.needs[step] and self.is_within_reach(name, self.sites[step])
            if not self.has_parted_from(name, step)
        }

    @cached_property
    def _partings(self) -> dict[str, Parting]:
        return partings(self.graph, self.needs)

    def has_parted_from(self, resource: str, step: str) -> bool:
        """Whether those at a step have left a kept unit to another of their branches."""
        return resource in self._partings and step in self._partings[resource].without

    @cached_property
    def tools_at(self) -> dict[str, str]:
        """The steps of a branch that is a tool's own journey, such as a scope's to the washer."""
        return {
            step: name
            for name, parting in self._partings.items()
            if name in self.crews and self.crews[name].icon == TOOL and self.crews[name].walks
            for step in parting.alone
        }

    def is_within_reach(self, resource: str, place: str | None) -> bool:
        """Whether someone at a place could be at the resource's seats."""
        site = self.sites.get(self.crews[resource].host or "")
        return place is None or site is None or place == site

    @cached_property
    def stock_sites(self) -> dict[str, str]:
        """The first place at which each stock is taken, or else given."""
        return {
            stock: site
            for key in ("gives", "takes")
            for step, site in reversed(self.sites.items())
            for stock in mapping(self.steps[step].get(key))
            if site
        }

    @cached_property
    def room_sites(self) -> dict[str, str | None]:
        """As `sites`, but a kanban's steps that have no place stand by the store that they fill."""
        sites = dict(self.sites)
        pending: list[tuple[Node, str]] = [
            (("stocks", stock), site)
            for stock, site in self.stock_sites.items()
            if ("stocks", stock) in self.graph.elements
        ]
        for node, site in pending:
            for _, name in filter(None, map(self.graph.target_of, self.graph.links_from(node))):
                if not (sites[name] or self.steps[name].get("place")):
                    sites[name] = site
                    pending.append((("steps", name), site))
        return sites

    def has_queue(self, step: str) -> bool:
        """Whether transactions wait there, other than on a unit that they have kept."""
        type_ = self.type_of(step)
        if number_in(self.steps[step].get("queue_limit")) == 0:
            return False
        if type_ in ("task", "move"):
            waits = self.needs[step] or any(key in self.steps[step] for key in _CAUSES_OF_WAITING)
            return bool(waits) and step not in self._seated_steps
        return type_ in _QUEUEING and step not in self._seated_steps

    def members_of(self, resource: str) -> list[Member]:
        """Those that have a seat."""
        if not self.model or resource not in self.model.spec.resources:
            return []
        members, seats = self.model.spec.resources[resource].members, self.crews[resource].count
        paths = (("resources", resource, "members", name, "count") for name in members)
        edges = accumulate((int(self.model.values.get(path, 1)) for path in paths), initial=0)
        return [
            Member(name, units, self._place_like(each.home or name))
            for (name, each), (first, end) in zip(members.items(), pairwise(edges), strict=True)
            if (units := range(first, min(end, seats)))
        ]

    def member_at(self, resource: str, seat: int) -> str | None:
        return next((each.name for each in self.members_of(resource) if seat in each.units), None)

    def hosts_of(self, step: str) -> list[str]:
        """The resources at whose seats its work is done."""
        return [n for n in self.needs[step] if n in self.crews and not self.crews[n].walks]

    def most_jobs(self, step: str) -> int:
        """About how many can be worked on at once; 0 if no resource says."""
        return min((self.crews[n].count for n in self.needs[step] if n in self.crews), default=0)

    def has_work_area(self, step: str) -> bool:
        """Whether time is spent there away from any unit's seat."""
        is_at_a_seat = step in self._seated_steps or self.hosts_of(step)
        return self.type_of(step) in ("task", "delay") and not is_at_a_seat


def _count(raw: object) -> float:
    number = number_in(raw)
    return math.inf if raw == "infinity" else 1 if number is None else number


def _needed_by(step: dict[str, Any]) -> list[str]:
    sites = walk.sites(walk.ELEMENTS["steps"], walk.written_out(walk.ELEMENTS["steps"], step), ())
    named = (site for site in sites if getattr(site.shape.marker, "section", "") == "resources")
    return list(dict.fromkeys(site.text for site in named if "needs" in site.path))
