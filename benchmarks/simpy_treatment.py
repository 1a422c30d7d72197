"""workloads/treatment.yaml as SimPy's manual would write it. Run it with a number of replications.

It collects only the waits and the number treated, and prints the mean wait to register.
"""

import math
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import simpy

HOURLY = (
    2.3667, 2.8, 8.8333, 10.4333, 14.8, 26.2667, 31.4, 18.0667, 16.4667,
    12.0333, 11.6, 28.8667, 18.0333, 11.5, 5.3, 4.0667, 2.2, 2.1,
)  # fmt: skip
ROOMS = {"triage": 1, "register": 1, "examine": 3, "treat": 1, "stabilise": 2, "trauma": 1}


def lognormal(mean: float, variance: float) -> float:
    spread = math.log(1 + variance / mean**2)
    return random.lognormvariate(math.log(mean) - spread / 2, math.sqrt(spread))


def replicate() -> dict[str, list[float]]:
    env = simpy.Environment()
    rooms = {name: simpy.Resource(env, count) for name, count in ROOMS.items()}
    seen: dict[str, list[float]] = defaultdict(list)

    def visit(room: str, duration: float) -> Iterator[Any]:
        entered = env.now
        with rooms[room].request() as turn:
            yield turn
            seen[room].append(env.now - entered)
            yield env.timeout(duration)

    def patient() -> Iterator[Any]:
        arrived = env.now
        yield from visit("triage", random.expovariate(1 / 3))
        if random.random() < 0.12:
            yield from visit("stabilise", random.expovariate(1 / 90))
            yield from visit("trauma", lognormal(30, 4))
        else:
            yield from visit("register", lognormal(5, 2))
            yield from visit("examine", max(0.5, random.gauss(16, math.sqrt(3))))
            if random.random() < 0.6:
                yield from visit("treat", lognormal(13.3, 2))
        seen["stay"].append(env.now - arrived)

    def arrivals() -> Iterator[Any]:
        for hour, count in enumerate(HOURLY, 1):
            while env.now + (gap := random.expovariate(count / 60)) < hour * 60:
                yield env.timeout(gap)
                env.process(patient())
            yield env.timeout(hour * 60 - env.now)

    env.process(arrivals())
    env.run(19 * 60)
    return seen


if __name__ == "__main__":
    random.seed(1)
    print(fmean(fmean(replicate()["register"]) for _ in range(int(sys.argv[1]))))
