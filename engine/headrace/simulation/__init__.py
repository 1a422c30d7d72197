"""One replication of a model, which can be stepped, paused and watched."""

from headrace.simulation.clock import Clock
from headrace.simulation.gauges import Gauge
from headrace.simulation.simulation import Simulation

__all__ = ["Clock", "Gauge", "Simulation"]
