"""Reading a tree that may be wrong: a value of the wrong shape counts as empty."""

from typing import Any


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def sequence(value: object) -> list[Any]:
    """A list as it is, and anything else as a list of one or none."""
    return value if isinstance(value, list) else [value] if value else []


def text(value: object) -> str:
    return value if isinstance(value, str) else ""
