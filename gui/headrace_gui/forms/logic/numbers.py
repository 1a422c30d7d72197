"""Numbers as they are typed. Arithmetic on them is decimal, so 12% is 0.12 and no more."""

import re
from collections.abc import Iterable
from decimal import Decimal

NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"


def is_number(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(NUMBER, text.strip()) is not None


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def rounded(number: float) -> str:
    """To four figures, without an exponent."""
    return plain(Decimal(f"{number:.4g}"))


def percent_of(share: str) -> str:
    return plain(Decimal(share) * 100)


def share_of(percent: str) -> str:
    return plain(Decimal(percent) / 100)


def total(numbers: Iterable[str]) -> Decimal | None:
    """None unless each is a plain number."""
    texts = list(numbers)
    return sum(map(Decimal, texts), Decimal()) if all(map(is_number, texts)) else None


def remainder(shares: Iterable[str]) -> str | None:
    used = total(shares)
    return None if used is None or used > 1 else plain(1 - used)
