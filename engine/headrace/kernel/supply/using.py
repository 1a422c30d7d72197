"""What starting, stopping and finishing work does to the units that it uses."""

from __future__ import annotations

import math

from mypy_extensions import i64

from headrace.kernel.core.ledgers import StepLedger
from headrace.kernel.core.needs import Job
from headrace.kernel.core.transaction import NOTHING_KEPT, Transaction
from headrace.kernel.core.units import Unit


def start(tx: Transaction, ledger: StepLedger, is_first: bool) -> float:
    """Tell the resources, and pay for each use unless this resumes. Returns the work's speed."""
    if _is_plain(tx):
        return 1.0
    speed = math.inf
    unit = tx.unit
    while unit is not None:
        speed = min(speed, unit.member.speed)
        if not unit.resource.is_plain:
            _tell_started(unit, tx)
            if is_first:
                _pay_for_use(unit, tx, ledger)
        unit = unit.next
    if tx.job is not None:
        for kept in tx.job.borrowed:
            speed = min(speed, kept.unit.member.speed)
            _tell_started(kept.unit, tx)
    return 1.0 if speed == math.inf else speed


def set_activity(tx: Transaction, job: Job, activity: i64) -> None:
    for kept in job.borrowed:
        kept.start_use(tx, activity)
    unit = tx.unit
    while unit is not None:
        if unit.activity != activity or unit.away != 0:
            unit.resource.set_activity(unit, activity)
        unit = unit.next


def charge(unit: Unit, payer: Transaction, ledger: StepLedger) -> None:
    cost = unit.charge()
    payer.cost += cost
    ledger.resource_cost += cost


def charge_all(tx: Transaction, ledger: StepLedger) -> None:
    """Charge the transaction and the step for the work so far, that of kept units included."""
    if _is_plain(tx):
        return
    unit = tx.unit
    while unit is not None:
        if not unit.resource.is_plain:
            charge(unit, tx.whole(), ledger)
        unit = unit.next
    if tx.job is not None:
        for kept in tx.job.borrowed:
            charge(kept.unit, kept.holder, ledger)


def finish(tx: Transaction, with_kept: bool) -> None:
    """Tell the resources that a job is done."""
    if _is_plain(tx):
        return
    unit = tx.unit
    while unit is not None:
        if not unit.resource.is_plain:
            _tell_finished(unit, tx)
        unit = unit.next
    if with_kept and tx.job is not None:
        for kept in tx.job.borrowed:
            _tell_finished(kept.unit, tx)


def waste(tx: Transaction) -> None:
    """Tell the resources that the work under way will start over."""
    for unit in tx.units():
        for rule in unit.resource.rules:
            rule.wasted(unit, tx.since)


def stop_borrowing(tx: Transaction, job: Job) -> None:
    for kept in job.borrowed:
        if tx in kept.users:
            kept.end_use(tx)
    job.borrowed = NOTHING_KEPT


def give_back(tx: Transaction) -> None:
    """Free the units that `tx` took, and stop using the kept ones."""
    if tx.job is not None:
        stop_borrowing(tx, tx.job)
    while tx.unit is not None:
        unit = tx.put_down_last()
        unit.resource.give_back(unit)


def _is_plain(tx: Transaction) -> bool:
    return tx.has_plain_units and (tx.job is None or not tx.job.borrowed)


def _tell_started(unit: Unit, tx: Transaction) -> None:
    for rule in unit.resource.rules:
        rule.started(unit, tx)


def _tell_finished(unit: Unit, tx: Transaction) -> None:
    for rule in unit.resource.rules:
        rule.finished(unit, tx)


def _pay_for_use(unit: Unit, tx: Transaction, ledger: StepLedger) -> None:
    cost = unit.resource.cost_per_use
    unit.member.use_cost += cost
    tx.whole().cost += cost
    ledger.resource_cost += cost
