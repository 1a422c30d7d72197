"""Random valid models that mix every feature. One seed always gives the same model.

Times are mostly a few whole minutes, so that many things happen at the same instant. Each model
uses its own random share of the features, so that both plain and crowded ones turn up.
"""

import random
from itertools import pairwise, product

from headrace.model.walk import STEP_TYPES as STEPS
from headrace.model.walk import fields_of

SCHEDULES = ["early", "broken", "rota"]
RESOURCES = ["clerk", "press", "room"]
CENTRES = ["saw", "mill"]
PLACES = {"door": [0, 0], "saw": [180, 0], "mill": [180, 240]}  # whole minutes apart, at pace 1
STEP_TYPES = ["task"] * 8 + ["delay"] * 2
STEP_TYPES += ["decision", "split", "join", "batch", "unbatch", "gate", "subprocess", "end"]
STEP_TYPES += ["route", "book"]
NEXT_LEVEL = "level = level % 3 + 1"  # numbers follow this variable, from 1 to 3


def random_model(seed):
    tree = Dice(seed).model()
    tree = with_places(tree, seed) if seed % 5 in (1, 3) else tree
    tree = with_stocks(tree, seed) if seed % 3 == 0 else tree
    tree = with_late_stays(tree, seed) if seed % 7 < 3 else tree
    if seed % 7 > 4:
        tree["resources"]["press"]["rejects_at"] = ["out", "s0"]
        for step in tree["steps"].values():
            if step.get("type") == "task" and step.get("needs"):
                step["scrap"] = "size / 10"
    return with_look_ups(tree, seed) if seed % 4 == 2 else tree


def with_late_stays(tree, seed):
    """Those of its resources that finish on overtime also stay on after closing."""
    dice = Dice(f"late stays {seed}")
    for resource in tree["resources"].values():
        if resource.get("at_shift_end") == "finish":
            conditions = ["wip() > 2", "busy(press) > 0", "wip() > 0 && time() < 100 min"]
            resource["stays_while"] = dice.choice(conditions)
    return tree


def with_look_ups(tree, seed):
    """Some of its times, amounts and conditions are cells of tables with keys."""
    dice = Dice(f"look-ups {seed}")
    tree["tables"] |= dice.keyed_tables()
    times = ["sizes[size].time_min", 'sizes[size]["Wait (s)"]', "pairs[size, centre].time"]
    times += ["exponential(mean=sizes[size].time_min)"]

    def look_up(part, key, *look_ups):
        if key in part and dice.random() < 0.6:
            part[key] = dice.choice(look_ups)

    for generator in tree["generators"].values():
        generator.setdefault("on_create", "centre = sizes[size].centre")
    for name in RESOURCES:
        look_up(tree["resources"][name], "count", "sizes[level].units")
    for step in tree["steps"].values():
        for part in [step, *step.get("phases", [])]:
            look_up(part, "duration", *times)
        for key in ("patience", "after", "notice", "handling"):
            look_up(step, key, *times)
        for key in ("cost", "copies"):
            look_up(step, key, "sizes[size].units")
        look_up(step, "capacity", "sizes[level].units")
        look_up(step, "preempt", "sizes[size].urgent")
        if "setup" in step:
            step["setup"] |= {"initial": 1, "duration": "changes[previous()][size]"}
    return tree


def with_stocks(tree, seed):
    """Some of its tasks take and give a stock that is bought, one that is made, and many items."""
    dice = Dice(f"stocks {seed}")
    dice.chances, dice.richness = dict.fromkeys(["takes", "gives"], 0.5), 1
    made = {"to": "extra"} | dice.some(counted=dice.one(True), amount_attribute=dice.one("laps"))
    items = {"table": "items", "item": "size", "initial": "first"}
    bill = {"table": "bill", "product": "size", "item": "part", "quantity": "amount"}
    tree["stocks"] = {
        "bought": dice.stock({"lead_time": dice.minutes(0, 9)}) | {"initial": 2.5},
        "made": dice.stock(made),
        "parts": dice.stock({"lead_time": "exponential(mean=5 min)"})
        | {"items": items, "bill": bill},
    }
    parts = [[1, 2, 0.1], [2, 1, 1], [2, 3, 0.3], [3, 3, 0]]
    tree["tables"]["items"] = {"columns": ["size", "first"], "rows": [[1, 0], [2, 0.3], [3, 4]]}
    tree["tables"]["bill"] = {"columns": ["size", "part", "amount"], "rows": parts}
    for step in tree["steps"].values():
        if step.get("type") == "task":
            step |= dice.some(takes=dice.uses, gives=dice.uses)
    return tree


