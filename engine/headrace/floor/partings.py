"""Which branch of a split a kept unit goes with: the one that will use or release it."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from headrace.diagram.graph import Graph, Node
from headrace.model.raw import sequence


class Parting(NamedTuple):
    """The steps of the branches that go on without a resource, and of one that alone has it."""

    without: set[str]
    alone: set[str]


def partings(graph: Graph, needs: Mapping[str, Sequence[str]]) -> dict[str, Parting]:
    """By resource, of those that are kept through a split."""
    onward = {
        node: list(filter(None, map(graph.target_of, graph.links_from(node))))
        for node in graph.elements
    }
    found: dict[str, Parting] = {}
    for resource, (steps, _) in graph.kept_stretches().items():
        splits = [step for step in steps if graph.is_a(step, "split") and onward[step]]
        joins = _joins_before_use(graph, onward, needs, resource, steps) if splits else {}
        for split in splits:
            ranks = {first: joins.get(first, math.inf) for first in onward[split]}
            keeping = [first for first, rank in ranks.items() if rank == min(ranks.values())]
            if others := ranks.keys() - keeping:
                ours, theirs = (_reached(onward, each, split) for each in (keeping, others))
                parting = found.setdefault(resource, Parting(set(), set()))
                parting.without.update(theirs - ours)
                parting.alone.update(ours - theirs if len(keeping) == 1 else ())
    return found


def _joins_before_use(
    graph: Graph,
    onward: Mapping[Node, list[Node]],
    needs: Mapping[str, Sequence[str]],
    resource: str,
    stretch: set[Node],
) -> dict[Node, int]:
    """For each step that leads to a use or release of the kept unit, the fewest joins passed."""

    def lists(step: Node, key: str) -> bool:
        return resource in sequence(graph.elements[step].get(key))

    # One who loops back to where it was kept is starting afresh.
    steps = [step for step in stretch if not lists(step, "keep")]
    before = defaultdict(list)
    for step in steps:
        for target in onward[step]:
            before[target].append(step)
    pending = deque((s, 0) for s in steps if lists(s, "release") or resource in needs.get(s[1], ()))
    joins: dict[Node, int] = {}
    while pending:
        step, count = pending.popleft()
        count += graph.is_a(step, "join")
        if count < joins.get(step, math.inf):
            joins[step] = count
            pending += ((each, count) for each in before[step])
    return joins


def _reached(onward: Mapping[Node, list[Node]], first: Iterable[Node], split: Node) -> set[str]:
    """The steps from these on, short of coming round to the split again."""
    pending = list(first)
    seen = {split, *pending}
    for step in pending:
        further = set(onward[step]) - seen
        seen |= further
        pending += further
    return {name for _, name in pending}
