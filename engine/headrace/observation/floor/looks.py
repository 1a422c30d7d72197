"""How each figure on the floor is drawn."""

from functools import lru_cache
from typing import NamedTuple

from headrace.checks import Model
from headrace.diagram.colours import UNIT_STATE_TITLES
from headrace.diagram.geometry import Box
from headrace.floor import Floor
from headrace.floor.shapes import Area, Icon, Shape
from headrace.observation.flows import steps_without
from headrace.observation.wording import TIME_CLASS_TITLES, value_text
from headrace.simulation import UNIT_STATES, Transaction, Unit, View
from headrace.simulation.unit_states import WRAP_UP

# The forms, in the order in which they are drawn. A badge stands alone only in a legend.
EQUIPMENT, TRANSACTION, STAFF, BADGE = range(4)
REACH = 1.5  # of a figure with its badge, as a multiple of its size
MOST_IN_LEGEND = 8
STATE_TITLES = UNIT_STATE_TITLES | {WRAP_UP: "Wrap-up"}

# A badge's icon and colour. Idle units, and transactions that are getting on, have none.
_UNIT_BADGES = {
    "working": ("play", "unit_working"),
    WRAP_UP: ("broom", "brown"),
    "setup": ("cog", "unit_setup"),
    "blocked": ("hand-back-right", "unit_blocked"),
    "held": ("account-lock", "logic"),
    "overtime": ("clock-plus", "unit_overtime"),
    "on_break": ("coffee", "warning"),
    "down": ("wrench", "unit_down"),
}
_TRANSACTION_BADGES = {
    "resource_wait": ("timer-sand", "time_resource_wait"),
    "blocked": ("hand-back-right", "time_blocked"),
    "inactive": ("weather-night", "time_inactive"),
}
_SHOWN_BY_TINT = ("working", "held")  # equipment needs no badge for these


class Look(NamedTuple):
    form: int
    icon: str
    colour: str  # a name for `colour_of`
    size: float  # in metres
    state: str = ""  # a unit's state, or a transaction's time class if it has a badge

    @property
    def box(self) -> Box:
        """All that it covers, about the origin."""
        return Box.at((0, 0), (REACH * self.size, REACH * self.size))

    @property
    def badge(self) -> tuple[str, str] | None:
        return (_TRANSACTION_BADGES if self.form == TRANSACTION else _UNIT_BADGES).get(self.state)

    @property
    def state_title(self) -> str:
        """Of one that has a state."""
        return (TIME_CLASS_TITLES if self.form == TRANSACTION else STATE_TITLES)[self.state]


def shapes_of_look(look: Look) -> list[Shape]:
    """About the origin. Transactions are solid discs, staff are rings, and equipment is square."""
    size, colour, badge = look.size, look.colour, look.badge
    body = Box.at((0, 0), (size, size))
    shapes: list[Shape]
    if look.form == BADGE:
        return _badge(look.icon, colour, body.grown(-0.14 * size))
    if look.form == TRANSACTION:
        shapes = [Area(body.grown(-0.03 * size), colour, 1, "room", 0.05 * size, size / 2)]
        shapes.append(Icon(look.icon, body.grown(-0.17 * size), "room"))
    elif look.form == STAFF:
        shapes = [Area(body.grown(-0.01 * size), "room", 1, colour, 0.09 * size, size / 2)]
        shapes.append(Icon(look.icon, body.grown(-0.15 * size), colour))
    else:
        tint = badge[1] if badge else None
        ink = "disabled" if look.state in ("off_duty", "absent") else tint or colour
        shapes = [Area(body, "room", 1, tint or "outline", 0.06 * size, 0.16 * size)]
        shapes += [Area(body, tint, 0.18, radius=0.16 * size)] if tint else []
        shapes.append(Icon(look.icon, body.grown(-0.13 * size), ink))
        badge = None if look.state in _SHOWN_BY_TINT else badge
    if badge:
        shapes += _badge(*badge, Box.at((0.38 * size, -0.38 * size), (0.44 * size, 0.44 * size)))
    return shapes


def _badge(icon: str, colour: str, box: Box) -> list[Shape]:
    side = box.size[0]
    return [
        Area(box, colour, 1, "room", side / 9, side / 2),
        Icon(icon, box.grown(-side / 6), "room"),
    ]


