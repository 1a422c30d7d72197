import json
from pathlib import Path

import numpy as np
import pytest

from headrace.errors import InputError
from headrace.importers import values
from headrace.importers.durations import unit_in
from headrace.importers.fitting import fit, with_choice
from headrace.model.document import read_document
from headrace.tables import inspect_pasted

SIZE = 4000
SAMPLES = {
    "exponential": (lambda r: r.exponential(6, SIZE), {"mean": 6}),
    "gamma": (lambda r: r.gamma(4, 2.5, SIZE), {"mean": 10, "sd": 5}),
    # mean e^(2 + 0.18), and sd = mean * sqrt(e^0.36 - 1)
    "lognormal": (lambda r: r.lognormal(2, 0.6, SIZE), {"mean": 8.846, "sd": 5.823}),
    "weibull": (lambda r: 7 * r.weibull(1.8, SIZE), {"shape": 1.8, "scale": 7}),
    "normal": (lambda r: r.normal(50, 6, SIZE), {"mean": 50, "sd": 6, "min": 0}),
    "uniform": (lambda r: r.uniform(3, 9, SIZE), {"min": 3, "max": 9}),
    "triangular": (lambda r: r.triangular(4, 9, 20, SIZE), {"min": 4, "mode": 9, "max": 20}),
    "poisson": (lambda r: r.poisson(3.5, SIZE), {"mean": 3.5}),
}


def mean_drawn(measures, tree, expression):
    generators = {"g": {"type": "interarrival", "every": "1", "limit": "3000", "to": "s"}}
    steps = {"s": {"duration": expression}}
    return measures(tree | {"generators": generators, "steps": steps})("steps.s.work.mean")


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("family", SAMPLES)
def test_the_family_and_its_parameters_are_recovered(family, seed):
    draw, parameters = SAMPLES[family]
    best = fit(draw(np.random.default_rng(seed))).best.estimate
    assert (best.family, best.shift) == (family, 0)
    assert best.parameters == pytest.approx(parameters, rel=0.06)


def test_every_candidate_is_an_expression_with_its_own_mean(measures):
    found = fit(5 + np.random.default_rng(1).gamma(2, 3, 500), "h")
    assert len(found.candidates) == 7
    for each in found.candidates:
        drawn = mean_drawn(measures, {"format": "1"}, each.expression) / 60
        assert drawn == pytest.approx(each.estimate.law.mean(), rel=0.05), each.expression


def test_a_least_possible_value_is_found():
    best = fit(10 + np.random.default_rng(1).exponential(3, SIZE)).best.estimate
    assert (best.family, best.shift) == ("exponential", pytest.approx(10, abs=0.01))


def test_values_rounded_to_whole_minutes_still_fit():
    best = fit(np.random.default_rng(1).exponential(4, SIZE).round(), "min").best
    assert best.estimate.family == "exponential"
    assert best.estimate.parameters["mean"] == pytest.approx(4, rel=0.05)


def test_when_nothing_fits_it_says_so_and_the_data_are_drawn_from(measures):
    random = np.random.default_rng(1)
    found = fit(np.concatenate([random.normal(5, 0.5, 3000), random.normal(30, 2, 1000)]), "min")
    assert found.best is None
    assert found.verdict.startswith("Nothing fits")
    tree, expression = with_choice({"format": "1"}, found, None, "call")
    assert mean_drawn(measures, tree, expression) == pytest.approx(11.25, rel=0.05)


@pytest.mark.parametrize("data", [[5], [1, 2, 3], [0] * 9 + [1], [-1e9, 1e9] * 9, [1e-300, 1] * 9])
def test_awkward_samples_have_no_best(data):
    found = fit(data)
    assert found.best is None
    assert len(found.histogram()[0]) > 1


@pytest.mark.parametrize(
    "text",
    ["0:01:30", "00:01:30.000", "1m 30s", "90 seconds", "1,5 min", "PT1M30S", "0 days 00:01:30"],
)
def test_durations_as_people_write_them(text):
    assert values.numbers(inspect_pasted(f"id\tt\n1\t{text}"), "t", "s").values == [90]


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("Running hours since the last", "h"),
        ("minutes_on_hold", "min"),
        ("Wait out of hours (sec)", "s"),
        ("Out of hours calls", None),
        ("Calls over 5 minutes long", None),
        ("Second attempt", None),
        ("Cycle (sec/pc)", "s"),
        ("Hrs down", "h"),
        ("Time per call (min)", "min"),
        ("Time/s", "s"),
        ("Pieces per hr", None),
    ],
)
def test_a_heading_may_name_its_unit_anywhere(heading, unit):
    assert unit_in(heading) == unit


