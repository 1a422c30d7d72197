"""Transactions that move as one: a batch, or a task's load."""

from __future__ import annotations

from typing import TYPE_CHECKING

from headrace.kernel.core.transaction import CARRIED, COMPLETED, NOTHING_KEPT, Transaction

if TYPE_CHECKING:
    from headrace.kernel.core.engine import Engine
    from headrace.kernel.core.kept import Kept


def bundle(engine: Engine, members: list[Transaction], where: str) -> Transaction:
    """A carrier with the first member's attributes, and the use of all their kept units."""
    carrier = engine.population.proxy(members[0], where)
    ties = carrier.tie()
    ties.members = members
    carrier.weight = 0
    kept: list[Kept] = []
    for member in members:
        member.state = CARRIED
        member.tie().carrier = carrier
        carrier.weight += member.weight
        for each in member.whole().kept():
            if member.whole() is member or each not in kept:  # branches share theirs
                kept.append(each)
    ties.kept = kept or NOTHING_KEPT
    return carrier


def unbundle(engine: Engine, carrier: Transaction) -> list[Transaction]:
    """The members, each with the carrier's time and a share of its cost.

    The first gets any units that the carrier itself kept.
    """
    ties = carrier.tie()
    members = ties.members or []
    heir = members[0].whole()
    for each in ties.kept:
        if each.holder is carrier:
            each.holder = heir
            each.unit.resource.tell_observer(each.unit)
            heir.tie().kept = [*heir.kept(), each]
            if heir is not members[0]:
                each.unit.resource.wake_all(each.unit)  # another branch may be waiting for it
    for member in members:
        member.follow(carrier)
        member.add_times(carrier)
        member.whole().cost += carrier.cost / float(len(members))
        member.tie().carrier = None
        if ties.outcome != COMPLETED:
            member.tie().outcome = ties.outcome
        if ties.ends is not None:
            for end, tick in ties.ends.items():
                member.whole().tie().note_end(end, tick)
    engine.population.recycle(carrier)
    return members


def represented(tx: Transaction) -> list[Transaction]:
    """The transactions for which `tx`, perhaps a branch or a batch, moves."""
    if not tx.proxy:
        return tx.as_list()
    return [part.whole() for part in parts_of(tx)]


def parts_of(tx: Transaction) -> list[Transaction]:
    """The transactions and branches in a batch, however deep; else `tx` itself."""
    if not tx.proxy:
        return tx.as_list()
    found: list[Transaction] = []
    pending = [tx]
    while pending:
        part = pending.pop()
        ties = part.whole().ties
        if ties is None or ties.members is None:
            found.append(part)
        else:
            pending.extend(reversed(ties.members))
    return found
