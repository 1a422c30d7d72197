"""The diagrams written here are made up."""

import random
import re
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headrace import limits
from headrace.checks import check, find_problems
from headrace.diagram.drawing import Drawing
from headrace.diagram.graph import Graph
from headrace.errors import InputError
from headrace.importers.bpmn import export_bpmn, import_bpmn
from headrace.model.document import Document, parse_document, read_document

TIMER = "<timerEventDefinition><timeDuration>{}</timeDuration></timerEventDefinition>"
ENDS = '<startEvent id="s" name="s"/><endEvent id="e" name="e"/>'


def nodes(tag, names):
    return "".join(f'<{tag} id="{name}" name="{name}"/>' for name in names.split())


def flows(text):
    pairs = (pair for chain in text.split() for pair in re.findall(r"(?=\b(\w+)>(\w+))", chain))
    return "".join(f'<sequenceFlow id="{a}{b}" sourceRef="{a}" targetRef="{b}"/>' for a, b in pairs)


def bpsim(*elements, scenario=""):
    body = "".join(
        f'<ElementParameters elementRef="{id_}"><Group><{name}>{value}</{name}></Group>'
        "</ElementParameters>"
        for id_, name, value in elements
    )
    return f'<BPSimData><Scenario id="one">{body}</Scenario>{scenario}</BPSimData>'


def fixed(value):
    return f'<NumericParameter value="{value}"/>'


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    path = tmp_path_factory.mktemp("bpmn") / "made_up.bpmn"

    def read(process, more="", scenario=None):
        root = '<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">'
        path.write_text(f'{root}<process id="p">{process}</process>{more}</definitions>', "utf-8")
        return import_bpmn(path, scenario)

    return read


def test_without_parameters_it_runs_on_visible_placeholders(imported, measures):
    found = imported(ENDS + nodes("userTask", "a b") + flows("s>a>b>e"))
    assert measures(found.tree)("transactions.cycle.mean") == 10
    marked = [each.element for each in found.remarks if each.kind == "Placeholder"]
    assert sorted(marked) == [("generators", "s"), ("steps", "a"), ("steps", "b")]
    assert all("Placeholder" in found.tree[section][name]["note"] for section, name in marked)
    assert "3 made-up values" in found.tree["layout"]["notes"][0]["text"]


def test_parallel_branches_take_as_long_as_the_longest(imported, measures):
    process = ENDS + nodes("task", "a b c") + nodes("parallelGateway", "f j")
    found = imported(process + flows("s>f>a>b>j>e f>c>j"))
    assert measures(found.tree)("transactions.cycle.max") == 10


def test_flows_without_a_probability_share_what_is_left(imported):
    process = ENDS + nodes("task", "a b c") + nodes("exclusiveGateway", "x")
    found = imported(process + flows("s>x>a x>b x>c"), bpsim(("xa", "Probability", fixed(0.7))))
    assert [each["chance"] for each in found.tree["steps"]["x"]["branches"]] == [
        "0.7",
        "0.15",
        "0.15",
    ]


def test_an_interrupting_timer_cuts_short_both_work_and_waiting(imported, measures):
    timer = (
        f'<boundaryEvent id="t" name="t" attachedToRef="a">{TIMER.format("PT12M")}</boundaryEvent>'
    )
    parameters = bpsim(
        ("s", "InterTriggerTimer", fixed(0)),
        ("s", "TriggerCount", fixed(4)),
        ("r", "Quantity", fixed(1)),
        ("a", "Selection", "<ExpressionParameter value=\"getResource('r', 1)\"/>"),
    )
    process = ENDS + nodes("task", "a") + nodes("endEvent", "late") + timer
    found = measures(imported(process + flows("s>a>e t>late"), parameters).tree)
    # Four arrive at once for 5 minutes each: two finish, one is stopped and one never starts.
    assert (found("steps.e.cycle.mean"), found("steps.late.entered")) == (7.5, 2)
    assert (found("steps.late.cycle.mean"), found("resources.r.busy")) == (12, 12)


@pytest.mark.parametrize(("wait", "reminders", "cycle"), [("PT2M", 100, 7), ("PT1H", 0, 5)])
def test_a_timer_that_does_not_interrupt(imported, measures, wait, reminders, cycle):
    timer = f'<boundaryEvent id="t" attachedToRef="a" cancelActivity="false">{TIMER.format(wait)}'
    process = ENDS + nodes("task", "a remind") + timer + "</boundaryEvent>"
    found = measures(imported(process + flows("s>a>e t>remind")).tree)
    assert (found("steps.remind.entered"), found("steps.e.entered")) == (reminders, 100)
    assert found("transactions.cycle.mean") == pytest.approx(cycle)


