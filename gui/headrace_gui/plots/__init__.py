"""Charts, and the plots that follow a run."""

from headrace_gui.plots.chart import Chart
from headrace_gui.plots.live import LivePlots

__all__ = ["Chart", "LivePlots"]
