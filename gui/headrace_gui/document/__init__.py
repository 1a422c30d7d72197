"""The open model, its undo history, its file, the selection and the latest results."""

from headrace_gui.document.model_file import ModelFile
from headrace_gui.document.open_model import OpenModel
from headrace_gui.document.results_store import ResultsStore
from headrace_gui.document.selection import ElementPath, Selection

__all__ = ["ElementPath", "ModelFile", "OpenModel", "ResultsStore", "Selection"]
