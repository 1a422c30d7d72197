"""Members and units in tables, charts and exports, and their part in the bottleneck."""

import csv
import zipfile

import pytest

import headrace
from headrace.reports import FORMATS
from headrace.reports.bottleneck import Strains
from headrace.reports.composing import compose
from headrace.reports.content import cell_text
from headrace.reports.result_charts import result_charts
from headrace.reports.unit_charts import unit_charts
from tests.engine.reports.test_exports import FORMULA, SCRIPT, Page, sheet
from tests.engine.results.test_resource_parts import jobs, press, team
from tests.models import model_of


def chart_of(tree):
    (chart,) = unit_charts(headrace.run(model_of(tree)))
    return list(chart.categories), {each.name: each.values for each in chart.series}


def tables_of(outcome):
    return {
        table.title: [list(map(cell_text, row)) for row in [table.columns, *table.rows]]
        for table in compose(outcome).tables
    }


def test_a_bar_holds_all_of_a_unit_s_scheduled_time():
    titles, shares = chart_of(press({"count": 2, "pick": "first"}))
    assert titles == ["press 1 (OEE 40%)", "press 2 (OEE 0%)"]
    assert shares == {
        "Working": pytest.approx([0.4, 0]),
        "Set-up": [0.1, 0],
        "Idle": [0.375, 1],
        "Down: service": [0.125, 0],
    }


def test_a_machine_is_not_starved_while_its_task_is_closed():
    day = {"day": {"active": ["daily 00:00-02:00"]}}
    tree = press(step={"schedule": "day"}, schedules=day, generators=jobs(20, limit=6))
    _, shares = chart_of(tree)  # 6 jobs of 10 and 3 services of 5 in the first 120 minutes
    assert [*shares["Idle"], *shares["Out of hours"]] == pytest.approx([45 / 200, 80 / 200])


def test_kinds_of_stoppage_beyond_the_colours_are_shown_together():
    kinds = [{"name": f"k{n}", "between": 100 + 10 * n, "repair": n} for n in range(1, 7)]
    _, shares = chart_of(press({"failures": kinds}, generators=jobs(20, limit=1)))
    down = {name: values[0] * 200 for name, values in shares.items() if name.startswith("Down")}
    named = {f"Down: k{n}": n for n in (3, 4, 5, 6)}
    assert down == pytest.approx(named | {"Down: other": 1 + 2})


@pytest.mark.parametrize(
    ("members", "titles"),
    [
        ({"a": {}, "b": {"count": 2}}, ["r: a", "r: b 2", "r: b 3"]),
        ({"a": {}, "b": {"count": 24}}, ["r: a", "r: b"]),
        ({f"m{n}": {} for n in range(41)}, ["r"]),
    ],
)
def test_many_units_are_shown_by_member_or_as_a_whole(members, titles):
    assert chart_of(team(members))[0] == titles


def test_tables_have_no_column_of_zeros():
    tables = tables_of(headrace.run(model_of(team({"a": {}, "b": {}}))))
    assert tables["Members and units"] == [
        ["Member or unit", "Utilization", "Scheduled (min)", "Busy (min)", "Idle (min)"],
        ["r: a", "40%", "100", "40", "60"],
        ["r: b", "0%", "100", "0", "100"],
    ]
    assert not tables.keys() & {"Machines", "Stoppages", "Units in use"}


def test_a_comparison_says_which_members_come_and_go():
    changed = {"resources.r.members": {"a": {"speed": 2}, "new": {}}}
    comparison = headrace.compare(model_of(team({"a": {}, "old": {}}, scenarios={"s": changed})))
    assert tables_of(comparison)["r: Utilization, by member"][1:] == [
        ["a", "40%", "-20 points"],
        ["old", "0%", "not there"],
        ["new", "", "new: 0%"],
    ]


