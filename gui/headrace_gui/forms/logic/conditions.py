"""A condition as a list of clauses, all or any of which must hold."""

from dataclasses import dataclass

from headrace_gui.forms.logic import syntax
from headrace_gui.forms.logic.subjects import Names

ALL, ANY = "&&", "||"
ALWAYS, CHANCE = "true", "randomTrue"
HOLDS, FAILS = "", "!"

COMPARISONS = {
    "<": "is below",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
    ">=": "is at least",
    ">": "is above",
}


@dataclass(frozen=True)
class Clause:
    subject: str
    test: str = HOLDS  # or FAILS, or one of COMPARISONS
    value: str = ""

    def __str__(self) -> str:
        if self.subject == CHANCE:
            return f"{CHANCE}({syntax.argument(self.value)})"
        if self.test in COMPARISONS:
            return f"{self.subject} {self.test} {syntax.compared(self.value)}"
        return self.test + self.subject


def read_clause(text: str, names: Names) -> Clause | None:
    if text == ALWAYS:
        return Clause(ALWAYS)
    call = syntax.call(text)
    if call and call.name == CHANCE and len(call.arguments) == 1 and not call.named:
        return Clause(CHANCE, value=syntax.filled(call.arguments[0]))
    denied = syntax.negated(text)
    if names.sort_of(denied or text) == "truth":
        return Clause(denied or text, FAILS if denied else HOLDS)
    compared = syntax.binary(text, *COMPARISONS)
    sort = compared and names.sort_of(compared.left)
    if not compared or sort in (None, "truth", "other"):
        return None
    if sort in ("option", "weekday") and compared.operator not in ("==", "!="):
        return None
    return Clause(compared.left, compared.operator, syntax.filled(compared.right))


def split_condition(text: str) -> tuple[str, list[str]]:
    """ALL or ANY, and the clauses."""
    joint = ANY if syntax.binary(text, ANY) else ALL
    return joint, syntax.chain(text, joint)


def join_condition(joint: str, clauses: list[str]) -> str:
    return f" {joint} ".join(map(syntax.clause, clauses)) if len(clauses) > 1 else "".join(clauses)
