"""Plain lists, dicts and strings to YAML that is pleasant to read and to diff."""

import re
from datetime import date
from functools import lru_cache
from textwrap import wrap
from typing import Any

import yaml

from headrace.errors import FieldPath

WIDTH = 100

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_UNSAFE = re.compile(r"""^[-?:](\s|$)|^[\s,\[\]{}#&*!|>'"%@`]|^(---|\.\.\.)|:(\s|$)|\s#|\s$""")
_UNSAFE_IN_BRACKETS = re.compile(r"[,\[\]{}?]|^:")
_OTHER_NUMBER = re.compile(r"[-+]?0[0-9ox][0-9a-fA-F_]*")  # to a reader of YAML 1.2
_RESOLVERS = yaml.resolver.Resolver.yaml_implicit_resolvers
_ESCAPES = {"\n": r"\n", "\t": r"\t", '"': r"\"", "\\": r"\\"}
_ONE_LINE_SETTINGS = (("clock",), ("run",), ("report",))


def dump_tree(tree: dict[str, Any]) -> str:
    """A whole model, with a blank line around each section."""
    lines: list[str] = []
    for key, value in tree.items():
        entry = entry_lines((key,), value, 0)
        if lines and (len(entry) > 1 or lines[-1].startswith(" ")):
            lines.append("")
        lines += entry
    return "\n".join(lines or ["{}"]) + "\n"


def entry_lines(path: FieldPath, value: Any, indent: int) -> list[str]:
    """The lines of a mapping's entry or, if `path` ends in an index, of a list's item."""
    key = path[-1]
    head = " " * indent + ("-" if isinstance(key, int) else f"{scalar(key)}:")
    inner = " " * (indent + 2)
    if isinstance(value, str):
        if not _fits_block_text(value):
            return [f"{head} {scalar(value)}"]
        lines = [inner + line if line else "" for line in value.removesuffix("\n").split("\n")]
        return [head + (" |" if value.endswith("\n") else " |-"), *lines]
    if not value:
        return [f"{head} {in_brackets(value)}"]
    if _may_be_one_line(path) and (line := _one_line(value, WIDTH - len(head) - 1)):
        return [f"{head} {line}"]
    if isinstance(value, list) and all(map(_is_number, value)):
        rows = wrap(", ".join(value), WIDTH - indent - 2, break_long_words=False)
        return [f"{head} [", *(inner + row for row in rows), f"{' ' * indent}]"]
    children = value.items() if isinstance(value, dict) else enumerate(value)
    lines = [line for at, child in children for line in entry_lines((*path, at), child, indent + 2)]
    if isinstance(key, int):
        return [f"{head} {lines[0].lstrip()}", *lines[1:]]
    return [head, *lines]


def in_brackets(value: Any) -> str:
    """A value on one line, fit to stand inside [] or {}."""
    if isinstance(value, str):
        return scalar(value, bracketed=True)
    if isinstance(value, list):
        return f"[{', '.join(map(in_brackets, value))}]"
    entries = (f"{in_brackets(key)}: {in_brackets(child)}" for key, child in value.items())
    return f"{{{', '.join(entries)}}}"


@lru_cache(maxsize=2**12)  # a table's cells repeat
def scalar(text: str, bracketed: bool = False) -> str:
    """Text on one line, in quotes only if we or another YAML reader would misread it."""
    if not _is_legible(text):
        return f'"{"".join(map(_escaped, text))}"'
    if _is_plain(text) and not (bracketed and _UNSAFE_IN_BRACKETS.search(text)):
        return text
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def _is_plain(text: str) -> bool:
    if _is_number(text) or text in ("true", "false"):
        return True
    if not text or _UNSAFE.search(text) or _OTHER_NUMBER.fullmatch(text):
        return False
    guessed = any(pattern.match(text) for _, pattern in _RESOLVERS.get(text[0], ()))
    return not guessed or _is_date(text)


def _is_number(value: Any) -> bool:
    return isinstance(value, str) and bool(_NUMBER.fullmatch(value))


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _is_legible(text: str) -> bool:
    # No-break spaces and joiners are ordinary in French, Persian and emoji.
    return text.isprintable() or re.sub("[\xa0\u202f\u200c\u200d]", "", text).isprintable()


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if _is_legible(character):
        return character
    return f"\\u{ord(character):04X}" if ord(character) < 0x10000 else f"\\U{ord(character):08X}"


def _fits_block_text(text: str) -> bool:
    if "\n" not in text or text[0].isspace() or text.removesuffix("\n")[-1].isspace():
        return False
    return _is_legible(text.replace("\n", "").replace("\t", ""))


def _may_be_one_line(path: FieldPath) -> bool:
    """Sections and positions keep one line for each element, so that edits stay apart."""
    has_sections = path[0] in ("layout", "floor", "tables")
    return path in _ONE_LINE_SETTINGS or len(path) > (2 if has_sections else 1)


def _one_line(value: Any, room: int) -> str | None:
    """None if it does not fit."""
    if len(value) > room:
        return None
    line = in_brackets(value)
    is_broken = "\\n" in line and has_line_breaks(value)
    return line if len(line) <= room and not is_broken else None


def has_line_breaks(value: Any) -> bool:
    if isinstance(value, str):
        return "\n" in value
    return any(map(has_line_breaks, value.values() if isinstance(value, dict) else value))
