"""What the reports of comparisons and sweeps share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from headrace.reports import tables
from headrace.reports.content import Figure, Label, Tone
from headrace.results import (
    Difference,
    Measure,
    Results,
    RunWarning,
)
from headrace.results.formatting import what_may_be_missed
from headrace.results.results import FAILED

_MOST_NAMED = 12  # options, in one warning
_VERDICTS = {
    "higher": "higher",
    "lower": "lower",
    "same": "the same",
    "unseen": "no change seen",
    "noise": "within noise",
    "unknown": "cannot tell",
}


def leading_measures(asked: Sequence[str], options: Iterable[Results]) -> list[str]:
    """Unless the user chose it, a goal that no option moves does not come first."""
    listed = [results for results in options if results.replications]
    main = tables.main_measures(*listed)
    first = (name for name in main if not _is_unmoved_goal(name, listed))
    return list(dict.fromkeys([*asked, *islice(first, 1), *main]))


def _is_unmoved_goal(name: str, options: Sequence[Results]) -> bool:
    if len(options) < 2 or not all(name in each for each in options):
        return False
    is_goal = options[0].describe(name).kind == "share" and name not in options[0].glossary.headline
    return is_goal and len({each[name].mean for each in options}) == 1


def figure_of(results: Results, name: str, base: Results) -> Figure | None:
    return Figure(base.describe(name), results.in_units_of(base, name)) if name in results else None


def tone_of(measure: Measure, difference: Difference) -> Tone:
    if not difference.distinguishable:
        return "muted"
    gain = measure.better * (difference.mean or 0)
    return "good" if gain > 0 else "bad" if gain < 0 else ""


def change_of(measure: Measure, difference: Difference) -> Figure:
    return Figure(measure, difference, True, tone_of(measure, difference))


def verdict_of(measure: Measure, difference: Difference) -> Label:
    words, tone = _VERDICTS[difference.verdict], tone_of(measure, difference)
    if not difference.is_uniform or difference.censored:
        return Label(words, tone=tone)
    return Label(
        f"{words} in {difference.count:,} runs", what_may_be_missed(difference.count), tone
    )


def merged_warnings(options: Mapping[str, Results]) -> list[RunWarning]:
    """Each warning once, in the words of the first option that gave it, with a count for each.

    Failures come first, and each is told in full.
    """
    failures, found = [], defaultdict[tuple[str, str], dict[str, RunWarning]](dict)
    for option, results in options.items():
        for warning in results.warnings:
            if warning.code == FAILED:
                failures.append(replace(warning, text=f"With {option}: {warning.text}"))
            else:
                found[warning.code, warning.where][option] = warning
    return failures + [_merged(cases, options) for cases in found.values()]


def _merged(cases: Mapping[str, RunWarning], options: Mapping[str, Results]) -> RunWarning:
    (option, first), *others = cases.items()
    if len(cases) == len(options) and all(warning == first for _, warning in others):
        return first
    also = [name + _how_often(options[name], first) for name, _ in others[:_MOST_NAMED]]
    also += [f"{len(others) - _MOST_NAMED:,} more"] * (len(others) > _MOST_NAMED)
    rest = f" Also with {'; '.join(also)}." if also else ""
    return replace(first, text=f"With {option}: {first.text}{rest}")


def _how_often(results: Results, warning: RunWarning) -> str:
    kind = warning.code, warning.where
    count = sum(any((w.code, w.where) == kind for w in run.warnings) for run in results.runs)
    is_telling = count and results.replications > 1
    return f" (in {count:,} of {results.replications:,})" if is_telling else ""
