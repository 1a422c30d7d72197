"""A run's names and moments as they appear in sentences."""

import re
from collections import Counter

from headrace.kernel.base.context import NEVER
from headrace.observation.wording import moment_text, title_of
from headrace.simulation import Simulation, Unit
from headrace.wording import duration_text, listed

_OWN_PLURALS = {"staff": ("member of staff", "staff"), "person": ("person", "people")}


class Phrases:
    def __init__(self, simulation: Simulation) -> None:
        self.model = simulation.model
        self.now = simulation.view.now

    def place(self, name: str) -> str:
        return title_of(self.model.spec.places, name)

    def step(self, name: str) -> str:
        return title_of(self.model.spec.steps, name)

    def resource(self, name: str) -> str:
        return title_of(self.model.spec.resources, name)

    def unit(self, unit: Unit) -> str:
        """`Mill 2`, or a member's name. The number is the one in results and logs."""
        member = unit.member
        name = member.name or self.resource(unit.resource.name)
        if len(member.units) == 1:
            return name
        one, many = self.nouns(unit.resource.name)
        if not member.name and many.casefold() == name.casefold() and name.endswith("s"):
            name = name[0] + one[1:]  # of "Operators", each is an operator
        return f"{name} {unit.number()}"

    def units(self, units: list[Unit], counted: bool = False) -> str:
        """Members by name, and other units by their resource."""
        names = Counter(
            self.unit(unit) if unit.member.name else self.resource(unit.resource.name)
            for unit in units
            if unit.resource.name
        )
        parts = [f"{count:,} × {name}" if counted else name for name, count in names.items()]
        return listed(parts, "and") if parts else ""

    def nouns(self, resource: str) -> tuple[str, str]:
        """What to call one unit of a resource, and several."""
        title = self.resource(resource).replace("_", " ")
        if re.match(r"[A-Z][a-z]", title):
            title = title[0].lower() + title[1:]
        if title in _OWN_PLURALS:
            return _OWN_PLURALS[title]
        if re.search(r"(ss|x|ch|sh)$", title):
            return title, f"{title}es"
        if re.search(r"[a-z]{2}[^sui]s$", title):
            return title[:-3] + "y" if title.endswith("ies") else title[:-1], title
        if re.search(r"[^aeiou]y$", title):
            return title, f"{title[:-1]}ies"
        if re.search(r"[a-z]{2}[a-rt-z]$", title) and not title.endswith(("ing", "staff", "man")):
            return title, f"{title}s"
        return f"unit of {title}", f"units of {title}"

    def moment(self, ticks: int) -> str:
        timebase = self.model.timebase
        return moment_text(timebase.date(ticks), timebase.date(self.now))

    def until(self, ticks: int) -> str:
        return f"until {self.moment(ticks)}" if ticks < NEVER else "now or at any later time"

    def span(self, ticks: int) -> str:
        return duration_text(ticks / 1e6)
