"""A model's times, chances and resources as a BPSim 1.0 scenario."""

import re
from xml.etree.ElementTree import Element, SubElement

from headrace.calendars.clock import parse_datetime, parse_unit
from headrace.calendars.timebase import SECOND
from headrace.diagram.graph import Node
from headrace.importers.bpmn.bpsim import FAMILIES
from headrace.importers.draft import Remark
from headrace.importers.durations import read_duration
from headrace.importers.values import figure
from headrace.model.document import Tree
from headrace.model.edits import elements, get, get_in_full
from headrace.model.raw import mapping, text
from headrace.tables.numbers import read_number

BPSIM = "http://www.bpsim.org/schemas/1.0"

_GROUPS = {  # in the order that the schema demands
    "ProcessingTime": "TimeParameters",
    "Probability": "ControlParameters",
    "InterTriggerTimer": "ControlParameters",
    "TriggerCount": "ControlParameters",
    "Selection": "ResourceParameters",
    "Quantity": "ResourceParameters",
    "FixedCost": "CostParameters",
    "UnitCost": "CostParameters",
}
_DRAWN = {"type", "label", "note", "to", "branches", "pick", "inside", "start", "until"}
_WRITTEN = {"format", "name", "clock", "run", "generators", "steps", "resources", "layout"}
_CALL = re.compile(r"(\w+)\((.*)\)")


