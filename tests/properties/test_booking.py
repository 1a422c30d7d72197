"""Random booking models give the slots that a naive search of every hour gives."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from random import Random

import pytest

import headrace
from headrace.kernel.core.observer import Observer
from tests.models import model_of, seeds

DAY, LENGTH, AHEAD = 24, 24 * 10, 24 * 60  # the unit is an hour
NEVER = 10**6


@dataclass
class Patient:
    at: int
    step: str
    priority: int
    due: int
    slot: int
    notice: int
    patience: int
    skill: str
    id: int = 0
    unit: int | None = None
    start: int | None = None
    leaves: int | None = None
    turn: int = 0


class Clinic:
    """Patients book at one of two steps, and then a follow-up at a third."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.hours = {name: self._hours() for name in ("s0", "s1", "s2")}
        self.members = {
            f"m{n}": {
                "count": random.randint(1, 2),
                "skills": ["all", "hip"] if n == 0 or random.random() < 0.5 else ["all"],
                "schedule": random.choice([*self.hours, *self.hours, None]),
            }
            for n in range(random.randint(1, 3))
        }
        self.units = [each for each in self.members.values() for _ in range(each["count"])]
        self.steps = {name: self._step() for name in ("a", "b", "again")}
        self.same = random.choice([True, False, None])
        arrivals = sorted(random.randrange(4 * DAY) for _ in range(random.randint(10, 90)))
        self.patients = [self._patient(at) for at in arrivals]
        self.spells = {
            (name, index): self._spells(unit["schedule"], step["schedule"])
            for name, step in self.steps.items()
            for index, unit in enumerate(self.units)
        }

    def _hours(self):
        """All share 10:00 to 13:00, so that any slot fits."""
        random = self.random
        main = range(random.randint(7, 10), random.randint(13, 15))
        return [main, range(17, random.randint(18, 22))][: random.randint(1, 2)]

    def _step(self):
        choice = self.random.choice
        return {
            "horizon": choice([None, None, 0, 5, 30]),
            "early": choice([None, 2]),
            "schedule": choice([None, None, *self.hours]),
            "order": choice(["fifo", "lifo", "due"]),
        }

    def _patient(self, at):
        choice, between = self.random.choice, self.random.randint
        notice, patience = choice([0, 0, between(1, 50)]), choice([NEVER, between(0, 60)])
        traits = between(0, 1), between(0, 5), between(1, 3), notice, patience
        return Patient(at, choice("ab"), *traits, choice(["all", "hip"]))

    def _spells(self, *schedules):
        def is_on(hour):
            hours = [self.hours[name] for name in schedules if name]
            return all(any(hour % DAY in span for span in spans) for spans in hours)

        runs = [list(run) for on, run in groupby(range(AHEAD), is_on) if on]
        return [range(run[0], run[-1] + 1) for run in runs]

    def tree(self):
        def given(keys):
            return {key: value for key, value in keys.items() if value is not None}

        def book(name):
            same = self.same if name == "again" else None
            return given(self.steps[name]) | {
                "type": "book",
                "needs": {"doctor": given({"skill": "skill", "same": same})},
                **{key: key for key in ("slot", "notice", "patience")},
                **({} if name == "again" else {"to": "again"}),
            }

        numbers = ["due", "slot", "notice", "patience"]
        columns = ["at", "step", "skill", "priority", *numbers]
        return {
            "clock": {"unit": "hour"},
            "run": {"length": LENGTH - 0.5},
            "attributes": dict.fromkeys(numbers, 0)
            | {"step": {"options": ["a", "b"]}, "skill": {"options": ["all", "hip"]}},
            "schedules": {
                name: {"active": [f"daily {span.start:02}:00-{span.stop:02}:00" for span in spans]}
                for name, spans in self.hours.items()
            },
            "resources": {"doctor": {"members": {n: given(m) for n, m in self.members.items()}}},
            "tables": {
                "list": {
                    "columns": columns,
                    "rows": [[getattr(each, key) for key in columns] for each in self.patients],
                }
            },
            "generators": {"g": {"type": "table", "table": "list", "at": "at", "to": "sort"}},
            "steps": {
                "sort": {
                    "type": "decision",
                    "branches": [{"to": "a", "when": "step == a"}, {"to": "b"}],
                },
                **{name: book(name) for name in self.steps},
            },
        }