def test_names_stay_text_in_every_export(tmp_path):
    asked = [f"resources.r.busy[member={FORMULA}]", f"resources.r.down.{SCRIPT}"]
    tree = team({FORMULA: {}, SCRIPT: {"count": 2}})
    tree["resources"]["r"]["failures"] = {"name": SCRIPT, "between": 45, "repair": 5}
    tree["scenarios"] = {"s": {"resources.r.members": {"other": {}}}}
    tree["experiments"] = {"e": {"vary": {"steps.work.duration": [2, 4]}, "measures": asked}}
    model = model_of(tree)
    outcomes = {
        "run": headrace.run(model),
        "compare": headrace.compare(model),
        "sweep": headrace.experiment(model, "e"),
    }
    for name, outcome in outcomes.items():
        for extension in FORMATS:
            headrace.export(outcome, tmp_path / f"{name}{extension}", model, asked)
        assert "script" not in Page(tmp_path / f"{name}.html").tags
        with zipfile.ZipFile(tmp_path / f"{name}.xlsx") as book:
            assert not any(b"<f>" in book.read(n) for n in book.namelist() if "worksheets/" in n)
    assert [row[1:] for row in tables_of(outcomes["sweep"])["Options"][1:]] == [
        ["20", "30"],
        ["40", "30"],
    ]
    rows = {row[0]: row[3] for row in sheet(tmp_path / "run.xlsx", "By member and unit")}
    assert rows[asked[0]] == 40


def flat_table(outcome, path):
    headrace.export(outcome, path)
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_a_unit_s_row_cannot_be_taken_for_its_resource_s(tmp_path):
    results = headrace.run(model_of(press({"count": 2, "pick": "first"})))
    rows = flat_table(results, tmp_path / "a.csv")
    means = {row["measure"]: row["mean"] for row in rows}
    assert len(means) == len(rows)
    assert [float(means[f"resources.press.oee{unit}"]) for unit in ("", "[unit=1]")] == [0.2, 0.4]


def test_columns_line_up_when_only_a_scenario_has_members(tmp_path):
    tree = team({}, scenarios={"s": {"resources.r.members": {"a": {}}}})
    rows = flat_table(headrace.compare(model_of(tree)), tmp_path / "a.csv")
    busy = [(r["group"], float(r["mean"])) for r in rows if r["measure"] == "resources.r.busy"]
    assert busy == [("", 40), ("", 40), ("a", 40)]


def verdict(resources, work, **more):
    """A clerk, 90% busy, hands on a job every 10 minutes."""
    steps = {"work": {"duration": 9, "needs": "clerk", "to": "next"}, "next": work}
    tree = {"run": {"length": 1000}, "generators": jobs(10), "steps": steps} | more
    model = model_of(tree | {"resources": {"clerk": {}, **resources}})
    return Strains(headrace.run(model), model).verdict()


def test_a_diary_with_too_few_slots_is_the_bottleneck():
    # One slot of 15 is wanted every 10.
    book = {"type": "book", "needs": "doctor", "slot": 15}
    assert verdict({"doctor": {}}, book) == "Bottleneck: next, where the diary has too few slots."


def test_a_diary_is_judged_by_how_much_of_it_is_booked():
    # Those who come before 07:00 are on a list, but all take only a fifth of the session.
    schedules = {"clinic": {"active": "daily 08:00-16:00"}}
    book = {"type": "book", "needs": "doctor", "slot": 1, "horizon": 60}
    assert "slots" not in verdict({"doctor": {"schedule": "clinic"}}, book, schedules=schedules)


def test_a_full_diary_without_a_horizon_is_the_bottleneck():
    # Twenty take ten days' sessions, and nobody is on a waiting list.
    schedules = {"clinic": {"active": "daily 00:00-01:00"}}
    tree = {"resources": {"doctor": {"schedule": "clinic"}}, "schedules": schedules}
    backlog = {"type": "interarrival", "every": 1, "count": 20, "limit": 20, "to": "book"}
    steps = {
        "book": {"type": "book", "needs": "doctor", "slot": 30, "to": "see"},
        "see": {"duration": 15, "needs": "doctor"},
    }
    model = model_of(tree | {"generators": {"g": backlog}, "steps": steps})
    assert Strains(headrace.run(model), model).bottleneck == "book"


def test_a_growing_queue_tells_the_slower_of_two_steps_that_never_rest():
    # The clerk is busy throughout, and the press from 10 on. Only the press falls behind.
    steps = {
        "work": {"duration": 10, "needs": "clerk", "to": "next"},
        "next": {"duration": 15, "needs": "press"},
    }
    assert verdict({"press": {}}, {}, steps=steps) == "Bottleneck: next, where press is 99% busy."


