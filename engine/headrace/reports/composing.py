"""From the outcome of a study to what its report says."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from headrace.diagram.captions import element_in_words
from headrace.reports.advising import advice_report
from headrace.reports.bottleneck import Strains
from headrace.reports.calibrating import add_actuals, calibration_report
from headrace.reports.comparing import comparison_report
from headrace.reports.content import Report
from headrace.reports.searching import search_report
from headrace.reports.summarising import results_report
from headrace.reports.sweeping import sweep_report
from headrace.results import (
    Comparison,
    Outcome,
    RunWarning,
    Search,
    Sweep,
)
from headrace.results.advice import Advice
from headrace.results.calibration import Calibration

if TYPE_CHECKING:
    from headrace.checks import Model


def compose(
    outcome: Outcome,
    measures: Sequence[str] = (),
    *,
    brief: bool = False,
    model: "Model | None" = None,
) -> Report:
    """`measures` come first in a comparison or a sweep; without any, the main ones do.

    A `brief` report saves time by leaving out what is reported by interval. With the `model`, plain
    results name their bottleneck.
    """
    match outcome:
        case Comparison():
            report = comparison_report(outcome, measures, brief)
        case Sweep():
            report = sweep_report(outcome, measures or outcome.measures)
        case Search():
            report = search_report(outcome)
        case Advice():
            report = advice_report(outcome)
        case Calibration():
            report = calibration_report(outcome)
        case _:
            report = results_report(outcome.options()[""], brief)
            if model:
                strains = Strains(outcome.options()[""], model)
                report.statements += strains.statements()
                report.charts[:0] = [] if brief else strains.charts()
                add_actuals(report, outcome.options()[""], model, brief)
    report.leading_tables = sum(bool(t.rows) for t in report.tables[: report.leading_tables])
    report.tables = [table for table in report.tables if table.rows]
    return report


def placed_warnings(warnings: Sequence[RunWarning], model: "Model | None") -> list[RunWarning]:
    """For readers who never see the file: at `Step Triage`, and not at `steps.triage`."""
    tree = model.document.tree if model else {}
    return [replace(w, where=element_in_words(tree, w.where) or w.where) for w in warnings]