@pytest.mark.parametrize(
    "log",
    [
        "Machine,Down,Unit\nSaw,30,min\nSaw,1.5,H\nMill,600,s",
        "Machine,Down,Time UoM\nSaw,30,min\nSaw,1.5,H\nMill,600,s",
        "Machine,Downtime,Cause,Unit\nSaw,30,jam,min\nSaw,1.5,belt,H\nMill,600,jam,s",
        "Case,Stay,Unit\nKnee,30,A\nHand,90,D\nHip,10,C",
        "Machine,Down (min)\nSaw,30\nSaw,90\nTotal Saw,120\nMill,10\nTotal for Mill,10",
        "Machine,Down (min)\nSaw,30\nSaw,90\nMill,10\nTotal downtime,130",
        "Case,Down (min)\nKnee,30\nHand,90\nTotal hip replacement,10",
    ],
)
def test_a_log_of_stoppages_gives_its_times_and_no_totals(log):
    reading = inspect_pasted(log)
    assert values.numbers(reading, reading.table.columns[1], "min").values == [30, 90, 10]


def test_minutes_and_seconds_that_a_spreadsheet_took_for_hours_are_refused():
    with pytest.raises(InputError, match="holds hours and minutes"):
        values.numbers(inspect_pasted("Cycle (mm:ss)\n01:30:00\n00:45:00"), "Cycle (mm:ss)")


def test_two_part_durations_need_a_unit():
    reading = inspect_pasted("talk\n1:30\n2:15")
    assert values.numbers(reading, "talk", "min").values == [1.5, 2.25]
    with pytest.raises(InputError, match="hours and minutes or minutes and seconds"):
        values.numbers(reading, "talk")


def test_the_command_lists_bad_rows_and_fills_a_field(command):
    sample = np.random.default_rng(1).exponential(90, 2000)
    rows = [f"{n};{value:.2f}".replace(".", ",") for n, value in enumerate(sample)]
    Path("calls.csv").write_text("\n".join(["Calls", "", "id;Talk (sec)", "1;lost", *rows]))
    Path("m.yaml").write_text("format: 1\n# keep me\nsteps: {talk: {duration: 1}}\n")
    into = "--into", "m.yaml", "--field", "steps.talk.duration"
    output, messages = command("fit", "calls.csv", "-c", "talk sec", "--json", *into)
    assert json.loads(output)["best"] == f"exponential(mean={sample.mean():.4g} s)"
    assert "calls.csv:4: not used: 'lost'" in messages
    assert read_document("m.yaml").tree["steps"]["talk"]["duration"] == json.loads(output)["best"]
    assert "# keep me" in Path("m.yaml").read_text()
    assert "2,000 values" in command("fit", "calls.csv")[0]  # an id is nothing to fit
    Path("two.csv").write_text("talk,wrap\n1,2\n")
    assert "talk, wrap" in command("fit", "two.csv", status=2)[1]


@pytest.mark.parametrize(
    "text", ["id,talk\n,sec\n1,90\n2,30", "talk (mm:ss)\n1:30\n0:30", "talk\n3 min\n-1 min"]
)
def test_a_mean_of_one_minute(command, text):
    Path("calls.csv").write_text(text)
    found = json.loads(command("fit", "calls.csv", "--json")[0])
    assert (found["mean"], found["unit"]) in ((60, "s"), (1, "min"))


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("Down (min),Unit\n30,min\n2,h", "row 3 of column 'Unit' holds 'h', but the heading"),
        ("Down,Unit\n30,min\n2,shifts\n1,h", "row 3 of column 'Unit' holds 'shifts'"),
    ],
)
def test_a_column_of_units_is_held_to_the_rule_of_routings(log, cause):
    reading = inspect_pasted(log)
    with pytest.raises(InputError, match=cause):
        values.numbers(reading, reading.table.columns[0], "min")


def test_a_column_of_units_is_not_for_a_count_that_stands_apart():
    found = values.numbers(inspect_pasted("Pieces,Down,Unit\n4,30,min\n5,2,h"), "Pieces")
    assert (found.values, found.unit) == ([4, 5], None)
