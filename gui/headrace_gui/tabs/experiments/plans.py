"""The Sweeps and Searches pages: the model's experiments, one at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from headrace import editing
from headrace.checks import Model
from headrace.diagram.captions import title_of
from headrace.editing.changes import STUDIES
from headrace.errors import FieldPath
from headrace.model.document import Tree
from headrace.model.raw import same
from headrace.model.schema.study import Experiment
from headrace.model.walk import fields_of
from headrace.results import Outcome
from headrace.results.comparison import COST
from headrace_gui.forms.editors.base import Editor, ListEditor, as_list
from headrace_gui.forms.editors.measures import MeasureEditor
from headrace_gui.forms.editors.plain import ChoiceEditor
from headrace_gui.forms.editors.references import NamesEditor
from headrace_gui.forms.navigation import settle_layouts
from headrace_gui.forms.rows import FieldRow, ProblemLabel
from headrace_gui.session import Session
from headrace_gui.tabs.experiments import editors
from headrace_gui.tabs.experiments.page import StudyPage
from headrace_gui.tabs.results.sheet import Sheet, card
from headrace_gui.theme import SPACING
from headrace_gui.widgets import EmptyState, push_button
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across
from headrace_gui.widgets.searching import pop_up

_AIMS = {"minimize": "The lowest", "maximize": "The highest"}
_DESIGNS = {"factorial": "Every combination", "one_at_a_time": "One change at a time"}
_LOOKS = {  # by whether it is a search: the noun, the icon, a question and its explanation
    False: (
        "sweep", "chart-line", "What matters most?",
        "A sweep tries several values of one or more things. It plots how each measure responds,"
        " and ranks the things by their effect.",
    ),
    True: (
        "search", "target", "Which option is best?",
        "A search answers questions such as “what is the cheapest staffing that keeps 90% within"
        " target?”, and confirms its answer on fresh random numbers.",
    ),
}  # fmt: skip


def is_search(plan: Any) -> bool:
    return isinstance(plan, dict) and any(key in plan for key in (*_AIMS, "subject_to"))


class _AimEditor(Editor):
    """Its value is `minimize` or `maximize`, and the measure."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.aim = Dropdown("aim", _AIMS.items())
        self.aim.prefer_width(120)
        self.measure = MeasureEditor(session)
        self.setLayout(across(self.aim, self.measure))
        self.aim.picked.connect(self._write)
        self.measure.edited.connect(self._write)

    def display(self, value: Any) -> None:
        self.aim.set_value(value[0])
        self.measure.show_value(value[1])

    def _write(self) -> None:
        self.commit((self.aim.value(), self.measure.value or COST))


class _AimRow(FieldRow):
    def read(self) -> Any:
        plan = editing.get_in_full(self.session.document.tree, self.path[:-1], {})
        return next(((aim, plan[aim]) for aim in _AIMS if aim in plan), ("minimize", None))

    def changed_tree(self, value: Any) -> Tree:
        tree = self.session.document.tree
        for aim in _AIMS:
            measure = value[1] if aim == value[0] else None
            tree = editing.set_value(tree, (*self.path[:-1], aim), measure)
        return tree


class _LimitsRow(FieldRow):
    def changed_tree(self, value: Any) -> Tree:
        """A limit in every interval needs intervals: those of a staffing grid, if there is one."""
        tree = super().changed_tree(value)
        by_interval = any(str(text).endswith("interval") for text in as_list(value))
        if by_interval and not editing.get(tree, ("report", "interval")):
            names = editing.elements(tree, "resources")
            grids = (editing.get(tree, ("resources", name, "interval")) for name in names)
            tree = editing.set_value(tree, ("report", "interval"), next(filter(None, grids), "1 h"))
        return tree


def _rows(session: Session, path: FieldPath, search: bool) -> list[FieldRow]:
    def row(key: str, editor: Editor, title: str = "", cls: type[FieldRow] = FieldRow) -> FieldRow:
        editor.compact = True
        return cls(session, (*path, key), title or fields_of(Experiment)[key].title, "", editor)

    vary = row("vary", editors.VaryEditor(session, grids=search), "By varying" * search)
    if search:
        limits = ListEditor(partial(editors.LimitEditor, session), "Add a limit")
        trials = editors.TrialsEditor()
        rows = [row("minimize", _AimEditor(session), "Find", _AimRow)]
        rows += [row("subject_to", limits, "That keeps", _LimitsRow), vary, row("trials", trials)]
        return rows
    design = ChoiceEditor(_DESIGNS.items(), "factorial")
    shown = ListEditor(partial(MeasureEditor, session), "Add a measure")
    scenarios = row("scenarios", NamesEditor(session, "scenarios"), "Also on scenarios")
    return [vary, scenarios, row("design", design, "Try"), row("measures", shown)]


