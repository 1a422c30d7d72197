import math
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from scipy import stats

from headrace import InputError
from headrace.results import Estimate, Replication, Results, RunWarning, format_estimate
from headrace.results.student import critical_value
from headrace.spreadsheets import csv_cell

CYCLE, DONE = "transactions.cycle.mean", "transactions.completed"


def results_of(*runs, start=None):
    return Results.of(runs, unit_seconds=60, is_random=True, seed=1, start=start)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 30, 199, 200, 201, 1000, 10**6])
def test_the_critical_value_is_students(freedom):
    assert critical_value(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-10)


def test_the_interval_of_one_to_five():
    estimate = Estimate([1, 2, 3, 4, 5])
    assert estimate.mean == 3
    assert estimate.half_width == pytest.approx(2.776445 * math.sqrt(2.5 / 5))


def test_a_constant_has_no_spread_and_one_value_no_interval():
    assert (Estimate([0.1] * 3).mean, Estimate([0.1] * 3).half_width) == (0.1, 0)
    assert Estimate([4]).half_width is None


def test_a_mean_says_how_many_it_rests_on():
    entry = Estimate([2, None, 4, math.inf, math.nan]).to_dict()
    assert (entry["mean"], entry["count"], entry["values"]) == (3, 2, [2, None, 4, None, None])
    assert Estimate([None, None]).mean is None


def test_huge_values_do_not_overflow():
    assert Estimate([1e308, 1.5e308]).mean == pytest.approx(1.25e308)


def test_percentiles_count_never_as_latest():
    estimate = Estimate([5, None, 1, 3, 2, 4, 6, 7, None, 8])
    assert [estimate.percentile(p) for p in (10, 50, 80, 90)] == [1, 5, 8, None]


def test_milestone_dates_count_elapsed_time_across_a_clock_change():
    start = datetime(2027, 3, 28, 0, 0, tzinfo=ZoneInfo("Europe/London"))
    times = enumerate([120, None], 1)
    results = results_of(*(Replication(n, {"milestones.m.time": t}) for n, t in times), start=start)
    dates = results.to_dict()["measures"]["milestones.m.time"]["dates"]
    assert (dates["p50"].isoformat(), dates["p90"]) == ("2027-03-28T03:00:00+01:00", None)


def test_a_group_absent_from_a_replication_counted_nothing_there():
    seen = Replication(1, {DONE: 4}, groups={"attributes.kind": {"rare": {DONE: 4, CYCLE: 6}}})
    results = results_of(seen, Replication(2, {DONE: 0}))
    assert results[f"{DONE}[kind=rare]"].values == [4, 0]
    assert results[f"{CYCLE}[kind=rare]"].values == [6, None]


def test_a_run_that_drained_early_stays_in_the_curve():
    long = Replication(1, {"transactions.open": 0}, curves={"transactions.wip": [4, 2]})
    short = Replication(2, {"transactions.open": 0}, curves={"transactions.wip": [2]})
    curve = results_of(long, short).curves["transactions.wip"]
    assert (curve.mean, curve.low, curve.high) == ([3, 1], [2, 0], [4, 2])


def test_warnings_are_merged_and_counted():
    warned = (RunWarning("unstable", "steps.a", "It grows."),)
    results = results_of(Replication(1, {}, warned), Replication(2, {}), Replication(3, {}, warned))
    assert [w.text for w in results.warnings] == ["It grows. (In 2 of 3 replications.)"]
    assert [w.code for w in results_of(Replication(1, {})).warnings] == ["one_replication"]


def test_the_commonest_warning_comes_first():
    rare, common = (RunWarning("unstable", f"steps.{name}", "It grows.") for name in "ab")
    results = results_of(Replication(1, {}, (rare, common)), Replication(2, {}, (common,)))
    assert [w.where for w in results.warnings] == ["steps.b", "steps.a"]


def test_a_misspelt_measure_is_named_with_its_fix():
    with pytest.raises(InputError, match=f"did you mean '{CYCLE}'") as caught:
        results_of(Replication(1, {CYCLE: 1}))["transactions.cycel.mean"]
    assert isinstance(caught.value, KeyError)


@pytest.mark.parametrize(
    ("values", "kind", "text"),
    [
        ([1, 2, 3, 4, 5], "time", "3.0 ± 2.0"),
        ([1234567, 1234567], "count", "1,234,567"),
        ([0.25], "share", "25%"),
        ([0.9999], "share", "99.99%"),
        ([12.5], "money", "12.50"),
        ([None], "time", "–"),
        ([7, None], "time", "7 (1 of 2)"),
        ([2e-9], "number", "2.000e-09"),
    ],
)
def test_figures_show_the_digits_that_mean_something(values, kind, text):
    assert format_estimate(Estimate(values), kind) == text


def test_only_text_that_could_run_is_marked_for_spreadsheets():
    cells = ["=1+1", "@SUM(A1)", "-1+1", "-3", "plain", -2.5]
    assert list(map(csv_cell, cells)) == ["'=1+1", "'@SUM(A1)", "'-1+1", "-3", "plain", -2.5]