def test_rooms_that_fill_while_their_patients_wait_are_not_the_bottleneck():
    # The queue grows before the rooms, but more of them would not help the doctor.
    steps = {
        "work": {"needs": "room", "keep": "room", "to": "next"},
        "next": {"duration": 15, "needs": "doctor", "release": "room"},
    }
    found = verdict({"room": {"count": 3}, "doctor": {}}, {}, steps=steps)
    assert found == "Bottleneck: next, where doctor is 100% busy."


def test_a_stock_that_runs_out_is_the_bottleneck():
    # A hundred come, and the first twenty are served.
    found = verdict({}, {"takes": {"bolt": 1}}, stocks={"bolt": {"initial": 20}})
    assert found == "Bottleneck: next, where 80% find too little of bolt."


def test_a_stock_behind_a_full_queue_is_named_although_few_ask_for_it():
    # The 71st comes at 709, and waits to the end. All but three of those who asked were served.
    work = {"takes": {"bolt": 1}, "queue_limit": 3, "when_full": "block"}
    assert verdict({}, work, stocks={"bolt": {"initial": 70}}) == (
        "Bottleneck: next, where work waits for bolt 29% of the time, which blocks work."
    )


def test_a_stock_that_takes_a_machine_s_spare_time_is_named():
    # Each is ready for the press every 10 from 9 on, and the 93rd waits from 929.
    work = {"takes": {"bolt": 1}, "duration": 10, "needs": "press"}
    assert verdict({"press": {}}, work, stocks={"bolt": {"initial": 92}}) == (
        "Bottleneck: next, where work waits for bolt 7% of the time, and press is 92% busy."
    )


def test_time_short_comes_by_item_and_overlaps_count_once():
    """Nuts are wanted from 0 to 4, and bolts from 2 to 6."""
    tree = {
        "run": {"length": 10},
        "attributes": {"part": {"options": ["nut", "bolt"]}},
        "tables": {"t": {"columns": ["at", "part"], "rows": [[0, "nut"], [2, "bolt"]]}},
        "stocks": {"s": {"items": {"table": "t", "item": "part"}}},
        "generators": {"g": {"type": "table", "table": "t", "at": "at", "to": "use"}},
        "steps": {"use": {"takes": {"s": {"item": "part"}}, "patience": 4}},
    }
    results = headrace.run(model_of(tree))
    shares = [results[f"stocks.s.short{item}"].mean for item in ("", "[item=nut]", "[item=bolt]")]
    assert shares == [0.6, 0.4, 0.4]
    assert "Time short" in tables_of(results)["Items of s"][0]


def test_a_comparison_says_what_a_table_or_a_default_was():
    changes = {"tables.t.scale.x": 2, "tables.t.cells.a.x": 7, "resources.r.speed": 2}
    table = {"columns": ["k", "x"], "key": "k", "rows": [["a", 3]]}
    tree = team({}, tables={"t": table}, scenarios={"s": changes | {"steps.work.patience": 9}})
    rows = tables_of(headrace.compare(model_of(tree)))["Options"][1:]
    assert [row[2] for row in rows] == ["1", "3", "1", "not set"]


def test_a_page_gives_its_assumptions_in_words(tmp_path):
    model = model_of(team({}) | {"resources": {"r": {"count": 2, "absence": 0.04}}})
    headrace.reports.export(headrace.run(model), tmp_path / "a.html", model=model)
    assert "Units: 2\nAbsence: 4%" in (tmp_path / "a.html").read_text("utf-8")


def test_breaks_use_up_a_bottleneck_s_time():
    # From 9 on there is always work, but for the break of 300.
    nurse = {"breaks": [{"during": "daily 00:15-08:00", "duration": 300}]}
    assert verdict({"nurse": nurse}, {"duration": 10, "needs": "nurse"}) == (
        "Bottleneck: next, where nurse is 69% busy and 30% on a break or absent."
    )


def test_absence_uses_up_a_bottleneck_s_time():
    assert verdict({"nurse": {"absence": 1}}, {"duration": 1, "needs": "nurse"}) == (
        "Bottleneck: next, where nurse is 0% busy and 100% on a break or absent."
    )


