"""Users' own measures, the headline, and times in a readable unit."""

import csv
import math
import pickle
import random
from dataclasses import replace

import pytest

import headrace
from headrace import editing
from headrace.checks import check, find_problems
from headrace.experiments import compare, experiment, run
from headrace.model.document import Document, parse_document
from headrace.reports import export
from headrace.reports.composing import compose
from headrace.reports.content import cell_text
from headrace.reports.cross_tables import grouping_charts
from headrace.reports.headline import headline_measures
from headrace.results import Difference, Estimate, Point, Replication, Sweep
from headrace.results.ratio import Ratio
from headrace.simulation.outcome import results_of
from tests.models import model_of, text_of


def shop(measures, **more):
    """A job an hour, alternately a and b, takes 30 min. 240 are done in the ten measured days."""
    return {
        "run": {"length": "12 d", "warmup": "2 d"},
        "variables": {"price": {"initial": 40, "in_results": False}, "outlay": 0, "n": 0},
        "attributes": {"kind": {"options": ["a", "b"]}},
        "resources": {"saw": {"count": 1, "cost_per_hour": 10}},
        "generators": {
            "jobs": {
                "type": "interarrival",
                "every": "1 h",
                "start_after": "10 min",
                "on_create": "n += 1; kind = n % 2 == 0 ? a : b",
                "to": "cut",
            }
        },
        "steps": {"cut": {"duration": "30 min", "needs": "saw"}},
        "measures": measures,
        "report": {"by": "kind"},
    } | more


PROFIT = {"profit": "price * transactions.completed - cost.total"}  # 9,600 less 2,400
PAYBACK = PROFIT | {"payback": "payback(outlay, measures.profit - base(measures.profit))"}


@pytest.mark.parametrize(
    ("measure", "value", "kind", "better"),
    [
        (PROFIT["profit"], 7200, "money", 1),
        ({"formula": "transactions.completed", "per": "day"}, 24, "number", 1),
        ({"formula": "cost.total", "per": "week"}, 1680, "money", -1),
        ("cost.total / transactions.completed", 10, "money", -1),
        ("transactions.cycle.mean + 1 h", 90, "time", -1),
        ("-2 * cost.total", -4800, "money", 1),
        ({"formula": "3 * resources.saw.busy / 1 h", "kind": "money"}, 360, "money", 0),
        ("1 - resources.saw.utilization", 0.5, "share", 0),
        ("transactions.completed[kind=a]*2-transactions.completed", 0, "count", 0),
        ('transactions.cycle.max > 20 min and price > 5 ? max(1, 2, "cost.total") : 1 / 0',
         2400, "money", 0),
        ("cost.total / transactions.abandoned", None, "money", 0),
        ("transactions.open_age.max * 0 / 1 h + steps.cut.within_target", None, "share", 0),
    ],
)  # fmt: skip
@pytest.mark.parametrize("unit", ["minute", "hour"])
def test_a_formula_has_its_value_kind_and_direction_in_any_unit(measure, value, kind, better, unit):
    results = run(model_of(shop({"m": measure}, clock={"unit": unit})), in_process=True)
    described = results.describe("measures.m")
    minutes = 60 if (unit, kind) == ("hour", "time") else 1
    assert results["measures.m"].mean == (value and pytest.approx(value / minutes))
    assert (described.kind, described.better) == (kind, better)


def test_a_formula_is_worked_out_for_each_replication_and_each_group():
    tree = shop({"square": "transactions.cycle.mean / 1 min * transactions.cycle.mean / 1 min"})
    tree["steps"]["cut"]["duration"] = "uniform(min=10 min, max=50 min)"
    results = pickle.loads(pickle.dumps(run(model_of(tree), 3, in_process=True)))
    for group in ("", "[kind=a]"):
        cycles = results[f"transactions.cycle.mean{group}"].values
        assert results[f"measures.square{group}"].values == pytest.approx([c * c for c in cycles])
    assert results["measures.square"].half_width > 0


def test_a_group_lacks_a_formula_that_reads_the_whole_run():
    sales = {"formula": "price * transactions.completed", "per": "day"}
    results = run(model_of(shop(PROFIT | {"sales": sales})), in_process=True)
    assert results["measures.sales[kind=a]"].mean == pytest.approx(480)
    assert "measures.profit[kind=a]" not in results


