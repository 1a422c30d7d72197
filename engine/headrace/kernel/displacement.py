"""Choosing which work gives way: the lowest priority first, then the latest started."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from mypy_extensions import i64

from headrace.kernel.needs import Need
from headrace.kernel.resources import Resource
from headrace.kernel.transaction import Transaction

if TYPE_CHECKING:
    from headrace.kernel.task import Task


def jobs_at(tasks: list[Task], below: float) -> list[Transaction]:
    """The work under way whose priority is below `below`, in the order in which it gives way."""
    jobs: list[Transaction] = []
    for task in tasks:
        ticket = task.working.first
        while ticket is not None:
            if ticket.priority < below:
                jobs.append(cast(Transaction, ticket))
            ticket = ticket.behind
    if len(jobs) > 1:
        jobs.sort(key=_giving_way)
    return jobs


def _giving_way(job: Transaction) -> tuple[float, int]:
    return job.priority, -job.began


def pause(job: Transaction) -> None:
    cast("Task", job.place).pause(job)


def units_freed(job: Transaction, resource: Resource) -> i64:
    """What pausing `job` would return to the pool."""
    units: i64 = 0 if job.need is None else job.need.units_of(resource)
    return units if resource.duty is None else units - resource.duty.leaving_with(job)


def victims(task: Task, tx: Transaction, need: Need) -> list[Transaction] | None:
    """The least work that `tx` must displace to start with `need`, or None if none will do."""
    if not need.can_borrow():
        return None
    candidates = jobs_at(task.rivals, tx.priority)
    if not candidates:
        return None
    short = [int(claim.units - claim.resource.free) for claim in need.claims]
    short.append(task.occupied + 1 - task.capacity)
    chosen: list[Transaction] = []
    for job in candidates:
        if any(short[at] > 0 and gain > 0 for at, gain in enumerate(_gains(task, need, job))):
            chosen.append(job)
            _credit(short, _gains(task, need, job), 1)
    if max(short) > 0:
        return None
    needed: list[Transaction] = []
    for job in reversed(chosen):  # a larger job chosen later may have made this one needless
        _credit(short, _gains(task, need, job), -1)
        if max(short) > 0:
            _credit(short, _gains(task, need, job), 1)
            needed.append(job)
    return needed


def _gains(task: Task, need: Need, job: Transaction) -> list[int]:
    gains = [int(units_freed(job, claim.resource)) for claim in need.claims]
    gains.append(int(job.place is task and not job.wrapping))
    return gains


def _credit(short: list[int], gains: list[int], sign: int) -> None:
    for at, gain in enumerate(gains):
        short[at] -= sign * gain
