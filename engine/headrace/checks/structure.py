"""A tree against the schema, one element at a time, so that one mistake hides no other."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from pydantic import ValidationError

from headrace import limits
from headrace.checks.memo import MEMO
from headrace.checks.misplaced import misplaced_key
from headrace.errors import FieldPath, Problem
from headrace.model import walk
from headrace.model.document import Tree
from headrace.model.parsing import NO_BREAK_SPACE, REPEATED
from headrace.model.schema import FORMAT, Spec
from headrace.model.schema.fields import Part
from headrace.model.schema.resources import Resource
from headrace.model.walk import Shape, Site
from headrace.wording import listed, quoted, suggestion, unknown

_EXPECTED = {
    "text": "one value",
    "flag": "true or false",
    "list": "a list, as in [a, b]",
    "pair": "two numbers, as in [1, 2]",
    "map": "names with their values, as in {name: value}",
    "part": "keys with their values, as in {key: value}",
    "variant": "keys with their values, as in {key: value}",
    "either": "a list of values, or a range such as {from: 1, to: 5}",
}


@dataclass(frozen=True)
class Piece:
    """One element or setting. `part` is None if it does not fit the schema."""

    written: Any
    part: Part | None
    sites: list[Site]
    problems: list[Problem]


@dataclass
class Structure:
    """`spec` holds the elements that fit the schema, and `pieces` all of them."""

    spec: Spec = field(init=False)
    pieces: dict[FieldPath, Piece] = field(default_factory=dict)
    names: dict[str, dict[str, Piece]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def read_structure(tree: Tree) -> Structure:
    structure = Structure(names={section: {} for section in walk.ELEMENTS})
    values: dict[str, Any] = {}
    for section, names in structure.names.items():
        for name, raw in _section(tree, section, structure.problems).items():
            names[name] = _read(structure, walk.ELEMENTS[section], raw, (section, name))
        values[section] = {name: piece.part for name, piece in names.items() if piece.part}
    for key in [key for key in walk.SECTIONS if key not in walk.ELEMENTS]:
        piece = _read(structure, walk.child_shape(walk.MODEL, key), tree.get(key), (key,))
        values |= {key: piece.part} if piece.part else {}
    values |= _heading(tree, structure.problems)
    structure.spec = Spec.model_construct(**values)
    return structure


def _heading(tree: Tree, problems: list[Problem]) -> dict[str, Any]:
    """The top-level keys that are not sections."""
    values: dict[str, Any] = {"format": FORMAT}
    if tree.get("format") not in (str(FORMAT), f"{FORMAT}.0"):
        found = f"must be {FORMAT}" if "format" in tree else "is missing"
        problems.append(Problem(("format",), f"{found}: a model begins with 'format: {FORMAT}'"))
    for key, value in islice(tree.items(), limits.PROBLEMS_LISTED + len(walk.SECTIONS)):
        shape = walk.child_shape(walk.MODEL, key)
        if shape is walk.ANY:
            problems.append(Problem((key,), _extra_key(walk.MODEL, key, value)))
        elif shape.kind == "text" and isinstance(value, str):
            values[key] = value or None
        elif shape.kind == "text":
            problems.append(Problem((key,), _wrong_kind(shape, value)))
    return values


def _section(tree: Tree, section: str, problems: list[Problem]) -> dict[str, Any]:
    shape = walk.child_shape(walk.MODEL, section)
    elements = walk.opened(shape, tree.get(section)) or {}
    most = limits.SCENARIOS if section == "scenarios" else limits.SECTION_ELEMENTS
    if not isinstance(elements, dict):
        problems.append(Problem((section,), _wrong_kind(shape, elements)))
    elif len(elements) > most:
        message = f"a model may have at most {most:,} {section}, not {len(elements):,}"
        problems.append(Problem((section,), message))
    else:
        repeats = [name for name in elements if name.endswith(REPEATED)]
        problems += [Problem((section, name), _repeated(name)) for name in repeats]
        return {name: raw for name, raw in elements.items() if not name.endswith(REPEATED)}
    return {}


def _read(structure: Structure, shape: Shape, raw: Any, path: FieldPath) -> Piece:
    piece = MEMO.get((path, repr(raw)), _piece, shape, raw, path)
    structure.pieces[path] = piece
    structure.problems += piece.problems
    return piece


def _piece(shape: Shape, raw: Any, path: FieldPath) -> Piece:
    written = walk.written_out(shape, raw)
    shape = walk.resolved(shape, written)
    problems = list(_repeats(written, path))
    part = None
    if not isinstance(written, dict):
        problems.append(Problem(path, _wrong_kind(shape, written)))
    elif shape.cls is None:
        problems.append(Problem((*path, "type"), _wrong_type(shape, written, path)))
    else:
        try:
            part = shape.cls.model_validate(written)
        except ValidationError as error:
            details = error.errors(include_url=False)[: limits.PROBLEMS_LISTED]
            found = (_translated(each, shape, written, path) for each in details)
            problems += dict.fromkeys(problem for problem in found if problem)
    sites = walk.sites(shape, written, path, defaults=True)
    unrepeated = [site for site in sites if not str(site.path[-1]).endswith(REPEATED)]
    return Piece(written, None if problems else part, unrepeated, problems)


def _repeats(value: Any, path: FieldPath) -> Iterator[Problem]:
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(key, str) and key.endswith(REPEATED):
            yield Problem((*path, key), _repeated(key))
        elif isinstance(child, dict | list):
            yield from _repeats(child, (*path, key))


def _repeated(key: str) -> str:
    name = re.sub(r"( \d+)?$", "", key.removesuffix(REPEATED), count=1)
    return f"the key {quoted(name)} is repeated; remove or rename one of the two"


def _translated(
    error: Mapping[str, Any], shape: Shape, written: Any, base: FieldPath
) -> Problem | None:
    """Pydantic's error in users' words; None if it is about a variant that was not meant."""
    path, parent, value = base, shape, written
    for key in error["loc"]:
        if shape.kind == "text":
            break  # the rest names a member of a union
        if shape.kind == "either":
            if str(key).startswith("list") == isinstance(value, dict):
                return None
            shape = walk.resolved(shape, value) if isinstance(value, dict | list) else shape
            continue
        if shape.kind == "pair" and error["type"] == "missing":
            return Problem(path, _wrong_kind(shape, value))
        path, parent = (*path, key), shape
        shape, value = walk.child_shape(shape, key), walk.child_of(value, key)
    key = str(path[-1])
    if error["type"] == "extra_forbidden":
        return None if key.endswith(REPEATED) else Problem(path, _extra_key(parent, key, value))
    if error["type"] == "missing" and parent.cls:
        return Problem(path, _missing(walk.fields_of(parent.cls)[key]))
    if error["type"] == "value_error":
        return Problem(path, str(error["ctx"]["error"]))
    return Problem(path, _wrong_kind(shape, value))


def _missing(info: walk.FieldInfo) -> str:
    choices = f" Use {listed(info.shape.choices)}." if info.shape.choices else ""
    return f"'{info.key}' is required. {info.help}{choices}".strip()


def _extra_key(parent: Shape, key: str, value: Any) -> str:
    if key.endswith(REPEATED):
        return _repeated(key)
    if NO_BREAK_SPACE in key:
        return f"{quoted(key)} has a no-break space, as pasted text may; use plain spaces"
    if value == "" and re.match(r"[^\s:]+:\S", key):
        return f"{quoted(key)} needs a space after its colon"
    assert parent.cls
    known = walk.fields_of(parent.cls)
    if value == "" and parent is not walk.MODEL and not suggestion(key, known):
        return (
            f"unknown key {quoted(key)}; if it is the rest of a value with a comma inside {{ }},"
            " put the whole value in quotes"
        )
    return misplaced_key(parent.cls, key) or unknown("key", key, known)


def _wrong_type(shape: Shape, written: dict[str, Any], path: FieldPath) -> str:
    if "type" not in written:
        return f"'type' is required. Use {listed(shape.variants)}."
    return unknown(f"type of {walk.noun_for(str(path[0]))}", str(written["type"]), shape.variants)


def _wrong_kind(shape: Shape, value: Any) -> str:
    if shape.kind == "choice" and isinstance(value, str):
        return unknown("choice", value, shape.choices)
    expected = _EXPECTED.get(shape.kind) or (
        listed(shape.choices) if shape.choices else shape.allowed
    )
    if shape.cls is Resource and isinstance(value, str) and value.isdecimal():
        return f"write a number of units as {{count: {value[:20]}}}"
    if isinstance(value, str):
        return f"must be {expected}, not {quoted(value)}"
    found = f"a list of {len(value)}" if isinstance(value, list) else "a mapping"
    hint = "; if it is text, put it in quotes" if shape.kind == "text" else ""
    return f"must be {expected}, not {found}{hint}"