class NaiveClinic:
    """Goes through the hours, and tries everyone who has no slot in every hour of every diary."""

    def __init__(self, clinic):
        self.clinic = clinic
        self.taken, self.waiting, self.visits = set(), [], {}
        self.turns = iter(range(NEVER))
        for number, patient in enumerate(clinic.patients, 1):
            patient.id = number
        for self.now in range(LENGTH):
            self._settle()
            while tired := [p for p in self.waiting if p.at + p.patience == self.now]:
                self._give_up(tired[0])
                self._settle()
            for patient in [p for p in clinic.patients if p.at == self.now and not p.turn]:
                self._enter(patient, patient.step)
                self._settle()
                if patient in self.waiting and not patient.patience:
                    self._give_up(patient)
                    self._settle()

    def _enter(self, patient, step):
        patient.step, patient.at, patient.turn = step, self.now, next(self.turns) + 1
        patient.start = patient.leaves = None
        self.waiting.append(patient)

    def _give_up(self, patient):
        self.waiting.remove(patient)
        self.visits[patient.id, patient.step] = (self.now, None)
        if patient.start is not None:
            self.taken -= self._hours_of(patient, patient.unit, patient.start)

    def _settle(self):
        while True:
            due = sorted(
                (p for p in self.waiting if p.leaves and p.leaves[0] == self.now), key=_leaves
            )
            for patient in due:
                self.waiting.remove(patient)
                self.visits[patient.id, patient.step] = (self.now, (patient.unit, patient.start))
                if patient.step != "again":
                    self._enter(patient, "again")
            if not self._book_all():
                return

    def _book_all(self):
        """Returns whether anyone got a slot."""
        is_any_booked = False
        while heads := [head for name in self.clinic.steps if (head := self._first_to_fit(name))]:
            patient, (start, unit) = min(heads, key=lambda head: (-head[0].priority, head[0].turn))
            patient.start, patient.unit = start, unit
            early = self.clinic.steps[patient.step]["early"] or 0
            patient.leaves = max(self.now, start - early), next(self.turns)
            self.taken |= self._hours_of(patient, unit, start)
            is_any_booked = True
        return is_any_booked

    def _first_to_fit(self, step):
        order = self.clinic.steps[step]["order"]
        unbooked = [p for p in self.waiting if p.step == step and p.start is None]
        unbooked.sort(
            key=lambda p: (-p.priority, {"fifo": 0, "lifo": -p.turn, "due": p.due}[order], p.turn)
        )
        return next(((p, slot) for p in unbooked if (slot := self._first_slot(p))), None)

    def _first_slot(self, patient):
        clinic, slots = self.clinic, []
        horizon = clinic.steps[patient.step]["horizon"]
        same = clinic.same if patient.step == "again" else None
        for index, unit in enumerate(clinic.units):
            if patient.skill in unit["skills"] and same in (None, index == patient.unit):
                starts = (
                    start
                    for spell in clinic.spells[patient.step, index]
                    if horizon is None or spell.start - horizon <= self.now
                    for start in range(spell.start, spell.stop - patient.slot + 1)
                    if start >= max(self.now, patient.at + patient.notice)
                    and not self.taken & self._hours_of(patient, index, start)
                )
                slots += [(start, index)] if (start := next(starts, None)) is not None else []
        return min(slots, default=None)

    def _hours_of(self, patient, unit, start):
        return {(unit, hour) for hour in range(start, start + patient.slot)}


def _leaves(patient):
    return patient.leaves


class Appointments(Observer):
    """When each left each Book step and, unless it gave up, its unit and the start of its slot."""

    def __init__(self, simulation):
        super().__init__()
        self.simulation, self.visits = simulation, {}
        simulation.observe(self)

    def exited(self, tx, step, how):
        view, hour = self.simulation.view, 3_600_000_000
        if step != "sort":
            diaries = view.steps[step].diaries.by_unit.values()
            slots = [
                (diary.unit.index, each.start / hour)
                for diary in diaries
                for each in diary.bookings
                if (each.number, each.step) == (tx.id, step)
            ]
            self.visits[tx.id, step] = (view.now / hour, slots[0] if slots else None)
            assert len(slots) == (how == "finished")


@pytest.mark.parametrize("seed", seeds(20))
def test_slots_are_those_of_a_naive_search(seed):
    clinic = Clinic(seed)
    simulation = headrace.Simulation(model_of(clinic.tree()))
    appointments = Appointments(simulation)
    simulation.run()
    diaries = defaultdict(list)
    for (number, step), (_, slot) in appointments.visits.items():
        if slot:
            unit, start = slot
            end = start + clinic.patients[number - 1].slot
            diaries[unit].append((start, end))
            assert any(s.start <= start and end <= s.stop for s in clinic.spells[step, unit])
    for slots in diaries.values():
        assert all(a[1] <= b[0] for a, b in pairwise(sorted(slots))), "bookings overlap"
    assert appointments.visits == NaiveClinic(clinic).visits


@pytest.mark.parametrize("seed", seeds(20))
def test_the_share_booked_is_that_of_a_count_of_hours(seed):
    clinic = Clinic(seed)
    tree = clinic.tree()
    asked = [(each.step, each.skill) for each in clinic.patients]
    naive = NaiveClinic(clinic)  # which moves the patients on
    tree["run"]["warmup"] = DAY
    results = headrace.run(model_of(tree), replications=1)
    for step in ("a", "b"):
        skills = {skill for first, skill in asked if first == step}
        hours = {
            (index, hour): min(1, LENGTH - 0.5 - hour)
            for index, unit in enumerate(clinic.units)
            if not skills or skills & {*unit["skills"]}
            for spell in clinic.spells[step, index]
            for hour in spell
            if DAY <= hour < LENGTH
        }
        booked = sum(hours.get(each, 0) for each in naive.taken)
        assert results[f"steps.{step}.booked"].mean == pytest.approx(booked / sum(hours.values()))