def test_an_error_inside_a_sub_process_reaches_its_boundary(imported, measures):
    error = "<errorEventDefinition/>"
    inner = nodes("task", "a") + f'<endEvent id="x">{error}</endEvent>' + flows("a>x")
    process = f'<subProcess id="u">{inner}</subProcess>{ENDS}{nodes("task", "mend")}'
    process += f'<boundaryEvent id="b" attachedToRef="u">{error}</boundaryEvent>'
    found = measures(imported(process + flows("s>u>e b>mend")).tree)
    assert (found("steps.mend.entered"), found("steps.e.entered")) == (100, 0)


@pytest.mark.parametrize(("sequential", "cycle"), [("true", 15), ("false", 5)])
def test_multiple_instances(imported, measures, sequential, cycle):
    many = f'<multiInstanceLoopCharacteristics isSequential="{sequential}"><loopCardinality>3'
    task = (
        f'<task id="a" name="a">{many}</loopCardinality></multiInstanceLoopCharacteristics></task>'
    )
    found = measures(imported(ENDS + task + flows("s>a>e")).tree)
    assert (found("steps.a.entered"), found("transactions.cycle.mean")) == (300, cycle)


def test_a_request_and_its_reply_carry_one_case_between_pools(imported, measures):
    asker = ENDS + nodes("task", "ask") + nodes("intermediateCatchEvent", "got")
    other = (
        nodes("startEvent", "asked") + nodes("task", "think answer") + flows("asked>think>answer")
    )
    messages = flows("ask>asked answer>got").replace("sequenceFlow", "messageFlow")
    more = f'<process id="q">{other}</process><collaboration>{messages}</collaboration>'
    found = measures(imported(asker + flows("s>ask>got>e"), more).tree)
    assert (found("steps.e.entered"), found("transactions.cycle.mean")) == (100, 15)


def test_what_cannot_be_carried_over_is_listed(imported):
    extras = (
        '<dataObject id="d" name="Form"/><subProcess id="u" name="Alarm" triggeredByEvent="true"/>'
    )
    parameters = bpsim(("a", "Priority", fixed(2)), ("ghost", "ProcessingTime", fixed(1)))
    found = imported(ENDS + nodes("task", "a") + extras + flows("s>a>e a>nowhere"), parameters)
    lost = {each.about for each in found.remarks if each.kind == "Not carried over"}
    assert lost == {"Form", "Alarm", "a", "'ghost'", "a to something outside the file"}


@pytest.mark.parametrize(
    ("value", "expression"),
    [
        ('<DurationParameter value="PT1M"/>', "1 min"),
        ('<DurationParameter value="P1M"/>', "720 h"),
        ('<FloatingParameter value="1.5" timeUnit="hour"/>', "90 min"),
        ('<GammaDistribution shape="4" scale="2.5"/>', "gamma(mean=10 min, sd=5 min)"),
        (
            '<NormalDistribution mean="9" standardDeviation="2"/>',
            "normal(mean=9 min, sd=2 min, min=0)",
        ),
        ('<WeibullDistribution shape="2" scale="3"/>', "weibull(shape=2, scale=3 min)"),
        ('<ErlangDistribution mean="6" k="3"/>', "erlang(mean=6 min, k=3)"),
        ('<BinomialDistribution probability="0.5" trials="8"/>', "binomial(0.5, 8) * 1 min"),
        ('<TriangularDistribution min="9" mode="2" max="1"/>', "5 min"),
        ("<ResultRequest>mean</ResultRequest>", "5 min"),
    ],
)
def test_bpsim_durations(imported, value, expression):
    found = imported(
        ENDS + nodes("task", "a") + flows("s>a>e"), bpsim(("a", "ProcessingTime", value))
    )
    assert found.tree["steps"]["a"]["duration"] == expression
    check(Document(found.tree))


def test_a_bpsim_scenario_inherits(imported):
    changed = bpsim(("b", "ProcessingTime", fixed(9)))[11:-12].replace(
        '"one"', '"two" inherits="one"'
    )
    parameters = bpsim(*((id_, "ProcessingTime", fixed(2)) for id_ in "ab"), scenario=changed)
    steps = imported(ENDS + nodes("task", "a b") + flows("s>a>b>e"), parameters, "two").tree[
        "steps"
    ]
    assert (steps["a"]["duration"], steps["b"]["duration"]) == ("2 min", "9 min")


