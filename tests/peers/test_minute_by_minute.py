"""Random lines with shifts and many ties give the same histories in both simulators."""

import random

import pytest

import headrace
from tests.models import Lives, model_of, seeds, text_of
from tests.peers.minute_by_minute import Job, Line

LENGTH = 120
CLASSES = ["work", "resource_wait", "blocked", "inactive"]


def random_step(dice, names, preemptive):
    if preemptive and dice.random() < 0.6:
        keys = {"needs": [{dice.choice(names): 1}], "preempt": True}
    else:
        shapes = [{name: 1} for name in names] * 3 + [dict.fromkeys(names[:2], 1)]
        keys = {
            "needs": dice.sample(
                shapes + [{names[0]: 2}] * (not preemptive), dice.choice([1, 1, 2])
            )
        }
    options = {
        "schedule": "open",
        "order": "lifo",
        "rank": dice.choice([-1, 1]),
        "patience": dice.randint(1, 15),
        "queue_limit": dice.randint(0, 4),
    } | ({} if "preempt" in keys else {"capacity": dice.randint(1, 2)})
    return keys | {key: value for key, value in options.items() if dice.random() < 0.2}


def random_resource(dice):
    counts = dice.choice([[dice.randint(1, 3)], dice.choices([0, 1, 1, 2, 2, 3], k=5)])
    interval = dice.randint(3, 12)
    return {
        "counts": counts,
        "interval": interval,
        "at_shift_end": dice.choice(["pause", "finish"]),
        "levels": [counts[minute // interval % len(counts)] for minute in range(LENGTH)],
    }


def random_line(seed):
    """The naive simulator, ready to run, and the same line as a model."""
    dice = random.Random(seed)
    resources = {name: random_resource(dice) for name in ["a", "b", "c"][: dice.randint(1, 3)]}
    preemptive, oldest = dice.random() < 0.4, dice.random() < 0.3
    steps = [random_step(dice, list(resources), preemptive) for _ in range(dice.randint(1, 4))]
    jobs = [
        Job(number, at, dice.choice([0, 0, 1, 2]), [dice.randint(1, 6) for _ in steps])
        for number, at in enumerate(sorted(dice.choices(range(60), k=dice.randint(3, 20))), 1)
    ]
    off = dice.randint(1, 40)
    is_open = [not off <= minute < off + 9 for minute in range(LENGTH)]
    durations = [f"d{i}" for i in range(len(steps))]
    rows = [[job.at, job.priority, *job.durations] for job in jobs]
    tasks = {f"s{i}": {"duration": f"d{i}", "to": f"s{i + 1}", **s} for i, s in enumerate(steps)}
    tree = {
        "run": {"length": LENGTH, "order": "oldest" if oldest else "step_arrival"},
        "attributes": dict.fromkeys(durations, 0),
        "schedules": {"open": {"except": [f"daily 00:{off:02}-00:{off + 9:02}"]}},
        "tables": {"jobs": {"columns": ["at", "priority", *durations], "rows": rows}},
        "resources": {
            name: {key: value for key, value in keys.items() if key != "levels"}
            for name, keys in resources.items()
        },
        "generators": {"g": {"type": "table", "table": "jobs", "at": "at", "to": "s0"}},
        "steps": tasks | {f"s{len(steps)}": {"type": "end"}},
    }
    return Line(jobs, steps, resources, {"open": is_open}, oldest), tree


@pytest.mark.parametrize("seed", seeds(100))
def test_same_histories(seed):
    line, tree = random_line(seed)
    print(text_of(tree))
    line.run(LENGTH)
    simulation = headrace.Simulation(model_of(tree))
    lives = Lives(simulation)
    simulation.run()
    measures = simulation.replication().measures

    left = [job for job in line.jobs if job.finished is not None]
    assert lives.ended == {job.id: job.finished for job in left}
    assert lives.outcomes == {job.id: job.outcome for job in left}
    expected = {
        f"resources.{name}.{kind}": used[kind]
        for name, used in line.used.items()
        for kind in ("scheduled", "busy", "overtime")
    }
    if completed := [job for job in left if job.outcome == "completed"]:
        for name in CLASSES:
            total = sum(job.minutes[name] for job in completed)
            expected[f"transactions.{name}.mean"] = total / len(completed)
    assert {name: measures[name] for name in expected} == pytest.approx(expected)