class LookTable:
    """Numbers each look as it is first needed."""

    def __init__(self, floor: Floor, view: View, model: Model) -> None:
        self.all: list[Look] = []
        self._numbers: dict[Look, int] = {}
        self._floor, self._view, own = floor, view, floor.transactions
        self._icon_by, self._colour_by = (
            name if name in model.scope.attributes else None
            for name in (own.icon_by, own.colour_by)
        )
        self._without = {name: steps_without(model, name) for name in (own.icon_by, own.colour_by)}
        self._kinds: dict[tuple[str, str], str] = {}  # the title of each icon and colour
        self._kind_of = lru_cache(1024)(self._look_up_kind)
        for option in floor.options_of(self._colour_by):
            self._kind_of(option if self._icon_by == self._colour_by else None, option)
        for option in floor.options_of(self._icon_by) if self._icon_by != self._colour_by else ():
            self._kind_of(option, None)

    def _number(self, look: Look) -> int:
        if look not in self._numbers:
            self._numbers[look] = len(self.all)
            self.all.append(look)
        return self._numbers[look]

    def of_transaction(self, tx: Transaction, state: str, size: float) -> int:
        kind = self._kind_of(self._text(self._icon_by, tx), self._text(self._colour_by, tx))
        if tool := tx.place and self._floor.survey.tools_at.get(tx.place.name):
            kind = self._floor.resources[tool].style(None)
        return self._number(Look(TRANSACTION, *kind, size, state))

    def _text(self, attribute: str | None, tx: Transaction) -> str | None:
        if attribute and tx.place and tx.place.name in self._without[attribute]:
            return None
        return attribute and value_text(self._view.value("attributes", attribute, tx))

    def _look_up_kind(self, for_icon: str | None, for_colour: str | None) -> tuple[str, str]:
        own = self._floor.transactions
        icon = own.icon if for_icon is None else own.icon_for(for_icon)
        plain = "grey" if self._colour_by else own.colour
        colour = plain if for_colour is None else own.colour_for(for_colour)
        if self._colour_by and for_colour:
            is_one = self._icon_by == self._colour_by
            self._list(icon if is_one else own.icon, colour, self._colour_by, for_colour)
        if self._icon_by and for_icon and self._icon_by != self._colour_by:
            self._list(icon, "muted" if self._colour_by else colour, self._icon_by, for_icon)
        return icon, colour

    def _list(self, icon: str, colour: str, attribute: str, text: str) -> None:
        """In the legend, where values that look alike share an entry."""
        title = _value_title(attribute, text)
        known = self._kinds.setdefault((icon, colour), title)
        if title not in known.split(" / ") and known != title and not known.endswith("…"):
            self._kinds[icon, colour] = f"{known} / {title if len(known) < 20 else '…'}"

    def of_unit(self, unit: Unit) -> int:
        return self._number(self._unit_look(unit.resource.name, unit.member.name, state_of(unit)))

    def _unit_look(self, resource: str, member: str | None, state: str) -> Look:
        seating = self._floor.resources[resource]
        form = STAFF if self._floor.survey.crews[resource].is_mobile else EQUIPMENT
        return Look(form, *seating.style(member), seating.size, state)

    def _titles_of(self, resource: str) -> dict[str | None, str]:
        """By member. Those that have no look of their own go under the resource's title."""
        survey, seating = self._floor.survey, self._floor.resources[resource]
        distinct = {name for name, own in seating.members.items() if own != seating.style(None)}
        title = survey.title("resources", resource)
        members = (each.name for each in survey.members_of(resource))
        return {m: f"{title}: {m}" if m in distinct else title for m in members} or {None: title}

    def legend(self) -> list[tuple[Look, str]]:
        """The kinds of transaction, the resources, and the states that have been seen."""
        floor = self._floor
        kinds = [(Look(TRANSACTION, *kind, 1), title) for kind, title in self._kinds.items()]
        resources = {
            title: self._unit_look(name, member, "idle")._replace(size=1)
            for name in floor.resources
            for member, title in self._titles_of(name).items()
        }
        states = {look.state_title: Look(BADGE, *look.badge, 1) for look in self.all if look.badge}
        return [
            *kinds[:MOST_IN_LEGEND],
            *[(look, title) for title, look in resources.items()][:MOST_IN_LEGEND],
            *((states[title], title) for title in sorted(states)),
        ]


def _value_title(attribute: str, text: str) -> str:
    """An option speaks for itself, and a number or a truth does not."""
    is_word = text[:1].isalpha() and text not in ("true", "false")
    return text.replace("_", " ") if is_word else f"{attribute} {text}"


def state_of(unit: Unit) -> str:
    """A bed that is being cleaned must not look as if it had a patient, or were free."""
    state = UNIT_STATES[min(unit.times.state, len(UNIT_STATES) - 1)]  # failures come last
    return WRAP_UP if state == "working" and unit.holder and unit.holder.wrapping else state
