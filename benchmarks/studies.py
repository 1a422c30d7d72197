"""Many replications: on one worker and two, beside SimPy, and how soon they can be stopped."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import headrace
from benchmarks.command_line import MM1, TREATMENT, command, command_seconds
from benchmarks.figures import Figure, scaled, wall_seconds
from headrace.experiments import Study


def measure() -> Iterator[Figure]:
    yield beside_simpy(scaled(1000))
    long = (
        "run",
        MM1,
        "--replications",
        40,
        "--set",
        f"generators.arrivals.limit={scaled(1_500_000)}",
    )
    one, two = (command_seconds(*long, "--workers", workers) for workers in (1, 2))
    yield Figure(
        "two workers", one / two, "x one", at_least=1.8, note=f"{one:.1f} s and {two:.1f} s"
    )
    small = ("run", TREATMENT, "--replications", 10)
    one, two = (command_seconds(*small, "--workers", workers, repeats=7) for workers in (1, 2))
    note = f"{two:.2f} s against {one:.2f} s; the 5% allows for the timer's noise"
    yield Figure(
        "small study with workers", two / one, "x the time without", at_most=1.05, note=note
    )
    yield from in_the_background()


def beside_simpy(replications: int) -> Figure:
    """Whole processes, from start to exit. Headrace may use every core, as it does by default."""
    printed = {}

    def ours() -> None:
        printed["ours"] = command("run", TREATMENT, "--json", "--replications", replications)

    def theirs() -> None:
        call = [sys.executable, Path(__file__).with_name("simpy_treatment.py"), str(replications)]
        printed["theirs"] = subprocess.check_output(call, encoding="utf-8")

    rounds = [(wall_seconds(ours), wall_seconds(theirs)) for _ in range(5)]  # taking turns
    our_time, their_time = map(min, zip(*rounds, strict=True))
    our_wait = json.loads(printed["ours"])["measures"]["steps.register.wait.mean"]["mean"]
    note = (
        f"{our_time:.2f} s against {their_time:.2f} s; "
        f"wait to register {our_wait:.1f} and {float(printed['theirs']):.1f}"
    )
    name = f"treatment centre, {replications:,} replications"
    return Figure(name, their_time / our_time, "x SimPy", at_least=10, note=note)


def in_the_background() -> Iterator[Figure]:
    model = headrace.load(TREATMENT)
    seconds = wall_seconds(lambda: Study(headrace.run, model, 10).result(), 3)
    yield Figure("small study in the background", seconds, "s")
    endless = headrace.load(MM1).with_values({"generators.arrivals.limit": 10**8})
    study = Study(headrace.run, endless, 4)
    while not study.progress.fraction and not study.poll():
        time.sleep(0.01)
    yield Figure("cancel in a long replication", wall_seconds(study.close), "s", at_most=1)
