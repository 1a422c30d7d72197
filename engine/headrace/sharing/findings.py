"""What the runs found, and what to be careful of, in sentences."""

from collections.abc import Sequence
from dataclasses import replace

from headrace.checks import Model
from headrace.dashboard import Reading
from headrace.diagram.captions import title_of
from headrace.model.edits import elements, get
from headrace.observation.wording import full_day_text
from headrace.reports.bottleneck import Strains
from headrace.reports.calibrating import add_actuals
from headrace.reports.composing import compose
from headrace.reports.content import Report
from headrace.reports.options import leading_measures
from headrace.results import Comparison, Results, RunWarning
from headrace.results.advice import Advice, Change
from headrace.wording import counted, duration_text

# Other warnings may quote a table's cells, so the page says only that there is one.
_QUOTING_NOTHING = (
    "unstable", "open_at_end", "discarded_arrivals", "one_replication", "unequal_runs",
    "outside_run", "restarting",
)  # fmt: skip
_IN_OTHER_WORDS = {
    "stranded": "Some work gets stuck here for good.",
    "no_rows": "Some work has no route in the table, and goes straight on.",
}
_ASK_THE_AUTHOR = "The model has a warning about this, which its author can see."


def findings_of(comparison: Comparison, model: Model, figures: Sequence[Reading]) -> list[str]:
    """The options are judged by the first of the base's `figures`, and its label is used."""
    base, usable = comparison.base, [each for each in figures if not each.problem]
    if not model.spec.dashboard.tiles:  # as in the Experiments tab, a goal that all meet gives way
        lead = leading_measures((), comparison.scenarios.values())[:1]
        usable.sort(key=lambda each: each.tile.measure not in lead)
    first = usable[:1]
    names = [each.tile.measure or "" for each in first]
    statements = compose(
        comparison if comparison.alternatives else base, names, brief=True
    ).statements
    if not comparison.alternatives:
        statements[:0] = [
            f"As it stands, “{f.title}” is {f.value} {f.spread}".strip() + "." for f in first
        ]
    elif len(comparison.alternatives) > 1:  # the table below says how each differs from the base
        pairs = ((scenario, name) for scenario in comparison.alternatives for name in names)
        each_alone = {comparison.statement(*pair) for pair in pairs if comparison.shares(*pair)}
        statements = [each for each in statements if each not in each_alone] or statements
    for name, figure in zip(names, first, strict=True):
        title = f"“{base.describe(name).full_title}”"
        statements = [each.replace(title, f"“{figure.title}”") for each in statements]
    return [*statements, *Strains(base, model).statements()]


def against_actuals(results: Results, model: Model) -> Report:
    report = Report("How well it matches what happened")
    add_actuals(report, results, model, brief=True)
    return report


def what_else_helps(advice: Advice, model: Model) -> Report:
    """Without the reasons why some changes could not run, which may quote a table."""
    numbers = _numbers_for_names(model)

    def unnamed(change: Change) -> Change:
        parts = (numbers.get(part, part) for part in change.input.split(" › "))
        return replace(change, input=" › ".join(parts))

    findings = [replace(each, change=unnamed(each.change)) for each in advice.findings]
    report = compose(replace(advice, findings=findings, refused=[]))
    tables = report.tables[: report.leading_tables]
    return Report("What else could help", report.statements, tables=tables)


def _numbers_for_names(model: Model) -> dict[str, str]:
    """Members who come from a table are called by number."""
    tree = model.document.tree
    return {
        member: f"member {number}"
        for name, resource in model.spec.resources.items()
        if get(tree, ("resources", name, "members_from"))
        for number, member in enumerate(resource.members, 1)
    }


def cautions_of(results: Results, model: Model) -> list[str]:
    return list(dict.fromkeys(_caution(each, model) for each in results.warnings))


def _caution(warning: RunWarning, model: Model) -> str:
    words = _IN_OTHER_WORDS.get(warning.code, _ASK_THE_AUTHOR)
    if warning.code in _QUOTING_NOTHING:
        words = warning.text
    section, name, *_ = [*warning.where.split("."), ""]
    tree = model.document.tree
    is_named = section != "run" and name in elements(tree, section)
    return f"{title_of(tree, section, name)}: {words}" if is_named else words


def basis_of(results: Results, model: Model) -> str:
    """How long the runs are, and how to read their figures."""
    length, warmup = (
        float(model.values.get(("run", key)) or 0) * model.timebase.unit_seconds
        for key in ("length", "warmup")
    )
    span = f"for {duration_text(length)}" if length else "until nothing more could happen"
    words = (
        f"Each option was simulated {counted(results.replications, 'time')},"
        f" from {full_day_text(model.timebase.start)} {span}."
    )
    if warmup:
        words += f" A warm-up of {duration_text(warmup)} at the start is not counted."
    if model.is_random and results.replications > 1:
        words += (
            " A figure is the average of those runs, and ± is its 95% margin of error."
            " All options meet the same luck, so a difference between two is often surer than"
            " either figure. The margins allow for chance, not for a wrong assumption."
        )
    return words
