"""Queues whose answers are known exactly, as models."""

from dataclasses import dataclass
from math import factorial

import numpy as np


@dataclass(frozen=True)
class KnownQueue:
    """`exact` maps a figure's title to its measure and its exact value."""

    title: str
    description: str
    model: str
    exact: dict[str, tuple[str, float]]


def arrivals(rate: float, keys: str = "") -> str:
    return f"generators: {{g: {{type: interarrival, every: exponential({rate}), to: a{keys}}}}}\n"


def station(servers: int, keys: str) -> str:
    return f"resources: {{r: {{count: {servers}}}}}\nsteps: {{a: {{needs: r, {keys}}}}}\n"


def erlang_b(servers: int, load: float) -> float:
    terms = [load**n / factorial(n) for n in range(servers + 1)]
    return terms[-1] / sum(terms)


def erlang_c(servers: int, load: float) -> float:
    lost = erlang_b(servers, load)
    return lost / (1 - load / servers * (1 - lost))


def mean_wait(servers: int, rate: float, service: float) -> float:
    return erlang_c(servers, rate * service) * service / (servers - rate * service)


def mmc(servers: int, service: float) -> KnownQueue:
    wait, waiting = mean_wait(servers, 1, service), erlang_c(servers, service)
    decay = servers / service - 1  # a wait, when there is one, is exponential at this rate
    return KnownQueue(
        f"M/M/{servers}",
        f"One arrival a minute, and exponential service of mean {service}. Erlang's C formula.",
        arrivals(1) + station(servers, f"duration: exponential(mean={service}), target: 1"),
        {
            "mean wait": ("steps.a.wait.mean", wait),
            "90th percentile of wait": ("steps.a.wait.p90", np.log(10 * waiting) / decay),
            "share served within 1": ("steps.a.within_target", 1 - waiting * np.exp(-decay)),
            "mean number in the system": ("transactions.wip.mean", wait + service),
            "utilization": ("resources.r.utilization", service / servers),
        },
    )


def mg1(duration: str, mean: float, variance: float) -> KnownQueue:
    wait = (variance + mean**2) / (2 * (1 - mean))
    return KnownQueue(
        f"M/G/1 with service `{duration}`",
        "One arrival a minute. The Pollaczek-Khinchine formula.",
        arrivals(1) + station(1, f"duration: '{duration}'"),
        {"mean wait": ("steps.a.wait.mean", wait), "mean queue": ("steps.a.queue.mean", wait)},
    )


def loss_system() -> KnownQueue:
    lost = erlang_b(10, 8)
    return KnownQueue(
        "Erlang B",
        "One arrival a minute, 10 servers, uniform service of mean 8, and no room to wait.",
        arrivals(1) + station(10, "duration: 'uniform(0, 16)', queue_limit: 0, target: 1"),
        {
            "share not turned away": ("steps.a.within_target", 1 - lost),
            "utilization": ("resources.r.utilization", 0.8 * (1 - lost)),
        },
    )


def erlang_a() -> KnownQueue:
    servers, service, patience = 10, 10, 5
    present = np.arange(200)
    serving, waiting = np.minimum(present, servers), np.maximum(present - servers, 0)
    weights = np.cumprod([1, *1 / (serving / service + waiting / patience)[1:]])
    chances = weights / weights.sum()
    keys = "duration: exponential(mean=10), patience: exponential(mean=5), target: 1000"
    return KnownQueue(
        "Erlang A",
        "One arrival a minute, 10 servers, exponential service of mean 10 and patience of mean 5. "
        "Solved as a birth and death chain.",
        arrivals(1) + station(servers, keys),
        {
            "share served": ("steps.a.within_target", 1 - chances @ waiting / patience),
            "mean queue": ("steps.a.queue.mean", chances @ waiting),
            "utilization": ("resources.r.utilization", chances @ serving / servers),
        },
    )


def priorities(preempt: bool) -> KnownQueue:
    service, urgent_share = 0.8, 0.4
    urgent_load, load = urgent_share * service, service
    residual = service**2 / 2  # the mean work left at the server, for fixed service at rate 1
    routine_wait = residual / ((1 - urgent_load) * (1 - load))
    urgent = service + residual * (urgent_share if preempt else 1) / (1 - urgent_load)
    routine = routine_wait + service / (1 - urgent_load if preempt else 1)
    task = f"duration: {service}, needs: r, preempt: {str(preempt).lower()}, to: sort"
    return KnownQueue(
        f"Two priorities, {'with' if preempt else 'without'} preemption",
        "One arrival a minute, 40% of them urgent, and one server that takes exactly 0.8.",
        arrivals(1, ", on_create: 'priority = randomTrue(0.4) ? 1 : 0'")
        + f"resources: {{r: {{}}}}\nsteps:\n  a: {{{task}}}\n"
        + "  sort: {type: decision, branches: [{to: urgent, when: priority > 0}, {to: routine}]}\n"
        + "  urgent: {type: end}\n  routine: {type: end}\n",
        {
            "time in the system, urgent": ("steps.urgent.cycle.mean", urgent),
            "time in the system, routine": ("steps.routine.cycle.mean", routine),
        },
    )


def jackson() -> KnownQueue:
    servers, services = {"a": 2, "b": 1, "c": 3}, {"a": 1.2, "b": 0.9, "c": 1.8}
    routing = np.array([[0, 0.6, 0.4], [0, 0, 1], [0.2, 0, 0]])
    rates = dict(zip("abc", np.linalg.solve(np.eye(3) - routing.T, [1, 0, 0]), strict=True))
    waits = {name: mean_wait(servers[name], rates[name], services[name]) for name in rates}
    cycle = sum(rates[name] * (waits[name] + services[name]) for name in rates)
    return KnownQueue(
        "Jackson network",
        "One arrival a minute at a (2 servers, mean 1.2). Then 60% visit b (1 server, 0.9), "
        "all visit c (3 servers, 1.8), and 20% go round again. Service is exponential.",
        arrivals(1)
        + """
resources: {ra: {count: 2}, rb: {count: 1}, rc: {count: 3}}
steps:
  a: {duration: exponential(mean=1.2), needs: ra, to: which}
  which: {type: decision, branches: [{to: b, chance: 0.6}, {to: c}]}
  b: {duration: exponential(mean=0.9), needs: rb, to: c}
  c: {duration: exponential(mean=1.8), needs: rc, to: again}
  again: {type: decision, branches: [{to: a, chance: 0.2}, {to: out}]}
  out: {type: end}
""",
        {f"mean wait at {name}": (f"steps.{name}.wait.mean", waits[name]) for name in waits}
        | {"time in the system": ("transactions.cycle.mean", cycle)},
    )


KNOWN_QUEUES = [
    mmc(1, 0.8),
    mmc(5, 4),
    mg1("0.8", 0.8, 0),
    mg1("lognormal(mean=0.7, sd=1)", 0.7, 1),
    loss_system(),
    erlang_a(),
    priorities(preempt=False),
    priorities(preempt=True),
    jackson(),
]