class Scenario:
    """Collects parameters, in minutes, and lists whatever BPSim cannot say."""

    def __init__(self, tree: Tree, root: Element) -> None:
        self.tree = tree
        self.root = root
        self.remarks: list[Remark] = []
        self.parameters: dict[str, dict[str, Element]] = {}
        self.resources = {
            name: f"resource_{n}" for n, name in enumerate(elements(tree, "resources"), 1)
        }
        try:
            self.unit_seconds = parse_unit(text(get(tree, ("clock", "unit"), "minute"))) / SECOND
        except ValueError:
            self.unit_seconds = 60
        for name, id_ in self.resources.items():
            resource = mapping(tree["resources"][name])
            SubElement(root, "resource", id=id_, name=text(resource.get("label")) or name)
            values = {
                "count": ("Quantity", _number(resource.get("count", "1"), "Numeric")),
                "cost_per_use": ("FixedCost", _number(resource.get("cost_per_use"))),
                "cost_per_hour": (
                    "UnitCost",
                    _number(resource.get("cost_per_hour"), timeUnit="hour"),
                ),
            }
            self._record(("resources", name), id_, {"count": "1"} | resource, values)

    def lose(self, node: Node, what: str) -> None:
        """Lists something of an element's that the file does not hold."""
        self.remarks.append(Remark("Not carried over", f"{what}.", node[1], node))

    def add(self, node: Node, kind: str, id_: str) -> None:
        """The parameters of a step or generator."""
        element = mapping(self.tree[node[0]][node[1]])
        values = {
            "duration": ("ProcessingTime", self._duration(element.get("duration"))),
            "every": ("InterTriggerTimer", self._duration(element.get("every"))),
            "limit": ("TriggerCount", _number(element.get("limit"), "Numeric")),
            "needs": ("Selection", self._selection(get_in_full(self.tree, (*node, "needs")))),
            "cost": ("FixedCost", _number(element.get("cost"))),
        }
        self._record(node, id_, element, values)
        if kind in ("batch", "unbatch") or (node[0] == "generators" and kind != "interarrival"):
            self.lose(node, f"its type, {kind}")

    def add_chance(self, node: Node, id_: str, chance: str) -> None:
        """The chance of a decision's branch."""
        self._record(node, id_, {"chance": chance}, {"chance": ("Probability", _number(chance))})

    def _record(
        self, node: Node, id_: str, element: Tree, values: dict[str, tuple[str, Element | None]]
    ) -> None:
        lost = []
        for key in (key for key in element if key not in _DRAWN):
            name, value = values.get(key, ("", None))
            if value is None:
                lost.append(key.replace("_", " "))
            else:
                self.parameters.setdefault(id_, {})[name] = value
        if lost:
            self.lose(node, f"its {', '.join(lost)}")

    def _minutes(self, written: str) -> float | None:
        bare = read_number(written.strip())
        seconds = read_duration(written.strip()) if bare is None else bare * self.unit_seconds
        return None if seconds is None else seconds / 60

    def _duration(self, expression: object) -> Element | None:
        """A fixed length, or a distribution in its named form."""
        if (minutes := self._minutes(text(expression))) is not None:
            return _number(figure(minutes, 12))
        if not (call := _CALL.fullmatch(text(expression).strip())):
            return None
        pairs = [each.partition("=") for each in call[2].split(",")]
        given = {
            key.strip(): read_number(v.strip())
            if key.strip() in ("shape", "k")
            else self._minutes(v)
            for key, _, v in pairs
        }
        values = {key: value for key, value in given.items() if value is not None}
        if len(values) < len(given):
            return None
        if call[1] == "normal" and values.keys() == {"mean", "sd", "min"}:
            values["max"] = max(values["mean"], values["min"]) + 10 * values["sd"]
        if call[1] == "gamma" and values.keys() == {"mean", "sd"} and min(values.values()) > 0:
            scale = values["sd"] ** 2 / values["mean"]
            shape = figure(values["mean"] / scale, 12)
            return Element("bpsim:GammaDistribution", shape=shape, scale=figure(scale, 12))
        for name, (family, attributes) in FAMILIES.items():
            if family == call[1] and attributes.keys() == values.keys():
                written = {attributes[key]: figure(value, 12) for key, value in values.items()}
                return Element(f"bpsim:{name}Distribution", written)
        return None

    def _selection(self, needs: object) -> Element | None:
        options = list(map(mapping, needs)) if isinstance(needs, list) else []
        pairs = [(self.resources.get(r), text(n)) for each in options for r, n in each.items()]
        if not pairs or not all(id_ and count.isdecimal() for id_, count in pairs):
            return None
        requests = [f"bpsim:getResource('{id_}', {count})" for id_, count in pairs]
        if len(options) == 1:
            return Element("bpsim:ExpressionParameter", value=" and ".join(requests))
        either = f"bpsim:orResource({', '.join(requests)})"
        return (
            Element("bpsim:ExpressionParameter", value=either)
            if len(options) == len(pairs)
            else None
        )

    def finish(self) -> None:
        """Adds the scenario to the file."""
        relationship = SubElement(self.root, "relationship", type="BPSimData")
        data = SubElement(SubElement(relationship, "extensionElements"), "bpsim:BPSimData")
        for end in ("source", "target"):
            SubElement(relationship, end).text = "process"
        scenario = SubElement(data, "bpsim:Scenario", id="base", name="base")
        self._add_settings(SubElement(scenario, "bpsim:ScenarioParameters", baseTimeUnit="min"))
        for id_, values in self.parameters.items():
            element = SubElement(scenario, "bpsim:ElementParameters", elementRef=id_)
            names = [name for name in _GROUPS if name in values]
            groups = {
                g: SubElement(element, f"bpsim:{g}") for g in dict.fromkeys(map(_GROUPS.get, names))
            }
            for name in names:
                SubElement(groups[_GROUPS[name]], f"bpsim:{name}").append(values[name])
        for section in (each for each in self.tree if each not in _WRITTEN):
            self.remarks.append(Remark("Not carried over", f"the model's {section}."))

    def _add_settings(self, settings: Element) -> None:
        run = dict(mapping(self.tree.get("run")))
        for key, attribute in (("replications", "replication"), ("seed", "seed")):
            if text(run.get(key)).isdecimal():
                settings.set(attribute, run.pop(key))
        try:
            start = parse_datetime(text(get(self.tree, ("clock", "start")))).isoformat()
            SubElement(SubElement(settings, "bpsim:Start"), "bpsim:DateTimeParameter", value=start)
        except ValueError:
            pass  # the model has no start of its own
        if (length := self._duration(run.get("length"))) is not None:
            SubElement(settings, "bpsim:Duration").append(length)
            del run["length"]
        if run:
            self.remarks.append(Remark("Not carried over", f"the run's {', '.join(run)}."))


def _number(written: object, kind: str = "Floating", **attributes: str) -> Element | None:
    value = read_number(text(written))
    if value is None:
        return None
    return Element(f"bpsim:{kind}Parameter", attributes, value=figure(value, 12))
