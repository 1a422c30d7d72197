"""The books of every unit are right at the end of every instant, and add up at the end."""

from collections import Counter

import pytest

import headrace
from headrace.assembly.unit_figures import state_ticks
from headrace.kernel.core import transaction, units
from headrace.kernel.steps.queue import UNSTARTED
from headrace.kernel.steps.serving import ServedQueue
from headrace.kernel.supply.matching import group_to_reserve
from headrace.kernel.supply.stock_uses import lacks_stock
from tests.models import model_of, seeds, text_of
from tests.properties.random_models import random_model

MINUTES = 150
PARTS = ["busy", "down", "on_break", "absent", "idle"]


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-6)


def movers(network):
    return [tx for tx in network.engine.population.everyone if tx.state != transaction.SPARE]


def tasks_of(network):
    kinds = [kind for builder in network.builders.values() for kind in builder.failures]
    steps = [*network.steps.values(), *(kind.workshop for kind in kinds)]
    return [step for step in steps if isinstance(step, ServedQueue)]


def each_unit_has_one_user(network):
    everyone = movers(network)
    kept = {each for tx in everyone for each in tx.kept() + (tx.job.own if tx.job else [])}
    kept |= {each for tx in everyone if tx.job for each in tx.job.borrowed}  # if released meanwhile
    holds = {tx.ties.hold for tx in everyone if tx.ties and tx.ties.hold}
    owners = Counter(each.unit for each in kept if each.users or not each.released)
    owners.update(unit for hold in holds for unit in hold.units)
    owners.update(unit for tx in everyone for unit in tx.units() if unit.kept is None)
    at_work = {unit for tx in everyone if tx.state == transaction.WORKING for unit in tx.units()}
    awaiting = {unit for tx in everyone if tx.state == transaction.DETAINED for unit in tx.units()}
    for resource in network.resources.values():
        for unit in resource.everyone.units:
            is_called_off = unit.commitments > 0 and unit.holder is None
            assert owners[unit] + is_called_off == unit.is_in_use()
            if unit.commitments:
                assert unit.is_in_use() and not unit.is_down()
                assert unit.on_overtime or unit.away != units.FOR_SHIFT
            elif unit not in awaiting:
                assert (unit in at_work) == unit.is_at_work()
                assert unit.can_work() or not unit.is_at_work()
            is_late = unit.member.stays_late and not unit.is_off_shift()
            assert unit.times.state == (
                units.OVERTIME if is_late else unit.state_for(unit.activity)
            )
            assert not (unit.is_in_use() and unit.away & units.FOR_BREAK)


def counts_equal_a_recount(network):
    for resource in network.resources.values():
        groups = {resource.everyone}
        groups |= {group for unit in resource.everyone.units for group in unit.groups}
        for group in groups:
            unmade = resource.unmade if group is resource.everyone else 0
            own = list(group.units)
            assert group.free == unmade + sum(unit.is_free() for unit in own)
            assert group.in_use == sum(unit.is_in_use() for unit in own)
            assert group.on_duty == unmade + sum(unit.is_on_duty() for unit in own)
            assert group.scheduled == unmade + sum(not unit.is_off_shift() for unit in own)
        for duty in network.builders[resource.name].duties:
            level = sum(shift.present for shift in duty.shifts)
            found = resource.unmade + sum(not u.is_off_shift() for u in duty.member.units)
            assert level == (0 if duty.member.stays_late else found)


def staff_stay_late_only_while_they_must(network):
    for builder in network.builders.values():
        shifts = [shift for duty in builder.duties for shift in duty.shifts]
        for duty in builder.duties:
            if duty.member.stays_late:
                assert not any(shift.present for shift in shifts)
                assert duty.late_stay.condition.holds(network.engine.population.blank)
                assert network.context.now < duty.stays_until


