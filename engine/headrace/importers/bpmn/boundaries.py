"""Events on an activity's boundary."""

from headrace.importers.bpmn import xml
from headrace.importers.bpmn.gateways import onward
from headrace.importers.bpmn.source import Node
from headrace.importers.bpmn.wiring import Target, Wiring, append_action
from headrace.importers.draft import length_text
from headrace.importers.durations import duration_in, read_duration
from headrace.importers.values import figure

PLACEHOLDER_WAIT = "10 min"
_PLACEHOLDER_CHANCE = 0.1
_THROWN = ("error", "escalation", "cancel")


def timer_length(wiring: Wiring, node: Node) -> tuple[str | None, str]:
    """A timer's length from its parameters, definition or name; and which name it came from."""
    if node.id in wiring.parameters.durations:
        return wiring.parameters.durations[node.id], ""
    for written in xml.children(wiring.source.definition(node), "timeDuration", "timeCycle"):
        lengths = map(read_duration, xml.text(written).strip("=\"' ").split("/"))  # R3/PT1H repeats
        if seconds := next(filter(None, lengths), None):
            return length_text(seconds), ""
    seconds = duration_in(node.name)
    return (length_text(seconds), node.name) if seconds else (None, "")


def remark_on_timer(wiring: Wiring, node: Node) -> None:
    """Says where a timer's length came from, unless the file gave it outright."""
    length, name = timer_length(wiring, node)
    if length is None:
        wiring.remark("Placeholder", f"its wait of {PLACEHOLDER_WAIT} is made up.", node)
    elif name:
        wiring.remark("Assumed", f"its wait of {length} is read from its name.", node)


def add_boundaries(
    wiring: Wiring, host: Node, first: Target, after: Target
) -> tuple[Target, Target]:
    """Wraps an activity in its boundary events. Returns the new first step, and its next step."""
    # Built from the last to be tested; sorted so that a tool's order of saving does not matter.
    events = sorted(host.boundaries, key=lambda event: (event.interrupts, event.name))
    is_timer = {event: wiring.source.trigger(event) == "timer" for event in events}
    for event in events:
        if not is_timer[event]:
            after = _by_chance_or_throw(wiring, host, event, after)
    for event in events:
        if is_timer[event] and event.interrupts:
            after = _deadline(wiring, host, event, after)
        elif is_timer[event]:
            first = _reminder(wiring, host, event, first)
    return first, after


def _decide(wiring: Wiring, event: Node, condition: str, after: Target) -> str:
    handler = {
        "to": onward(wiring, event),
        "when": condition,
        "label": wiring.source.trigger(event),
    }
    if event.interrupts:
        return wiring.main(event, {"type": "decision", "branches": [handler, {"to": after}]})
    always = {"to": after, "when": "true", "label": "always"}
    return wiring.main(event, {"type": "decision", "pick": "all", "branches": [always, handler]})


def _throwers(wiring: Wiring, host: Node, event: Node) -> list[Node]:
    """The events inside an activity that this boundary event catches."""
    source, trigger = wiring.source, wiring.source.trigger(event)

    def code(node: Node) -> str:
        definition = source.definition(node)
        return "" if definition is None else xml.ref(definition.get(f"{trigger}Ref"))

    inner = list(host.members)
    for node in inner:
        if not any(source.trigger(each) == trigger for each in node.boundaries):
            inner += node.members
    return [
        node
        for node in inner
        if trigger in _THROWN
        and node.kind in ("endEvent", "intermediateThrowEvent")
        and node in wiring.mains
        and source.trigger(node) == trigger
        and code(event) in ("", code(node))
    ]


def _by_chance_or_throw(wiring: Wiring, host: Node, event: Node, after: Target) -> str:
    if throwers := _throwers(wiring, host, event):
        thrown = wiring.attribute(event, "thrown", "false")
        append_action(wiring.element(host), "on_enter", f"{thrown} = false")
        for thrower in throwers:
            append_action(wiring.element(thrower), "on_enter", f"{thrown} = true")
        name = _decide(wiring, event, thrown, after)
    else:
        given = wiring.parameters.chances.get(event.id)
        chance = _PLACEHOLDER_CHANCE if given is None else given / 100 if given > 1 else given
        name = _decide(wiring, event, f"randomTrue({figure(min(max(chance, 0), 1))})", after)
        if given is None:
            wiring.remark("Placeholder", f"its chance of {chance:.0%} is made up.", event)
    wiring.remark("Approximated", f"it takes effect when '{host.title}' ends, not before.", event)
    return name


def _start_timer(wiring: Wiring, event: Node) -> tuple[str, str]:
    """The attribute for when a timer is due, and the action that sets it."""
    due = wiring.attribute(event, "due")
    return due, f"{due} = time() + {timer_length(wiring, event)[0] or PLACEHOLDER_WAIT}"


def _deadline(wiring: Wiring, host: Node, event: Node, after: Target) -> str:
    """An interrupting timer runs from entry, and cuts short both the wait and the work."""
    step = wiring.element(host)
    due, start = _start_timer(wiring, event)
    append_action(step, "on_enter", start)
    name = _decide(wiring, event, f"time() >= {due} - 1 ms", after)
    remark_on_timer(wiring, event)
    if step.get("type") == "subprocess":
        text = f"a late case takes this way when '{host.title}' ends; the work is not cut short."
        wiring.remark("Approximated", text, event)
        return name
    left = f"max(0, {due} - time())"
    step["duration"] = f"min({step['duration']}, {left})"
    if step.get("needs"):
        step["patience"] = f"min({step['patience']}, {left})" if "patience" in step else left
        step["on_timeout"] = name
    return name


def _reminder(wiring: Wiring, host: Node, event: Node, first: Target) -> str:
    """A timer that does not interrupt is a branch that waits beside the activity."""
    due, start = _start_timer(wiring, event)
    done = wiring.attribute(host, "done", "false")
    append_action(wiring.element(host), "on_exit", f"{done} = true")
    branches = [{"to": onward(wiring, event), "when": f"!{done}", "label": "timer"}, {}]
    choice = wiring.helper(event, "still going", {"type": "decision", "branches": branches})
    gate = wiring.main(event, {"type": "gate", "until": f"{done} or time() >= {due}", "to": choice})
    remark_on_timer(wiring, event)
    if xml.child(wiring.source.definition(event), "timeCycle") is not None:
        wiring.remark("Approximated", "a repeating timer fires only once.", event)
    split = {"type": "split", "on_enter": f"{start}; {done} = false", "to": [first, gate]}
    return wiring.helper(host, "start timer", split, side=-1)
