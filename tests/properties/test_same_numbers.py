"""Things that must change no number."""

import os
import pickle
import random
import re
import subprocess
import sys

import pytest

import headrace
from headrace.checks import check
from headrace.editing import change_unit
from headrace.kernel import COMPILED
from headrace.model.document import Document, parse_document
from headrace.results import describe_measure
from tests.models import Lives, lives_of, model_of, replication_of, seeds, text_of
from tests.properties.random_models import random_model

TIMES = ("time", "moment", "unit_time")
each_seed = pytest.mark.parametrize("seed", seeds(40))
REPLICATE_FROM_STDIN = """
import pickle, sys, headrace, headrace.kernel
assert not headrace.kernel.COMPILED
simulations = [headrace.Simulation(model) for model in pickle.load(sys.stdin.buffer)]
for simulation in simulations:
    simulation.run()
pickle.dump([simulation.replication() for simulation in simulations], sys.stdout.buffer)
"""


@pytest.fixture
def tree(seed):
    tree = random_model(seed)
    print(text_of(tree))
    return tree


@each_seed
def test_stepping_pausing_watching_and_reading_results(seed, tree):
    if seed % 2:
        tree["run"]["warmup"] = "10 min"
    model, dice = model_of(tree), random.Random(seed)
    simulation = headrace.Simulation(model)
    Lives(simulation)
    simulation.clock.add_listener(lambda clock: clock.actual_time)
    ways = [
        simulation.step,
        simulation.replication,
        simulation.results,
        lambda: simulation.advance(max_events=dice.randint(1, 9)),
        lambda: simulation.run_until(simulation.clock.simulated_time + dice.choice([0, 0.5, 1, 7])),
    ]
    for _ in range(60):
        dice.choice(ways)()
    simulation.run()

    assert simulation.replication() == replication_of(model)


def written_with_units(tree):
    return model_of(tree | {"clock": tree["clock"] | {"unit": "hour"}})


def written_bare_and_converted(tree):
    bare = parse_document(re.sub(r"(?<=\d) min\b", "", text_of(tree)))
    return check(Document(change_unit(bare.tree, "hour")))


@each_seed
@pytest.mark.parametrize("to_hours", [written_with_units, written_bare_and_converted])
def test_the_time_unit(tree, to_hours):
    in_minutes = replication_of(model_of(tree)).measures
    in_hours = replication_of(to_hours(tree)).measures

    for name, value in in_hours.items():
        if value is None:
            assert in_minutes[name] is None, name
        else:
            value *= 60 if describe_measure(name).kind in TIMES else 1
            assert value == pytest.approx(in_minutes[name], rel=1e-7, abs=1e-6), name


@each_seed
def test_keys_that_never_apply(tree):
    """Shortcuts for plain steps agree with the general way, and new streams disturb no others."""
    plain = lives_of(tree)
    tree["schedules"]["always"] = {"active": ["daily 00:00-07:00", "daily 07:00-24:00"]}
    tree["resources"]["unused"] = {"count": 2}
    for step in tree["steps"].values():
        step["on_enter"] = step.get("on_enter", "laps += 0")
        if step.get("type", "task") == "task":
            idle_keys = {"capacity": 10**6, "patience": "infinity", "schedule": "always"}
            step |= idle_keys | {"queue_limit": 10**6, "preempt": "laps < 0"} | dict(step)
    tree["steps"] = {"unvisited": {"duration": "uniform()"}} | tree["steps"]
    tree["attributes"] = {"unread": "uniform()"} | tree["attributes"]
    padded = lives_of(tree)

    assert padded.made == plain.made
    assert padded.ended == plain.ended
    assert padded.outcomes == plain.outcomes


@each_seed
def test_a_warm_up_and_a_shorter_run_leave_histories_alone(tree):
    tree["run"]["length"] = "200 min"
    whole = lives_of(tree)
    tree["run"] |= {"length": "60 min", "warmup": "17 min"}
    part = lives_of(tree)

    def before_the_end(times):
        return {number: time for number, time in times.items() if time < 60}

    assert part.made.items() >= before_the_end(whole.made).items()
    assert before_the_end(part.ended) == before_the_end(whole.ended)


@pytest.mark.skipif(not COMPILED, reason="needs the compiled kernel")
def test_compiled_equals_interpreted():
    reports = [{}, {"report": {"interval": "20 min", "by": ["laps"]}}]
    models = [model_of(random_model(seed) | reports[seed % 2]) for seed in seeds(60)]
    interpreted = subprocess.run(
        [sys.executable, "-c", REPLICATE_FROM_STDIN],
        input=pickle.dumps(models),
        env={**os.environ, "HEADRACE_INTERPRETED": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    for seed, theirs in enumerate(pickle.loads(interpreted.stdout)):
        ours = replication_of(models[seed])
        assert repr(ours) == repr(theirs), f"seed {seed}"  # as text, so that 1.0 is not 1
