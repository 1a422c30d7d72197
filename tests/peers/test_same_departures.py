"""The same arrival and service times, given to Headrace and to a peer, give the same departures."""

import ciw
import numpy as np
import pytest
import simpy

from tests.models import lives_of

CUSTOMERS = 400
SEEDS = range(3)


def draw_customers(seed, means):
    """Arrival time, priority, patience and each station's service time, to the microsecond."""
    random = np.random.default_rng(seed)
    columns = {
        "at": random.exponential(1, CUSTOMERS).cumsum(),
        "priority": random.integers(0, 3, CUSTOMERS),
        "patient_for": random.exponential(4, CUSTOMERS),
        **{f"d{i}": random.exponential(mean, CUSTOMERS) for i, mean in enumerate(means)},
    }
    rows = np.column_stack(list(columns.values())).round(6).tolist()
    return [dict(zip(columns, row, strict=True)) for row in rows]


def headrace_departures(customers, servers, keys):
    """Stations in a line; `keys` holds each one's further keys."""
    columns = list(customers[0])
    steps = {
        f"s{i}": {"duration": f"d{i}", "needs": f"r{i}", "to": f"s{i + 1}", **extra}
        for i, extra in enumerate(keys)
    }
    lives = lives_of(
        {
            "clock": {"unit": "second"},
            "attributes": {name: 0 for name in columns if name not in ("at", "priority")},
            "tables": {"all": {"columns": columns, "rows": [list(c.values()) for c in customers]}},
            "resources": {f"r{i}": {"count": count} for i, count in enumerate(servers)},
            "generators": {"g": {"type": "table", "table": "all", "at": "at", "to": "s0"}},
            "steps": steps | {f"s{len(servers)}": {"type": "end"}},
        }
    )
    return [lives.ended[number] for number in range(1, len(customers) + 1)]


def simpy_departures(customers, servers, preempt=False, impatient=False):
    env = simpy.Environment()
    stations = [simpy.PreemptiveResource(env, count) for count in servers]
    departures = [None] * len(customers)

    def visit(station, customer, left):
        """Returns whether it was served. The rank keeps its place if it has to queue again."""
        rank = (-customer["priority"], env.now)
        while left > 0:
            displaces = preempt and any(user.priority[0] > rank[0] for user in station.users)
            with station.request(priority=rank, preempt=displaces) as request:
                yield request | env.timeout(customer["patient_for"]) if impatient else request
                if not request.triggered:
                    return False
                began = env.now
                try:
                    yield env.timeout(left)
                    left = 0
                except simpy.Interrupt:
                    left -= env.now - began
        return True

    def journey(number, customer):
        yield env.timeout(customer["at"])
        for i, station in enumerate(stations):
            if not (yield from visit(station, customer, customer[f"d{i}"])):
                break
        departures[number] = env.now

    for number, customer in enumerate(customers):
        env.process(journey(number, customer))
    env.run()
    return departures


class OwnTime(ciw.dists.Distribution):
    def __init__(self, customers, column):
        self.times = [customer[column] for customer in customers]

    def sample(self, t=None, ind=None):
        return self.times[ind.id_number - 1]


def ciw_departures(customers, servers, limits):
    """Ciw blocks after service, and turns arrivals away when the first queue is full."""
    stations = range(len(servers))
    gaps = np.diff([0, *(customer["at"] for customer in customers), 1e9, 2e9]).tolist()
    network = ciw.create_network(
        arrival_distributions=[ciw.dists.Sequential(gaps)] + [None] * (len(servers) - 1),
        service_distributions=[OwnTime(customers, f"d{i}") for i in stations],
        routing=[[float(j == i + 1) for j in stations] for i in stations],
        number_of_servers=servers,
        queue_capacities=limits,
    )
    simulation = ciw.Simulation(network)
    simulation.simulate_until_max_time(1e8)
    records = sorted(simulation.get_all_records(), key=lambda record: record.exit_date)
    last = {record.id_number: record.exit_date for record in records}
    return [last[number] for number in range(1, len(customers) + 1)]


def alike(customers):
    return [customer | {"priority": 0} for customer in customers]


def same(departures):
    return pytest.approx(departures, abs=1e-7, rel=0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("priorities", [list, alike])
def test_multi_server_stations(seed, priorities):
    customers, servers = priorities(draw_customers(seed, [2.7, 0.9, 4.6])), [3, 1, 5]
    ours = headrace_departures(customers, servers, [{}] * 3)
    assert ours == same(simpy_departures(customers, servers))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("servers", [[1, 1], [3, 2]])
def test_preemptive_priority(seed, servers):
    customers = draw_customers(seed, [0.9 * count for count in servers])
    ours = headrace_departures(customers, servers, [{"preempt": True}] * 2)
    assert ours == same(simpy_departures(customers, servers, preempt=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_priority_with_patience(seed):
    customers, servers = draw_customers(seed, [3.5, 1.8]), [3, 2]
    ours = headrace_departures(customers, servers, [{"patience": "patient_for"}] * 2)
    assert ours == same(simpy_departures(customers, servers, impatient=True))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("limits", [[5, 0, 0], [2, 1, 3], [1000, 2, 0]])
def test_blocking_network(seed, limits):
    customers, servers = alike(draw_customers(seed, [1.5, 2.5, 0.9])), [2, 3, 1]
    keys = [{"queue_limit": limit, "when_full": "block"} for limit in limits]
    keys[0]["when_full"] = "reject"
    ours = headrace_departures(customers, servers, keys)
    assert ours == same(ciw_departures(customers, servers, limits))
