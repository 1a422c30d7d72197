from datetime import date, datetime

import pytest
from python_calamine import CalamineWorkbook

from headrace import experiments, reports
from headrace.reports.composing import compose
from headrace.reports.content import cell_text
from headrace.reports.options import merged_warnings
from headrace.results import Replication, Results, RunWarning
from tests.models import model_of


def desk(**more):
    """A case an hour for ten hours, alternately quick (20 min) and long (50 min)."""
    return {
        "run": {"length": "10 h"},
        "attributes": {"kind": {"options": ["quick", "long"]}},
        "resources": {"clerk": {"label": "Clerk", "cost_per_hour": 10}},
        "generators": {
            "cases": {
                "type": "interarrival",
                "every": "1 h",
                "on_create": "kind = id() % 2 == 0 ? long : quick",
                "to": "work",
            }
        },
        "steps": {"work": {"duration": "kind == long ? 50 : 20", "needs": "clerk"}},
        "targets": {"soon": {"within": "15 min"}},
        "report": {"by": "kind"},
        "scenarios": {
            "a": {"label": "Faster", "resources.clerk": {"speed": 2, "cost_per_hour": 20}},
            "b": {"resources.clerk.speed": 4, "resources.clerk.cost_per_hour": 60},
        },
    } | more


def report_of(tree, **options):
    return compose(experiments.compare(model_of(tree), workers=1, **options))


def texts(report, title):
    table = next(each for each in report.tables if each.title == title)
    return [list(map(cell_text, row)) for row in (table.columns, *table.rows)]


def test_breaches_are_given_by_group_and_per_unit_of_cost():
    report = report_of(desk())
    assert texts(report, "soon: Share in time, by kind") == [
        ["kind", "base", "Faster", "b"],
        ["quick", "0%", "+100 points", "+100 points"],
        ["long", "0%", "0 points", "+100 points"],
        ["All", "0%", "+50 points", "+100 points"],
    ]
    assert texts(report, "Value for money") == [
        ["Scenario", "Extra cost", "soon: Breaches, difference", "Per 100 extra cost"],
        ["Faster", "+100", "-5", "-5"],
        ["b", "+500", "-10", "-2"],
    ]
    assert report.statements[0].startswith("b is best for “soon: Share in time”, at 100%.")
    assert report.statements[1].startswith("Faster does most for “soon: Breaches”")
    assert ["b", "Clerk › Cost per hour", "10", "60"] in texts(report, "Options")


@pytest.mark.parametrize(
    ("declared", "new", "old"),
    [
        (0, "5", "0"),
        ({"initial": 2, "note": "Spare."}, "5", "2"),
        ({"options": ["fifo", "edd"]}, "edd", "fifo"),
    ],
)
def test_a_changed_variable_is_shown_by_its_value(declared, new, old):
    tree = desk(variables={"rule": declared}, scenarios={"a": {"variables.rule": new}})
    assert texts(report_of(tree), "Options")[1] == ["a", "rule", old, new]


def test_a_free_winner_leads_and_heads_value_for_money():
    tree = desk()
    tree["scenarios"]["b"]["resources.clerk.speed"] = 2.5  # long cases still take 20 minutes
    tree["scenarios"]["free"] = {"steps.work.duration": 10}
    report = report_of(tree)
    assert report.statements[0].startswith("free is best for “soon: Share in time”, at 100%.")
    assert report.statements[1] == (
        "free is the best value: it changes “soon: Breaches” by -10 at no extra cost."
    )
    assert texts(report, "Value for money")[1:3] == [
        ["free", "0", "-10", "free"],
        ["Faster", "+100", "-5", "-5"],
    ]


def test_a_cost_that_is_lost_in_the_total_is_no_price():
    tree = desk()
    tree["scenarios"]["rule"] = {"steps.work.duration": 10, "steps.work.cost": 0.05}
    report = report_of(tree)  # ten cases at 0.05, where the clerk is paid 100
    assert texts(report, "Value for money")[1] == ["rule", "+0.50", "-10", "almost free"]
    assert report.statements[1].endswith("by -10 at almost no extra cost.")
    assert texts(report, "rule against base")[0] == ["Measure", "base", "Difference", "Verdict"]


def test_what_must_be_paid_back_is_not_free():
    payback = "payback(outlay, base(targets.soon.breaches) - targets.soon.breaches)"
    tree = desk(variables={"outlay": 0}, measures={"payback": payback})
    tree["scenarios"]["kit"] = {"steps.work.duration": 10, "variables.outlay": 5000}
    report = compose(experiments.compare(model_of(tree), workers=1), ["targets.soon.breaches"])
    table = next(each for each in report.tables if each.title == "Value for money")
    assert [row[0] for row in table.rows] == ["Faster", "b"]
    assert table.note.endswith("judge kit by payback.")


def test_a_profit_is_not_divided_by_the_cost_that_it_is_net_of():
    profit = {"formula": "1000 - 200 * targets.soon.breaches - cost.total", "better": "more"}
    report = report_of(desk(measures={"profit": profit}, report={"headline": "measures.profit"}))
    assert "Value for money" not in [table.title for table in report.tables]
    assert texts(report, "Faster against base")[1][2:] == ["+900", "higher", ""]