@pytest.mark.parametrize(
    ("kind", "mean", "first", "second", "expression"),
    [
        ("FIXED", 600, "NaN", "NaN", "10 min"),
        ("EXPONENTIAL", 1200, 1080, 0, "exponential(mean=18 min)"),
        ("NORMAL", 600, 60, 0, "normal(mean=10 min, sd=1 min, min=0)"),
        ("UNIFORM", 0, 60, 180, "uniform(min=1 min, max=3 min)"),
        ("TRIANGULAR", 120, 60, 300, "triangular(min=1 min, mode=2 min, max=5 min)"),
        ("LOGNORMAL", 600, 14400, 0, "lognormal(mean=10 min, sd=2 min)"),
    ],
)
def test_bimp_values_are_seconds(imported, kind, mean, first, second, expression):
    info = f"""<processSimulationInfo processInstances="7"><timetables><timetable id="t" name="Day">
      <rules><rule fromTime="09:00:00.000+00:00" toTime="23:59:00.000+00:00" fromWeekDay="MONDAY"
      toWeekDay="FRIDAY"/></rules></timetable></timetables><resources><resource id="r" name="Clerk"
      totalAmount="3" timetableId="t"/></resources><elements><element elementId="a">
      <durationDistribution type="{kind}" mean="{mean}" arg1="{first}" arg2="{second}">
      <timeUnit>hours</timeUnit></durationDistribution><resourceIds><resourceId>r</resourceId>
      </resourceIds></element></elements></processSimulationInfo>"""
    tree = imported(ENDS + nodes("task", "a") + flows("s>a>e"), info).tree
    assert tree["steps"]["a"] == {"duration": expression, "needs": "clerk", "to": "e"}
    assert tree["schedules"]["day"]["active"] == ["Mon-Fri 09:00-24:00"]
    assert (tree["resources"]["clerk"]["count"], tree["generators"]["s"]["limit"]) == ("3", "7")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE d [<!ENTITY a "aa">]><definitions>&a;</definitions>', "entities"),
        ('<!DOCTYPE d [<!ENTITY a SYSTEM "m.yaml">]><definitions>&a;</definitions>', "entities"),
        ("<definitions>" + "<a>" * 200, "nested past the limit"),
        ("<html/>", "not BPMN"),
        ("<definitions><process>", "line 1"),
        ("<definitions><process/></definitions>", "no process"),
    ],
)
def test_bad_files_are_refused(command, text, cause):
    Path("bad.bpmn").write_text(text)
    assert cause in command("import", "bad.bpmn", "-o", "m.yaml", status=2)[1]
    assert not Path("m.yaml").exists()


def test_too_many_nodes(imported, monkeypatch):
    monkeypatch.setattr(limits, "BPMN_NODES", 2)
    with pytest.raises(InputError, match="limit of 2"):
        imported(ENDS + nodes("task", "a"))


def test_an_export_imports_as_the_same_model(command):
    Path("m.yaml").write_text("""
format: 1
resources: {clerk: {count: 2, speed: 2}}
generators: {g: {type: interarrival, every: exponential(mean=5 min), limit: 9, to: a}}
steps:
  a: {label: "<A> & co", duration: "gamma(mean=10 min, sd=5 min)", needs: clerk, to: x}
  x: {type: decision, branches: [{to: u, chance: 0.25}, {to: e}]}
  u: {type: subprocess, start: w, to: e}
  w: {type: delay, duration: 2 h, inside: u}
  e: {type: end}
""")
    assert "clerk: its speed" in command("export", "m.yaml", "-o", "m.bpmn")[1]
    command("import", "m.bpmn", "-o", "back.yaml")
    tree = read_document("back.yaml").tree
    steps = tree["steps"]
    task = {"label": "<A> & co", "duration": "gamma(mean=10 min, sd=5 min)", "needs": "clerk"}
    assert steps["a_co"] == task | {"to": "x"}
    assert steps["x"]["branches"] == [{"to": "u", "chance": "0.25"}, {"to": "e", "chance": "0.75"}]
    assert (steps["u"]["start"], steps["w"]["inside"], steps["w"]["duration"]) == (
        "w",
        "u",
        "120 min",
    )
    assert tree["generators"]["g"]["every"] == "exponential(mean=5 min)"
    assert tree["resources"] == {"clerk": {"count": "2"}}


