"""Tasks, sub-processes and events as steps and generators."""

import math
from collections import Counter
from xml.etree.ElementTree import Element

from headrace.importers.bpmn import xml
from headrace.importers.bpmn.boundaries import (
    PLACEHOLDER_WAIT,
    add_boundaries,
    remark_on_timer,
    timer_length,
)
from headrace.importers.bpmn.gateways import add_gateway, onward, together
from headrace.importers.bpmn.source import CONTAINERS, Node
from headrace.importers.bpmn.wiring import Target, Wiring
from headrace.importers.draft import needs_text
from headrace.importers.values import figure
from headrace.model.document import Tree

_TASK_MINUTES, _GAP_MINUTES, _CASES, _REPEAT_CHANCE = 5, 10, 100, 0.2  # placeholders
_AUTOMATIC = ("serviceTask", "scriptTask", "businessRuleTask", "receiveTask")


class Builder:
    """Turns every node into steps."""

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.source = wiring.source
        self.parameters = wiring.parameters
        self.has_parameters = bool(self.parameters.durations or self.parameters.needs)
        self.lane_pools: dict[Element, str] = {}
        self.lane_tasks: Counter[str] = Counter()

    def build(self) -> None:
        """Adds the steps and generators of every process."""
        for nodes in self.source.processes.values():
            self._add_scope(nodes)
            self._add_arrivals(nodes)
        self._size_lane_pools()

    def _add_scope(self, nodes: list[Node]) -> None:
        for node in nodes:
            if node.kind == "boundaryEvent" or _starts_cases(node):
                continue
            if node.kind.endswith("Gateway"):
                first = add_gateway(self.wiring, node)
            else:
                first = self._add_activity(node) if node.is_activity else self._add_event(node)
            if (lag := self.parameters.lags.get(node.id, "0")) != "0":
                delay = {"type": "delay", "duration": lag, "to": first}
                first = self.wiring.helper(node, f"before {node.title}", delay, side=-1)
            if node.kind == "receiveTask" and _gets_reply(node):
                first = self.wiring.helper(node, "reply", {"type": "join", "to": first}, side=-1)
            self.wiring.entries[node] = first
            self._describe(node)

    def _describe(self, node: Node) -> None:
        if node in self.wiring.mains:
            element = self.wiring.element(node)
            notes = [*map(xml.text, xml.children(node.xml, "documentation")), element.get("note")]
            element["note"] = "\n".join(filter(None, notes))
            if cost := self.parameters.costs.get(node.id):
                element["cost"] = figure(cost, 10)

    def _add_event(self, node: Node) -> Target:
        wiring, trigger = self.wiring, self.source.trigger(node)
        after, duration = onward(wiring, node), self.parameters.durations.get(node.id)
        if node.kind == "startEvent" and node.parent:
            return after
        if node.kind == "endEvent" and after is None:
            name = wiring.main(node, {"type": "end"})
            if trigger == "terminate":
                wiring.remark("Approximated", "it ends its own branch; others run on.", node)
            return name
        if node.kind == "intermediateCatchEvent" and _gets_reply(node):
            return wiring.main(node, {"type": "join", "to": after})
        waits = node.kind == "intermediateCatchEvent" and trigger != "link"
        if waits and trigger == "timer":
            duration = timer_length(wiring, node)[0]
        name = wiring.main(node, {"type": "delay", "duration": duration or "0", "to": after})
        if waits and (trigger == "timer" or duration is None):
            wiring.element(node)["duration"] = duration or PLACEHOLDER_WAIT
            if trigger == "timer":
                remark_on_timer(wiring, node)
            else:
                wiring.remark("Placeholder", f"its wait of {PLACEHOLDER_WAIT} is made up.", node)
        elif trigger == "signal":
            wiring.remark("Not carried over", "nothing waits for its signal.", node)
        return name

    def _add_activity(self, node: Node) -> Target:
        wiring, parameters = self.wiring, self.parameters
        step: Tree = {}
        name = wiring.main(node, step)
        has_own_times = node.id in parameters.durations or any(
            self.source.trigger(event) == "timer" for event in node.boundaries
        )
        if node.members and node.id not in parameters.as_task:
            step["type"] = "subprocess"
            self._add_scope(node.members)
            step["start"] = together(wiring, node, _first_nodes(node.members), inside=True)
            if node.kind == "adHocSubProcess":
                wiring.remark("Approximated", "each of its activities runs once.", node)
            if parameters.durations.get(node.id, "0") != "0":
                wiring.remark("Not carried over", "its own duration: its steps have theirs.", node)
        elif node.kind in CONTAINERS and not (node.members or has_own_times):
            work: Tree = {}
            inner = wiring.helper(node, f"{node.title} work", work, inside=True)
            step |= {"type": "subprocess", "start": inner}
            self._fill_task(node, work, inner)
        else:
            self._fill_task(node, step, name)
            if node.members:
                wiring.remark("Approximated", "it is one task, as its parameters ask.", node)
        first, step["to"] = add_boundaries(wiring, node, name, onward(wiring, node))
        return self._repeat(node, step, first)

    def _fill_task(self, node: Node, step: Tree, name: str) -> None:
        step["duration"] = self.parameters.durations.get(node.id, f"{_TASK_MINUTES} min")
        if node.id not in self.parameters.durations:
            text = f"its duration of {_TASK_MINUTES} min is made up."
            self.wiring.remark("Placeholder", text, node, name)
        lane = self.source.lanes.get(node.id)
        if needs := self.parameters.needs.get(node.id):
            step["needs"] = needs_text(needs)
        elif node.kind in _AUTOMATIC or self.parameters.needs:
            return
        elif lane is not None and (title := xml.tidy(lane.get("name"))):
            if lane not in self.lane_pools:
                self.lane_pools[lane] = self.wiring.draft.add("resources", title, {}, title)
            step["needs"] = self.lane_pools[lane]
            self.lane_tasks[step["needs"]] += 1

    def _size_lane_pools(self) -> None:
        """Enough staff for the placeholder load; beside real parameters, enough never to queue."""
        draft = self.wiring.draft
        for name, tasks in self.lane_tasks.items():
            enough = math.ceil(tasks * _TASK_MINUTES / _GAP_MINUTES / 0.8)
            resource = draft.tree["resources"][name]
            resource["count"] = count = "infinity" if self.has_parameters else str(enough)
            text = f"this lane is a resource, whose count of {count} is made up."
            draft.remark("Placeholder", text, resource.get("label", name), ("resources", name))

    def _repeat(self, node: Node, step: Tree, first: Target) -> Target:
        """Loops and multiple instances. Returns the first step."""
        wiring, after = self.wiring, step["to"]
        many = xml.child(node.xml, "multiInstanceLoopCharacteristics")
        count = xml.text(xml.child(many, "loopCardinality")).strip("${}= ")
        if xml.child(node.xml, "standardLoopCharacteristics") is not None:
            again = {"to": first, "chance": str(_REPEAT_CHANCE), "label": "again"}
            loop = {"type": "decision", "branches": [{"to": after}, again]}
            step["to"] = wiring.helper(node, "again", loop)
            text = f"its chance of {_REPEAT_CHANCE:.0%} of repeating is made up."
            wiring.remark("Placeholder", text, node, step["to"])
        elif many is not None and not (count.isdecimal() and len(count) < 5 and int(count)):
            wiring.remark(
                "Placeholder", "its number of instances is unknown, so it runs once.", node
            )
        elif many is not None and xml.flag(many, "isSequential"):
            runs = wiring.attribute(node, "runs")
            again = {"to": first, "when": f"{runs} % {count} != 0", "label": f"{count} times"}
            loop = {
                "type": "decision",
                "on_enter": f"{runs} += 1",
                "branches": [again, {"to": after}],
            }
            step["to"] = wiring.helper(node, "again", loop)
        elif many is not None:
            step["to"] = wiring.helper(node, "join", {"type": "join", "to": after})
            split = {"type": "split", "copies": count, "to": first}
            return wiring.helper(node, "instances", split, side=-1)
        return first

    def _add_arrivals(self, nodes: list[Node]) -> None:
        wiring = self.wiring
        starts = [node for node in nodes if _starts_cases(node)]
        for node in starts:
            generator = {"type": "interarrival", "to": onward(wiring, node)}
            wiring.main(node, generator, "generators")
            generator["to"] = generator["to"] or wiring.helper(node, "done", {"type": "end"})
            self._fill_generator(node, wiring.mains[node][1])
            self._describe(node)
        if not any(node.kind == "startEvent" for node in nodes):
            firsts = _first_nodes(nodes)
            generator = {"type": "interarrival", "to": together(wiring, firsts[0], firsts)}
            name = wiring.draft.add("generators", "start", generator)
            wiring.helpers.append((("generators", name), firsts[0], -1))
            self._fill_generator(firsts[0], name)

    def _fill_generator(self, node: Node, name: str) -> None:
        draft, arrivals = self.wiring.draft, self.parameters.arrivals
        generator = draft.tree["generators"][name]
        generator |= arrivals.get(node.id) or arrivals.pop("", {})
        made_up = []
        if generator.get("every", "0") == "0" and not (
            "every" in generator and "limit" in generator
        ):
            cycle = (
                timer_length(self.wiring, node)[0] if self.source.trigger(node) == "timer" else None
            )
            generator["every"] = cycle or f"exponential(mean={_GAP_MINUTES} min)"
            made_up += [] if cycle else [f"a case every {_GAP_MINUTES} min"]
        if "limit" not in generator and "length" not in draft.tree.get("run", {}):
            generator["limit"] = str(_CASES)
            made_up.append(f"{_CASES} cases in all")
        if made_up:
            text = f"its arrivals ({', '.join(made_up)}) are made up."
            draft.remark("Placeholder", text, node.title, ("generators", name))


def _starts_cases(node: Node) -> bool:
    return node.kind == "startEvent" and node.parent is None and not node.incoming


def _gets_reply(node: Node) -> bool:
    return any(flow.is_message for flow in node.incoming)


def _first_nodes(nodes: list[Node]) -> list[Node]:
    """A scope's start event or, without one, all that nothing leads to."""
    starts = [node for node in nodes if node.kind == "startEvent"]
    unfed = [node for node in nodes if not node.incoming and node.kind != "boundaryEvent"]
    return starts[:1] or unfed or [node for node in nodes if node.kind != "boundaryEvent"][:1]