def test_no_group_bears_the_whole_of_an_overhead():
    measures = {
        "margin": "price * transactions.completed - 6000",
        "each": "measures.margin / transactions.completed",
        "guarded": "price * transactions.completed / max(1, transactions.created)",
        "over": "transactions.cycle.mean - 10 min",
    }
    asked = {"asked": {"by": "kind", "measures": "measures.each"}}
    results = run(model_of(shop(measures, groupings=asked)), in_process=True)
    assert results["measures.margin"].mean == 240 * 40 - 6000
    assert "measures.margin[kind=a]" not in results  # each half would show a loss of 1,200
    assert "measures.each[kind=a]" not in results
    assert results["measures.each[asked=a]"].mean == 40 - 6000 / 120
    assert results["measures.guarded[kind=a]"].mean == 40
    assert results["measures.over[kind=a]"].mean == 20


def test_a_member_is_not_measured_against_the_size_of_its_whole_resource():
    measures = {
        "occupancy": "resources.saw.busy / (2 * 10 d)",
        "rate": "resources.saw.cost / (resources.saw.scheduled / 1 h)",
    }
    saws = {"saw": {"members": {"old": {}, "new": {"cost_per_hour": 30}}, "cost_per_hour": 10}}
    results = run(model_of(shop(measures, resources=saws)), in_process=True)
    assert results["measures.occupancy"].mean == pytest.approx(0.25)
    assert "measures.occupancy[member=old]" not in results  # a quarter too, and not an eighth
    assert results["measures.rate[member=new]"].mean == pytest.approx(30)


def test_groups_go_by_their_attributes_label_and_share_a_unit():
    tree = shop({}, report={"by": "kind", "distributions": True})
    tree["attributes"]["kind"]["label"] = "Diagnosis"
    tree["generators"]["jobs"]["on_create"] = "n += 1; kind = n % 2 == 1 ? b : a"
    tree["steps"]["cut"] = {"type": "delay", "duration": "kind == a ? 5 d : 30 min"}
    tables = {each.title: each for each in compose(run(model_of(tree), in_process=True)).tables}
    assert tables["By Diagnosis"].columns[0] == "Diagnosis"
    assert [[*map(cell_text, row[:2])] for row in tables["Distributions"].rows[-2:]] == [
        ["Cycle time (Diagnosis: a) (d)", "5"],
        ["Cycle time (Diagnosis: b) (d)", "30 min"],
    ]


def test_a_measure_that_the_results_lack_is_named_in_a_warning():
    results = run(model_of(shop({"m": "transactions.completed[kind=c]"})), in_process=True)
    (warning,) = results.warnings
    assert warning.where == "measures.m"
    assert "transactions.completed[kind=c]" in warning.text


def test_payback_is_the_outlay_over_the_daily_gain_on_the_base():
    cheaper = {"resources.saw.cost_per_hour": 5, "variables.outlay": 6000}  # saves 120 a day
    dearer = {"resources.saw.cost_per_hour": 20, "variables.outlay": 6000}
    model = model_of(shop(PAYBACK, scenarios={"cheaper": cheaper, "dearer": dearer}))
    found = compare(model, in_process=True)
    assert found.difference("cheaper", "measures.profit").mean == pytest.approx(1200)
    assert found.statement("cheaper", "measures.payback") == "With cheaper, “payback” is 50 d."
    assert found.statement("dearer", "measures.payback").endswith("is never reached.")


def test_sweeps_and_searches_read_the_base_too():
    vary = {"resources.saw.cost_per_hour": [20, 8, 5], "variables.outlay": [2400]}
    plans = {"all": {"vary": vary}, "best": {"vary": vary, "minimize": "measures.payback"}}
    model = model_of(shop(PAYBACK, experiments=plans))
    points = experiment(model, "all", in_process=True).points
    days = [each.results["measures.payback"].scaled(1 / 1440).mean for each in points]
    assert days == [None, pytest.approx(50), pytest.approx(20)]
    best = experiment(model, "best", in_process=True).best
    assert best.values["resources.saw.cost_per_hour"] == "5"


