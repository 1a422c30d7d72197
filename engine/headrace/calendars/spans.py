"""Sets of time, as sorted lists of half-open spans that neither touch nor overlap."""

from collections.abc import Iterable

Span = tuple[int, int]


def merged(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """The union of any spans, with gaps of up to `gap` closed."""
    union: list[Span] = []
    for start, end in sorted(spans):
        if start >= end:
            continue
        if not union or start > union[-1][1] + gap:
            union.append((start, end))
        elif end > union[-1][1]:
            union[-1] = (union[-1][0], end)
    return union


def clipped(spans: Iterable[Span], low: int, high: int) -> list[Span]:
    if low >= high:
        return []
    return [(max(start, low), min(end, high)) for start, end in spans if end > low and start < high]


def without(spans: list[Span], holes: list[Span]) -> list[Span]:
    rest = []
    index = 0
    for start, end in spans:
        while index < len(holes) and holes[index][0] < end:
            hole_start, hole_end = holes[index]
            if hole_start > start:
                rest.append((start, hole_start))
            start = max(start, hole_end)
            if hole_end > end:
                break  # this hole may reach into the next span too
            index += 1
        if start < end:
            rest.append((start, end))
    return rest


def shared(spans: list[Span], others: list[Span]) -> list[Span]:
    return without(spans, without(spans, others))
