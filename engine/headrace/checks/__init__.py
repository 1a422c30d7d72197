"""From a document to a checked model, or to all of its mistakes."""

from pathlib import Path

from headrace.checks.checker import analyse, analyse_with_scenarios, problems_of
from headrace.checks.model import Model
from headrace.errors import Problem
from headrace.language import Scope
from headrace.model.document import Document, read_document

__all__ = ["Model", "check", "find_problems", "load", "scope_of"]


def load(path: str | Path) -> Model:
    """Reads and checks a model. Raises ModelError, with every mistake in it."""
    return check(read_document(path))


def check(document: Document) -> Model:
    """Raises ModelError, with every mistake in the document."""
    return Model(analyse_with_scenarios(document))


def find_problems(document: Document) -> list[Problem]:
    """Every error and warning."""
    return problems_of(analyse_with_scenarios(document))


def scope_of(document: Document) -> Scope:
    """The names that the document's expressions can use, however faulty it is."""
    return analyse(document).scope
