"""A model in the making, with everything that its reader should be told."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from headrace.importers.durations import handy_unit
from headrace.importers.values import figure
from headrace.language.syntax.lexer import KEYWORDS
from headrace.model.document import Tree
from headrace.model.edits import free_name
from headrace.model.schema import Spec
from headrace.time_units import UNIT_SECONDS

RemarkKind = Literal["Not carried over", "Approximated", "Placeholder", "Assumed"]
Element = tuple[str, str]  # (section, name)
T = TypeVar("T")
_RESERVED = {*KEYWORDS, "priority"}


@dataclass(frozen=True)
class Remark:
    """Something that an import or export guessed, changed or left out."""

    kind: RemarkKind
    text: str
    about: str = ""  # the original's name for it
    element: Element | None = None

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.kind, self.about, self.text)))


@dataclass
class Draft:
    """A new model's tree, and remarks on it."""

    tree: Tree = field(default_factory=lambda: {"format": "1"})
    remarks: list[Remark] = field(default_factory=list)
    _copies: dict[Element, int] = field(default_factory=dict, repr=False)

    def add(self, section: str, wish: str, element: Tree | str, label: str = "") -> str:
        """Adds an element under a free name like `wish`, and returns that name."""
        elements = self.tree.setdefault(section, {})
        name = stem = free_name(wish.lower(), (), section.removesuffix("s"))
        while name in elements or name in _RESERVED:
            self._copies[section, stem] = copy = self._copies.get((section, stem), 1) + 1
            name = f"{stem}_{copy}"
        if label and label != name and isinstance(element, dict):
            element["label"] = label
        elements[name] = element
        return name

    def remark(
        self, kind: RemarkKind, text: str, about: str = "", element: Element | None = None
    ) -> None:
        """Lists a remark, and writes it in its element's note."""
        self.remarks.append(Remark(kind, text, about, element))
        if element:
            noted = self.tree[element[0]][element[1]]
            noted["note"] = f"{noted.get('note', '')}\n{kind}: {text}".strip()

    def finish(self) -> None:
        """Puts sections, keys and remarks in the order in which they read best."""
        self.tree = {key: self.tree[key] for key in Spec.model_fields if self.tree.get(key)}
        places = {"type": 0, "label": 1, "to": 3, "note": 4}
        for section in ("generators", "steps", "resources"):
            for name, element in self.tree.get(section, {}).items():
                ordered = sorted(element.items(), key=lambda each: places.get(each[0], 2))
                self.tree[section][name] = {k: v for k, v in ordered if v not in (None, "")}
        order = ("Not carried over", "Approximated", "Placeholder", "Assumed")
        self.remarks = sorted(dict.fromkeys(self.remarks), key=lambda r: order.index(r.kind))


def length_text(seconds: float, unit: str | None = None) -> str:
    """A duration for a model."""
    unit = unit or handy_unit(seconds)
    return f"{figure(seconds / UNIT_SECONDS[unit], 6)} {unit}" if seconds else "0"


def chances(weights: Sequence[float]) -> list[str]:
    """Shares in proportion to `weights` that add up to exactly 1, with none rounded away."""
    total = sum(weights)
    shares = [float(figure(weight / total)) for weight in weights]
    largest = shares.index(max(shares))
    shares[largest] += 1 - sum(shares)
    return [figure(share, 10) for share in shares]


def endless(choices: Mapping[T, Sequence[Collection[T]]], end: T) -> set[T]:
    """The places from which a case can never finish. Each choice leads to all of its places."""
    waiting: dict[T, list[tuple[T, set[T]]]] = {}
    for place, its_choices in choices.items():
        for targets in map(set, its_choices):
            for target in targets:
                waiting.setdefault(target, []).append((place, targets))
    places, finishing = {*choices, *waiting}, [end]
    for target in finishing:
        for place, targets in waiting.pop(target, []):
            targets.remove(target)
            finishing += [] if targets else [place]
    return places - set(finishing)


def needs_text(alternatives: Sequence[Mapping[str, int]]) -> Tree | list[Tree | str] | str:
    """A task's `needs` in its shortest form."""
    written: list[Tree | str] = [
        next(iter(each)) if list(each.values()) == [1] else {r: str(n) for r, n in each.items()}
        for each in alternatives
    ]
    return written[0] if len(written) == 1 else written
