"""Message flows. One that starts another pool, or answers such a request, carries the case on."""

from headrace.importers.bpmn import xml
from headrace.importers.bpmn.parameters import Parameters
from headrace.importers.bpmn.source import Flow, Node, Source, connect


def follow_messages(source: Source, parameters: Parameters) -> None:
    """Adds flows for the messages that can be followed, and lists the others."""
    top = {node.id: node for nodes in source.processes.values() for node in nodes}
    messages = [
        (element, xml.ref(element.get("sourceRef")), xml.ref(element.get("targetRef")))
        for element in xml.descendants(source.root, "messageFlow")
    ]
    flows = {
        element: Flow("", top[sender], top[receiver], is_message=True)
        for element, sender, receiver in messages
        if sender in top and receiver in top and top[sender].kind != "boundaryEvent"
    }
    requests: list[Flow] = []
    for flow in flows.values():
        is_free = flow.target.kind == "startEvent" and flow.target.id not in parameters.arrivals
        if is_free and flow.target.process not in _callers(flow.source.process, requests):
            requests.append(flow)
    followed = requests + [flow for flow in flows.values() if _answers(flow, requests)]
    for element, *ends in messages:
        about = "Message from {} to {}".format(*(source.name_of(source.by_id.get(e)) for e in ends))
        if flows.get(element) in followed:
            connect(flows[element])
        else:
            source.draft.remark("Not carried over", "neither side waits for the other.", about)


def _callers(process: str, requests: list[Flow]) -> list[str]:
    """A process, and all that start it."""
    found = [process]
    for each in found:
        found += {r.source.process for r in requests if r.target.process == each} - set(found)
    return found


def _answers(reply: Flow, requests: list[Flow]) -> bool:
    """Whether the asker is sure to come and wait for this reply, and nobody else can set it off."""
    asked = [each for each in requests if each.target.process == reply.source.process]
    waits = reply.target.kind in ("intermediateCatchEvent", "receiveTask")
    return waits and bool(asked) and all(_leads_to(each.source, reply.target) for each in asked)


def _leads_to(node: Node, target: Node) -> bool:
    passed = set()
    while node is not target and node not in passed and len(node.outgoing) == 1:
        if node.boundaries:
            return False
        passed.add(node)
        node = node.outgoing[0].target
    return node is target