def with_places(tree, seed):
    """Its units travel, and some of its tasks and delays become moves and conveyors."""
    dice = Dice(f"places {seed}")
    dice.chances, dice.richness = dict.fromkeys(["home", "pace", "place"], 0.7), 1
    tree["places"] = {name: {"at": list(at)} for name, at in PLACES.items()}
    ring = [{"between": pair, "one_way": True} for pair in pairwise([*PLACES, "door"])]
    tree |= dice.some(paths=lambda: ring)
    somewhere = dice.one(*PLACES, "centre")
    walker = {"home": dice.one(*PLACES), "pace": dice.one(1, 2, "size > 1 ? 0.5 : 1")}
    for name in RESOURCES:
        resource = tree["resources"][name]
        resource |= dice.some(**walker, pick=dice.one("nearest"))
        for member in resource.get("members", {}).values():
            member |= dice.some(**walker)
    for generator in tree["generators"].values():
        generator["place"] = somewhere()
    for name, step in tree["steps"].items():
        kind = dice.choice(["move", "conveyor", None, None, None])
        if kind and step.get("type", "task") in ("task", "delay") and name != "extra":
            known = fields_of(STEPS[kind])
            kept = {key: value for key, value in step.items() if key in known}
            tree["steps"][name] = kept | {"type": kind} | getattr(dice, kind)(somewhere, kept)
        else:
            step |= dice.some(place=somewhere)
    return tree


def clock_time(minutes):
    return f"{minutes // 60:02}:{minutes % 60:02}"


