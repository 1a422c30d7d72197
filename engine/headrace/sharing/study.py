"""Running all that a shared page shows, and writing it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Unpack

from headrace import limits
from headrace.checks import Model
from headrace.dashboard import Control, Dashboard
from headrace.errors import HeadraceError, InputError
from headrace.experiments.advising import advise
from headrace.experiments.comparisons import compare
from headrace.experiments.jobs import Stopped
from headrace.experiments.replications import noting_unequal_runs, run, run_together
from headrace.experiments.runner import How, Progress, Runner
from headrace.files import atomic_write
from headrace.model.schema.dashboard import SCENARIO
from headrace.observation.stretch import Moment, Span, Stretch, View, stretch_of, view_of
from headrace.results import BASE, Comparison, Results
from headrace.results.actuals import JUDGING_RUNS
from headrace.results.advice import Advice
from headrace.results.destinations import check_destinations
from headrace.sharing.budget import budget_for
from headrace.sharing.findings import cautions_of
from headrace.sharing.grid import likeliest_settings
from headrace.sharing.page import Page, Precomputed, option_title, tiles_html
from headrace.sharing.recording import record
from headrace.sharing.show import Show
from headrace.wording import counted, duration_text

_USUAL_SECONDS = 600.0  # of watching
_FULLY_MET = ("share", 1, 1)  # a share that should be high, and is 100%


def share(
    model: Model,
    path: str | Path,
    replications: int | None = None,
    seed: int | None = None,
    *,
    settings: int | None = None,
    advice: bool = False,
    view: View | None = None,
    start: Moment | None = None,
    end: Moment | None = None,
    speed: Span | None = None,
    seconds: float | None = None,
    **how: Unpack[How],
) -> list[str] | None:
    """Write one page with the findings, recorded runs, the dashboard and the assumptions.

    `settings` is the most settings of the dashboard's controls to run. Unless `replications` is
    given, each may have fewer than the model asks for. With `advice`, the page
    also says what else could help. Returns what the user should know about the page, or None if
    it was cancelled, in which case nothing is written.
    """
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the page's name must end in .html")
    if settings is not None and not 1 <= settings <= limits.SHARED_SETTINGS:
        raise InputError(f"settings must be from 1 to {limits.SHARED_SETTINGS:,}, not {settings}")
    check_destinations([path], model.document)
    view = view_of(model, view)
    stretch = stretch_of(model, start, end, speed, seconds, view, _USUAL_SECONDS)
    if stretch.seconds > limits.SHARED_SECONDS:
        raise InputError(
            f"the runs would play for {duration_text(stretch.seconds)}, and the most is"
            f" {duration_text(limits.SHARED_SECONDS)}; shorten them, or speed them up"
        )
    study = _Study(model, how)
    try:
        comparison = study.compare(replications, seed)
        judged = comparison.base if replications else study.judge(comparison.base)
        answers = study.answer(comparison, settings, replications)
        advised = study.advise(comparison.base) if advice else None
        shows = study.record(
            study.to_watch(comparison, answers), view, stretch, comparison.base.seed
        )
        page = Page(
            study.dashboard, comparison, answers, shows, stretch, advised, judged, start is None
        )
        text = page.html()
        study.check_cancelled()
    except Stopped:
        return None
    except HeadraceError as error:
        error.partial = None  # there is no part of a page
        raise
    with atomic_write(path) as draft:
        draft.write_text(text, "utf-8", newline="\n")
    if any(show.is_full for show in shows.values()):
        length = duration_text(page.seconds)
        study.remarks.append(f"So much moves that the runs play for only {length}.")
    return study.remarks


def _without_file_names(control: Control) -> Control:
    if control.path[:1] == ("tables",) and control.path[2:] == ("file",):
        numbers = range(1, len(control.values) + 1)
        return replace(control, texts=tuple(f"Data set {number}" for number in numbers))
    return control


class _Study:
    def __init__(self, model: Model, how: How) -> None:
        self._model, self._how = model, how
        self.dashboard = Dashboard(model)
        self.dashboard.controls |= {
            key: _without_file_names(each) for key, each in self.dashboard.controls.items()
        }
        self.remarks = [
            f"The control {each.title} is left out: {each.problem}"
            for each in self.dashboard.controls.values()
            if each.problem
        ]

    def _stage(self, title: str, begins: float, ends: float) -> How:
        """The keywords for a part of the work, which fills its own part of the progress bar."""
        tell: Callable[[Progress], None] | None = self._how.get("progress")

        def progress(now: Progress) -> None:
            if tell:
                tell(replace(now, stage=title, fraction=begins + (ends - begins) * now.fraction))

        return self._how | {"progress": progress}

    def check_cancelled(self) -> None:
        if (cancel := self._how.get("cancel")) and cancel():
            raise Stopped

    def compare(self, replications: int | None, seed: int | None) -> Comparison:
        how = self._stage("Running the options", 0, 0.08)
        choice = self.dashboard.controls.get(SCENARIO)
        offered = None if choice is None else choice.values
        found = compare(self._model, replications, seed, scenarios=offered, **how)
        self.check_cancelled()
        return found

    def judge(self, base: Results) -> Results:
        """With as many replications as calibration runs, so that the verdicts are the same."""
        has_actuals = any(each.value for each in self._model.spec.actuals.figures)
        if not (has_actuals and base.is_random) or base.replications >= JUDGING_RUNS:
            return base
        how = self._stage("Comparing with actual figures", 0.08, 0.1)
        found = run(self._model, JUDGING_RUNS, base.seed, known=base.runs, **how)
        self.check_cancelled()
        return found

    def answer(
        self, comparison: Comparison, most: int | None, each: int | None
    ) -> list[Precomputed]:
        """The base's comes first. A setting with which the model cannot run is left out."""
        base = comparison.base
        every = likeliest_settings(self.dashboard)
        most, each = budget_for(self.dashboard, comparison, most, each)
        wanted = list(islice(every, most))
        models = dict(self._runnable(wanted))
        # A slider may give what a scenario does, and then the two share their runs.
        changes = {at: self._changes(model) for at, model in models.items()}
        known = {self._changes(self._model.scenario(n)): r for n, r in comparison.scenarios.items()}
        new = {changes[at]: models[at] for at in models if changes[at] not in known}
        known |= self._run(new, base, each)
        results = {at: known[changes[at]] for at in models if changes[at] in known}
        if new and each < base.replications:
            self.remarks.append(
                f"To save time, each setting of the controls has {each} of the model's"
                f" {base.replications:,} replications, so its intervals are wider."
            )
        if next(every, None) is not None:
            self.remarks.append(
                f"The controls have more combinations than were run ({len(wanted):,}), so the"
                " page moves to the nearest that was."
            )
        if failed := len(wanted) - len(results):
            first = next(each for at, each in enumerate(wanted) if at not in results)
            self.remarks.append(
                f"The model cannot run with {counted(failed, 'setting')}, such as"
                f" {self.dashboard.in_words(first)}. The page leaves those out."
            )
        return [self._read(wanted[at], models[at], results[at], base) for at in sorted(results)]

    def _read(
        self, setting: dict[str, str], model: Model, results: Results, base: Results
    ) -> Precomputed:
        self.check_cancelled()
        readings = self.dashboard.read(base, results if setting else None, model)
        return Precomputed(
            setting, model, tiles_html(readings, cautions_of(results, model)), results.replications
        )

    def _changes(self, model: Model) -> str:
        """Equal for models that are the same."""
        ours, theirs = self._model.document.tree, model.document.tree
        keys = sorted(key for key in ours | theirs if ours.get(key) != theirs.get(key))
        return repr([(key, theirs.get(key)) for key in keys])

    def _runnable(self, settings: list[dict[str, str]]) -> Iterator[tuple[int, Model]]:
        for at, setting in enumerate(settings):
            self.check_cancelled()
            try:
                yield at, self.dashboard.model_for(setting)
            except InputError:
                continue

    def _run(self, models: dict[str, Model], base: Results, each: int) -> dict[str, Results]:
        stage = f"Running {counted(len(models), 'setting')}, {counted(each, 'replication')} each"
        with Runner(**self._stage(stage, 0.1, 0.8)) as runner:
            found = run_together(runner, models, each, base.seed)
            try:
                runner.deliver(None)
            except HeadraceError:
                if runner.failure_of():  # of the whole study, and not of one setting
                    raise
        self.check_cancelled()
        _, *found = noting_unequal_runs([self._model, *models.values()], [base, *found])
        pairs = zip(models, found, strict=True)
        return {key: results.against(base) for key, results in pairs if not results.failed}

    def _aim(self, base: Results) -> str | None:
        """The dashboard's first figure that could be better."""
        names = (tile.measure or "" for tile in self.dashboard.tiles(base) if not tile.chart)
        observed = (name for name in names if name in base and base[name].mean)
        aims = ((name, base.describe(name)) for name in observed)
        return next(
            (n for n, m in aims if m.better and (m.kind, m.better, base[n].mean) != _FULLY_MET),
            None,
        )

    def advise(self, base: Results) -> Advice:
        how = self._stage("Trying the levers", 0.8, 0.9)
        found = advise(self._model, self._aim(base), seed=base.seed, **how)
        self.check_cancelled()
        return found

    def to_watch(self, comparison: Comparison, answers: list[Precomputed]) -> dict[str, Model]:
        """By title: the base, and then the best scenarios or, with none, the first settings."""
        aim = self._aim(comparison.base)

        def loss(name: str) -> float:
            if aim is None or not comparison.shares(name, aim):
                return 0
            change = comparison.difference(name, aim).mean or 0
            return -change * comparison.base.describe(aim).better

        names = [BASE, *sorted(comparison.alternatives, key=loss)][: limits.SHARED_RUNS]
        options = {option_title(comparison, name): self._model.scenario(name) for name in names}
        if not comparison.alternatives:
            for answer in answers[1 : limits.SHARED_RUNS]:
                options[self.dashboard.in_words(answer.setting)] = answer.model
        return options

    def record(
        self, options: dict[str, Model], view: View, stretch: Stretch, seed: int
    ) -> dict[str, Show]:
        with Runner(**self._stage("Recording", 0.9, 1)) as runner:
            shows = runner.deliver(record(runner, options, view, stretch, seed))
        self.check_cancelled()
        return shows
