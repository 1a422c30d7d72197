"""Whatever number stands in a field, the model runs or the user gets a plain error."""

import json
import random
import re

import pytest

import headrace
from headrace.errors import HeadraceError
from tests.models import model_of, seeds, text_of
from tests.properties.random_models import random_model

EXTREMES = ["0", "0", "-1", "0.5", "1e-12", "1e9", "1e19", "1e308", "infinity", "0 / 0"]
EXTREMES += [f"stock * {value}" for value in EXTREMES]  # known only during the run


def numeric_fields(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        if isinstance(value, dict | list):
            yield from numeric_fields(value)
        elif re.fullmatch(r"-?[\d.]+( min| h| d)?|exponential.*|size", str(value)):
            yield tree, key


def extreme_model(seed):
    tree, dice = random_model(seed), random.Random(seed)
    parts = {key: value for key, value in tree.items() if key != "tables"}
    for holder, key in dice.sample(list(numeric_fields(parts)), dice.randint(1, 2)):
        holder[key] = dice.choice(EXTREMES)
    return tree


@pytest.mark.parametrize("seed", seeds(100))
def test_no_traceback_and_no_hang(seed):
    tree = extreme_model(seed)
    print(text_of(tree))
    try:
        simulation = headrace.Simulation(model_of(tree))
        simulation.advance(max_events=5_000)
        measures = simulation.replication().measures
    except HeadraceError as error:
        assert re.search(r"\w+(\.\w+)*: \S", str(error)), "it must name a place and a cause"
    else:
        json.dumps(measures, allow_nan=False)
