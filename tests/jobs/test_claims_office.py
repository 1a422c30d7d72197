"""The claims office example, against a fluid estimate and against what its guide says."""

import csv
import math
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

import headrace
from headrace import experiments
from headrace.reports.bottleneck import Strains
from headrace.reports.composing import compose
from headrace.reports.content import cell_text
from tests.jobs.marks import slow

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "resources" / "examples"
START, DAYS, DAILY, CLEAR = date(2027, 3, 1), 280, 84, 200
HOLIDAYS = {date(2027, *day) for day in ((3, 26), (3, 29), (5, 3), (5, 31), (8, 30))}
REWORK = 0.12 * (15 + 30 + 75) / 3
MINUTES = {"simple": 35 + REWORK, "complex": 100 + REWORK}
MEAN = 0.7 * MINUTES["simple"] + 0.3 * MINUTES["complex"]
CLEARED = "milestones.cleared.time"
EXTRA = ["six_temps", "saturday_overtime"]


@pytest.fixture(scope="module")
def office():
    return headrace.load(EXAMPLES / "claims_office.yaml")


@pytest.fixture(scope="module")
def options(office):
    return experiments.compare(office)


def open_claims():
    with (EXAMPLES / "data" / "claims_office.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def is_worked(day):
    return day.weekday() < 5 and day not in HOLIDAYS


def extra_hours(scenario, day):
    if scenario == "six_temps":
        return 6 * 8 * (is_worked(day) and date(2027, 4, 5) <= day <= date(2027, 8, 27))
    if scenario == "saturday_overtime":
        return 14 * 6 * (day.weekday() == 5 and day <= date(2027, 8, 28))
    return 0


def fluid_levels(scenario):
    """Open claims at 17:00 on each day, if work came and went at exactly its mean rates."""
    minutes = sum(MINUTES[claim["Kind"]] for claim in open_claims()) - DAILY * MEAN * 7 / 24
    for day in (START + timedelta(n) for n in range(DAYS)):
        speed = 0.7 if scenario == "six_temps" else 1
        hours = (14 * 8 + 6 * 4) * is_worked(day) + speed * extra_hours(scenario, day)
        minutes += DAILY * MEAN - 60 * hours
        yield minutes / MEAN


def test_the_run_starts_with_every_open_claim_at_its_age(office):
    first = headrace.run(
        office.with_values({"run.length": "1 s", "generators.new_claims.active": False}), 1
    )
    opened = [datetime.fromisoformat(claim["Opened"]) for claim in open_claims()]
    ages = [(datetime(2027, 3, 1) - each) / timedelta(1) for each in opened]
    assert first["transactions.open"].mean == len(ages) == 3200
    assert first["transactions.open_age.mean"].mean == pytest.approx(sum(ages) / 3200, abs=1e-4)
    # Ten working days before Monday 1 March began on Monday 15 February.
    late = sum(each < datetime(2027, 2, 15, 9) for each in opened)
    assert first["targets.ten_days.breaches"].mean == late


@slow
@pytest.mark.parametrize(("scenario", "rate"), [("six_temps", 24), ("saturday_overtime", 39)])
def test_the_extra_cost_is_the_extra_hours(options, scenario, rate):
    hours = sum(extra_hours(scenario, START + timedelta(n)) for n in range(DAYS))
    assert options.difference(scenario, "cost.total").mean == pytest.approx(hours * rate)


@slow
@pytest.mark.parametrize("scenario", ["base", *EXTRA])
def test_the_backlog_falls_as_a_fluid_would(options, scenario):
    results, levels = options.scenarios[scenario], list(fluid_levels(scenario))
    day = next(at for at, level in enumerate(levels) if level < CLEAR)
    # Arrivals and their work are a compound Poisson process; its spread shifts the date.
    spread = math.sqrt(DAILY * day * 1.5) * 7 / (levels[day - 14] - levels[day - 7])
    noise = 3 * 1.25 * spread / math.sqrt(results.replications)
    assert results[CLEARED].percentile(50) == pytest.approx(day + 0.7, abs=noise + 2)
    late = results[CLEARED].percentile(90) - results[CLEARED].percentile(50)
    assert late == pytest.approx(1.28 * spread, abs=0.5 * spread + 2)  # a weekend may fall between
    curve = results.curves["transactions.wip"]
    assert curve.low[10] < sum(levels[70:77]) / 7 + DAILY / 2 < curve.high[10]


@slow
@pytest.mark.parametrize("scenario", ["base", *EXTRA])
def test_the_bottleneck_is_where_the_backlog_waits(office, options, scenario):
    model = office if scenario == "base" else office.scenario(scenario)
    assert Strains(options.scenarios[scenario], model).bottleneck == "assess"


@slow
def test_the_guide_gives_the_dates_that_the_report_does(options):
    guide = (ROOT / "docs" / "guides" / "claims-office.md").read_text("utf-8")
    tables = {table.title: table for table in compose(options, brief=True).tables}
    for title, (_, _, _, median, late) in zip(
        options.titled, tables["Milestones"].rows, strict=True
    ):
        assert f"| {title} | {cell_text(median)} | {cell_text(late)} |" in guide
    curve = compose(options).charts[0]
    assert (curve.title, [each.name for each in curve.series]) == (
        "In the model",
        [*options.titled],
    )
    for row in tables["Value for money"].rows:
        assert f"| {' | '.join(map(cell_text, row))} |" in guide
