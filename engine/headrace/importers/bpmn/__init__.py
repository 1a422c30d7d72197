"""BPMN 2.0 diagrams, in and out."""

from headrace.importers.bpmn.exporting import export_bpmn
from headrace.importers.bpmn.importing import ImportedDiagram, import_bpmn

__all__ = ["ImportedDiagram", "export_bpmn", "import_bpmn"]
