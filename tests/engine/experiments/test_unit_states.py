"""The log of the units' states, against arithmetic and against the measures."""

import csv
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

import headrace
from headrace import Records
from headrace.cli.studies import run
from headrace.simulation import UNIT_STATES
from headrace.simulation.unit_states import UnitStates
from tests.engine.experiments.test_records import rows
from tests.models import model_of, seeds, text_of
from tests.properties.random_models import random_model

PLANT = yaml.safe_load((Path(__file__).parents[3] / "packaging/training/plant.yaml").read_text())
PLANT["run"] = {"length": "3 d", "warmup": "7 h"}
TWO_JOBS = {"g": {"type": "interarrival", "every": 100, "count": 2, "limit": 2, "to": "a"}}
CELL = {
    "run": {"length": 40},
    "resources": {
        "mill": {"failures": [{"name": "jam", "between": 30, "repair": 4, "needs": "crew"}]},
        "crew": {"members": {"=fitter": {}}},
    },
    "generators": TWO_JOBS,
    "steps": {"a": {"duration": 10, "needs": "mill", "after": 2}},
}


def spells(found, resource):
    return [
        (row["state"], row["start"][14:16], row["step"], row["transaction"], row["detail"])
        for row in found
        if row["resource"] == resource
    ]


def test_work_wrap_up_and_a_repair(tmp_path):
    found = rows(model_of(CELL), "states", tmp_path)
    assert spells(found, "mill") == [
        ("working", "00", "a", "1", ""),
        ("working", "10", "a", "", "wrap-up"),
        ("working", "12", "a", "2", ""),
        ("working", "22", "a", "", "wrap-up"),
        ("idle", "24", "", "", ""),
        ("down", "30", "", "", "jam"),
        ("idle", "34", "", "", ""),
    ]
    assert spells(found, "crew")[1] == ("working", "30", "", "", "repair")
    assert {(row["member"], row["unit"]) for row in found} == {("", "1"), ("'=fitter", "1")}


def test_a_load_names_everyone_and_a_kept_unit_its_holder(tmp_path):
    tree = {
        "resources": {"oven": {}, "tray": {"count": 2}},
        "generators": TWO_JOBS,
        "steps": {
            "a": {"duration": 1, "needs": "tray", "keep": "tray", "to": "b"},
            "b": {"duration": 5, "needs": "oven", "batch": {"min": 2, "max": 2}},
        },
    }
    found = rows(model_of(tree), "states", tmp_path)
    assert spells(found, "oven") == [("idle", "00", "", "", ""), ("working", "01", "b", "1+2", "")]
    assert spells(found, "tray")[2:] == [("held", "01", "", "1", ""), ("held", "01", "", "2", "")]
    visits = rows(model_of(tree), "log", tmp_path)
    assert [row["unit"] for row in visits] == ["tray 1", "tray 2", "oven 1", "oven 1"]


def test_the_log_names_those_who_come_for_a_set_up_or_a_phase(tmp_path):
    phases = [{"duration": 2}, {"duration": 0, "needs": "loader"}]
    setup = {"by": "kind", "duration": 3, "needs": "setter"}
    tree = {
        "attributes": {"kind": {"options": ["a"]}},
        "resources": {"mill": {}, "setter": {}, "loader": {}},
        "generators": TWO_JOBS,
        "steps": {"a": {"needs": "mill", "phases": phases, "setup": setup}},
    }
    assert [(row["resource"], row["unit"]) for row in rows(model_of(tree), "log", tmp_path)] == [
        ("mill+setter+loader", "mill 1+setter 1+loader 1"),
        ("mill+loader", "mill 1+loader 1"),
    ]


def test_the_command_line_writes_both_logs(tmp_path):
    tree = CELL | {"steps": {"a": {"duration": 10, "needs": {"mill": 1, "crew": 1}}}}
    (model := tmp_path / "cell.yaml").write_text(text_of(tree))
    log, states = tmp_path / "log.csv", tmp_path / "states.csv"
    result = CliRunner().invoke(run, [str(model), "--log", str(log), "--states", str(states)])
    assert result.exit_code == 0, result.output
    assert log.read_text().splitlines()[1].endswith(",mill 1+crew 1 (=fitter)")
    assert states.read_text("utf-8-sig").startswith(
        "replication,resource,member,unit,state,start,end,step,"
    )


def minutes_by_state(path, model, results):
    """After the warm-up, by resource and state. Checks that each unit's rows follow on."""
    start = model.timebase.date(0)
    unit = timedelta(seconds=model.timebase.unit_seconds)
    warm_up = model.values.get(("run", "warmup")) or 0
    totals, by_unit = Counter(), defaultdict(list)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            a, b = ((datetime.fromisoformat(row[key]) - start) / unit for key in ("start", "end"))
            assert a < b
            by_unit[row["resource"], row["unit"]].append((a, b))
            totals[row["resource"], row["state"]] += max(0, b - max(a, warm_up))
    for spans in by_unit.values():
        assert all(first[1] == second[0] for first, second in pairwise(spans))
        assert spans[-1][1] == pytest.approx(results["run.end_time"].mean)
    return totals


@pytest.mark.parametrize("seed", ["plant", *seeds(30)])
def test_the_rows_add_up_to_the_measures(tmp_path, seed):
    model = model_of(PLANT if seed == "plant" else random_model(seed))
    results = headrace.run(model, replications=1, records=Records(states=tmp_path / "s.csv"))
    totals = minutes_by_state(tmp_path / "s.csv", model, results)
    for name in model.spec.resources:
        totals[name, "working"] += totals[name, "setup"]
        for state in sorted({*UNIT_STATES} - {"off_duty"}):
            if (measure := results[f"resources.{name}.{state}"].mean) is not None:
                assert totals[name, state] == pytest.approx(measure, abs=1e-5), (name, state)


class Latest(UnitStates):
    def begin(self, unit, start, spell, tx):
        pass


@pytest.mark.parametrize("seed", ["plant", *seeds(30)])
def test_every_change_of_a_unit_is_heard(seed):
    simulation = headrace.Simulation(model_of(PLANT if seed == "plant" else random_model(seed)))
    simulation.observe(heard := Latest(simulation))

    def compare(clock):
        for resource in simulation.view.resources.values():
            for unit in resource.everyone.units:
                assert heard.spells[unit] == heard.doing(unit)[0]

    simulation.clock.add_listener(compare)
    simulation.run()
