"""The rows in which an element is shown: as a whole or, if a resource, by member or by unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from headrace.reports.content import Cell, Figure, Heading, Table, in_one_unit, label_of, tells
from headrace.results import BY_MEMBER, BY_UNIT, Estimate, Results, grouped_name, parse_name
from headrace.results.formatting import size_of


@dataclass(frozen=True)
class Row:
    """An element or, with `by` and `label`, one part of it."""

    results: Results
    owner: str  # such as `resources.NAME`
    by: str = ""
    label: str = ""

    @property
    def title(self) -> str:
        element = self.results.labels.get(self.owner) or self.owner.partition(".")[2]
        if self.by == BY_UNIT and self.label.isdigit():
            return f"{element} {self.label}"
        return f"{element}: {self.label}" if self.by else element

    @property
    def estimates(self) -> Mapping[str, Estimate]:
        return self.results.groups[self.by][self.label] if self.by else self.results.measures

    def name(self, key: str) -> str:
        plain = f"{self.owner}.{key}"
        return grouped_name(plain, self.by, self.label) if self.by else plain

    def figure(self, key: str) -> Figure | None:
        estimate = self.estimates.get(f"{self.owner}.{key}")
        return None if estimate is None else Figure(self.results.describe(self.name(key)), estimate)

    def mean(self, key: str) -> float:
        estimate = self.estimates.get(f"{self.owner}.{key}")
        return (estimate and estimate.mean) or 0.0

    def tells(self, key: str) -> bool:
        name = f"{self.owner}.{key}"
        return name in self.estimates and tells(name, self.estimates[name])

    @property
    def is_machine(self) -> bool:
        return f"{self.owner}.oee" in self.results.measures

    def members(self) -> "list[Row]":
        return self._parts(BY_MEMBER)

    def finest(self) -> "list[Row]":
        """Its units where they are reported, and else its members; none if it has neither."""
        units = [row for row in self._parts(BY_UNIT) if row._is_in_every_run()]
        if len(units) < len(self._parts(BY_UNIT)):
            units = []
        of_member: dict[str, list[Row]] = {}
        for unit in units:
            of_member.setdefault(unit.label.rpartition(" ")[0], []).append(unit)
        return [
            row for each in self.members() for row in of_member.get(each.label, [each])
        ] or units

    def _parts(self, by: str) -> "list[Row]":
        labels = self.results.parts.get(self.owner, {}).get(by, [])
        return [Row(self.results, self.owner, by, label) for label in labels]

    def _is_in_every_run(self) -> bool:
        """A `count` that follows a variable can give each replication other units."""
        return self.estimates[f"{self.owner}.busy"].count == self.results.replications


def grid(title: str, noun: str, keys: str, rows: Sequence[Row], note: str = "") -> Table:
    """With a column for each of the keys that tells something in any row."""
    headings: list[Heading] = [noun]
    columns: list[Sequence[Cell]] = [[row.title for row in rows]]
    telling = [key for key in keys.split() if any(row.tells(key) for row in rows)]
    found = [[row.figure(key) for row in rows] for key in telling]
    # A resource's times add up across a row, so they share a unit.
    times = [each for column in found for each in column if each and each.kind == "unit_time"]
    longest = max(times, key=lambda each: size_of(each.estimate), default=None)
    for column in found:
        is_time = any(each.kind == "unit_time" for each in column if each)
        measure, figures = in_one_unit(column, longest if is_time else None)
        headings.append(label_of(measure, alone=False))
        columns.append(figures)
    return Table(title, headings, list(zip(*columns, strict=True)), note)


def quality_note(rows: Sequence[Row]) -> str:
    """For wherever these show an OEE; empty if each that has one counts its rejects."""
    counted = {f"{row.owner}.quality" in row.results.measures for row in rows if row.is_machine}
    if False not in counted:
        return ""
    whose = " for a machine that has none" if True in counted else ""
    remedy = "set a task's “Share scrapped”, or the resource's “Scrap or rework at”"
    return f"Quality is taken as 100%{whose}: {remedy}."


def resources_in(results: Results) -> list[Row]:
    names = map(parse_name, results)
    return [Row(results, name.owner) for name in names if name.pattern == "resources.*.busy"]


def stoppages_in(results: Results) -> dict[str, list[str]]:
    """The kinds of stoppage of each resource that names them, by its path."""
    found: dict[str, list[str]] = {}
    for name in map(parse_name, results):
        if name.stoppage:
            found.setdefault(name.owner, []).append(name.stoppage)
    return found
