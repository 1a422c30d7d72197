"""What the reports of comparisons and sweeps share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from headrace.reports import tables
from headrace.reports.content import (
    Figure,
    Tone,
)
from headrace.results import (
    Difference,
    Results,
    RunWarning,
    describe_measure,
)

VERDICTS = {
    "higher": "higher",
    "lower": "lower",
    "same": "the same",
    "noise": "within noise",
    "unknown": "cannot tell",
}


def leading_measures(asked: Sequence[str], options: Iterable[Results]) -> list[str]:
    listed = [results for results in options if results.replications]

    return list(dict.fromkeys([*asked, *tables.main_measures(*listed)]))


def figure_of(results: Results, name: str, base: Results) -> Figure | None:
    return Figure(name, results.in_units_of(base, name)) if name in results else None


def tone_of(name: str, difference: Difference) -> Tone:
    if not difference.distinguishable:
        return "muted"
    gain = describe_measure(name).better * (difference.mean or 0)
    return "good" if gain > 0 else "bad" if gain < 0 else ""


def merged_warnings(options: Mapping[str, Results]) -> list[RunWarning]:
    """Each warning once, with the options that gave it."""
    found: dict[tuple[str, str], dict[str, RunWarning]] = {}
    for option, results in options.items():
        for warning in results.warnings:
            found.setdefault((warning.code, warning.where), {})[option] = warning
    merged = []
    for cases in found.values():
        (option, first), *others = cases.items()
        also = "; ".join(name for name, _ in others) if len(others) < 4 else f"{len(others)} more"
        text = f"With {option}: {first.text}" + (f" Also with {also}." if others else "")
        alike = len(cases) == len(options) and all(w.text == first.text for _, w in others)
        merged.append(first if alike else replace(first, text=text))
    return merged
