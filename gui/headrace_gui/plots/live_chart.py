"""One plot that follows a run."""

import math
from typing import Any

import numpy as np

from headrace.observation.playback import Playback
from headrace.observation.wording import date_at, date_text
from headrace_gui.plots.chart import Chart, corners
from headrace_gui.plots.contents import Content, Source, Trace

PIXELS_PER_BIN = 2
GROWTH = 1.2  # an axis grows in jumps, since redrawing it costs more than the curves


class LiveChart(Chart):
    def __init__(self, title: str, source: Source) -> None:
        super().__init__(title)
        self.content = Content(title)
        self.hover = self._values_at
        self._source = source
        self._playback: Playback | None = None
        self._items: list[Any] = []
        self._look: object = None
        self._ranges: object = None

    def follow(self, playback: Playback) -> None:
        self.content = content = self._source(playback, max(16, self.width() // PIXELS_PER_BIN))
        self._playback = playback
        self.set_title(content.title)
        traces = [trace for trace in content.traces if len(trace.y)]
        look = [(t.style, t.name, t.colour, len(t.x) - len(t.y)) for t in traces]
        timebase = playback.model.timebase if content.over_time else None
        if (look, timebase) != self._look:
            self._look = look, timebase
            self.clear()
            self.plot.disableAutoRange()
            if timebase:
                self.set_dates(timebase)
            self._items = [self._draw_trace(trace) for trace in traces]
        else:
            for item, trace in zip(self._items, traces, strict=True):
                _update(item, trace)
        self._fit(traces, playback)

    def forget(self) -> None:
        self._playback = None

    def _draw_trace(self, trace: Trace) -> Any:
        x, y, name, colour = trace.x, trace.y, trace.name, trace.colour
        if trace.style == "bars":
            return self.bars((x[:-1] + x[1:]) / 2, y, name, colour, width=np.diff(x) * 0.85)
        if trace.style == "points":
            return self.points(x, y, name, colour, size=4)
        return self.line(
            x, y, name, colour, fill=trace.style == "filled", dashed=trace.style == "dashed"
        )

    def _fit(self, traces: list[Trace], playback: Playback) -> None:
        low, high = _extremes([trace.y for trace in traces])
        y = -_grown(-min(low, 0)), _grown(max(high, 0)) or float(low >= 0)
        if self.content.over_time:
            end = min(_grown(playback.time), playback.simulation.length or math.inf)
            x = 0.0, end or playback.series.due
        else:
            left, right = _extremes([trace.x for trace in traces])
            x = left, right if right > left else left + 1
        if (x, y) != self._ranges:
            self._ranges = x, y
            self.plot.setXRange(*x, padding=0.01)
            self.plot.setYRange(*y, padding=0.07)  # room for the labels at both ends

    def _values_at(self, x: float, y: float) -> str | None:
        if self._playback is None or not self.content.over_time:
            return None
        lines = []
        for trace in self.content.traces:
            index = int(np.searchsorted(trace.x, x)) - 1
            if 0 <= index < len(trace.y) and np.isfinite(trace.y[index]):
                name = trace.name or ("on duty" if trace.style == "dashed" else "")
                lines.append(f"{name}{': ' if name else ''}{round(trace.y[index], 3):,.10g}")
        when = date_text(date_at(self._playback.model.timebase, x))
        return "\n".join([when, *lines]) if lines else None


def _update(item: Any, trace: Trace) -> None:
    x, y = trace.x, trace.y
    if trace.style == "bars":
        item.setOpts(x=(x[:-1] + x[1:]) / 2, height=y, width=np.diff(x) * 0.85)
    elif trace.style == "points":
        item.setData(x=x, y=y)
    else:
        item.setData(*corners(x, y))


def _extremes(arrays: list[Any]) -> tuple[float, float]:
    values = np.concatenate([np.empty(0), *arrays])
    values = values[np.abs(values) < 1e100]
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)


def _grown(value: float) -> float:
    return float(GROWTH ** math.ceil(math.log(value, GROWTH))) if value > 0 else 0.0
