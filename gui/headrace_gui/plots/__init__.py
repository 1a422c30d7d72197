"""Charts, and the plots that follow a run."""

from headrace_gui.plots.chart import Chart

__all__ = ["Chart"]