def test_an_unfinished_model_can_be_exported(tmp_path):
    text = "format: 1\nresources: {r: x}\nsteps: {a: {to: gone, needs: [1], on_reject: a}, b: 5}"
    export_bpmn(parse_document(text).tree, tmp_path / "m.bpmn")
    assert {"a", "b"} <= import_bpmn(tmp_path / "m.bpmn").tree["steps"].keys()


def test_every_sample_runs_and_no_shapes_overlap(samples, measures):
    paths = sorted(samples.glob("bpmn/**/*.bpmn"))
    assert paths
    for path in paths:
        tree = import_bpmn(path).tree
        boxes = [shape.box for shape in Drawing(tree).shapes.values() if not shape.is_frame]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2)), path
        assert (
            measures(tree | {"run": {"length": "4 d" if "qbp" in path.parts else "12 h"}})(
                "transactions.completed"
            )
            > 0
        ), path


@pytest.mark.parametrize("diagram", ["A.1.0", "A.2.0", "A.3.0", "A.4.0"])
def test_one_diagram_from_four_tools_has_one_structure(samples, diagram):
    def structure(tool):
        graph = Graph(import_bpmn(next(samples.glob(f"bpmn/miwg/{tool}/{diagram}*"))).tree)

        def name(node):
            is_task = graph.kinds[node].type == "task"
            return re.sub(r"\W|_", "", node[1]) if is_task else graph.kinds[node].type

        return sorted((name(x.source), name(graph.target_of(x) or x.source)) for x in graph.links)

    for tool in ("bizagi", "bpmn-io", "signavio"):
        assert structure(tool) == structure("reference"), tool


KINDS = [
    *(
        f'<{tag} id="ID"/>'
        for tag in ("task", "startEvent", "endEvent", "subProcess", "receiveTask")
    ),
    *(f'<{kind}Gateway id="ID"/>' for kind in ("exclusive", "parallel", "inclusive", "eventBased")),
    '<callActivity id="ID" calledElement="p" name="if"/>',
    '<task id="ID" name="time"><standardLoopCharacteristics/></task>',
    '<subProcess id="ID"><startEvent id="i"/></subProcess>',
    f'<intermediateCatchEvent id="ID">{TIMER.format("x")}</intermediateCatchEvent>',
    f'<boundaryEvent id="ID" attachedToRef="a">{TIMER.format("PT1M")}</boundaryEvent>',
    f'<boundaryEvent id="ID" attachedToRef="a" cancelActivity="0">{TIMER}</boundaryEvent>',
    '<boundaryEvent id="ID" attachedToRef="b" cancelActivity="false"/>',
]
PAIRS = st.lists(st.tuples(*[st.sampled_from("abcde")] * 2).map(">".join), max_size=7, unique=True)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(KINDS), min_size=1, max_size=5), PAIRS)
def test_any_diagram_gives_a_valid_model_or_a_message(imported, kinds, pairs):
    process = "".join(kind.replace("ID", id_) for kind, id_ in zip(kinds, "abcde", strict=False))
    try:
        tree = imported(process + flows(" ".join(pairs))).tree
    except InputError as error:
        assert "no process" in str(error)
    else:
        assert not [str(p) for p in find_problems(Document(tree)) if p.severity == "error"]


def test_damaged_samples_give_a_valid_model_or_a_message(samples, tmp_path):
    chance, path = random.Random(1), tmp_path / "damaged.bpmn"
    odd = ['""', '"NaN"', '"-1"', '"1e308"', '"x"', '"0"']
    for sample in sorted(samples.glob("bpmn/[bq]*/*.bpmn")) * 8:
        text = sample.read_text("latin-1").partition("?>")[2]
        spoil = lambda value: chance.choice(odd) if chance.random() < 0.05 else value[0]  # noqa: E731
        path.write_text(re.sub(r'(?<==)"(?!http)[^"]*"', spoil, text), "utf-8")
        try:
            tree = import_bpmn(path).tree
        except InputError:
            continue
        assert not [str(p) for p in find_problems(Document(tree)) if p.severity == "error"]


def test_a_negative_variance_is_named_as_the_cause(imported):
    info = """<processSimulationInfo><elements><element elementId="a">
      <durationDistribution type="GAMMA" mean="60" arg1="-4"/>
      </element></elements></processSimulationInfo>"""
    remarks = imported(ENDS + nodes("task", "a") + flows("s>a>e"), info).remarks
    assert "the gamma distribution has a missing or negative parameter." in [
        r.text for r in remarks
    ]
