"""A problem in the words of the forms. The checker's own are those of the file."""

import re

from headrace.errors import Problem
from headrace.model import walk
from headrace.model.document import Tree
from headrace_gui.forms.logic.syntax import BLANK
from headrace_gui.forms.wording import choice_label

_QUOTING = re.compile(r"in `(.*?)`, (?:line \d+, )?column \d+: (.*)", re.DOTALL)
_YAML_ADVICE = re.compile(r" \((?:inside \{ \}|YAML ).*\)$")
_KEY = re.compile(r"'([a-z_]+)(?:: ([a-z_]+))?'")


def problem_text(tree: Tree, problem: Problem) -> str:
    """A sentence to stand beside its field, so an expression is not quoted again."""
    message = _YAML_ADVICE.sub("", problem.message)
    if quoting := _QUOTING.match(message):
        unfinished = BLANK in quoting[1] and BLANK in quoting[2]
        message = "something here is still to be filled in" if unfinished else quoting[2]
    elif re.match(r"'\w+' is required", message):
        message = "this is still to be filled in"
    elif not message.startswith(("unknown", "'")) or message.startswith("'anchor:"):
        message = _with_titles(message, _fields_around(tree, problem))
    if message.startswith(("has ", "is ", "must ")):
        message = f"it {message}"
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?")) else ".")


def _fields_around(tree: Tree, problem: Problem) -> dict[str, walk.FieldInfo]:
    """The fields of each part on the way to a problem, and of the parts that it lists."""
    fields: dict[str, walk.FieldInfo] = {}
    for depth in range(1, len(problem.path) + 1):
        shape, value = walk.locate(tree, problem.path[:depth])
        cls = walk.resolved(shape.item if shape.kind == "list" and shape.item else shape, value).cls
        fields |= walk.fields_of(cls) if cls else {}
    return fields


def _with_titles(message: str, fields: dict[str, walk.FieldInfo]) -> str:
    def title(found: re.Match[str]) -> str:
        key, value = found.groups()
        if key not in fields:
            return found[0]
        return f"“{fields[key].title}{f': {choice_label(key, value)}' if value else ''}”"

    return _KEY.sub(title, message).replace("run.length", "the run's length")
