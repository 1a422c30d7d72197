"""Scenarios side by side, each paired with the base replication by replication."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from headrace.model.edits import BASE
from headrace.results.estimate import Estimate
from headrace.results.formatting import format_estimate, format_value, unit_of
from headrace.results.outcome import Outcome, Record
from headrace.results.results import Results

COST = "cost.total"

Verdict = Literal["higher", "lower", "same", "noise", "unknown"]


class Difference(Estimate):
    """One option less another, over the replications that both have. `exact`: nothing is random."""

    def __init__(self, values: Iterable[float | None], *, exact: bool = False) -> None:
        super().__init__(values)
        self.exact = exact

    @classmethod
    def of_pairs(
        cls, pairs: Iterable[tuple[float | None, float | None]], *, exact: bool
    ) -> "Difference":
        """The first of each pair less the second."""
        return cls((None if a is None or b is None else a - b for a, b in pairs), exact=exact)

    @classmethod
    def between(cls, option: Results, base: Results, name: str) -> "Difference":
        """The measure in `option` less that in `base`, in `base`'s time unit."""
        ours = dict(zip(option.numbers, option.in_units_of(base, name).values, strict=True))
        theirs = zip(base.numbers, base[name].values, strict=True)
        pairs = ((ours[number], value) for number, value in theirs if number in ours)
        return cls.of_pairs(pairs, exact=not (option.is_random or base.is_random))

    @property
    def verdict(self) -> Verdict:
        if self.mean is None or (self.half_width is None and not self.exact):
            return "unknown"
        if not self.mean and not self.half_width:
            return "same"
        if abs(self.mean) <= (self.half_width or 0):
            return "noise"
        return "higher" if self.mean > 0 else "lower"

    @property
    def distinguishable(self) -> bool:
        """Whether the 95% interval leaves out zero."""
        return self.verdict in ("higher", "lower")


@dataclass(frozen=True)
class Setting:
    """A field's place in words, and its value as written."""

    place: str
    value: str


@dataclass(frozen=True)
class Comparison(Outcome):
    """`changes` holds the values that each scenario replaces, by path; `labels` their titles.

    `before` holds what the base has at each of those paths.
    """

    scenarios: dict[str, Results]
    changes: dict[str, dict[str, str]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    before: dict[str, Setting] = field(default_factory=dict)

    def title(self, scenario: str) -> str:
        """Its label, unless it has none or that would not tell it from another."""
        titles = [self.labels.get(name, name) for name in self.scenarios]
        label = self.labels.get(scenario, scenario)
        return label if titles.count(label) == 1 and label not in self.scenarios else scenario

    @property
    def titled(self) -> dict[str, Results]:
        return {self.title(name): results for name, results in self.scenarios.items()}

    @property
    def base(self) -> Results:
        return self.scenarios[BASE]

    @property
    def alternatives(self) -> list[str]:
        return [name for name in self.scenarios if name != BASE]

    def difference(self, scenario: str, measure: str) -> Difference:
        """`measure` may pick a group, as in `transactions.within_target[acuity=high]`."""
        return Difference.between(self.scenarios[scenario], self.base, measure)

    def shares(self, scenario: str, measure: str) -> bool:
        """Whether both the scenario and the base have this measure."""
        return measure in self.base and measure in self.scenarios[scenario]

    def per_cost(self, scenario: str, measure: str, cost: str = COST) -> Estimate | None:
        """The change in `measure` for each unit of extra cost; None unless it surely costs more.

        The values are the ratio's linearisation, whose interval is that of the delta method.
        """
        extra, gain = self.difference(scenario, cost), self.difference(scenario, measure)
        both = list(zip(gain.values, extra.values, strict=True))
        pairs = [(g, c) for g, c in both if g is not None and c is not None]
        spent = Estimate(c for _, c in pairs).mean
        if extra.verdict != "higher" or not spent:
            return None
        ratio = sum(g for g, _ in pairs) / len(pairs) / spent
        return Estimate(
            None if g is None or c is None else ratio + (g - ratio * c) / spent for g, c in both
        )

    def statement(self, scenario: str, measure: str) -> str:
        """The difference from the base in plain words."""
        described, difference = self.base.describe(measure), self.difference(scenario, measure)
        kind, verdict = described.kind, difference.verdict
        unit = " points" if kind == "share" else f" {unit_of(kind, self.base.unit_seconds)}"
        subject = f"With {self.title(scenario)}, “{described.full_title}”"
        if verdict == "same":
            return f"{subject} is the same as in {BASE}."
        if difference.mean is None:
            return f"{subject} cannot be compared: no replication observed it in both."
        size = difference.scaled(-1 if verdict == "lower" else 1)
        text = format_estimate(size, kind, signed=not difference.distinguishable)
        amount = (text.replace("%", "") + unit).rstrip()
        if verdict == "unknown":
            return f"{subject} differs by {amount}, but one replication cannot tell it from noise."
        if verdict == "noise":
            return f"{subject} differs by {amount}, which cannot be told from noise."
        level = format_value(self.base[measure].mean, kind)
        sure = "nothing here is random" if difference.exact else "more than noise"
        return f"{subject} is {verdict} than {BASE}'s {level} by {amount}: {sure}."

    def options(self) -> dict[str, Results]:
        return self.scenarios

    def identify(self, option: str) -> Record:
        return {"scenario": option}

    def remarks(self, option: str, name: str) -> Record:
        keys = ("difference", "difference_half_width", "verdict")
        if option == BASE or not self.shares(option, name):
            return dict.fromkeys(keys)
        found = self.difference(option, name)
        return dict(zip(keys, (found.mean, found.half_width, found.verdict), strict=True))

    def to_dict(self) -> dict[str, Any]:
        return {
            "scenarios": {name: results.to_dict() for name, results in self.scenarios.items()},
            "differences": {name: self._entries(name, grouped=False) for name in self.alternatives},
        } | self._group_differences()

    def _group_differences(self) -> dict[str, Any]:
        entries = {name: self._entries(name, grouped=True) for name in self.alternatives}
        return {"group_differences": entries} if any(entries.values()) else {}

    def _entries(self, scenario: str, *, grouped: bool) -> dict[str, Any]:
        return {
            name: {"mean": found.mean, "half_width": found.half_width, "verdict": found.verdict}
            for by, _, _, name in self.base.catalogue()
            if (by is not None) == grouped and self.shares(scenario, name)
            for found in [self.difference(scenario, name)]
        }