class Dice(random.Random):
    def some(self, **makers):
        """Each key with the model's own chance of using it."""
        for key in makers:
            if key not in self.chances:
                self.chances[key] = self.choice([0, 0.3, 0.8]) * self.richness
        return {key: make() for key, make in makers.items() if self.random() < self.chances[key]}

    def one(self, *options):
        return lambda: self.choice(options)

    def minutes(self, low=1, high=8):
        return f"{self.randint(low, high)} min"

    def seconds(self):
        return f"{self.randrange(30, 300, 30)} s"

    def duration(self):
        drawn = ["exponential(mean=3 min)", "uniform_discr(0, 4) * 1 min", "size * 1 min"]
        return self.choice([self.minutes(0), self.minutes(), self.choice(drawn)])

    def model(self):
        self.chances, self.richness = {}, self.choice([0.3, 0.7, 1])
        self.resources = {name: self.resource(name) for name in RESOURCES}
        steps = self.steps()
        length = {"length": self.choice(["90 min", "3 d"])} if self.random() < 0.5 else {}
        return {
            "clock": {"unit": "minute", "zone": "Europe/London", "start": "2027-03-27 00:00"},
            "run": {"seed": self.randrange(1000), **length}
            | self.some(order=self.one("oldest"), target=lambda: self.minutes(5, 30)),
            "variables": {"stock": 2, "spawned": 0, "level": 2},
            "attributes": {"size": "uniform_discr(1, 3)", "laps": 0, "minutes": 0}
            | {"centre": {"options": CENTRES}},
            "schedules": {name: self.schedule() for name in SCHEDULES},
            "events": {"van": {"at": self.moments(), "do": f"stock += 3; {NEXT_LEVEL}"}},
            "tables": {"jobs": {"columns": ["due", "opened", "size"], "rows": self.rows()}}
            | {"routing": self.routing()},
            "resources": self.resources
            | {"surgeon": {"count": self.randint(1, 2), "schedule": self.choice(SCHEDULES)}},
            "generators": {f"g{i}": self.generator() for i in range(self.randint(1, 3))},
            "steps": steps,
        } | self.some(
            targets=lambda: {
                "by_then": {"due": "size * 1 h"},
                "soon": {"within": "size * 5 min", "schedule": "early"}
                | self.some(**dict.fromkeys(["from", "until"], self.one(*self.names))),
            },
            milestones=lambda: {"crowded": "wip() > 4", "late": "time() > 20 min"},
            report=lambda: {"interval": "6 h", "by": ["size"]},
        )

    def moments(self):
        return [f"daily {clock_time(minute)}" for minute in sorted(self.sample(range(90), 3))]

    def rows(self):
        dues = sorted(self.choices(range(40), k=12))
        day, eve = "2027-03-27", "2027-03-26 23:30"
        return [[f"{day} {clock_time(due)}", eve, self.randint(1, 3)] for due in dues]

    def schedule(self):
        edges = [*sorted(self.sample(range(80), 7)), self.choice([200, 1440])]
        spans = [
            f"{clock_time(a)}-{clock_time(b)}" for a, b in zip(edges[::2], edges[1::2], strict=True)
        ]
        if self.random() < 0.2:
            cycle = {"start": "2027-03-27", "days": 3}
            return {"cycle": cycle, "active": [f"1-2 {span}" for span in spans]}
        return {"active": [f"daily {span}" for span in spans]}

    def resource(self, name):
        staffing = self.choice([self.steady, self.steady, self.shifts, self.grid, self.members])()
        if name == "room" and "count" in staffing and self.random() < 0.3:
            return staffing | {"count": "infinity"}
        keys = staffing | self.some(
            at_shift_end=self.one("finish"),
            speed=self.one(0.5, 2),
            failures=self.failures,
            cost_per_hour=self.one(60, 60, "level * 30"),
            cost_per_use=self.one(2),
            paid_for=self.one("busy"),
            pick=self.one("first", "least_used"),
            breaks=lambda: [self.break_() for _ in range(self.randint(1, 2))],
            absence=self.one(0.3),
        )
        if "members" in keys and "failures" in keys and self.random() < 0.5:
            first, *others = keys["members"]
            own = [self.failure() | {"name": "wear", "members": [each]} for each in others]
            keys["failures"] = [self.failure() | {"members": first.upper()}, *own]
        if "at_shift_end" in keys:
            keys |= self.some(max_overtime=self.minutes, overtime_per_hour=self.one(90))
            keys |= self.some(handover=self.one(True)) if "shifts" in keys else {}
        return keys

    def steady(self):
        count = self.choice([1, 2, 3, 1, 2, 3, "level", "level - 1"])
        return {"count": count} | self.some(schedule=self.one(*SCHEDULES))

    def members(self):
        skills = {"cutter": ["cut"], "joiner": ["glue"], "foreman": ["cut", "glue"]}
        names = self.choice([["foreman"], ["cutter", "joiner"], list(skills)])
        own = {"speed": self.one(0.5, 2), "cost_per_hour": self.one(120)}
        return {
            "members": {
                name: {"skills": skills[name]} | self.steady() | self.some(**own) for name in names
            }
        }

    def break_(self):
        during = self.choice([*SCHEDULES, "daily 00:10-00:25"])
        duration = self.choice([self.minutes(0), "exponential(mean=3 min)"])
        return {"during": during, "duration": duration} | self.some(at_once=self.one(1, "level"))

    def shifts(self):
        names = self.sample(SCHEDULES, 2)
        return {"shifts": [{"schedule": name, "count": self.randint(1, 2)} for name in names]}

    def grid(self):
        return {"counts": [2, *self.choices(range(4), k=3)], "interval": self.minutes(20, 40)}

    def failures(self):
        kinds = [self.failure() | {"name": name} for name in ("jam", "service")]
        return self.choice([self.failure(), kinds])

    def failure(self):
        between = self.choice([self.minutes(30, 60), "exponential(mean=40 min)"])
        keys = {"between": between, "repair": self.minutes()}
        keys |= self.some(
            basis=self.one("busy", "scheduled", "uses"),
            needs=self.one("clerk"),
            planned=self.one(True),
            work=self.one("moves"),
        )
        if keys.get("basis") == "uses":
            keys |= {"between": self.randint(1, 4)} | self.some(per_use=self.one("size"))
        return keys | (self.some(preempt=self.one(True)) if "needs" in keys else {})

    def generator(self):
        kind = self.choice(["interarrival"] * 4 + list(GENERATORS))
        keys = {"type": kind, "limit": self.randint(3, 20), "stop_after": "3 h", "to": "s0"}
        keys |= GENERATORS[kind](self) | self.some(
            start_after=self.minutes,
            suppress_unless=self.one("wip() < 6", "time() > 4 min"),
            on_create=self.one("priority = size", "priority = id() % 2"),
            counted=lambda: self.random() < 0.7,
        )
        return keys if kind == "event" else keys | self.some(schedule=self.one(*SCHEDULES))

    def steps(self):
        """Routes lead forwards, but for rework that each transaction does at most twice."""
        self.names = [f"s{i}" for i in range(self.randint(1, 8))]
        steps = {"out": {"type": "end"}, "extra": {"duration": "1 min", "needs": "clerk"}}
        for index, name in enumerate(self.names):
            self.here = index
            kind = self.step_type()
            steps[name] = {"type": kind} | getattr(self, kind)() | self.actions()
            if kind == "route":
                steps |= self.centres(name)
            if steps[name].get("pick") in ("shortest", "in_turn"):
                steps |= {each["to"]: self.line() for each in steps[name]["branches"]}
            if kind == "subprocess":
                steps[f"{name}_in"] = {
                    "inside": name,
                    "duration": self.duration(),
                    "needs": self.needs(),
                }
        return steps

    def step_type(self):
        return self.choice(STEP_TYPES) if self.random() < self.richness else "task"

    def next(self):
        return [*self.names, "out"][self.here + 1]

    def later(self):
        return self.choice([*self.names[self.here + 1 :], "out"])

    def actions(self):
        spawn = "if (spawned < 5) { spawned += 1; spawn(extra) }"
        return self.some(
            cost=self.one(1, "size"),
            on_exit=self.one("stock -= 1", "stock += 1", spawn, NEXT_LEVEL),
        )

    def needs(self):
        def alternative():
            names = self.sample(RESOURCES, self.choice([1, 1, 1, 2]))
            return {name: self.wanted(self.resources[name]) for name in names}

        return [alternative() for _ in range(self.choice([1, 1, 1, 2]))]

    def wanted(self, resource):
        keys = {"count": self.choice([1] * 12 + [2, "size", "size - 1"])}
        if "members" in resource:
            keys |= self.some(skill=self.one('"cut"', 'size > 1 ? "cut" : "glue"'))
        if not resource.keys() & {"shifts", "counts"}:
            keys |= self.some(same=self.one(True, True, False))
        return keys

    def setup(self):
        keys = {"by": "size", "duration": self.minutes(1, 3)}
        return keys | self.some(initial=self.one(1), needs=self.needs)

    def phases(self):
        return [
            {"duration": self.duration()} | self.choice([{}, {"needs": self.needs()}])
            for _ in range(self.randint(1, 3))
        ]

    def task(self):
        keys = {"duration": self.duration(), "to": self.next()}
        if self.random() < 0.85:
            keys["needs"] = self.needs()
            keys |= self.some(
                keep=lambda: [next(iter(keys["needs"][0]))],
                preempt=self.one(True, "size > 1"),
                after=self.duration,
                overflow=lambda: [{"after": self.minutes(), "needs": self.needs()}],
                setup=self.setup,
            )
        keys |= self.some(
            release=lambda: [name for name in RESOURCES if name not in keys.get("keep", [])],
            capacity=self.one(1, 2, "level"),
            phases=self.phases,
            choose=self.one("size", "age() / size", "size == 2"),
            interrupted=self.one("restart", "redraw"),
            schedule=self.one(*SCHEDULES),
            order=self.one("lifo", "size"),
            patience=lambda: self.minutes(0, 20),
            queue_limit=self.one(0, 1, 3, "level - 1"),
            target=self.minutes,
            rank=self.one(-1, 1, "level - 2"),
            batch=lambda: (
                {"min": self.choice([1, 2, "level"]), "max": 3, "timeout": self.minutes()}
                | self.some(by=self.one("size"))
            ),
        )
        if "phases" in keys:
            del keys["duration"]
        if "choose" in keys and "setup" in keys:
            keys["choose"] = self.choice([keys["choose"], "size != previous()"])
        if "patience" in keys:
            keys |= self.some(on_timeout=self.later)
        if "queue_limit" in keys:
            keys |= self.choice([{}, {"when_full": "block"}, {"on_reject": self.later()}])
        return keys

    def stock(self, source):
        size = self.choice([{"quantity": self.choice([0.7, 3])}, {"up_to": 4}])
        policy = {"at": self.choice([0, 1.5]), **size, **source} | self.some(review=self.minutes)
        return {"reorder": policy} | self.some(capacity=self.one(6, 9), value=self.one(3))

    def uses(self):
        amounts = [0.1, 0.2, "(size - 1) / 9"]  # so that no batch is above a capacity
        named = {self.choice(["item", "parts_of"]): "size", "amount": self.choice(amounts)}
        uses = {"bought": self.choice(amounts), "made": self.choice(amounts), "parts": named}
        return {name: uses[name] for name in self.sample(list(uses), self.choice([1, 1, 2]))}

    def move(self, somewhere, keys):
        choice = {"choose": "size"} if "choose" in keys else {}
        return {"place": somewhere(), "pace": 1} | choice | self.some(handling=self.duration)

    def conveyor(self, somewhere, keys):
        belt = {"length": self.choice([60, 120, 200]), "pace": 1, "pitch": self.choice([30, 60])}
        return belt | {"accumulates": self.choice([True, False])} | self.some(place=somewhere)

    def delay(self):
        keys = {"duration": self.duration(), "to": self.next()}
        keys |= self.some(until=lambda: self.gate()["until"])
        keys |= self.some(on_early=self.later) if "until" in keys else {}
        return keys | self.some(schedule=self.one(*SCHEDULES), release=lambda: RESOURCES)

    def decision(self):
        onward, back = {"to": self.next()}, self.choice(self.names[: self.here + 1])
        return self.choice(
            [
                {"branches": [{"to": self.later(), "chance": 0.3}, onward]},
                {"branches": [{"to": back, "when": "laps < 3"}, onward], "on_enter": "laps += 1"},
                {
                    "pick": "all",
                    "branches": [{"to": self.later(), "when": "size > 1"}, onward | {"when": True}],
                },
                {
                    "pick": self.choice(["shortest", "shortest", "in_turn"]),
                    "branches": [
                        {"to": f"s{self.here}_a"},
                        {"to": f"s{self.here}_b"} | self.some(when=self.one("size > 1")),
                    ],
                },
            ]
        )

    def route(self):
        keys = {"table": "routing", "by": "size", "each": f"{self.names[self.here]}_send"}
        return keys | {"to": self.next()} | self.some(sequence=self.one("op"))

    def centres(self, route):
        def centre():
            keys = {"duration": "minutes * 1 min", "needs": self.needs(), "to": route}
            return keys | self.some(order=self.one(f"sumLeft({route}, minutes)"))

        branches = [{"to": f"{route}_{name}", "label": name} for name in CENTRES]
        send = {"type": "decision", "by": "centre", "branches": branches}
        return {f"{route}_send": send} | {branch["to"]: centre() for branch in branches}

    def routing(self):
        ops = self.sample(range(100), 7)
        rows = [
            [i % 3 + 1, op, self.choice(CENTRES), self.randint(0, 4)] for i, op in enumerate(ops)
        ]
        return {"columns": ["size", "op", "centre", "minutes"], "rows": rows}

    def keyed_tables(self):
        """Rows and columns are in no order, and text is in any case."""
        sizes = self.sample([1, 2, 3], 3)
        units, urgent = self.one(1, 2, 3), self.one("yes", "No")
        spelt = self.one("saw", "Saw", "mill", " MILL")
        by_size = [
            [size, self.randint(1, 6), self.randrange(0, 300, 30), units(), urgent(), spelt()]
            for size in sizes
        ]
        pairs = self.sample(list(product(sizes, ["Saw", "mill"])), 6)
        return {
            "sizes": {
                "key": "Size",
                "columns": ["Size", "Time (min)", "Wait (s)", "units", "urgent", "centre"],
                "rows": by_size,
            },
            "pairs": {
                "key": ["size", "centre"],
                "columns": ["size", "centre", "time"],
                "rows": [[*pair, self.seconds()] for pair in pairs],
            },
            "changes": {
                "key": "from",
                "columns": ["from", *self.sample(sizes, 3)],
                "rows": [[size, *(self.seconds() for _ in sizes)] for size in sizes],
            },
        }

    def line(self):
        """One of several tasks side by side, which tends to block."""
        keys = {"duration": self.duration(), "to": self.next(), "when_full": "block"}
        keys |= self.choice([{"capacity": 1}, {"needs": self.needs()}])
        return keys | {"queue_limit": self.choice([0, 0, 1, 9])}

    def book(self):
        needs = [{"surgeon": {"count": 1} | self.some(same=self.one(True))}]
        keys = {"needs": needs, "slot": self.choice(["1 min", "size * 20 s"]), "to": self.next()}
        keys |= self.some(
            notice=self.duration,
            horizon=self.minutes,
            early=self.duration,
            order=self.one("lifo", "size"),
            patience=lambda: self.minutes(0, 20),
            target=self.minutes,
        )
        return keys | (self.some(on_timeout=self.later) if "patience" in keys else {})

    def split(self):
        copies = {"to": self.next(), "copies": self.choice([2, "size"])}
        return self.choice([copies, {"to": [self.next(), self.later()]}])

    def join(self):
        return {"to": self.next()}

    unbatch = join

    def batch(self):
        release = self.choice([{"timeout": self.minutes()}, {"event": "van"}])
        keys = {"size": self.choice([1, 2, 3, "level"]), "to": self.next(), **release}
        return keys | self.some(by=self.one("size"))

    def gate(self):
        conditions = [
            "stock > 0",
            "wip() < 4",
            "isActive(early)",
            "age() > 9 min",
            "idle(clerk) > 0",
        ]
        return {"until": self.choice(conditions), "to": self.next()}

    def subprocess(self):
        return {"start": f"{self.names[self.here]}_in", "to": self.next()}

    def end(self):
        return {"outcome": self.choice(["completed", "completed", "discarded", "abandoned"])}


GENERATORS = {
    "interarrival": lambda dice: {
        "every": dice.choice([dice.minutes(1, 5), "exponential(mean=3 min)"]),
        "count": dice.randint(1, 3),
        **dice.some(spread=dice.one("evenly", "randomly"), scale=dice.one(2)),
    },
    "timetable": lambda dice: {
        "counts": dice.choices(range(5), k=3),
        "interval": dice.minutes(4, 12),
        "spread": dice.choice(["at_start", "evenly", "randomly", "poisson"]),
        **dice.some(scale=dice.one(1.5)),
    },
    "completion": lambda dice: {"count": dice.randint(1, 3)},
    "demand": lambda dice: {"resource": dice.choice(["clerk", "press"])},
    "event": lambda dice: {"event": "van", "count": 4, "first_count": 2},
    "attribute_change": lambda dice: dice.choice([{"watch": "stock"}, {"when": "stock < 3"}]),
    "table": lambda dice: {"table": "jobs", "at": "due", **dice.some(since=dice.one("opened"))},
}
