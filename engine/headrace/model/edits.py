"""Changes to a tree. Each returns a new tree that shares the unchanged parts of the old one."""

import re
import unicodedata
from collections.abc import Callable, Container, Mapping
from itertools import count
from typing import Any

from headrace import limits
from headrace.errors import FieldPath, InputError, Remedy, dotted
from headrace.model import raw, walk
from headrace.model.document import Tree
from headrace.model.schema import Spec
from headrace.model.schema.study import Scenario
from headrace.model.walk import Shape
from headrace.wording import quoted, unknown

BASE = "base"  # the scenario that changes nothing

_SECTION_ORDER = list(dict.fromkeys(["format", "name", *walk.fields_of(Spec)]))


def get(tree: Tree, path: FieldPath, default: Any = None) -> Any:
    """The value at a path as it is written. Short forms on the way to it are seen through."""
    shape, value = walk.locate(tree, path)
    return default if walk.is_blank(shape, value) else value


def get_in_full(tree: Tree, path: FieldPath, default: Any = None) -> Any:
    """The value at a path with its short forms written out: `needs` as a list of mappings."""
    shape, value = walk.locate(tree, path)
    return default if value is None else walk.written_out(shape, value)


def elements(tree: Tree, section: str) -> dict[str, Any]:
    """A section's raw elements by name; none if it is missing or is not a mapping."""
    return raw.mapping(tree.get(section))


def set_value(tree: Tree, path: FieldPath, value: Any) -> Tree:
    """Sets, or with None removes, a value. The index just past a list's end appends to it."""

    def written(old: Any) -> Any:
        if not (isinstance(old, list) and isinstance(value, list)):
            return as_text(value)
        # An entry that stays in a list stays the same object, so that paths can follow it.
        staying = set(map(id, old))
        return [each if id(each) in staying else as_text([each])[0] for each in value]

    return _updated(tree, path, written)


def rename_key(tree: Tree, path: FieldPath, new: str) -> Tree:
    """Changes the last key of a path, keeping its place."""

    def renamed(mapping: Any) -> Any:
        mapping = walk.opened(shape, mapping)
        changed = {new if key == path[-1] else key: each for key, each in mapping.items()}
        return shape.short.shorten(changed) if shape.short and was_short else changed

    shape, old = walk.locate(tree, path[:-1])
    was_short = not isinstance(old, dict)
    return _updated(tree, path[:-1], renamed)


def remedied(tree: Tree, remedy: Remedy) -> Tree:
    """The tree with a problem's remedy applied."""
    for path, value in remedy.values.items():
        tree = set_value(tree, path, value)
    for path, new in remedy.keys.items():
        tree = rename_key(tree, path, new)
    return tree


def as_text(value: Any) -> Any:
    """A value as a tree holds it, with text for every scalar."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Mapping):
        return {str(key): as_text(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return ["" if each is None else as_text(each) for each in value]
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace("inf", "infinity")
    return str(value)


def _updated(tree: Tree, path: FieldPath, change: Callable[[Any], Any]) -> Tree:
    def update(shape: Shape, old: Any, depth: int) -> Any:
        if depth == len(path):
            return change(old)
        key, full = path[depth], walk.opened(shape, old)
        if not isinstance(full, list if isinstance(key, int) else dict):
            full = [] if isinstance(key, int) else {}
        before = walk.child_of(full, key)
        after = update(walk.child_shape(walk.resolved(shape, full), key), before, depth + 1)
        if after is before or (isinstance(after, str) and after == before):
            return old
        if after == {} and depth == 0 and len(path) > 1:
            after = None  # an emptied section leaves no trace
        new = _with_child(full, path[: depth + 1], after, is_part=shape.kind != "map")
        return shape.short.shorten(new) if shape.short and _was_short(old, full) else new

    updated: Tree = update(walk.MODEL, tree, 0)
    return updated


def _was_short(old: Any, full: Any) -> bool:
    return old is not None and old is not full


def _with_child(parent: Any, path: FieldPath, child: Any, is_part: bool) -> Any:
    key = path[-1]
    if isinstance(key, int):
        if not 0 <= key <= len(parent):
            raise InputError(f"{dotted(path)}: the list has {len(parent)} entries, counted from 0")
        return [*parent[:key], *([] if child is None else [child]), *parent[key + 1 :]]
    if child is None:
        return {each: value for each, value in parent.items() if each != key}
    if key in parent or not is_part:
        return {**parent, key: child}
    entries = list(parent.items())
    entries.insert(_place_for(path, list(parent)), (key, child))
    return dict(entries)


def _place_for(path: FieldPath, keys: list[str]) -> int:
    """Where a new key reads best: sections in their usual order, `type` first and `to` last."""
    key = path[-1]
    if len(path) == 1 and key in _SECTION_ORDER:
        later = _SECTION_ORDER[_SECTION_ORDER.index(str(key)) :]
        return next((index for index, each in enumerate(keys) if each in later), len(keys))
    if key == "type":
        return 0
    return len(keys) - (len(path) == 3 and keys[-1:] == ["to"])


def parse_path(text: str) -> FieldPath:
    """`steps.pick.branches.0.chance` or `steps.pick.branches[0].chance`."""
    parts = re.sub(r"\[\s*(\d+)\s*\]", r".\1", text).split(".")
    if len(parts) > limits.MODEL_NESTING or not all(part.strip() for part in parts):
        raise InputError(f"{quoted(text)} is not a path such as resources.nurse.count")
    if parts[0] == "tables" and parts[2:3] in (["cells"], ["scale"], ["rename"]):
        return tuple(map(str.strip, parts))  # a row's key or a heading may be a number
    return tuple(int(p) if re.fullmatch(r"\s*\d{1,9}\s*", p) else p.strip() for p in parts)


def column_in_path(heading: str) -> str:
    """Punctuation would split the path, and does not matter in a column's name."""
    return " ".join(re.sub(r"[.\[\]]", " ", heading).split())


