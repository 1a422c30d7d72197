"""Choices and parallel branches, whether drawn as gateways or as several flows from a node."""

from collections.abc import Sequence

from headrace.importers.bpmn.source import Flow, Node
from headrace.importers.bpmn.wiring import Target, Wiring
from headrace.importers.draft import chances
from headrace.importers.values import figure
from headrace.model.document import Tree

_LOOPING = 0.25  # the weight of a placeholder branch that goes back, where the others have 1


def add_gateway(wiring: Wiring, node: Node) -> Target:
    """A gateway's steps. Returns the first."""
    flows = node.outgoing
    joins = len(node.incoming) > 1 and node.kind not in ("exclusiveGateway", "eventBasedGateway")
    if joins and len(flows) < 2:
        first = wiring.main(node, {"type": "join", "to": flows[0].target if flows else None})
    else:
        first = _fork(wiring, node, flows, node.kind)
        if joins:
            first = wiring.helper(node, "join", {"type": "join", "to": first}, side=-1)
    if node.kind == "complexGateway":
        wiring.remark("Approximated", "a complex gateway is taken as an inclusive one.", node)
    elif node.kind == "eventBasedGateway" and len(flows) > 1:
        wiring.remark("Approximated", "which event comes first is decided by chance.", node)
    return first


def onward(wiring: Wiring, node: Node) -> Target:
    """Where a case goes from an activity or event, through an implicit gateway if need be."""
    flows = [flow for flow in node.outgoing if not flow.is_message]
    messages = [flow.target for flow in node.outgoing if flow.is_message]
    guarded = [flow for flow in flows if flow.condition is not None and not flow.is_default]
    has_default = any(flow.is_default for flow in flows)
    targets: list[Target] = [flow.target for flow in flows]
    if len(flows) > 1 and (guarded or has_default):
        either_or = has_default and len(flows) == 2
        targets = [_fork(wiring, node, flows, "exclusiveGateway" if either_or else "guarded")]
    return together(wiring, node, [*targets, *messages])


def together(wiring: Wiring, node: Node, targets: Sequence[Target], inside: bool = False) -> Target:
    """One target that leads to all of these at once."""
    if len(targets) < 2:
        return targets[0] if targets else None
    return wiring.helper(node, "split", {"type": "split", "to": list(targets)}, inside=inside)


def _fork(wiring: Wiring, node: Node, flows: list[Flow], kind: str) -> str:
    given = [wiring.parameters.chances.get(flow.id) for flow in flows]
    if len(flows) < 2:
        step: Tree = {"type": "decision", "branches": [{"to": flows[0].target if flows else None}]}
    elif kind == "parallelGateway":
        step = {"type": "split", "to": [flow.target for flow in flows]}
    elif kind in ("exclusiveGateway", "eventBasedGateway"):
        shares = zip(flows, chances(_weights(node, flows, given)), strict=True)
        step = {"type": "decision", "branches": [_branch(f, chance=c) for f, c in shares]}
    else:
        step = {"type": "decision", "pick": "all", "branches": _inclusive(flows, given, kind)}
    is_gateway = node.kind.endswith("Gateway")
    name = wiring.main(node, step) if is_gateway else wiring.helper(node, "choice", step)
    if len(flows) > 1 and step["type"] == "decision":
        if not any(given):
            wiring.remark("Placeholder", "the chances of its branches are made up.", node, name)
        for flow in flows:
            if flow.condition:
                text = f"the condition {flow.condition[:200]} is replaced by a chance."
                wiring.remark("Not carried over", text, node, name)
        if "pick" in step and not any(flow.is_default for flow in flows) and kind != "guarded":
            text = "a case that draws no branch takes the likeliest."
            wiring.remark("Approximated", text, node, name)
    return name


def _branch(flow: Flow, **rule: str | None) -> Tree:
    return {"to": flow.target, **rule, "label": flow.name}


def _weights(node: Node, flows: list[Flow], given: list[float | None]) -> list[float]:
    """Flows without a probability share what is left. Percentages will do."""
    total = sum(max(each or 0, 0) for each in given)
    if not total:
        return [_LOOPING if _returns(flow.target, node) else 1 for flow in flows]
    left = max(0.0, (100 if total > 1.5 else 1) - total) / max(1, given.count(None))
    return [left if each is None else max(each, 0) for each in given]


def _returns(start: Node, node: Node) -> bool:
    found, seen = [start], {start}
    for each in found:
        if each is node:
            return True
        found += (fresh := {flow.target for flow in each.outgoing if not flow.is_message} - seen)
        seen |= fresh
    return False


def _inclusive(flows: list[Flow], given: list[float | None], kind: str) -> list[Tree]:
    """Each branch is drawn by itself, and one more takes the cases that drew none."""
    scale = 100 if any((each or 0) > 1 for each in given) else 1
    shares = {
        flow: 0.5 if each is None else min(max(each / scale, 0), 1)
        for flow, each in zip(flows, given, strict=True)
    }
    if kind == "guarded":
        shares |= {flow: 1 for flow in flows if flow.condition is None and not flow.is_default}
    drawn = [flow for flow in flows if not flow.is_default]
    rest = next((flow for flow in flows if flow.is_default), max(drawn, key=shares.__getitem__))
    branches = [
        _branch(flow, when="true" if shares[flow] == 1 else f"randomTrue({figure(shares[flow])})")
        for flow in drawn
    ]
    is_needed = rest.is_default or shares[rest] < 1
    return branches + ([_branch(rest)] if is_needed else [])