def breaks_are_taken_in_turn(network):
    for builder in network.builders.values():
        for breaks in builder.breaks:
            away = sum(each.is_under_way for each in breaks.by_unit)
            follows = builder.fields.at("breaks", builder.breaks.index(breaks)).may_change(
                "at_once"
            )
            assert away <= breaks.at_once or follows
            if away < breaks.at_once:
                assert not any(each.is_owed and each.unit.is_free() for each in breaks.by_unit)


def units_are_held_only_by_the_rule(task, lane, head):
    has_room = not task.closed and task.places_short(head) <= 0 and not lacks_stock(head)
    group = group_to_reserve(task.match, task.alternatives(lane, head)) if has_room else None
    assert lane.reserved is group or (lane.reserved is None and group.free == 0)


def nobody_waits_needlessly(network):
    for task in tasks_of(network):
        for lane in task.lanes:
            head = lane.head()
            if head is None:
                assert lane.reserved is None
            elif task.choose is None:
                assert not task.could_start(lane, head)
                units_are_held_only_by_the_rule(task, lane, head)
            elif not (
                task.needs.has_amounts
                or task.stocking
                or network.engine.dispatcher.has_reservations
            ):
                assert task.offer_for(lane, head) is None
        if task.entrance is not None:
            assert not (task.entrance.lanes and task.entrance.has_room())
        if not (task.batch or network.fields.at("steps", task.name).may_change("queue_limit")):
            assert sum(tx.tier == UNSTARTED for tx in task.waiters()) <= task.queue_limit


def waits_are_in_the_right_class(network):
    for task in tasks_of(network):
        for lane in task.lanes:
            if lane.waiters():
                is_inactive = task.closed or not lane.is_staffed()
                assert (lane.cause == transaction.INACTIVE) == is_inactive


LAWS = [
    each_unit_has_one_user,
    counts_equal_a_recount,
    staff_stay_late_only_while_they_must,
    breaks_are_taken_in_turn,
    nobody_waits_needlessly,
    waits_are_in_the_right_class,
]


def times_add_up(network, measures):
    end, minute = network.engine.end(), network.context.ticks_per_unit
    for name, resource in network.resources.items():
        if resource.unlimited:
            continue
        figures = {part: measures[f"resources.{name}.{part}"] for part in [*PARTS, "scheduled"]}
        assert sum(figures[part] for part in PARTS) == close(figures["scheduled"])
        assert figures["idle"] == close(state_ticks(resource.everyone, end)[units.IDLE] / minute)
        for member in resource.members:
            times = [unit.times.until(end) for unit in member.units]
            off = sum(each[units.OFF_DUTY] + each[units.OVERTIME] for each in times)
            assert sum(map(sum, times)) - off == close(member.scheduled.total(end))
            assert sum(each[units.OVERTIME] for each in times) == close(member.overtime.total(end))


def pay_adds_up(tree, measures):
    total = sum(measures.get(f"steps.{name}.cost", 0) for name in tree["steps"])
    for name, keys in tree["resources"].items():
        total += (cost := measures[f"resources.{name}.cost"])
        is_flat = keys.get("cost_per_hour") == 60 and not keys.keys() & {"members", "cost_per_use"}
        if is_flat and "paid_for" not in keys and keys.get("count") != "infinity":
            overtime = measures[f"resources.{name}.overtime"] * keys.get("overtime_per_hour", 60)
            assert cost == close(measures[f"resources.{name}.scheduled"] + overtime / 60)
    assert measures["cost.total"] == close(total)


@pytest.mark.parametrize("seed", seeds(80))
def test_the_laws_of_units(seed):
    tree = random_model(seed)
    tree["run"] |= {"length": f"{MINUTES} min", "warmup": f"{seed % 2 * 10} min"}
    print(text_of(tree))
    simulation = headrace.Simulation(model_of(tree))
    while simulation.step() and simulation.clock.simulated_time < MINUTES:
        simulation.run_until(simulation.clock.simulated_time)
        for law in LAWS:
            law(simulation._network)
    simulation.run()

    measures = simulation.replication().measures
    times_add_up(simulation._network, measures)
    pay_adds_up(tree, measures)
