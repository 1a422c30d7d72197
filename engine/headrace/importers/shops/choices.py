"""Operations that any one of several work centres can do."""

import re
from collections.abc import Collection

OR = " or "  # which joins the centres of a choice
_EITHER = re.compile(r"\s*[/,;|]\s*|\s+or\s+", re.IGNORECASE)


def pieces_of(cell: str) -> list[str]:
    """The names in a cell, if it is a list."""
    return [each for each in _EITHER.split(cell.strip()) if each] or [cell]


def is_choice(cell: str, centres: Collection[str]) -> bool | None:
    """Whether a key lists centres, or names one such as `wash/dry`. None if that is in doubt."""
    pieces = pieces_of(cell)
    known = [each in centres for each in pieces]
    stems = {re.sub(r"[\d\W_]+$", "", each) for each in pieces}
    if len(pieces) < 2:
        return False
    if (len(stems) == 1 and all(stems)) or all(known) or (any(known) and OR in cell):
        return True
    return None if any(known) else False
