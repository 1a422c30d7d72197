"""The HTML report: one file, with no script and nothing to fetch."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from headrace.diagram import diagram_svg
from headrace.diagram.colours import LIGHT
from headrace.reports import provenance
from headrace.reports.composing import compose, placed_warnings
from headrace.reports.content import Figure, Subject, cell_text
from headrace.reports.drawing import chart_svg, colour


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
        leading=tables[: report.leading_tables],
        tables=tables[report.leading_tables :],
        appendix=[table for table in appendix if table.rows],
        diagram=model and model.spec.steps and Markup(diagram_svg(model.document.tree)),
        colours=LIGHT,
    )
    path.write_text(page, "utf-8")