def test_a_difference_of_shares_is_in_points_in_a_sweep_and_in_a_workbook(tmp_path):
    """At twice the speed the five quick cases of ten are in time."""
    model = model_of(desk(experiments={"speed": {"vary": {"resources.clerk.speed": [1, 2]}}}))
    sweep, rate = experiments.sweep(model, "speed", workers=1), "targets.soon.breach_rate"
    assert texts(compose(sweep, [rate]), "Sensitivity")[1][2] == "-50 points"
    comparison = experiments.compare(model, workers=1)
    chart = next(c for c in compose(comparison, [rate]).charts if "difference" in c.title)
    assert chart.title == "soon: Breach rate (points): difference from base"
    assert chart.series[0].values == [-50, -100]
    reports.export(comparison, tmp_path / "out.xlsx", model)
    rows = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0).to_python()
    assert ["All", 0, 50, 100] in [row[:4] for row in rows]


def test_a_tie_for_the_best_is_said():
    scenarios = {"a": {"resources.clerk.speed": 2}, "b": {"resources.clerk.speed": 2}}
    assert report_of(desk(targets={}, scenarios=scenarios)).statements[0] == (
        "a is best for “Cycle time, mean”, at 17.5 min, level with b. base comes next."
    )


def test_base_is_named_if_no_scenario_beats_it():
    scenarios = {"a": {"resources.clerk.speed": 0.5}, "b": {"resources.clerk.speed": 0.9}}
    report = report_of(desk(targets={}, scenarios=scenarios))
    assert report.statements[0] == "base is best for “Cycle time, mean”, at 35 min. b comes next."


def test_a_warning_has_a_count_for_each_scenario():
    def results(warned):
        warning = (RunWarning("unstable", "steps.work", "It grows."),)
        runs = [Replication(n, {}, warning * (n <= warned)) for n in range(1, 11)]
        return Results.of(runs, unit_seconds=60, is_random=True, seed=1)

    (merged,) = merged_warnings({"base": results(9), "x": results(2), "y": results(0)})
    assert merged.text == (
        "With base: It grows. (In 9 of 10 replications.) Also with x (in 2 of 10)."
    )


@pytest.mark.parametrize("label", ["base", "b"])
def test_a_label_that_another_scenario_answers_to_is_not_used(label):
    tree = desk()
    tree["scenarios"]["a"]["label"] = label
    assert texts(report_of(tree), "Side by side")[0] == ["Measure", "base", "a", "b"]


def test_a_heat_map_is_darker_where_more_breach():
    tree = desk(run={"length": "2 d"}, report={"interval": "1 h"})
    results = experiments.run(model_of(tree), workers=1)
    (heat,) = (chart for chart in compose(results).charts if chart.style == "heat")
    assert "Share in time" in heat.title
    assert heat.more_is_better


def waiting_for(moment, **run):
    return {
        "run": {"length": "30 d", **run},
        "variables": {"due": moment},
        "generators": {"one": {"type": "interarrival", "every": "1 d", "to": "end"}},
        "steps": {"end": {"type": "end"}},
        "milestones": {"there": "time() >= due"},
    }


@pytest.mark.parametrize(
    ("moment", "words"),
    [
        ("36 h", "is reached at Tue 2027-01-05 12:00"),
        ("40 d", "is not reached before the run ends"),
        ("randomTrue(0.1) ? 1 d : 40 d", "is reached in only"),
        ("randomTrue(0.7) ? 1 d : 40 d", "by Tue 2027-01-05 00:00 in half of the runs, but at all"),
        (
            "randomTrue(0.7) ? 30 h : 10 d",
            "by Tue 2027-01-05 in half of the runs, and by Thu 2027-01-14 in 90%",
        ),
    ],
)
def test_a_milestone_is_stated_with_its_dates(moment, words):
    results = experiments.run(model_of(waiting_for(moment)), 1 if moment[0] != "r" else 100)
    assert words in compose(results, brief=True).statements[0]


def test_a_workbook_holds_those_dates_as_dates(tmp_path):
    results = experiments.run(model_of(waiting_for("randomTrue(0.7) ? 30 h : 10 d")), 100)
    reports.export(results, path := tmp_path / "out.xlsx")
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    row = next(row for row in sheet.to_python() if row[0] == "there")
    assert row[4] in (date(2027, 1, 14), datetime(2027, 1, 14))


def test_an_interval_inside_the_warm_up_gives_no_rate():
    """Only the long case that straddles the warm-up's end is seen of the first two hours."""
    tree = desk(run={"length": "10 h", "warmup": "2 h"}, report={"interval": "2 h"})
    tree["steps"]["work"] = {"duration": "kind == long ? 70 : 10"}
    results = experiments.run(model_of(tree), workers=1)
    rates = [results[f"targets.soon.breach_rate[interval={at}]"].mean for at in (0, 1)]
    assert rates == [None, 0.5]


def test_a_goal_that_no_option_moves_leads_only_if_it_was_chosen():
    easy = {"targets": {"soon": {"within": "2 h"}}}
    assert report_of(desk(**easy)).statements[0].startswith("b is best for “Cycle time, mean”")
    chosen = report_of(desk(**easy, report={"headline": ["targets.soon.share"]}))
    assert texts(chosen, "Side by side")[1][0] == "soon: Share in time"
