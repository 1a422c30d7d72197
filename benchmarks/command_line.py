"""Whole commands: start-up, rows per transaction, and exports small and large."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import headrace
from benchmarks.figures import WORKLOADS, Figure, cpu_seconds, scaled, wall_seconds
from headrace.reports import FORMATS

MM1, TREATMENT = WORKLOADS / "mm1.yaml", WORKLOADS / "treatment.yaml"


def measure() -> Iterator[Figure]:
    tiny = ("run", MM1, "--set", "generators.arrivals.limit=10")
    yield Figure("run, tiny model", command_seconds(*tiny, repeats=5), "s", at_most=0.6)
    yield Figure("check", command_seconds("check", TREATMENT, repeats=3), "s")
    yield Figure("eval", command_seconds("eval", "1 + 1", repeats=3), "s")
    with tempfile.TemporaryDirectory() as folder:
        yield from rows(Path(folder))
        yield from exports(Path(folder))


def command(*words: object) -> str:
    call = [sys.executable, "-m", "headrace.cli", *map(str, words)]
    return subprocess.run(call, check=True, capture_output=True, encoding="utf-8").stdout


def command_seconds(*words: object, repeats: int = 1) -> float:
    return wall_seconds(partial(command, *words), repeats)


def rows(folder: Path) -> Iterator[Figure]:
    count = scaled(500_000)
    run = ("run", MM1, "--replications", 1, "--set", f"generators.arrivals.limit={count}")
    for option in ("--transactions", "--log"):
        path = folder / "rows.csv"
        seconds = command_seconds(*run, option, path)
        with path.open("rb") as file:
            written = sum(1 for _ in file) - 1
        yield Figure(option, written / seconds, "rows/s", note=f"{written:,} rows")


def exports(folder: Path) -> Iterator[Figure]:
    model = headrace.load(TREATMENT)
    detailed = model.with_values({"report.interval": "15 min"})
    sizes = {"10 replications": (model, 10), "by quarter hour": (detailed, scaled(300))}
    for size, (each, replications) in sizes.items():
        results = headrace.run(each, replications)
        for extension in FORMATS:
            path = folder / f"results{extension}"
            seconds = cpu_seconds(partial(headrace.export, results, path, each))
            note = f"{replications} replications, {path.stat().st_size / 1000:,.0f} kB"
            yield Figure(f"export {extension}, {size}", seconds, "s", note=note)
