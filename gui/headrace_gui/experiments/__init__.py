"""The Experiments tab: what-if scenarios, sweeps and searches."""

from headrace_gui.experiments.tab import ExperimentsTab

__all__ = ["ExperimentsTab"]
