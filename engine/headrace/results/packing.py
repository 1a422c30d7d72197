"""Groups in little memory. As dicts, a week by the hour takes 0.7 MB for each replication."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from headrace.results.replication import Figures, Replication

V = TypeVar("V")


class PackedFigures(Mapping[str, float | None]):
    """Figures as an array, with NaN for None. Groups with the same measures share their names."""

    __slots__ = ("_places", "_values")

    def __init__(self, figures: Mapping[str, float | None]) -> None:
        self._places = _places(tuple(figures))
        self._values = array("d", [math.nan if v is None else v for v in figures.values()])

    def __getitem__(self, name: str) -> float | None:
        value = self._values[self._places[name]]
        return None if math.isnan(value) else value

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class Deferred(Mapping[str, V]):
    """A mapping whose values are worked out when they are first wanted."""

    def __init__(self, keys: Iterable[str], work_out: Callable[[str], V]) -> None:
        self._values: dict[str, V | None] = dict.fromkeys(keys)
        self._work_out = work_out

    def __getitem__(self, key: str) -> V:
        if (value := self._values[key]) is None:
            value = self._values[key] = self._work_out(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def packed(replication: Replication) -> Replication:
    groups = {
        by: {label: PackedFigures(figures) for label, figures in labels.items()}
        for by, labels in replication.groups.items()
    }
    names = _places(tuple(replication.measures))
    measures = dict(zip(names, replication.measures.values(), strict=True))
    return replace(replication, measures=measures, groups=groups)


def unpacked(figures: Mapping[str, float | None]) -> Figures:
    """As a dict, quickly, in which NaN may stand for None."""
    if isinstance(figures, PackedFigures):
        return dict(zip(figures._places, figures._values, strict=True))
    return dict(figures)


@lru_cache(maxsize=64)
def _places(names: tuple[str, ...]) -> dict[str, int]:
    return {name: place for place, name in enumerate(names)}
