import pickle

import pytest

import headrace
from headrace import InputError, Precision, RunError
from headrace.results import Estimate
from tests.engine.experiments.queues import WAIT, queue, queue_tree
from tests.models import model_of, replication_of

CYCLE = "transactions.cycle.mean"


def codes(results):
    return [warning.code for warning in results.warnings]


def test_a_replication_is_the_same_alone_and_among_others():
    model = queue()
    alone = headrace.Simulation(model, 3)
    alone.run()
    assert headrace.run(model, 4).runs[2] == alone.replication()


def test_known_replications_are_not_run_again():
    model, seen = queue(), []
    results = headrace.run(model, 3, known=[replication_of(model)], progress=seen.append)
    assert results == headrace.run(model, 3)
    assert (seen[-1].done, seen[-1].total, seen[-1].fraction) == (2, 2, 1)


def test_the_intervals_cover_the_true_mean_95_times_in_100():
    """Each replication averages five draws with mean 10. 1,000 trials have a deviation of 0.7%."""
    model = model_of(
        {
            "generators": {"g": {"type": "completion", "count": 5, "limit": 5, "to": "d"}},
            "steps": {"d": {"type": "delay", "duration": "uniform(min=5, max=15)"}},
        }
    )
    trials = (headrace.run(model, 4, seed, workers=1)[CYCLE] for seed in range(1000))
    assert 930 <= sum(abs(trial.mean - 10) <= trial.half_width for trial in trials) <= 970


def test_a_run_goes_on_until_it_is_precise_enough():
    results = headrace.run(queue(), precision=f"{CYCLE}=8%")
    estimate = results[CYCLE]
    assert estimate.half_width <= 0.08 * estimate.mean
    first_round = Estimate(estimate.values[:10])
    assert first_round.half_width > 0.08 * first_round.mean
    assert results.numbers == list(range(1, results.replications + 1))


def test_a_precision_out_of_reach_is_reported():
    results = headrace.run(queue(), precision=Precision(CYCLE, 1e-9, max_replications=12))
    assert results.replications == 12
    assert "precision_not_reached" in codes(results)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"replications": 0}, "replications must be from 1"),
        ({"seed": -1}, "seed"),
        ({"workers": 0}, "workers"),
        ({"scenario": "nope"}, "unknown scenario"),
        ({"precision": "transactions.cycle.men=1"}, f"did you mean '{CYCLE}'"),
        ({"precision": CYCLE}, "MEASURE=2%"),
        ({"precision": f"{CYCLE}=0"}, "above 0"),
        ({"precision": f"{CYCLE}[kind=a]=1"}, "nothing is reported by 'kind'"),
    ],
)
def test_a_bad_call_is_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        headrace.run(queue(), **keywords)


def test_scenarios_share_their_random_numbers():
    comparison = headrace.compare(queue(scenarios={"two": {"resources.staff.count": 2}}))
    assert comparison.difference("two", "transactions.created").verdict == "same"
    assert comparison.difference("two", WAIT).verdict == "lower"
    assert comparison.difference("two", "cost.total").mean == pytest.approx(100)
    assert comparison.changes == {"two": {"resources.staff.count": "2"}}


def test_a_random_scenario_of_a_fixed_model_gets_pairs():
    tree = queue_tree(scenarios={"noisy": {"steps.serve.duration": "uniform(0, 1)"}})
    tree["generators"]["g"]["every"], tree["steps"]["serve"]["duration"] = 1, 0.5
    comparison = headrace.compare(model_of(tree))
    assert [results.replications for results in comparison.scenarios.values()] == [10, 10]


def test_an_error_names_its_scenario():
    model = queue(scenarios={"bad": {"steps.serve.duration": "1 - time()"}})
    with pytest.raises(RunError, match="with scenario bad"):
        headrace.compare(model)


def test_groups_survive_packing_and_pickling():
    model = queue(report={"interval": 0.5}, length=5)
    results, alone = headrace.run(model, 1), headrace.Simulation(model)
    alone.run()
    assert results.groups == alone.results().groups
    assert [None] in [group[CYCLE].values for group in results.groups["interval"].values()]
    assert pickle.loads(pickle.dumps(results)).to_json() == results.to_json()
