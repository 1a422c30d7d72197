import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headrace.errors import InputError
from headrace.importers import logs
from headrace.model.document import read_document
from headrace.tables import inspect_file, inspect_pasted

MODEL = """
format: 1
run: {replications: 1}
schedules: {office: {active: [Mon-Fri 09:00-17:00]}}
resources: {clerk: {count: 2, schedule: office}, expert: {count: 3, schedule: office}}
generators:
  g: {type: interarrival, every: exponential(mean=10), schedule: office, limit: 1500, to: check}
steps:
  check: {duration: "triangular(min=4, mode=9, max=20)", needs: clerk, to: ok}
  ok: {type: decision, branches: [{to: both, chance: 0.6}, {to: mend, chance: 0.25}, {to: out}]}
  mend: {duration: 3, needs: clerk, to: check}
  both: {type: split, to: [value, search]}
  value: {duration: exponential(mean=12), needs: expert, to: meet}
  search: {duration: "uniform(min=5, max=15)", needs: expert, to: meet}
  meet: {type: join, to: out}
  out: {type: end}
"""


def log_of(text):
    reading = inspect_pasted(text)
    return logs.read_log(reading, logs.guess_columns(reading))


def parameters(expression):
    family = re.match(r"\w+", expression)[0]
    return family, [float(each) for each in re.findall(r"=([\d.]+)", expression)]


def test_a_log_of_our_own_gives_its_model_back(command):
    Path("m.yaml").write_text(MODEL)
    command("run", "m.yaml", "--log", "log.csv")
    output, _ = command("discover", "log.csv", "-o", "found.yaml")
    tree = read_document("found.yaml").tree
    steps = tree["steps"]
    chances = {each["to"]: float(each["chance"]) for each in steps["ok"]["branches"]}
    assert chances == pytest.approx({"split": 0.6, "mend": 0.25, "out": 0.15}, abs=0.03)
    assert sorted(steps["split"]["to"]) == ["search", "value"]
    assert steps["value"]["to"] == steps["search"]["to"] == "join"
    assert parameters(steps["check"]["duration"]) == (
        "triangular",
        pytest.approx([4, 9, 20], rel=0.06),
    )
    assert parameters(steps["value"]["duration"]) == ("exponential", pytest.approx([12], rel=0.08))
    assert parameters(steps["search"]["duration"]) == ("uniform", pytest.approx([5, 15], rel=0.02))
    assert steps["mend"]["duration"] == "3 min"
    assert {name: r["count"] for name, r in tree["resources"].items()} == {
        "clerk": "2",
        "expert": "3",
    }
    assert tree["schedules"][tree["resources"]["clerk"]["schedule"]]["active"] == [
        "Mon-Fri 09:00-17:00"
    ]
    gap = parameters(tree["generators"]["arrivals"]["every"])
    assert gap == ("exponential", pytest.approx([10], rel=0.08))
    assert re.search(r"Observed +Simulated\nMean", output)


ROWS = [("1", "A", "08:00", "08:10"), ("1", "B", "08:10", "08:30"), ("2", "A", "09:00", "09:10")]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "case_id,activity,start_time,end_time,resource",
            "{0},{1},2027-01-04T{2},2027-01-04T{3},Al",
        ),
        (  # Disco
            "Case ID,Activity,Resource,Start Timestamp,Complete Timestamp,Variant",
            "{0},{1},Al,2027/01/04 {2}:00.000,2027/01/04 {3}:00.000,Variant 1",
        ),
        (  # ProM
            "case,event,startTime,completeTime,org:resource",
            "{0},{1},2027/01/04 {2}:00.000,2027/01/04 {3}:00.000,Al",
        ),
        (  # pm4py
            ",org:resource,concept:name,lifecycle:transition,time:timestamp,case:concept:name",
            "0,Al,{1},COMPLETE,2027-01-04 {3}:00+01:00,{0}\n"
            "1,Al,{1},START,2027-01-04 {2}:00+01:00,{0}",
        ),
        (
            "Ticket;Task;Start date;Start time;End date;End time;User",
            "{0};{1};04.01.2027;{2};04.01.2027;{3};Al",
        ),
    ],
)
def test_other_tools_exports(header, row):
    log = log_of("\n".join([header, *(row.format(*each) for each in ROWS)]))
    visits = [[(v.activity, v.end - v.start, v.resource) for v in case] for case in log.cases]
    assert visits == [[("A", 600, "Al"), ("B", 1200, "Al")], [("A", 600, "Al")]]
    assert not log.rejected


def test_rows_that_cannot_be_used_are_listed():
    day = "2027-01-04 "
    log = log_of(
        f"case,activity,start,end\n1,A,{day}08:00,{day}09:00\n,A,{day}08:00,{day}09:00\n"
        f"2,A,{day}10:00,{day}09:00\n3,A,{day}10:00,later\n4,A,{day}10:00,\n"
    )
    assert [each.line for each in log.rejected] == [3, 4, 5]
    assert (log.cycle_times(), log.open) == ([3600], {1})


def test_a_log_with_one_time_gives_delays():
    log = log_of("case,activity,timestamp\n1,A,2027-01-04 08:00\n1,B,2027-01-04 08:45\n")
    draft = logs.discover(log)
    assert draft.tree["steps"]["b"]["duration"] == "45 min"
    assert logs.compare_cycles(log, draft.tree).rows()[0] == ("Mean", 45, 45)


def test_waiting_beside_an_idle_resource_becomes_a_delay():
    rows = [
        f"{day},{activity},2027-01-0{day} {hour}:00,2027-01-0{day} {hour + 1}:00,{activity}"
        for day in range(1, 6)
        for activity, hour in (("A", 8), ("B", 11))
    ]
    log = log_of("\n".join(["case,activity,start,end,resource", *rows]))
    assert logs.discover(log).tree["steps"]["wait_for_b"]["duration"] == "120 min"
    assert logs.compare_cycles(log, logs.discover(log, waits=False).tree).rows()[0] == (
        "Mean",
        4,
        2,
    )


@pytest.mark.parametrize(("file", "activities"), [("loan_log.csv", 10), ("patients.csv", 7)])
def test_sample_logs_give_models_that_run(samples, file, activities):
    reading = inspect_file(samples / "tables" / file)
    log = logs.read_log(reading, logs.guess_columns(reading))
    tree = logs.discover(log).tree
    assert sum("needs" in step for step in tree["steps"].values()) == activities
    cycles = logs.compare_cycles(log, tree)
    assert len(cycles.simulated) == 500 * cycles.replications


VISITS = st.tuples(
    st.integers(1, 4), st.sampled_from("ABCD"), st.integers(0, 9), st.integers(-1, 5)
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(VISITS, min_size=1, max_size=14))
def test_any_log_gives_a_model_whose_cases_all_finish(visits):
    rows = [
        f"{case},{activity},2027-01-04 {at:02}:00,"
        + (f"2027-01-04 {at + length:02}:00" if length >= 0 else "")
        + f",r{at % 3}"
        for case, activity, at, length in visits
    ]
    try:
        log = log_of("\n".join(["case,activity,start,end,resource", *rows]))
    except InputError:
        return
    cycles = logs.compare_cycles(log, logs.discover(log).tree)
    assert len(cycles.simulated) == len(log.cases) * cycles.replications
