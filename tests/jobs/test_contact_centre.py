"""The contact centre example, against Erlang A and against what its guide says."""

import csv
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import headrace
from tests.engine.experiments.queues import erlang_a
from tests.jobs.marks import slow

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"
LEVELS = [f"steps.{skill}.within_target" for skill in ("sales", "support")]


@pytest.fixture(scope="module")
def centre():
    return headrace.load(EXAMPLES / "contact_centre.yaml")


def as_erlang_assumes(centre, calls, agents, interval):
    """Support alone, with exponential calls, and no overflow, wrap-up or redial."""
    grid = {"interval": interval, "anchor": "start"}
    return centre.with_values(
        {
            "generators.sales_calls.active": False,
            "generators.support_calls.counts": calls,
            "resources.support_agents.counts": agents,
            **{f"generators.support_calls.{key}": value for key, value in grid.items()},
            **{f"resources.support_agents.{key}": value for key, value in grid.items()},
            "steps.support.duration": "exponential(mean=300 s)",
            "steps.support.overflow": None,
            "steps.support.after": None,
            "steps.hung_up.on_enter": None,
            "report.interval": interval,
        }
    )


def by_half_hour(results):
    return [results[f"{name}[interval={at}]"].mean for name in LEVELS for at in range(24)]


def test_the_formula_gives_the_published_share_that_hang_up():
    assert erlang_a(60, 428 / 1800, 258, 180, 20)[1] == pytest.approx(0.0671, abs=0.0001)


def test_the_example_holds_the_spreadsheets_figures(centre):
    with (EXAMPLES / "data" / "contact_centre.csv").open(newline="") as file:
        _, *columns = zip(*list(csv.reader(file))[2:], strict=True)
    tree = centre.document.tree
    grids = [*tree["generators"].values(), *tree["resources"].values()]
    assert [grid["counts"] for grid in grids] == [["0"] * 16 + [*c] + ["0"] * 8 for c in columns]


def test_one_steady_interval_agrees_with_erlang_a(centre):
    steady = as_erlang_assumes(centre, [118], [21], "30 min")
    results = headrace.run(steady.with_values({"run.length": "101 h", "run.warmup": "1 h"}), 10)
    in_time, hang_up = erlang_a(21, 118 / 1800, 300, 180, 20)
    assert (round(in_time, 3), round(hang_up, 3)) == (0.744, 0.071)  # as the guide states
    assert results[LEVELS[1]].mean == pytest.approx(in_time, abs=0.008)
    lost = results["transactions.abandoned"].mean / results["transactions.created"].mean
    assert lost == pytest.approx(hang_up, abs=0.004)


@slow
def test_the_search_finds_erlang_as_roster(centre):
    """Each interval is long enough to be steady."""
    calls = [160, 320, 520, 600, 440, 240]
    plan = {
        "vary": {"resources.support_agents.counts": {"from": 0, "to": 40}},
        "minimize": "cost.total",
        "subject_to": f"{LEVELS[1]} >= 80% in every interval",
    }
    model = as_erlang_assumes(centre, calls, [1] * 6, "6 h")
    search = headrace.search(model.with_values({"run.length": "36 h", "experiments.e": plan}), "e")
    assert search.confirmed
    for count, agents in zip(calls, map(int, search.best.values.values()), strict=True):
        fewer, found = (erlang_a(n, count / 21600, 300, 180, 20)[0] for n in (agents - 1, agents))
        assert found >= 0.8
        assert fewer < 0.815  # an agent is added only where the limit is within the noise


@slow
def test_todays_roster_costs_more_and_misses_the_morning_peak(centre):
    results = headrace.run(centre, 100)
    assert results["cost.total"].mean == pytest.approx(128 * 21 + 236 * 24, rel=0.005)
    assert [results[name].mean for name in LEVELS] == pytest.approx([0.84, 0.84], abs=0.02)
    shares = by_half_hour(results)
    assert shares[3] == min(shares) == pytest.approx(0.45, abs=0.07)  # sales, at 09:30


@slow
def test_the_cheapest_roster_keeps_the_limit_and_fills_a_half_hourly_workbook(centre, tmp_path):
    search = headrace.search(centre, "cheapest_roster")
    assert search.confirmed
    assert search.best.objective.mean == pytest.approx(7900, rel=0.01)
    unseen = by_half_hour(headrace.run(centre.with_values(search.best.values), 300, seed=77))
    assert min(unseen) > 0.775  # 80%, less this run's own noise
    assert sum(unseen) / len(unseen) < 0.855  # one agent is worth 4 to 10 points

    headrace.export(search, tmp_path / "roster.xlsx", centre)
    workbook = CalamineWorkbook.from_path(tmp_path / "roster.xlsx")
    rows = workbook.get_sheet_by_name("Roster", load_merged_cells=False).to_python()
    assert rows[0][:3] == ["From", "Sales agents", "Support agents"]
    assert [f"{row[0]:%H:%M}" for row in (rows[1], rows[24])] == ["08:00", "19:30"]
    roster = [int(value) for value in search.best.values.values()]
    assert [tuple(row[1:3]) for row in rows[1:25]] == list(
        zip(roster[16:40], roster[64:88], strict=True)
    )
    assert max(roster[16:40]) == pytest.approx(13, abs=1)
    assert max(roster[64:88]) == pytest.approx(26, abs=1)
    assert min(min(row[3], row[5]) for row in rows[1:25]) >= 0.8
