"""A model's values in plain words."""

import re
from typing import Any

from headrace.diagram.plain_words import PROGRAM, WORDS, in_words, title_of
from headrace.language.syntax import fragments
from headrace.model import walk
from headrace.model.document import Tree
from headrace.model.quantities import quantity
from headrace.model.raw import text
from headrace.model.schema.fields import Code, Ref
from headrace.model.schema.resources import Member
from headrace.time_units import UNIT_SYMBOLS
from headrace.wording import listed, shortened

_LONGEST = 240  # characters of one expression
_MOST_LISTED, _MOST_LISTED_IN_FULL = 8, 400
_WORDS = WORDS | {"poisson": "at random"}
_TITLES = {"Suppress unless": "Only when"}
_NAMING_TITLES = ("Schedule", "Goes to")
_UNITS = {"length": " m", "pitch": " m", "pace": " m/s", "holding_per_day": " a day"}
_NOT_SHOWN = ("label", "note")
_TOLD_IN_FULL = re.compile(r"\b(mix|inTurn|time)\(")


class Phrases:
    """Brief, unless `in_full`: then whatever the words leave out is given as it is written."""

    def __init__(self, tree: Tree, in_full: bool = False) -> None:
        self._tree, self._in_full = tree, in_full
        unit = text(walk.child_of(tree.get("clock"), "unit")) or "minute"
        self._unit = UNIT_SYMBOLS.get(unit, unit)

    def fields(self, shape: walk.Shape, part: dict[str, Any]) -> list[tuple[str, str]]:
        """The title and the value of each field that is given."""
        cls = walk.resolved(shape, part).cls
        known = walk.fields_of(cls) if cls else {}
        fields = (known[key] for key in part if key in known and key not in _NOT_SHOWN)
        phrases = {each.title: self.value(each.shape, part[each.key]) for each in fields}
        for key in _UNITS.keys() & part.keys() & known.keys():
            if quantity(text(part[key])) and text(part[key])[-1].isdigit():
                phrases[known[key].title] += _UNITS[key]
        if part.get("basis") == "uses" and phrases.pop(known["between"].title, None):
            phrases["Every"] = in_words(self._tree, text(part["between"]), "uses")
            del phrases[known["basis"].title]
        return [(_TITLES.get(title, title), words) for title, words in phrases.items() if words]

    def value(self, shape: walk.Shape, value: Any) -> str:
        value = walk.opened(shape, value)
        shape = walk.resolved(shape, value)
        if value is None:
            return ""
        if isinstance(value, list):
            return self._list(shape.item or walk.ANY, value)
        if isinstance(value, dict):
            return self._map(shape, value) if shape.kind == "map" else self._part(shape, value)
        return self._scalar(shape, str(value))

    def _list(self, item: walk.Shape, values: list[Any]) -> str:
        if len(values) > _MOST_LISTED and not self._in_full:
            numbers = [found.number for each in values if (found := quantity(str(each)))]
            span = f", from {min(numbers):g} to {max(numbers):g}" if numbers else ""
            return f"{len(values):,} entries{span * (len(numbers) == len(values))}"
        is_nested = item.kind == "part" or any(isinstance(each, list) for each in values)
        joint = " or " if item.kind == "map" else "; " if is_nested else ", "
        blank = "–" * self._in_full  # or a row's later cells would change columns
        words = [self.value(item, each) or blank for each in values[:_MOST_LISTED_IN_FULL]]
        if more := len(values) - len(words):
            words.append(f"and {more:,} more")
        return joint.join(filter(None, words))

    def _map(self, shape: walk.Shape, entries: dict[str, Any]) -> str:
        if len(entries) > _MOST_LISTED and not self._in_full:
            return f"{len(entries):,} entries"

        def entry(key: str, value: Any) -> str:
            words = self.value(shape.item or walk.ANY, value)
            name = self._scalar(shape.key or walk.ANY, key)
            is_plain = not words or (
                words == "1" and isinstance(shape.key and shape.key.marker, Ref)
            )
            return name if is_plain else f"{name} ({words})"

        return listed([entry(*each) for each in entries.items()] or [""], "and")

    def _part(self, shape: walk.Shape, part: dict[str, Any]) -> str:
        """A field that names something, or stands alone, needs no title."""
        if "same" in part:  # of a need
            which = "the same as before" if text(part["same"]) == "true" else "someone else"
            others = self._part(shape, {key: part[key] for key in part if key != "same"})
            return ", ".join(filter(None, [which, others]))
        fields = self.fields(shape, part)
        if len(fields) == 1 and shape.short:
            return fields[0][1]
        naming = () if shape.cls is Member else _NAMING_TITLES  # a member has its own name
        named = "".join(words for title, words in fields if title in naming)
        rest = (f"{title.lower()}: {words}" for title, words in fields if title not in naming)
        details = " · ".join(rest)
        return f"{named} ({details})" if named and details else named or details

    def _scalar(self, shape: walk.Shape, value: str) -> str:
        marker = shape.marker
        if isinstance(marker, Ref):
            return title_of(self._tree, marker.section, value)
        if not isinstance(marker, Code):
            return _WORDS.get(value, value.replace("_", " ") if shape.kind == "choice" else value)
        if marker.kind == "action":
            return "; ".join(filter(None, map(self._statement, fragments.statements(value))))
        if shape.bounds and shape.bounds.most == 1 and (share := quantity(value)):
            return f"{share.number * 100:.6g}%"
        unit = self._unit if marker.kind in ("duration", "moment") else ""
        words = in_words(self._tree, value, unit)
        return _with_source(words, value) if self._in_full else shortened(words, _LONGEST)

    def _statement(self, statement: str) -> str:
        words = self._draw(statement)
        if not self._in_full:
            return words
        return _with_source(words or PROGRAM, statement)

    def _draw(self, statement: str) -> str:
        """Only a statement that draws a class, or sets a moment such as a due date."""
        drawn = fragments.assignment(statement)
        if not drawn:
            return ""
        mix, name = fragments.call(drawn.right), in_words(self._tree, drawn.left)
        if mix and mix.name in ("mix", "inTurn") and len(mix.arguments) <= 2 * _MOST_LISTED:
            options = list(map(fragments.option, mix.arguments[::2]))
            if mix.name == "inTurn":
                sizes = listed(mix.arguments[1::2], "and")
                return f"{name} is {listed(options, 'and')} in turn, in runs of {sizes}"
            weights = ":".join(mix.arguments[1::2])
            return f"{name} is {listed(options)}, in the proportions {weights}"
        if mix and mix.name == "mixFrom":
            return f"{name} is {in_words(self._tree, drawn.right)}"
        if (later := fragments.binary(drawn.right, "+")) and later.left == "time()":
            return f"{name} is {in_words(self._tree, later.right, self._unit)} from then"
        return ""


def _with_source(words: str, code: str) -> str:
    """Words do not say which distribution is drawn from, nor which row is looked up."""
    if PROGRAM in words:
        return code.strip()
    is_told = not re.search(r"\w[(\[]", _TOLD_IN_FULL.sub("", code))
    return words if is_told else f"{words} [{code.strip()}]"