@pytest.mark.parametrize(
    ("measures", "words"),
    [
        ({"m": "cost.totl"}, "cost.total"),
        ({"m": "steps.cutt.entered"}, "unknown step 'cutt'"),
        ({"m": "prise * 2"}, "'price'"),
        ({"m": "transactions.cycle.mean + 30"}, "30 min"),
        ({"m": "transactions.completed / run.end_time"}, "* 1 d"),
        ({"m": "cost.total + 2 * resources.saw.busy"}, "/ 1 h"),
        ({"m": {"formula": "2 * resources.saw.busy", "kind": "money"}}, "/ 1 h"),
        ({"m": "measures.k", "k": "measures.m"}, "from itself"),
        ({"m": {"formula": "cost.total", "per": "day"}, "k": "measures.m - cost.total"}, "'per'"),
        ({"m": {"formula": "resources.saw.utilization", "per": "day"}}, "only a total"),
        ({"m": {"formula": "transactions.cycle.mean", "per": "day"}}, "only a total"),
        ({"m": "payback(100, n)"}, "warm-up"),
        ({"m": {"formula": "n", "per": "day"}}, "warm-up"),
        ({"m": "random()"}, "unknown function"),
        ({"m": "cost.total +"}, "missing"),
        ({"m": "+".join(["1"] * 2000)}, "operations in a row"),
        ({f"m{n}": f"measures.m{n + 1} > 1 ? 1 : 0" for n in range(400)} | {"m400": "1"}, "a row"),
    ],
)
def test_a_faulty_formula_is_refused_with_its_cause(measures, words):
    (problem,) = find_problems(parse_document(text_of(shop(measures))))
    assert problem.path[0] == "measures"
    assert words in problem.message


def test_renaming_and_deleting_reach_formulas_and_the_headline():
    measures = PROFIT | {"m": "(measures.profit)-steps.cut.entered[kind=a]*price+1 h/1 min"}
    report = {"by": "kind", "headline": ["measures.m", "steps.cut.entered"]}
    tree = parse_document(text_of(shop(measures, report=report))).tree
    for change in ("variables price h", "steps cut trim", "measures profit p", "attributes kind k"):
        tree = editing.rename(tree, *change.split())
    tree = editing.rename_option(tree, "attributes", "k", "a", "c")
    assert tree["measures"]["m"] == "(measures.p)-steps.trim.entered[k=c]*h+1 h/1 min"
    assert run(check(Document(tree)), in_process=True)["measures.m"].mean == 7200 - 120 * 40 + 60
    rest = editing.remove_element(tree, "measures", "m")["report"]["headline"]
    assert rest in ("steps.trim.entered", ["steps.trim.entered"])


def test_the_headline_is_the_chosen_one_or_else_begins_with_the_users_measures(tmp_path):
    results = run(model_of(shop(PROFIT)), in_process=True)
    assert headline_measures(results)[:2] == ["measures.profit", "transactions.cycle.mean"]
    chosen = ["resources.saw.busy", "measures.profit"]
    results = run(model_of(shop(PROFIT, report={"headline": chosen})), in_process=True)
    tiles = [(label.text, cell_text(cell), unit) for label, cell, unit in compose(results).headline]
    assert tiles == [("saw: Busy", "120", "h"), ("profit", "7,200", "")]
    export(results, tmp_path / "r.csv")
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        means = {row["measure"]: row["mean"] for row in csv.DictReader(file)}
    assert [float(means[name]) for name in chosen] == [7200, 7200]  # in the model's unit


@pytest.mark.parametrize(
    ("unit", "duration", "shown"),
    [
        ("minute", "240 min", "240 min"),
        ("minute", "152312 min", "105.8 d"),
        ("second", "1 h", "60 min"),
        ("day", "18 min", "18 min"),
        ("day", "3 h", "3 h"),
        ("week", "18 wk", "18 wk"),
        ("15 min", "3 h", "3 h"),
    ],
)
def test_times_are_shown_in_a_readable_unit(unit, duration, shown):
    source = {"type": "interarrival", "every": "1 h", "limit": 1, "to": "stay"}
    steps = {"stay": {"type": "delay", "duration": duration}}
    tree = {"clock": {"unit": unit}, "generators": {"one": source}, "steps": steps}
    assert headrace.run(model_of(tree)).format("transactions.cycle.mean") == shown


def test_a_time_unlike_the_rest_of_its_column_states_its_own_unit():
    source = {"type": "interarrival", "every": "1 h", "limit": 1, "to": "long"}
    steps = {"long": {"duration": "100 d", "to": "short"}, "short": {"duration": "5 min"}}
    results = headrace.run(model_of({"generators": {"one": source}, "steps": steps}))
    (queues,) = (table for table in compose(results).tables if table.title == "Queues")
    work = [cell_text(row[-1]) for row in [queues.columns, *queues.rows]]
    assert work == ["Work, mean (d)", "100", "5 min"]


def results_with(formula, **columns):
    """Results whose replications have the given costs, completions and so on."""
    names = {"cost": "cost.total", "done": "transactions.completed"}
    model = model_of(shop({"m": formula}))
    rows = [
        dict(zip(map(names.get, columns), row, strict=True))
        for row in zip(*columns.values(), strict=True)
    ]
    runs = [Replication(at, row | {"run.end_time": 12 * 1440}) for at, row in enumerate(rows, 1)]
    return replace(results_of(model, 1, runs), is_random=True)


