"""Figures in little memory. As dicts, a week by the hour takes 0.7 MB for each replication."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from headrace.results.replication import Replication

V = TypeVar("V")


class PackedFigures(Mapping[str, float | None]):
    """Figures without names of their own: those with the same measures share them.

    `as_floats` takes least room, as an array with NaN for None.
    """

    __slots__ = ("_places", "_values")

    def __init__(self, figures: Mapping[str, float | None], *, as_floats: bool = False) -> None:
        self._places = _places(tuple(figures))
        self._values: Sequence[float | None] = (
            array("d", [math.nan if v is None else v for v in figures.values()])
            if as_floats
            else tuple(figures.values())
        )

    def __getitem__(self, name: str) -> float | None:
        value = self._values[self._places[name]]
        return None if value is None or math.isnan(value) else value

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return repr(dict(self))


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
        by: {label: PackedFigures(figures, as_floats=True) for label, figures in labels.items()}
        for by, labels in replication.groups.items()
    }
    return replace(replication, measures=PackedFigures(replication.measures), groups=groups)


def all_keys(mappings: Iterable[Mapping[str, object]]) -> list[str]:
    """In the order in which they first appear."""
    keys: dict[str, object] = {}
    for mapping in mappings:
        keys.update(mapping)
    return list(keys)


def by_measure(
    runs: Iterable[Mapping[str, float | None]], stand_in: Callable[[str], float | None]
) -> dict[str, tuple[float | None, ...]]:
    """Each measure's value in every run, or its `stand_in` if absent. NaN may stand for None."""
    rows = [run if isinstance(run, PackedFigures) else PackedFigures(run) for run in runs]
    layouts = {id(row._places): row._places for row in rows}
    absent = {name: stand_in(name) for name in all_keys(layouts.values())}
    whole = {key for key, places in layouts.items() if list(places) == list(absent)}
    filled = [
        row._values
        if id(row._places) in whole
        else (absent | dict(zip(row._places, row._values, strict=True))).values()
        for row in rows
    ]
    return dict(zip(absent, zip(*filled, strict=True), strict=True))


@lru_cache(maxsize=64)
def _places(names: tuple[str, ...]) -> dict[str, int]:
    return {name: place for place, name in enumerate(names)}
