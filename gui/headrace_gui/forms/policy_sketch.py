"""A sketch of what a stock's reorder policy does to its level."""

from contextlib import suppress
from typing import Any

from headrace.diagram.captions import value_of
from headrace.errors import FieldPath
from headrace.model.raw import text
from headrace.reports.chart import Chart, Mark, Series
from headrace_gui.charts import ChartView
from headrace_gui.forms.rows import Row
from headrace_gui.session import Session
from headrace_gui.widgets.layouts import down
from headrace_gui.widgets.text import name_it, paragraph

CYCLES = 3
_HEIGHT = 150
_ABOUT = "A sketch, with steady use. The position also counts what is on order."


class PolicySketch(Row):
    def __init__(self, session: Session, path: FieldPath) -> None:
        super().__init__(session, path)
        self.view, self._about = ChartView(), paragraph(_ABOUT, "caption")
        name_it(self.view, "policy")
        self.view.setFixedHeight(_HEIGHT)
        self.view.hover = lambda *_: _ABOUT
        self.setLayout(down(self.view, self._about))

    def refresh(self) -> None:
        policy = self.values()
        at, quantity, up_to = (self._number(policy.get(k)) for k in ("at", "quantity", "up_to"))
        takes_time = bool(policy.get("to")) or text(policy.get("lead_time")) not in ("", "0")
        chart = None
        if at is not None and (quantity is None) != (up_to is None):
            chart = sketch(at, quantity, up_to, takes_time, bool(policy.get("review")))
        self.view.setVisible(chart is not None)
        self._about.setVisible(chart is not None)
        if chart:
            self.view.draw(chart)
            self.view.plot.hideAxis("bottom")

    def _number(self, written: Any) -> float | None:
        """A plain number, or the one that a variable starts as."""
        variable = value_of(self.session.document.tree, ("variables", text(written)))
        with suppress(ValueError):
            number = float(text(variable or written))
            return number if abs(number) < 1e12 else None
        return None


def sketch(
    at: float, quantity: float | None, up_to: float | None, takes_time: bool, is_periodic: bool
) -> Chart | None:
    """One of `quantity` and `up_to` is given. Time is counted in what has been used."""
    span = quantity if up_to is None else up_to - at
    if span is None or span < 0 or not (span or at):
        return None
    low = at - ((span / 4 or abs(at) / 2) if is_periodic or not span else 0)  # as it orders
    high = low + span if up_to is None else up_to
    cycle = high - low
    lead = min(cycle, low if low > 0 else cycle / 2) * 0.6 * takes_time
    end = CYCLES * cycle + lead

    def teeth(name: str, delay: float, mark: Mark, floor: float) -> Series:
        """The level falls steadily, and rises this long after each order."""
        x = [0.0, *(cycle * n + delay for n in range(1, CYCLES + 1) for _ in range(2)), end]
        y = [high, *[low - delay, high - delay] * CYCLES, high - lead]
        return Series(name, [max(floor, each) for each in y], mark=mark, x=x)

    series = [teeth("On hand", lead, "area", 0), teeth("Position", 0, "dashed", low)]
    point = Series("Reorder point", [at, at], mark="dashed", x=[0, end], colour="heat")
    return Chart("xy", "", series=[*series, point])
