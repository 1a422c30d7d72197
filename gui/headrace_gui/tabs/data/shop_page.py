"""Builds a job shop from a sheet of routings, and from the workbook's other sheets."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from headrace.checks.checker import analyse
from headrace.importers import shops
from headrace.importers.draft import Draft
from headrace.importers.values import require_settled
from headrace.model.document import save_tree
from headrace.tables import Progress
from headrace.time_units import UNIT_PLURALS
from headrace.wording import counted
from headrace_gui.session import Session
from headrace_gui.session.job import Job
from headrace_gui.tabs.data.page import Data, Page, sentence
from headrace_gui.tabs.data.remarks import RemarkRows
from headrace_gui.tabs.data.roles import ACROSS, RoleGrid
from headrace_gui.theme import SPACING
from headrace_gui.widgets import files, plain_label, plain_tooltip, push_button
from headrace_gui.widgets.dropdown import Dropdown
from headrace_gui.widgets.layouts import across, down, titled

_STEPS = (
    "With one step, you set operators, breakdowns and the dispatch rule once for all machines. "
    "With a step for each centre, they can differ."
)


class ShopPage(Page):
    title = "Routings to model"
    icon_name = "routes"
    working = "Building a shop"

    def __init__(self, session: Session, job: Job) -> None:
        super().__init__(session, job)
        self._draft: Draft | None = None
        mapping = self._mapping = RoleGrid(shops.ROUTING)
        self.roles = mapping.choices
        units = [(unit, name.capitalize()) for unit, name in UNIT_PLURALS.items()]
        self.unit = Dropdown("unit of the times", [("", "Unit as written"), *units])
        mapping.addWidget(titled("Bare times are in", self.unit), *divmod(len(self.roles), ACROSS))
        self.steps = Dropdown(
            "steps", [(False, "A step for each centre"), (True, "One step for all")]
        )
        self.steps.setToolTip(plain_tooltip(_STEPS))
        mapping.addWidget(
            titled("In the diagram", self.steps), *divmod(len(self.roles) + 1, ACROSS)
        )
        self.remarks = RemarkRows()
        self.size_label = plain_label("", "muted")
        self.link_button = push_button("Save beside the file…", self.save_linked)
        self.link_button.setToolTip(plain_tooltip("That model follows the file when it changes."))
        self.open_button = push_button("Open as a new model", self.open_model, "check", "primary")
        footer = across(self.size_label, self.link_button, self.open_button, spacing=SPACING)
        footer.setStretch(0, 1)
        self.arrange(down(mapping), down(self.remarks, footer, spacing=SPACING))

    def prepare(self, data: Data, column: str | None) -> None:
        self._mapping.offer(data.reading.table.columns, shops.guess_routing(data.reading.table))
        self.unit.set_value("")
        self.link_button.setVisible(data.file is not None)

    def plan(self, data: Data) -> Callable[[Progress], Any] | None:
        if not all(self.roles[role].value() for role in shops.NEEDED):
            self.say(
                "Say which column is which",
                "A routing has a row for each operation of each part. Choose the part, the work "
                "centre and the run time above.",
            )
            return None
        return self._building(data, None)

    def _building(self, data: Data, model: Path | None) -> Callable[[Progress], Draft]:
        columns = self._mapping.columns()
        unit, one_step = str(self.unit.value()) or None, bool(self.steps.value())
        own = analyse(self.session.document.document).tables if data.table else {}

        def work(_progress: Progress) -> Draft:
            require_settled(data.reading)
            sheets = [shops.Sheet(data.name, data.reading.settled())]
            sheets += [shops.Sheet(name, each) for name, each in own.items() if name != data.table]
            if data.file:
                sheets = shops.sheets_of(data.file, data.reading, model and model.parent)
            return shops.build_shop(sheets, columns, unit, model, one_step=one_step)

        return work

    def present(self, result: Draft) -> None:
        self._draft = result
        centres = counted(shops.count_centres(result.tree), "work centre")
        self.size_label.setText(f"{centres}; {counted(len(result.tree['tables']), 'table')}")
        self.remarks.show_remarks(result.remarks)

    def open_model(self) -> None:
        if self._draft and self.session.file.may_discard(self):
            self.session.document.replace(self._draft.tree)
            self.session.tab_requested.emit("diagram")

    def save_linked(self) -> None:
        if not (self.data and self.data.file):
            return
        suggestion = self.data.file.absolute().with_suffix(".yaml")
        if path := files.ask_save(self, "Save the shop", "Models (*.yaml)", suggestion):
            build = self._building(self.data, path)
            self.job.start(
                "Saving the shop",
                lambda progress: save_tree(build(progress).tree, path),
                lambda _: self._open_saved(path),
                lambda error: files.show_error(
                    self, f"{path.name} could not be saved.", sentence(error)
                ),
            )

    def _open_saved(self, path: Path) -> None:
        if self.session.file.open(self, path):
            self.session.tab_requested.emit("diagram")
