"""The four worked jobs, each as whole commands: from the example to its workbook."""

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

import headrace
from benchmarks.command_line import command_seconds
from benchmarks.figures import Figure, scaled

EXAMPLES = Path(__file__).parents[1] / "resources" / "examples"
JOBS = ("emergency_department", "contact_centre", "claims_office", "factory_cell")


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for job in JOBS:
            yield from studies(EXAMPLES / f"{job}.yaml", Path(folder) / "report.xlsx")
        yield many_calls(scaled(10_000_000), Path(folder))


def studies(path: Path, workbook: Path) -> Iterator[Figure]:
    model = headrace.load(path)
    commands = [("run",), *[("compare",)] * bool(model.spec.scenarios)]
    commands += [("experiment", name) for name in model.spec.experiments]
    for verb, *names in commands:
        seconds = command_seconds(verb, path, *names, "--out", workbook)
        name = " ".join([f"{model.spec.name.lower()}:", verb, *names])
        yield Figure(name, seconds, "s", note=f"{model.replications} replications")


def many_calls(calls: int, folder: Path) -> Figure:
    """The example's day over and over, reported by the half hour."""
    path = EXAMPLES / "contact_centre.yaml"
    generators = headrace.load(path).document.tree["generators"].values()
    days = math.ceil(calls / sum(int(count) for each in generators for count in each["counts"]))
    workbook = folder / "calls.xlsx"
    seconds = command_seconds("run", path, "--replications", days, "--out", workbook)
    name = f"contact centre: {calls:,} calls"
    return Figure(name, seconds, "s", at_most=30, note=f"{days:,} replications of a day")
