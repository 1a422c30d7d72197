"""Run benchmark topics and print their figures as Markdown tables."""

import argparse
import os
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.figures import Figure

FOLDER = Path(__file__).parent


def topics() -> list[str]:
    """Found without importing them, so that one topic's libraries cannot slow another."""
    modules = sorted(FOLDER.glob("[a-z]*.py"))
    return [path.stem for path in modules if "\ndef measure(" in path.read_text("utf-8")]


def row(figure: Figure) -> str:
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
    target = figure.target + (": **missed**" if figure.missed else "")
    return f"| {figure.name} | {value} {figure.unit} | {target} | {figure.note} |"


def report(topic: str) -> None:
    from headrace.kernel import COMPILED

    print(f"\n## {topic}\n")
    print(
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores, kernel {'compiled' if COMPILED else 'INTERPRETED'}.\n"
    )
    print("| figure | value | target | note |\n|---|--:|---|---|")
    for figure in import_module(f"benchmarks.{topic}").measure():
        print(row(figure), flush=True)


def main() -> int:
    known = topics()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of: {', '.join(known)}")
    parser.add_argument("--size", type=float, help="multiplies the size of the inputs")
    options = parser.parse_args()
    if unknown := set(options.topics) - set(known):
        parser.error(f"no topic {', '.join(sorted(unknown))}; there are {', '.join(known)}")
    if options.size:
        os.environ["HEADRACE_BENCHMARK_SIZE"] = str(options.size)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    # BLAS's threads spin for a while after numpy is imported, which would count as CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if len(options.topics) == 1:
        report(options.topics[0])
        return 0
    # A process for each topic keeps one's heap, caches and windows out of the next one's timings.
    command = [sys.executable, "-m", "benchmarks"]
    statuses = [subprocess.call([*command, topic]) for topic in options.topics or known]
    return any(statuses)


if __name__ == "__main__":
    sys.exit(main())
