"""The words on a shape."""

import re
from typing import Any

from headrace.diagram.graph import Graph, Node
from headrace.diagram.plain_words import in_words
from headrace.diagram.plain_words import title_of as title_of
from headrace.errors import FieldPath
from headrace.language.syntax import fragments
from headrace.model import walk
from headrace.model.document import Tree
from headrace.model.edits import elements, parse_path
from headrace.model.raw import mapping, sequence, text
from headrace.model.schema import Spec
from headrace.time_units import UNIT_NAMES, UNIT_SYMBOLS
from headrace.wording import counted, listed

_NUMBER = r"(\d+(?:\.\d+)?) ?([a-z]*)"
_MEAN = re.compile(rf"\w+\(\s*mean\s*=\s*{_NUMBER}\s*[,)]")
_RANGE = re.compile(rf"\w+\(\s*min\s*=\s*{_NUMBER}\s*,(?:.*,)?\s*max\s*=\s*{_NUMBER}\s*\)$")
_BY_CLASS = re.compile(r"(\w+) == \w+ \? ")
_RATE = re.compile(r"exponential\(rate=([\d.]+) / 1 ([a-z]+)\)$")
_BARE = re.compile(r"[~\d.–]+")


def field_titles(tree: Tree, path: FieldPath) -> list[str]:
    """The way from an element to one of its fields, as the forms title it: Shifts 2, Units."""
    if path[0] == "tables" and len(path) > 3 and path[2] in ("scale", "cells"):
        return [f"{path[3]}, multiplier"] if path[2] == "scale" else list(map(str, path[3:]))
    words: list[str] = []
    for end in range(2 if path[0] in walk.ELEMENTS else 1, len(path)):
        shape, value = walk.locate(tree, path[:end])
        cls, key = walk.resolved(shape, value).cls, path[end]
        if cls and isinstance(key, str):
            field = walk.fields_of(cls).get(key)
            words.append(field.title if field else key)
        elif path[end - 1] == "members" and isinstance(key, int):
            continue  # one of those that a stoppage applies to
        elif path[end - 1] == "members" or (path[0] == "tables" and shape.kind == "map"):
            words.append(str(key))
        elif words and isinstance(key, int) and isinstance(value, list) and len(value) > 1:
            words[-1] += f" {key + 1}"
            if schedule := text(mapping(walk.child_of(value, key)).get("schedule")):
                words[-1] += f" ({title_of(tree, 'schedules', schedule)})"
    if path[2:3] == ("failures",) and "members" not in path[3:5]:
        entry = path[:4] if path[3:] and isinstance(path[3], int) else path[:3]
        if title := stoppage_title(mapping(walk.locate(tree, entry)[1])):
            words[0] += f" ({title})"
    return words


def stoppage_title(kind: dict[str, Any], unnamed: str = "") -> str:
    """Its name, and the members that it applies to: breakdown of Saw and Mill."""
    members = [text(each) for each in sequence(kind.get("members"))]
    if members[3:]:
        members[2:] = [f"{len(members) - 2} more"]
    whose = listed(members, "and") if members else ""
    return " of ".join(filter(None, [text(kind.get("name")) or unnamed, whose]))


def place_of(tree: Tree, path: FieldPath, joint: str = " › ") -> str:
    """A field as a report names it: Doctor › Shifts 3 (Night) › Units."""
    section = str(path[0])
    is_element = section in walk.ELEMENTS and len(path) > 1
    owner = title_of(tree, section, str(path[1])) if is_element else section.capitalize()
    return joint.join([owner, *field_titles(tree, path)])


def value_of(tree: Tree, path: FieldPath) -> Any:
    """What a model has at a path, as people think of it: a variable is the value it starts as."""
    shape, value = walk.locate(tree, path)
    if len(path) == 2 and path[0] in ("variables", "attributes") and value is not None:
        declared = mapping(walk.opened(shape, value))
        return declared.get("initial") or next(iter(sequence(declared.get("options"))), "0")
    return shape.short.shorten(value) if shape.short else value


def place_in_words(tree: Tree, path: FieldPath) -> str:
    """A field as the app names it: Step triage › Duration."""
    if not path or path[0] not in (
        *walk.ELEMENTS,
        "clock",
        "run",
        "report",
        "dashboard",
        "actuals",
        "paths",
    ):
        return "Model"
    section, names = str(path[0]), path[1 : 2 if path[0] in walk.ELEMENTS else 1]
    noun = walk.noun_for(walk.fields_of(Spec)[section].title)
    owner = [noun, *(title_of(tree, section, str(name)) for name in names)]
    if section == "paths":
        ends = sequence(walk.locate(tree, (*path[:2], "between"))[1])
        owner.append(" – ".join(title_of(tree, "places", text(end)) for end in ends))
    return " › ".join([" ".join(owner), *field_titles(tree, path)])


