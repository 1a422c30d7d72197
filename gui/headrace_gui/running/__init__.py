"""Running the open model: the controller, the run bar and the timeline."""

from headrace_gui.running.bar import RunBar
from headrace_gui.running.controller import RunController
from headrace_gui.running.timeline import Timeline

__all__ = ["RunBar", "RunController", "Timeline"]
