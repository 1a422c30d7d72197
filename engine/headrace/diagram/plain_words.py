"""An expression in plain words, with what it names called by its label."""

import re

from headrace.language.syntax import fragments
from headrace.language.syntax.lexer import unquote
from headrace.language.syntax.mistakes import ExpressionError
from headrace.language.syntax.parser import parse
from headrace.language.syntax.tree import Node
from headrace.model.document import Tree
from headrace.model.edits import elements
from headrace.model.raw import mapping, text
from headrace.wording import listed

WORDS = {"infinity": "no limit", "true": "yes", "false": "no", "null": "nothing"}
PROGRAM = "by a rule of the model's own"
_VALUES = ("attributes", "variables", "formulas", "tables", "distributions", "functions", "places")
# Only a function is given one of these. Elsewhere, its name is that of an option or a skill.
_ARGUMENTS = ("steps", "resources", "stocks", "schedules")
_OPERATORS = {
    "&&": "and", "||": "or", "==": "is", "!=": "is not",
    "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least",
    "*": "×", "/": "÷", "-": "−", "%": "modulo", "^": "to the power",
}  # fmt: skip
# By name and number of arguments. Any other function is called by its name, in words.
_CALLS = {
    ("time", 0): "now",
    ("age", 0): "its time so far",
    ("id", 0): "its number",
    ("previous", 0): "that of the job before",
    ("wip", 0): "the number in the process",
    ("wip", 1): "the number at {}",
    ("queue", 1): "the queue at {}",
    ("busy", 1): "the number of {} in use",
    ("idle", 1): "the number of {} free",
    ("free", 2): "the number of {} free for {}",
    ("onHand", 1): "the stock of {}",
    ("onHand", 2): "the stock of {} ({})",
    ("onOrder", 1): "{} on order",
    ("onOrder", 2): "{} ({}) on order",
    ("present", 1): "its {} is on duty",
    ("isActive", 1): "{} is on",
    ("timeLeft", 1): "the time left in {}",
    ("rowsLeft", 1): "the operations left at {}",
    ("sumLeft", 2): "the {1} still to come",
    ("distance", 2): "the distance from {} to {}",
    ("workdays", 2): "{} working days of {}",
    ("randomTrue", 1): "by a chance of {}",
    ("uniform", 2): "{} to {}",
    ("max", 2): "the greater of {} and {}",
    ("min", 2): "the lesser of {} and {}",
    ("member", 1): "its {}",
}
# What the forms write, which has shorter words than those of its parts.
_IDIOMS = {
    r"!present\((\w+)\)": "{} is away",
    r"idle\((\w+)\) == 0": "no {} is free",
    r'free\((\w+), (\w+|"[^"]*")\) == 0': "no {} is free for {}",
    r"max\(0, (\w+) - time\(\)\)": "until {}",
    r"max\(0, timeLeft\((\w+)\) - ([^-+]+)\)": "what is left of {}, less {}",
    r"mixFrom\((\w+)\[\w+\].*\)": "in the proportions of the table {}",
}


def title_of(tree: Tree, section: str, name: str) -> str:
    """An element's label, or else its name."""
    return text(mapping(mapping(tree.get(section)).get(name)).get("label")) or name


def in_words(tree: Tree, code: str, unit: str = "") -> str:
    """A bare number that is its value, or a distribution's, is given the `unit`."""
    try:
        parts = parse(code).parts
    except ExpressionError:
        return PROGRAM
    return _Reader(tree, code).words(parts[0].bare, unit) if len(parts) == 1 else PROGRAM