def element_in_words(tree: Tree, where: str) -> str:
    """The place of a warning; empty unless it lies in an element."""
    section, _, rest = where.partition(".")
    is_element = rest.partition(".")[0] in elements(tree, section)
    return place_in_words(tree, parse_path(where)) if is_element else ""


def detail_of(graph: Graph, node: Node) -> str:
    """The one or two facts that say most about a generator or step."""
    element, kind = graph.elements[node], graph.kinds[node]
    if kind.type == "subprocess":
        return counted(len(graph.members.get(node, ())), "step")
    if kind.type == "stock":
        return _of_stock(graph.tree, element)
    if rate := _RATE.match(text(element.get("every"))):
        return f"~{rate[1]} per {UNIT_NAMES.get(rate[2], rate[2])}"
    if not kind.caption:
        return kind.title.lower() if kind.holds_text else ""
    facts = []
    for part in kind.caption:
        before, key, after = re.split("[{}]", part)
        if shown := _shown(graph.tree, walk.class_of(node[0], {"type": kind.type}), element, key):
            facts.append(before + shown + after)
    return " · ".join(facts)


def _of_stock(tree: Tree, stock: dict[str, Any]) -> str:
    if table := text(mapping(stock.get("items")).get("table")):
        return f"items of {title_of(tree, 'tables', table)}"
    if at := text(mapping(stock.get("reorder")).get("at")):
        return f"reorders at {brief(at)}"
    if most := text(stock.get("capacity")):
        return f"holds up to {brief(most)}"
    return f"starts with {brief(text(stock.get('initial'))) or 0}"


def _shown(tree: Tree, cls: Any, element: dict[str, Any], key: str) -> str:
    phases = [mapping(each) for each in sequence(element.get("phases"))]
    if key == "needs":
        needs = (_needs(tree, each.get(key)) for each in (element, *phases))
        return ", ".join(dict.fromkeys(filter(None, needs)))
    if key == "duration" and phases:
        return counted(len(phases), "phase")
    if key == "place":
        place = text(element.get(key))
        is_place = place in mapping(tree.get("places"))
        return title_of(tree, "places" if is_place else "attributes", place)
    shown = _in_brief(tree, text(element.get(key)))
    unit = text(mapping(tree.get("clock")).get("unit")) or "minute"
    is_time = getattr(walk.fields_of(cls)[key].shape.marker, "kind", None) == "duration"
    is_bare = is_time and _BARE.fullmatch(shown) and unit in UNIT_SYMBOLS
    return f"{shown} {UNIT_SYMBOLS[unit]}" if is_bare else shown


def _in_brief(tree: Tree, code: str) -> str:
    """A shape has no room for a table's column, so a look-up gives only what it goes by."""
    if not re.search(r"[(\[<>=!]", code):
        return brief(code)
    if found := _BY_CLASS.match(code):
        return f"by {in_words(tree, found[1])}"
    call = fragments.call(code)
    amount = call.named.get("mean", code) if call else code
    product = fragments.binary(amount, "*")
    cell = fragments.cell(product.left if product and product.right[:2] == "1 " else amount)
    if cell and cell.table in mapping(tree.get("tables")):
        return f"by {' and '.join(in_words(tree, key) for key in cell.keys)}"
    is_spelt_out = brief(code) == " ".join(code.split())
    return in_words(tree, code) if is_spelt_out else brief(code)


def brief(expression: str) -> str:
    """A distribution in its named form as "~6 min" or "4–20 min"; anything else as it is."""
    if found := _MEAN.match(expression):
        return f"~{found[1]} {found[2]}".strip()
    if found := _BY_CLASS.match(expression):
        return f"by {found[1]}"
    if found := _RANGE.match(expression):
        low = found[1] if found[2] == found[4] else f"{found[1]} {found[2]}"
        return f"{low}–{found[3]} {found[4]}".strip()
    return " ".join(expression.split())


def _needs(tree: Tree, needs: Any) -> str:
    ways = ({each: ""} if isinstance(each, str) else mapping(each) for each in sequence(needs))
    return " or ".join(" + ".join(_need(tree, *each) for each in way.items()) for way in ways)


def _need(tree: Tree, resource: str, wanted: Any) -> str:
    """Such as "same Surgeon (hip)"."""
    which = {"true": "same ", "false": "other "}.get(text(mapping(wanted).get("same")).lower(), "")
    skill = title_of(tree, "attributes", text(mapping(wanted).get("skill"))).strip("\"'")
    return which + title_of(tree, "resources", resource) + (f" ({skill})" if skill else "")
