"""The HTML report: one file, with no script and nothing to fetch."""

import math
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from headrace.diagram import diagram_svg
from headrace.diagram.colours import LIGHT
from headrace.reports import provenance
from headrace.reports.composing import compose, placed_warnings
from headrace.reports.content import Figure, Subject, Table, cell_text
from headrace.reports.drawing import chart_svg, colour

_LETTERS_ACROSS = 145  # that a page has room for, with three between columns


def write_html(subject: Subject, path: Path) -> None:
    outcome, model = subject.outcome, subject.model
    report = compose(outcome, subject.measures, model=model)
    report.warnings = placed_warnings(report.warnings, model)
    tables = [table for table in report.tables if table.reach != "workbook"]
    appendix = [provenance.settings_table(outcome, model)]
    appendix += [provenance.assumptions_table(model)] if model else []
    appendix.append(provenance.definitions_table(tables))

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.tests["figure"] = lambda cell: isinstance(cell, Figure)
    environment.filters |= {"text": cell_text, "svg": chart_svg, "colour": colour}
    template = files(__package__).joinpath("templates/report.html").read_text("utf-8")
    page = environment.from_string(template).render(
        title=provenance.title_of(model),
        note=model and model.spec.note,
        basis=provenance.basis(outcome),
        report=report,
        leading=_fitted(tables[: report.leading_tables]),
        tables=_fitted(tables[report.leading_tables :]),
        appendix=[table for table in appendix if table.rows],
        diagram=model and model.spec.steps and Markup(diagram_svg(model.document.tree)),
        colours=LIGHT,
    )
    path.write_text(page, "utf-8")


def _fitted(tables: list[Table]) -> list[Table]:
    return [part for table in tables for part in in_parts(table)]


def in_parts(table: Table) -> list[Table]:
    """Figures that are too many for the page's width go on below, beside the same first column."""
    count = len(table.columns)
    if count < 3 or not all(map(table.is_numeric, range(1, count))):
        return [table]
    widths = [_least_width(table, column) for column in range(count)]
    parts = math.ceil(sum(widths[1:]) / max(_LETTERS_ACROSS - widths[0], max(widths[1:])))
    return [
        replace(
            table,
            title=table.title if first == 1 else f"{table.title}, continued",
            columns=[table.columns[0], *table.columns[first:end]],
            rows=[[row[0], *row[first:end]] for row in table.rows],
            note=table.note if end == count else "",
        )
        for first, end in pairwise(1 + (count - 1) * at // parts for at in range(parts + 1))
    ]


def _least_width(table: Table, column: int) -> int:
    """In letters. Words wrap, and figures do not."""
    texts = [cell_text(row[column]) for row in table.rows]
    unbroken = texts if column > 0 else [word for text in texts for word in text.split()]
    return 3 + max(map(len, [*unbroken, *cell_text(table.columns[column]).split()]), default=0)
