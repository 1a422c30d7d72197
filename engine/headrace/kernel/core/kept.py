"""Units that a transaction keeps while it is not working with them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64, mypyc_attr

from headrace.kernel.core.transaction import NOTHING_KEPT, Transaction, both, unreleased
from headrace.kernel.core.units import HELD, Unit

if TYPE_CHECKING:
    from headrace.kernel.core.resources import Resource


@final
@mypyc_attr(free_list_len=1)
class Kept:
    """A kept unit, for which `holder` pays. Branches share it, so it may have several users."""

    def __init__(self, unit: Unit, holder: Transaction, is_for_phases: bool = False) -> None:
        self.unit = unit
        self.is_for_phases: Final = is_for_phases  # it is kept only within one task
        self.holder = holder
        self.users = vec[Transaction]()
        self.released = False  # its last user gives it back
        self._hold()

    def start_use(self, tx: Transaction, activity: i64) -> None:
        self.holder.cost += self.unit.charge()
        if tx not in self.users:
            self.users = append(self.users, tx)
        self.unit.resource.set_activity(self.unit, activity)

    def end_use(self, tx: Transaction) -> None:
        self.users = remove(self.users, tx)
        if len(self.users) > 0:
            self.unit.resource.tell_observer(self.unit)
        elif self.released:
            self.unit.resource.give_back(self.end())
        else:
            self.unit.resource.tie_up(self.unit, HELD)

    def end(self) -> Unit:
        """Stop keeping the unit. The caller must work with it or give it back."""
        self.released = True
        self.holder.cost += self.unit.charge()
        self.unit.kept = None
        return self.unit

    def exchange_for(self, unit: Unit) -> None:
        self.unit.resource.give_back(self.end())
        self.unit = unit
        self.released = False
        self._hold()

    def _hold(self) -> None:
        self.unit.kept = self
        self.unit.holder = self.holder
        self.unit.resource.tie_up(self.unit, HELD)


def keep_and_release(tx: Transaction, keep: vec[Resource], release: vec[Resource]) -> list[Unit]:
    """As a step ends, keep some units of `tx` and release some kept ones. Returns all that go."""
    holder = tx.whole()
    going: list[Unit] = []
    for each in holder.kept():
        if not each.released and each.unit.resource in release:
            each.released = True
            if len(each.users) == 0:
                going.append(each.end())
    newly_kept: list[Kept] = []
    for unit in tx.put_down():
        if unit.resource in keep and unit.resource not in release:
            newly_kept.append(Kept(unit, holder))
            if holder is not tx:
                unit.resource.wake_all(unit)  # another branch may be waiting for it
        else:
            going.append(unit)
    holder.tie().kept = both(unreleased(holder.kept()), newly_kept) or NOTHING_KEPT
    return going


def release_all(kept: list[Kept]) -> None:
    for each in kept:
        if not each.released:
            each.unit.resource.give_back(each.end())
