"""Turns a column of timestamps, or of counts labelled with times, into a timetable."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from headrace.calendars.rules import DAY_NAMES, format_time
from headrace.importers import values
from headrace.importers.arrivals import Period, table_profile, timetable
from headrace.importers.replay import with_generator
from headrace.tables import Profile, Progress, Rejected
from headrace.tables.profiles import DAY
from headrace_gui.data.job import Job
from headrace_gui.data.page import Data, Page, generator_choices, offer, titled
from headrace_gui.forms.controls import Dropdown, across, down, paragraph
from headrace_gui.plots import Chart
from headrace_gui.session import Session
from headrace_gui.theme import SPACING
from headrace_gui.widgets import plain_label, push_button

_INTERVALS = {900: "15 minutes", 1800: "30 minutes", 3600: "1 hour", 7200: "2 hours", DAY: "1 day"}
_PERIODS = {"": "Automatic", "week": "Week", "day": "Day"}


class ArrivalsPage(Page):
    title = "Arrival profile"
    icon_name = "chart-bar"
    working = "Counting arrivals"

    def __init__(self, session: Session, job: Job) -> None:
        super().__init__(session, job)
        self.profile: Profile | None = None
        self.column, self.once = Dropdown(), Dropdown()
        self.interval = Dropdown("interval", _INTERVALS.items())
        self.interval.set_value(3600)
        self.period = Dropdown("period", _PERIODS.items())
        self.notes = paragraph("", "notice")
        self.chart = Chart("Mean arrivals in each interval")
        self.chart.hover = self._hover
        self.generator = Dropdown("generator")
        self.use_button = push_button("Use as its timetable", self.use, "check", "primary")
        footer = across(plain_label("Put it in"), self.generator, self.use_button, spacing=SPACING)
        outcome = down(self.notes, self.chart, self.rejected, footer, spacing=SPACING)
        outcome.setStretch(1, 1)
        self._for_dates = [
            titled("Count", self.once),
            titled("Interval", self.interval),
            titled("Repeats each", self.period),
        ]
        self.arrange(
            across(titled("Column", self.column), *self._for_dates, spacing=SPACING), outcome
        )

    def prepare(self, data: Data, column: str | None) -> None:
        from headrace.importers.logs import guess_columns

        reading = data.reading
        names = values.dated(reading) + values.measurable(reading)
        offer(self.column, [(name, name) for name in names], column or next(iter(names), None))
        roles = guess_columns(reading)
        each = [(name, f"Each {name} once") for name in reading.table.columns]
        is_log = {"case", "activity"} <= roles.keys()
        self.once.set_items([("", "Every row"), *each])
        self.once.set_value(roles["case"] if is_log else "")

    def plan(self, data: Data) -> Callable[[Progress], Any] | None:
        column = cast(str | None, self.column.value())
        for control in self._for_dates:
            control.setVisible(column in values.dated(data.reading))
        if column is None:
            self.say("There are no arrivals here", "It takes a column of dates, or counts by time.")
            return None
        seconds, period = cast(int, self.interval.value()), cast(Period, self.period.value())
        once, zone = str(self.once.value()), values.zone_of(self.session.document.tree)
        return lambda _: table_profile(
            data.reading, column, seconds, period or None, once or None, zone
        )

    def present(self, result: tuple[Profile, list[Rejected]]) -> None:
        self.profile, rejected = result
        counts, seconds = self.profile.counts, self.profile.seconds or 1
        total = f"{values.figure(sum(counts))} arrivals a {self.profile.anchor} on average."
        self.notes.setText(" ".join([total, *self.profile.notes]))
        hours = (np.arange(len(counts)) + 0.5) * seconds / 3600
        self.chart.clear()
        self.chart.bars(hours, counts, width=(0.9 if len(counts) <= 48 else 1) * seconds / 3600)
        if self.profile.anchor == "week":
            ticks = [(24 * day + 12, name[:3]) for day, name in enumerate(DAY_NAMES)]
            for day in range(1, 7):
                self.chart.marker(24 * day, colour="border")
        else:
            ticks = [(hour, f"{hour:02}:00") for hour in range(0, 25, 3)]
        self.chart.plot.getAxis("bottom").setTicks([ticks])
        self.rejected.load(rejected)

    def _hover(self, hours: float, _count: float) -> str | None:
        if not (self.profile and self.profile.seconds):
            return None
        index = int(hours * 3600 // self.profile.seconds)
        if not 0 <= index < len(self.profile.counts):
            return None
        day, start = divmod(index * self.profile.seconds, DAY)
        weekday = f"{DAY_NAMES[day]} " if self.profile.anchor == "week" else ""
        return f"{weekday}{format_time(start)}: {values.figure(self.profile.counts[index])}"

    def model_changed(self) -> None:
        offer(self.generator, generator_choices(self.session))

    def use(self) -> None:
        """Makes the chosen generator follow the profile."""
        if self.profile:
            document, chosen = self.session.document, str(self.generator.value()) or None
            tree, name = with_generator(document.tree, chosen, timetable(self.profile), "arrivals")
            document.edit(tree, "Use an arrival profile")
            self.session.selection.select(("generators", name))
            self.session.message.emit(f"{name} now follows this profile")
