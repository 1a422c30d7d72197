"""What a report rests on: the settings of its runs, the model's assumptions, the definitions."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from headrace.reports.content import Cell, Figure, Table
from headrace.results import MEASURES, Outcome, Results, format_date, parse_name, unit_of
from headrace.results.outcome import versions
from headrace.wording import counted

if TYPE_CHECKING:
    from headrace.checks import Model


def title_of(model: "Model | None") -> str:
    if model and model.spec.name:
        return model.spec.name
    return model.document.path.stem if model and model.document.path else "Simulation"


def basis(outcome: Outcome) -> str:
    """One line on how to read the figures."""
    results = _fullest(outcome)
    count = results.replications
    counts = [each.replications for each in outcome.options().values()]
    each = " of each option" * (len(counts) > 1) + " at most" * (min(counts) < count)
    spread = " Figures are means ± half of the 95% interval." if count > 1 else ""
    if count > 1 and results.is_random:
        spread += " One with no interval did not vary, but a rare event could change it."
    return f"{counted(count, 'replication')}{each}, seed {results.seed}.{spread}"


def settings_table(outcome: Outcome, model: "Model | None") -> Table:
    results = _fullest(outcome)
    facts = {
        "Model file": model and model.document.path and model.document.path.name,
        "Replications": f"{results.replications:,}",
        "Seed": str(results.seed),
        "Start": results.start and f"{format_date(results.start)} ({results.start.tzinfo})",
        "Time unit": unit_of("time", results.unit_seconds),
    }
    if model:
        run = model.spec.run
        facts |= {"Length": run.length or "until nothing more can happen", "Warm-up": run.warmup}
        facts["Cycle time target"] = run.target
    facts["Versions"] = ", ".join(f"{name} {number}" for name, number in versions().items())
    return Table("How it was run", ["Setting", "Value"], [[k, v] for k, v in facts.items() if v])


def assumptions_table(model: "Model") -> Table:
    """With a line for each fact."""
    from headrace.reports.assumptions import assumptions_in_full  # a plain run does without editing

    rows: list[list[Cell]] = [
        [f"{group} › {title}", "\n".join(map(": ".join, facts)), note]
        for group, found in assumptions_in_full(model).items()
        for title, facts, note in found
    ]
    width = 3 if any(row[2] for row in rows) else 2
    return Table("Assumptions", ["Element", "Assumed", "Note"][:width], [r[:width] for r in rows])


def definitions_table(tables: Iterable[Table]) -> Table:
    """The measures that these tables show."""
    cells = (cell for table in tables for row in table.rows for cell in row)
    shown = (cell.measure for cell in cells if isinstance(cell, Figure))
    measures = (
        m if m.table == "Own" else MEASURES.get(parse_name(m.name).pattern, m) for m in shown
    )
    rows = {(measure.title, measure.definition): None for measure in measures}
    return Table("Definitions", ["Measure", "Meaning"], list(rows))


def _fullest(outcome: Outcome) -> Results:
    return max(outcome.options().values(), key=lambda results: results.replications)