T_3 = 3.182446  # Student's t for 95% and three degrees of freedom
PAID_BACK = "payback(1000, transactions.completed)"  # gained in the ten measured days


def test_a_ratio_is_of_the_totals_and_keeps_each_replications_own():
    columns = {"cost": [100, 100, 100, 100], "done": [1, 9, 10, 0]}
    found = results_with("cost.total / transactions.completed", **columns)["measures.m"]
    assert found.mean == pytest.approx(400 / 20)
    assert found.values == [100, pytest.approx(100 / 9), 10, None]
    assert found.interval is None  # 5 ± 8.3 completions may be none
    with_margin = results_with("5 + 2 * (cost.total / transactions.completed)", **columns)
    assert with_margin["measures.m"].mean == pytest.approx(45)
    penalty = results_with("cost.total / transactions.completed > 50 ? 1 : 0", **columns)
    assert penalty["measures.m"].mean == pytest.approx(1 / 3)


def test_payback_carries_the_interval_of_the_gain_through():
    results = results_with(PAID_BACK, done=[70, 90, 110, 130])
    doubt = T_3 * math.sqrt(2000 / 3) / 2
    days = results["measures.m"].scaled(1 / 1440)
    assert days.mean == pytest.approx(100)
    assert days.interval == pytest.approx((10_000 / (100 + doubt), 10_000 / (100 - doubt)))
    assert results.format("measures.m") == "100 d (71 to 170)"


@pytest.mark.parametrize(
    ("gains", "shown"),
    [
        ([-100, 100, 100, 300], "100 d (28 to never)"),  # 100 ± 260
        ([-300, -100, -100, 100], "never (not sure)"),
        ([-130, -110, -90, -70], "never"),
    ],
)
def test_replications_that_lose_count_against_a_payback(gains, shown):
    assert results_with(PAID_BACK, done=gains).format("measures.m") == shown


def test_a_ratios_interval_holds_the_truth_19_times_in_20():
    draw, held = random.Random(1), 0
    for _ in range(1000):
        below = [draw.gauss(10, 3) for _ in range(5)]
        above = [20 + each + draw.gauss(0, 2) for each in below]
        ends = Ratio([None] * 5, Estimate(above), Estimate(below)).interval
        held += ends is None or ends[0] <= 3 <= ends[1]
    assert 930 <= held <= 970


def test_a_difference_of_ratios_is_that_of_the_figures_shown_over_shared_replications():
    formula = "cost.total / transactions.completed"
    base = results_with(formula, cost=[10, 20, 30, 900], done=[1, 4, 5, 1])
    option = results_with(formula, cost=[10, 20, 30], done=[2, 8, 10])
    assert Difference.between(option, base, "measures.m").mean == pytest.approx(3 - 6)


def test_the_statistics_of_one_time_share_a_unit():
    steps = {"cut": {"type": "delay", "duration": "kind == a ? 2 d : 5 d"}}
    results = run(model_of(shop({}, steps=steps, resources={})), in_process=True)
    names = (f"transactions.cycle.{key}" for key in ("min", "max", "mean", "sd"))
    assert {results.describe(name).unit for name in names} == {"d"}


def test_a_table_by_period_charts_whole_totals_only_and_says_what_it_cannot_show():
    measures = ["transactions.completed", "transactions.created"]
    tree = shop({}, groupings={"daily": {"period": "day", "measures": measures}})
    results = run(model_of(tree | {"run": {"length": "4.5 d", "warmup": "36 h"}}), in_process=True)
    (chart,) = grouping_charts(results)
    assert chart.series[0].values == [24, 24]
    (warning,) = results.warnings
    assert "date it by arrival" in warning.text


def test_a_sure_payback_beats_one_that_may_never_come():
    sure, unsure = [900, 1000, 1000, 1100], [-100, 100, 100, 300]  # 10 d, and 28 d at best
    gains = {"base": [0] * 4, "sure": sure, "unsure": unsure}
    points = [Point({"scenario": s}, results_with(PAID_BACK, done=g)) for s, g in gains.items()]
    report = compose(Sweep({"scenario": list(gains)}, points), ["measures.m"])
    assert report.statements[0].startswith("sure is best")


def test_nothing_over_a_loss_is_plain_zero():
    results = results_with("cost.total / transactions.completed", cost=[0, 0], done=[-1, -2])
    assert results.format("measures.m") == "0"
