"""Models with known answers."""

import math

import numpy as np

from tests.models import model_of

WAIT = "steps.serve.wait.mean"


def queue_tree(*, gap=1.0, service=0.5, servers=1, length=100, **extra):
    """M/M/c."""
    return {
        "run": {"length": length},
        "resources": {"staff": {"count": servers, "cost_per_hour": 60}},
        "generators": {
            "g": {"type": "interarrival", "every": f"exponential(mean={gap})", "to": "serve"}
        },
        "steps": {"serve": {"duration": f"exponential(mean={service})", "needs": "staff"}},
    } | extra


def queue(**settings):
    return model_of(queue_tree(**settings))


def erlang_c_level(servers, rate, service, within):
    """The share of an M/M/c queue's customers that start within this time."""
    load = rate * service
    if servers <= load:
        return 0.0
    top = load**servers / math.factorial(servers) * servers / (servers - load)
    waits = top / (top + sum(load**k / math.factorial(k) for k in range(servers)))
    return 1 - waits * math.exp(-(servers - load) * within / service)


def erlang_a(servers, rate, service, patience, within):
    """M/M/c with exponential patience: the shares that start in time, and that give up.

    A wait of x, for one who would never give up, has a density in proportion to
    rate * exp(rate * patience * (1 - exp(-x / patience)) - servers * x / service).
    """
    load = rate * service
    at_once = sum(math.perm(servers - 1, k) / load**k for k in range(servers))
    step = within / 200
    waits = (np.arange(round(20 * patience / step)) + 0.5) * step
    staying = np.exp(-waits / patience)
    chances = step * rate * np.exp(rate * patience * (1 - staying) - servers * waits / service)
    total = at_once + chances.sum()
    return (at_once + chances[:200] @ staying[:200]) / total, chances @ (1 - staying) / total


def erlang_c_staff(rate, service, within, level):
    return next(c for c in range(1, 99) if erlang_c_level(c, rate, service, within) >= level)