class _Reader:
    def __init__(self, tree: Tree, code: str) -> None:
        self._tree, self._code = tree, code

    def words(self, node: Node, unit: str = "") -> str:
        if (cell := fragments.cell_at(self._code, node)) and self._is("tables", cell.table):
            column = f"{cell.column.replace('_', ' ')} " if cell.column else "a value "
            return f"{column}from the table {self._name(cell.table)}"
        for pattern, phrase in _IDIOMS.items():
            if found := re.fullmatch(pattern, self._code[node.start : node.end]):
                first, *others = found.groups()
                rest = (in_words(self._tree, each, unit) for each in others)
                return phrase.format(self._name(first, _ARGUMENTS), *rest)
        match node.kind:
            case "number":
                return f"{node.text} {unit}".strip()
            case "duration":
                return self._code[node.start : node.end]
            case "text":
                return unquote(node.text)
            case "name":
                return self._name(node.text)
            case "group":
                return f"({self.words(node.bare, unit)})"
            case "list":
                return ", ".join(map(self.words, node.parts))
            case "unary":
                return self._unary(node)
            case "binary":
                return self._chain(node)
            case "choice":
                return self._cases(node, unit)
            case "call":
                return self._call(node, unit)
        return PROGRAM

    def _is(self, section: str, name: str) -> bool:
        return name in elements(self._tree, section)

    def _argument(self, node: Node, unit: str = "") -> str:
        return self._name(node.text, _ARGUMENTS) if node.kind == "name" else self.words(node, unit)

    def _name(self, name: str, also: tuple[str, ...] = ()) -> str:
        section = next((each for each in (*_VALUES, *also) if self._is(each, name)), "")
        title = title_of(self._tree, section, name)
        return WORDS.get(name, name.replace("_", " ")) if title == name else title

    def _unary(self, node: Node) -> str:
        operand = node.parts[0]
        words = self.words(operand)
        if node.text != "!":
            return node.text + words
        is_plain = operand.kind == "call" and " is " in words
        return words.replace(" is ", " is not ", 1) if is_plain else f"not {words}"

    def _chain(self, node: Node) -> str:
        """In a loop, as a sum may have thousands of terms."""
        words = []
        while node.kind == "binary":
            words += [self.words(node.parts[1]), _OPERATORS.get(node.text, node.text)]
            node = node.parts[0]
        return " ".join([self.words(node), *reversed(words)])

    def _cases(self, node: Node, unit: str) -> str:
        cases = []
        while node.kind == "choice":
            test, then, node = (part.bare for part in node.parts)
            is_class = test.text == "==" and test.parts[1].kind in ("name", "text")
            case = f"for {self.words(test.parts[1])}" if is_class else f"if {self.words(test)}"
            cases.append(f"{case}, {self.words(then, unit)}")
        return "; ".join([*cases, f"otherwise {self.words(node, unit)}"])

    def _call(self, node: Node, unit: str) -> str:
        plain = [part for part in node.parts if part.kind != "assign"]
        named = {part.parts[0].text: part.parts[1] for part in node.parts if part.kind == "assign"}
        named.pop("stream", None)
        if not named and (phrase := _CALLS.get((node.text, len(plain)))):
            own_unit = unit * (node.text in ("uniform", "max", "min"))
            return phrase.format(*(self._argument(part, own_unit) for part in plain))
        if drawn := self._distribution(named, unit):
            return drawn
        name = re.sub("(?<=[a-z])[A-Z]", lambda upper: f" {upper[0].lower()}", node.text)
        name = self._name(name.removeprefix("get "))
        given = list(map(self._argument, plain))
        given += [f"{key} {self._argument(value)}" for key, value in named.items()]
        return f"{name} of {listed(given, 'and')}" if given else name

    def _distribution(self, named: dict[str, Node], unit: str) -> str:
        """Empty unless its arguments say where it lies."""
        given = {key: self.words(value, unit) for key, value in named.items()}
        facts = [f"{given['min']} to {given['max']}"] if {"min", "max"} <= given.keys() else []
        facts += [f"most often {given['mode']}"] if "mode" in given else []
        if "mean" in given:
            spread = f" (give or take {given['sd']})" if "sd" in given else ", at random"
            facts.append(f"{given['mean']} on average{spread}")
        if (rate := named.get("rate")) and rate.text == "/":
            count, time = map(self.words, rate.parts)
            facts.append(f"at random, {count} in {time} on average")
        return ", ".join(facts)