def with_values(tree: Tree, values: Mapping[str, Any]) -> Tree:
    """Replaces values by dotted path, as a scenario does."""
    for text, value in values.items():
        path, value = settled_path(tree, parse_path(text)), as_text(value)
        check_path(tree, path)
        tree = _with_room(tree, path)
        shape, old = walk.locate(tree, path)
        if shape.cls and shape.short and isinstance(old, dict) and not isinstance(value, dict):
            value = None if value is None else old | shape.short.expand(value)  # keeps its options
        elif len(path) == 2 and path[0] in walk.ELEMENTS and value == "null" and not shape.short:
            value = None
        tree = set_value(tree, path, value)
    return tree


def settled_path(tree: Tree, path: FieldPath) -> FieldPath:
    """`failures.between` and `failures.0.between` are one field, for one kind or a list of them."""
    shape, value = walk.locate(tree, path[:3])
    if shape.kind != "either" or len(path) <= 3:
        return path
    if isinstance(value, list) and isinstance(path[3], str):
        return (*path[:3], 0, *path[3:])
    return (*path[:3], *path[4:]) if isinstance(value, dict) and path[3] == 0 else path


def _with_room(tree: Tree, path: FieldPath) -> Tree:
    """A path to a second kind of failure makes a list of the first."""
    shape, value = walk.locate(tree, path[:3])
    is_later = shape.kind == "either" and isinstance(value, dict) and path[3:4] == (1,)
    return set_value(tree, path[:3], [value]) if is_later else tree


def check_path(tree: Tree, path: FieldPath) -> None:
    if complaint := path_complaint(tree, path):
        raise InputError(f"{dotted(path)}: {complaint}")


def path_complaint(tree: Tree, path: FieldPath) -> str | None:
    """Why no model could have a value at the path, for a caller that names the path itself."""
    for depth, key in enumerate(path):
        shape, value = walk.locate(tree, path[:depth])
        if shape is walk.ANY:
            break
        if walk.child_shape(shape, key) is not walk.ANY:
            continue
        cls = walk.resolved(shape, value).cls
        if cls is Scenario:
            break
        if cls or shape.variants:
            return unknown("key", str(key), walk.fields_of(cls) if cls else ())
        if shape.kind in ("list", "pair"):
            return f"{dotted(path[:depth])} is a list, so a number from 0 must follow it"
        return f"{dotted(path[:depth])} has nothing called {quoted(str(key))} in it"
    return None


def scenario_layers(tree: Tree, name: str) -> list[dict[str, Any]]:
    """The values that each scenario of its chain replaces, by path."""
    return [walk.changes_in(tree["scenarios"][each]) for each in scenario_chain(tree, name)]


def scenario_chain(tree: Tree, name: str) -> list[str]:
    """A scenario and those that it is based on, the most basic first."""
    scenarios = elements(tree, "scenarios")
    chain: list[str] = []
    while name != BASE:
        if name not in scenarios:
            raise InputError(unknown("scenario", name, [BASE, *scenarios]))
        if name in chain:
            raise InputError(f"scenarios are based on each other: {' -> '.join([*chain, name])}")
        if len(chain) == limits.REFERENCE_DEPTH:
            raise InputError(f"scenarios may build on one another {len(chain)} deep at most")
        chain.append(name)
        name = str(get(tree, ("scenarios", name, "based_on"), BASE))
    return chain[::-1]


def apply_scenario(tree: Tree, name: str) -> Tree:
    for changes in scenario_layers(tree, name):
        tree = with_values(tree, changes)
    return tree


def free_name(wish: str, taken: Container[str], fallback: str) -> str:
    """An identifier that is like `wish` and is not taken."""
    letters = unicodedata.normalize("NFC", wish.strip())
    if not letters.isidentifier():
        spaced = "".join(c if f"_{c}".isidentifier() else " " for c in letters.lower())
        letters = "_".join(spaced.split())
    name = (letters if letters.isidentifier() else f"{fallback}_{letters}".rstrip("_"))[:60]
    if name not in taken:
        return name
    stem = re.sub(r"(?<=.)_\d+$", "", name)
    return next(f"{stem}_{number}" for number in count(2) if f"{stem}_{number}" not in taken)


def change_type(tree: Tree, section: str, name: str, type_: str) -> Tree:
    """Makes a generator or a step another type, keeping the fields that still apply."""
    variant = walk.ELEMENTS[section].variants[type_]
    old = raw.mapping(get(tree, (section, name)))
    old_variant = walk.resolved(walk.ELEMENTS[section], old)
    onward = next_steps(walk.written_out(walk.ELEMENTS[section], old))
    new: dict[str, Any] = {} if type_ == "task" else {"type": type_}
    for key, value in old.items():
        shape = walk.child_shape(variant, key)
        alike = shape.kind == walk.child_shape(old_variant, key).kind
        if key != "type" and alike and (shape.kind != "choice" or value in shape.choices):
            new[key] = value
    if onward and type_ == "decision":
        new.setdefault("branches", [{"to": step} for step in onward])
    elif onward and walk.child_shape(variant, "to") is not walk.ANY:
        new.setdefault("to", onward if type_ == "split" else onward[0])
    return set_value(tree, (section, name), new)


def next_steps(element: Any) -> list[str]:
    shape = walk.ELEMENTS["steps"].variants.get(str(element.get("type")))
    if shape is None or element["type"] not in ("split", "decision"):
        return [element["to"]] if isinstance(element.get("to"), str) else []
    found = walk.sites(shape, element, ())
    return [site.text for site in found if "to" in site.path]