def test_a_machine_that_waits_for_its_operator_is_not_the_cause():
    phases = [{"duration": 12, "needs": "operator"}, {"duration": 1}]
    assert verdict({"mill": {"count": 2}, "operator": {}}, {"needs": "mill", "phases": phases}) == (
        "Bottleneck: next, where operator is 99% busy."
    )


@pytest.mark.parametrize("skill", ["'welding'", "trade"])
def test_a_scarce_skill_is_a_bottleneck_in_an_idle_team(skill):
    crew = {"members": {"welder": {"skills": "welding"}, "labourer": {"count": 9}}}
    work = {"duration": 12, "needs": {"crew": {"skill": skill}}}
    assert verdict({"crew": crew}, work, attributes={"trade": {"options": ["welding"]}}) == (
        "Bottleneck: next, where crew (welding) is 99% busy."
    )


def test_the_chart_of_utilization_shows_each_machine_and_not_their_mean():
    machines = {"members": {"saw": {}, "mill": {}}, "failures": {"between": 1e6, "repair": 1}}
    tree = {
        "run": {"length": 100},
        "resources": {"machines": machines},
        "generators": {"g": {"type": "interarrival", "every": 10, "to": "cut"}},
        "steps": {"cut": {"duration": 9, "needs": {"machines": {"skill": '"saw"'}}}},
    }
    charts = result_charts(headrace.run(model_of(tree)))
    chart = next(each for each in charts if each.title == "Utilization")
    assert (list(chart.categories), chart.series[0].values) == (["machines: saw"], [0.9])


def clinic():
    """Two referrals a day, and one slot of an hour. The visit overruns it by 6 minutes."""
    return {
        "run": {"length": "20 d"},
        "schedules": {"hour": {"active": "daily 00:00-01:00"}},
        "resources": {"doctor": {"schedule": "hour", "at_shift_end": "finish"}},
        "generators": {"g": {"type": "interarrival", "every": "1 d", "count": 2, "to": "list"}},
        "steps": {
            "list": {"label": "The list", "type": "book", "needs": "doctor", "slot": "1 h"}
            | {"horizon": "1 h", "to": "visit"},
            "visit": {"duration": 66, "needs": "doctor"},
        },
    }


def test_the_times_of_a_resource_are_in_one_unit():
    assert tables_of(headrace.run(model_of(clinic())))["Resources"] == [
        ["Resource", "Utilization", "Scheduled (h)", "Busy (h)", "Overtime (h)"],
        ["doctor", "100%", "20", "20", "2"],
    ]


def test_bookings_give_the_waiting_list():
    """It holds n for the first 23 hours of day n, and one fewer once the next session opens."""
    headings, row, *_ = tables_of(headrace.run(model_of(clinic())))["Bookings"]
    assert row[headings.index("Sessions booked")] == "100%"
    assert row[headings.index("Waiting list, mean")] == f"{10.5 - 1 / 24:.2f}"


def test_a_page_places_a_warning_in_words(tmp_path):
    model = model_of(clinic())
    headrace.reports.export(headrace.run(model), tmp_path / "a.html", model=model)
    assert "Warning, Step The list:" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("listed", "charts"),
    [
        ("20 d", {"at the slowest steps (d)": [10], "at the other steps (min)": [3]}),
        ("160 min", {"at each step (min)": [80, 3]}),
    ],
)
def test_waits_of_minutes_are_not_charted_in_the_days_of_a_waiting_list(listed, charts):
    """Two come to each step at once, so the mean wait is half of its duration."""
    pair = {"type": "interarrival", "every": "1", "count": "2", "limit": "2"}
    tree = {
        "format": "1",
        "run": {"replications": "1"},
        "resources": {"surgeon": {}, "clerk": {}},
        "generators": {"a": pair | {"to": "operate"}, "b": pair | {"to": "admit"}},
        "steps": {
            "operate": {"duration": listed, "needs": "surgeon"},
            "admit": {"duration": "6 min", "needs": "clerk"},
        },
    }
    found = (c for c in result_charts(headrace.run(model_of(tree))) if c.tile == {"chart": "waits"})
    assert {c.title.removeprefix("Mean wait "): c.series[0].values for c in found} == {
        title: pytest.approx(values) for title, values in charts.items()
    }
