"""How the engine's time and memory grow with queue length, model size and run length."""

import tracemalloc
from collections.abc import Iterator

import headrace
from benchmarks.figures import Figure, cpu_seconds, scaled
from headrace.checks import Model, check
from headrace.model.document import parse_document

QUEUES = {
    "first in, first out": "",
    "by priority": ", on_enter: 'priority = uniform_discr(0, 4)'",
    "by an expression": ", order: uniform()",
    "with patience": ", patience: 10000000",
}


def measure() -> Iterator[Figure]:
    for name, keys in QUEUES.items():
        yield growth(f"100,000 waiting against 10, {name}", queue(10, keys), queue(100_000, keys))
    yield growth("1,000 steps against 10, a pool each", ring(10, 10), ring(1000, 1000))
    yield growth("1,000 steps against 10, one pool for all", ring(10, 1), ring(1000, 1))
    yield memory_growth()
    yield bytes_per_transaction("waiting", "duration: 1, needs: server")
    yield bytes_per_transaction("delayed", "type: delay, duration: 100")


def model_of(*lines: str) -> Model:
    return check(parse_document("\n".join(["format: 1", *lines])))


def queue(waiting: int, keys: str) -> Model:
    """One arrival for each departure, so that the queue keeps its length."""
    return model_of(
        "run: {length: 100000000}",
        "resources: {server: {}}",
        f"generators: {{g: {{type: interarrival, every: 1, first_count: {waiting}, to: serve}}}}",
        f"steps: {{serve: {{duration: 1, needs: server{keys}}}}}",
    )


def ring(steps: int, pools: int) -> Model:
    """Eight transactions go round for ever, and sometimes wait."""
    return model_of(
        "run: {length: 100000000}",
        "generators: {g: {type: interarrival, every: 1, count: 8, limit: 8, to: s0}}",
        "resources:",
        *(f"  r{pool}: {{count: {1 if pools > 1 else 4}}}" for pool in range(pools)),
        "steps:",
        *(
            f"  s{i}: {{duration: exponential(1), needs: r{i % pools}, to: s{(i + 1) % steps}}}"
            for i in range(steps)
        ),
    )


def growth(name: str, small: Model, large: Model) -> Figure:
    before, after = event_cost(small), event_cost(large)
    note = f"{before:.0f} and {after:.0f} ns an event"
    return Figure(f"cost of an event: {name}", after / before, "x", at_most=2, note=note)


def event_cost(model: Model) -> float:
    """Nanoseconds for each event, once the run is under way."""
    simulation, span = headrace.Simulation(model), scaled(100_000)
    simulation.run_until(5_000)
    costs = []
    for lap in (1, 2, 3):
        events, until = simulation.events, 5_000 + lap * span
        seconds = cpu_seconds(lambda: simulation.run_until(until))  # noqa: B023
        costs.append(1e9 * seconds / (simulation.events - events))
    return min(costs)


def memory_growth() -> Figure:
    model = model_of(
        "run: {length: 100000000}",
        "resources: {server: {}}",
        "generators: {g: {type: interarrival, every: exponential(0.8), to: serve}}",
        "steps: {serve: {duration: exponential(1), needs: server, patience: 1000000}}",
    )
    simulation, span = headrace.Simulation(model), scaled(200_000)
    kept = bytes_added(simulation, span, 10 * span)
    return Figure("memory added by running ten times as long", kept / 1024, "KiB", at_most=64)


def bytes_per_transaction(name: str, step: str) -> Figure:
    count = scaled(200_000)
    model = model_of(
        "resources: {server: {}}",
        "generators:",
        f"  g: {{type: completion, start_after: 1, count: {count}, limit: {count}, to: stay}}",
        f"steps: {{stay: {{{step}}}}}",
    )
    kept = bytes_added(headrace.Simulation(model), 0.5, 1.5)
    return Figure(f"memory for each open transaction, {name}", kept / count, "bytes", at_most=500)


def bytes_added(simulation: "headrace.Simulation", start: float, end: float) -> int:
    tracemalloc.start()
    simulation.run_until(start)
    before, _ = tracemalloc.get_traced_memory()
    simulation.run_until(end)
    after, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return after - before
