"""A shop of 2,000 parts, 50 work centres and 5,000 stocked items: its check, and its run."""

import csv
import random
import tempfile
from collections import defaultdict
from collections.abc import Generator, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import simpy

import headrace
from benchmarks.figures import Figure, cpu_seconds, scaled
from headrace.checks.memo import MEMO
from headrace.importers import shops
from headrace.model.document import save_tree
from headrace.tables import inspect_file

PARTS, CENTRES, ITEMS = 2_000, 50, 5_000
GAP = 4.5  # minutes between lots, on average
OUR_LOTS, THEIR_LOTS, ROUNDS = 200_000, 15_000, 3
HEADINGS = {
    "routing": ["Part", "Op", "Work centre", "Setup (min)", "Run (min/pc)", "Lot size"],
    "items": ["Item", "On hand", "Reorder point", "Order quantity", "Lead time (min)"],
    "bill": ["Parent", "Component", "Quantity"],
}

Rows = dict[str, list[list[Any]]]
Process = Generator[simpy.Event, Any, None]


def make_rows() -> Rows:
    """Five operations and three components for each part."""
    dice = random.Random(1)
    routing = [
        [f"P-{part}", op, f"C{dice.randrange(CENTRES)}", 10, dice.randint(1, 3), 10]
        for part in range(PARTS)
        for op in range(10, 60, 10)
    ]
    items = [[f"I-{item}", dice.randint(41, 100), 40, 60, 2880] for item in range(ITEMS)]
    bill = [
        [f"P-{part}", f"I-{item}", dice.randint(1, 2)]
        for part in range(PARTS)
        for item in dice.sample(range(ITEMS), 3)
    ]
    return {"routing": routing, "items": items, "bill": bill}


def write_model(rows: Rows, folder: Path) -> Path:
    sheets, path = [], folder / "shop.yaml"
    for name, own in rows.items():
        with (file := folder / f"{name}.csv").open("w", newline="") as text:
            csv.writer(text).writerows([HEADINGS[name], *own])
        sheets += shops.sheets_of(file, inspect_file(file), folder)
    tree = shops.build_shop(sheets, shops.guess_routing(sheets[0].table), None, path).tree
    assert "bill" in tree["stocks"]["materials"]
    del tree["run"]
    orders = {"every": f"exponential(mean={GAP})", "limit": str(scaled(OUR_LOTS))}
    tree["generators"]["orders"] |= orders
    save_tree(tree, path)
    return path


class SimPyShop:
    """The same shop. It records only cycle times and waits, where Headrace has every measure."""

    def __init__(self, rows: Rows) -> None:
        self.env = simpy.Environment()
        self.machines = {f"C{number}": simpy.Resource(self.env) for number in range(CENTRES)}
        self.routes, self.bills = defaultdict(list), defaultdict(list)
        lots = {row[0]: row[-1] for row in rows["routing"]}
        for part, _, centre, setup, run, lot in rows["routing"]:
            self.routes[part].append((centre, setup, run * lot))
        for part, item, quantity in rows["bill"]:
            self.bills[part].append((item, quantity * lots[part]))
        self.policies = {item: policy for item, _, *policy in rows["items"]}
        self.on_hand = {item: level for item, level, *_ in rows["items"]}
        self.positions = dict(self.on_hand)
        self.deliveries: dict[str, simpy.Event] = {}  # the next of each item that is awaited
        self.cycles: list[float] = []
        self.waits: defaultdict[str, list[float]] = defaultdict(list)

    def run(self, lots: int) -> float:
        self.env.process(self.arrivals(lots))
        self.env.run()
        return fmean(self.cycles)

    def arrivals(self, lots: int) -> Process:
        dice, parts = random.Random(1), list(self.routes)
        for _ in range(lots):
            yield self.env.timeout(dice.expovariate(1 / GAP))
            self.env.process(self.lot(dice.choice(parts)))

    def lot(self, part: str) -> Process:
        env, began = self.env, self.env.now
        yield from self.issue(self.bills[part])
        for centre, setup, minutes in self.routes[part]:
            with self.machines[centre].request() as request:
                arrived = env.now
                yield request
                self.waits[centre].append(env.now - arrived)
                yield env.timeout(setup)
                yield env.timeout(minutes)
        self.cycles.append(env.now - began)

    def issue(self, kit: list[tuple[str, int]]) -> Process:
        for item, amount in kit:
            point, quantity, lead_time = self.policies[item]
            self.positions[item] -= amount
            if self.positions[item] <= point:
                self.positions[item] += quantity
                self.env.process(self.deliver(item, quantity, lead_time))
        while short := [item for item, amount in kit if self.on_hand[item] < amount]:
            yield self.deliveries.setdefault(short[0], self.env.event())
        for item, amount in kit:
            self.on_hand[item] -= amount

    def deliver(self, item: str, quantity: int, lead_time: float) -> Process:
        yield self.env.timeout(lead_time)
        self.on_hand[item] += quantity
        if item in self.deliveries:
            self.deliveries.pop(item).succeed()


def measure() -> Iterator[Figure]:
    rows, means = make_rows(), {}
    with tempfile.TemporaryDirectory() as folder:
        path = write_model(rows, Path(folder))

        def load() -> headrace.Model:
            MEMO.begin_check()  # with the check's own, this forgets the tables
            return headrace.load(path)

        yield Figure("read and check", cpu_seconds(load, ROUNDS), "s", at_most=2)
        model = load()

    def run_ours() -> None:
        simulation = headrace.Simulation(model)
        simulation.run()
        means["ours"] = simulation.replication().measures["transactions.cycle.mean"]

    def run_theirs() -> None:
        means["theirs"] = theirs.pop().run(scaled(THEIR_LOTS))

    theirs = [SimPyShop(rows) for _ in range(ROUNDS)]
    rounds = [(cpu_seconds(run_ours), cpu_seconds(run_theirs)) for _ in range(ROUNDS)]
    our_rate = scaled(OUR_LOTS) / min(seconds for seconds, _ in rounds)
    their_rate = scaled(THEIR_LOTS) / min(seconds for _, seconds in rounds)
    note = (
        f"{our_rate:,.0f} against {their_rate:,.0f} lots/s; "
        f"mean time in the shop {means['ours']:.0f} and {means['theirs']:.0f}"
    )
    yield Figure("run", our_rate / their_rate, "x SimPy", at_least=25, note=note)
