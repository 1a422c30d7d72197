"""The language of expressions and actions: checked once, then built for each replication."""

from headrace.language.conversions import stored_cell
from headrace.language.library import FUNCTIONS
from headrace.language.mistakes import ExpressionError
from headrace.language.parser import parse
from headrace.language.printing import Printed
from headrace.language.program import Program, compile_code
from headrace.language.runtime import Host, Runtime
from headrace.language.syntax import Node
from headrace.language.types import Scope, Type
from headrace.language.values import to_text

__all__ = [
    "FUNCTIONS",
    "ExpressionError",
    "Host",
    "Node",
    "Printed",
    "Program",
    "Runtime",
    "Scope",
    "Type",
    "compile_code",
    "parse",
    "stored_cell",
    "to_text",
]