class PlansPage(StudyPage):
    section = "experiments"

    def __init__(self, session: Session, search: bool) -> None:
        self._noun, icon_name, question, explanation = _LOOKS[search]
        super().__init__(session, EmptyState(icon_name, question, explanation), "Run")
        self._search = search
        self._name: str | None = None
        self._built_for: str | None = None
        self.rows: list[FieldRow] = []
        text = f"Add a {self._noun}"
        first: QWidget = self.empty.add_button(text, lambda: self._ask(first), "plus")
        another: QWidget = push_button(text, lambda: self._ask(another), "plus")
        self.names = Dropdown(self._noun)
        self.names.prefer_width(220)
        self.names.picked.connect(lambda name: session.selection.select((self.section, name)))
        self.names.picked.connect(self.go_to)
        self.problem = ProblemLabel(session)
        self._form = Sheet()
        self.lay_out([another, self.names], self._form, self.problem)
        session.document.renamed.connect(self._follow_rename)

    @property
    def current(self) -> str | None:
        return self._name

    @property
    def key(self) -> str:
        return self._name or ""

    def go_to(self, name: str) -> None:
        self._name = name
        self.refresh()
        self.show_problems()

    def _follow_rename(self, section: str, old: str, new: str) -> None:
        if section == self.section:
            self._name = new if self._name == old else self._name
            if old in self.findings:
                self.findings[new] = self.findings.pop(old)

    def reload(self) -> bool:
        tree = self.session.document.tree
        plans = editing.elements(tree, self.section)
        names = [name for name, plan in plans.items() if is_search(plan) == self._search]
        self._name = self._name if self._name in names else next(iter(names), None)
        self.names.set_items((name, title_of(tree, self.section, name)) for name in names)
        self.names.set_value(self._name)
        if self._built_for != self._name:
            self._built_for, self.rows = self._name, []
            self._form.clear()
            if self._name:
                self.rows = _rows(self.session, (self.section, self._name), self._search)
                self._form.add(card(*self.rows, spacing=SPACING))
        for row in self.rows:
            row.refresh()
        settle_layouts()
        return bool(names)

    def show_problems(self) -> None:
        mine = (self.section, self._name)
        problems = [each for each in self.session.document.problems if each.path[:2] == mine]
        for row in self.rows:
            problems = row.show_problems(problems)
        self.problem.set_problems(problems)

    def is_stale(self, model: Model, name: str) -> bool:
        then, now = model.document.tree, self.session.document.tree
        plans = (then[self.section][name], now[self.section][self.key])
        unnamed = [editing.set_value(plan, ("label",), None) for plan in plans]
        return not same(*unnamed) or self.session.document.is_stale(model, *STUDIES)

    def work(self) -> tuple[Callable[..., Outcome], *tuple[Any, ...]]:
        from headrace.experiments import experiment

        return experiment, self.key

    def _ask(self, button: QWidget) -> None:
        """An experiment starts from the first thing that it varies, so the model stays valid."""
        places = editors.varied_places(self.session, self._search)
        pop_up(button, places, self._add, "What should it vary?")

    def _add(self, path: str) -> None:
        tree = self.session.document.tree
        name, label = self.new_name(tree, self._noun.capitalize())
        values = editors.starting_values(self.session.document.document, path)
        plan: Tree = {"label": label, "vary": {path: values}}
        if self._search:
            plan |= {"minimize": _cost_of(tree, path), "subject_to": _starting_limit(tree)}
        self._name = name
        tree = editing.set_value(tree, (self.section, name), plan)
        self.session.document.edit(tree, f"Add a {self._noun}")
        self.session.selection.select((self.section, name))


def _cost_of(tree: Tree, text: str) -> str:
    """Of a resource that has no price, the time on duty stands in for the cost."""
    section, name, *_ = text.split(".")
    unpriced = "cost_per_hour" not in str(editing.get(tree, (section, name)))
    return f"resources.{name}.scheduled" if section == "resources" and unpriced else COST


def _starting_limit(tree: Tree) -> list[str] | None:
    """90% within the model's first target, if it has one."""
    steps = editing.elements(tree, "steps")
    measures = [f"targets.{name}.share" for name in editing.elements(tree, "targets")]
    measures += ["transactions.within_target"] * bool(editing.get(tree, ("run", "target")))
    measures += [
        f"steps.{name}.within_target"
        for name in steps
        if editing.get(tree, ("steps", name, "target"))
    ]
    return [f"{name} >= 90%" for name in measures[:1]] or None
