"""The transactions on the floor: who has stopped where, alone or in a batch."""

from dataclasses import dataclass

from headrace.diagram.geometry import Point
from headrace.kernel.core.transaction import CARRIED, DELAYED, DETAINED, QUEUED, SHUT_OUT, WORKING
from headrace.kernel.steps.serving import ServedQueue
from headrace.observation.floor.animator import Animator
from headrace.observation.floor.areas import Area, Areas, Rank
from headrace.observation.floor.looks import LookTable
from headrace.observation.floor.strokes import Ride
from headrace.observation.floor.travel import Course, Travel
from headrace.observation.floor.whereabouts import Whereabouts
from headrace.simulation import Transaction

# Where each of the first few in a batch is drawn, and how large, in figures.
_PILE = [(x, y) for x in (0, 0.64, 1.28) for y in (0, -0.64, 0.64)]
_IN_A_PILE = 0.66
MOST_IN_A_PILE = len(_PILE)

Key = tuple[Transaction, int]  # with its id, because the objects are reused


@dataclass(slots=True)
class Party:
    """A transaction, a branch or a batch. It has an area or a course, if it is drawn at all."""

    visit: tuple[int, int]  # when it came to its step, and its id
    members: list[Key]
    area: Area[Transaction] | None
    course: Course | None


class TransactionFigures:
    def __init__(
        self, animator: Animator, looks: LookTable, where: Whereabouts, travel: Travel, size: float
    ) -> None:
        self.all: dict[Transaction, Party] = {}
        self.areas: Areas[Transaction] = Areas()
        self.doors: dict[Key, Point | None] = {}  # by which each has just come in, or gone out
        self._animator, self._looks, self._where, self._travel = animator, looks, where, travel
        self._size = size
        self._batches: dict[Transaction, Transaction] = {}  # of each that is drawn in one

    def clear(self) -> None:
        for known in (self.all, self.areas, self.doors, self._batches):
            known.clear()

    def spot_of(self, tx: Transaction) -> Point | None:
        party = self.all.get(tx)
        return party.area.spot_of(tx) if party and party.area else None

    def update(self, touched: dict[Transaction, None]) -> list[Transaction]:
        """Look again at these. Returns all that have been drawn anew."""
        self._add_batches(touched)
        for rides in self._travel.changed_rides(self._position_of):
            self._ride_on(rides, touched)
        before = [key for tx in touched if tx in self.all for key in self.all[tx].members]
        for member, _ in before:
            self._batches.pop(member, None)
        stopped = {tx: None for tx in touched if tx.real and QUEUED <= tx.state <= SHUT_OUT}
        for tx in touched:
            if tx not in stopped:
                self.all.pop(tx, None)
                self.areas.put(tx, None)
        for tx in sorted(stopped, key=lambda tx: (tx.entered, tx.id)):
            self._note(tx)
        moving_up = [tx for tx in self.areas.settle() if tx not in stopped]
        for tx in moving_up:
            self._draw(tx, is_moving_up=True)
        for tx in stopped:
            self._draw(tx)
        staying = {key for tx in stopped for key in self.all[tx].members}
        for key in before:
            if key not in staying:
                self._animator.leave(key, self.doors.get(key))
        self.doors.clear()
        return [*stopped, *moving_up]

    def _ride_on(self, rides: dict[Transaction, Ride], touched: dict[Transaction, None]) -> None:
        """Plain riders are retimed together. The rest, and the last to get on, are `touched`."""
        last = next(reversed(rides))
        touched |= {tx: None for tx in rides if tx.ties or tx is last or tx not in self.all}
        self._animator.ride_on(
            {(tx, tx.id): ride for tx, ride in rides.items() if tx not in touched}
        )

    def _position_of(self, tx: Transaction) -> Point | None:
        return self._animator.position_of(_members_of(tx)[0]) if tx in self.all else None

    def _add_batches(self, touched: dict[Transaction, None]) -> None:
        """A batch may be made or parted with no event of its own."""
        for tx in list(touched):
            if tx.state == CARRIED:
                touched[tx.mover()] = None
            for member, _ in _members_of(tx) if self._batches else ():
                if member in self._batches:
                    touched[self._batches[member]] = None

    def _note(self, tx: Transaction) -> None:
        course = self._travel.course_of(tx)
        area = None if course else self._where.of_transaction(tx)
        party = Party((tx.entered, tx.id), _members_of(tx), area, course)
        if tx in self.all and self.all[tx].visit != party.visit:
            self.areas.put(tx, None)
        self.areas.put(tx, area, _rank_of(tx) if area and area.is_line else ())
        self.all[tx] = party
        self._batches |= {member: tx for member, _ in party.members if member is not tx}

    def _draw(self, tx: Transaction, is_moving_up: bool = False) -> None:
        party, spot, animator = self.all[tx], self.spot_of(tx), self._animator
        size = party.course.size if party.course else self._size
        own_size = size * _IN_A_PILE if len(party.members) > 1 else size
        for key, (dx, dy) in zip(party.members, _PILE, strict=False):
            at = spot and (spot[0] + dx * size, spot[1] + dy * size)
            if at and is_moving_up and animator.move_up(key, at):
                continue
            if not (at or party.course):  # it is only counted, and goes to the back of the crowd
                animator.leave(key, party.area.spots[-1] if party.area else None)
                continue
            look = self._looks.of_transaction(key[0], _state_of(tx, party), own_size)
            if at:
                animator.stand(key, key[1], look, at, self.doors.get(key))
            elif party.course:
                track = party.course.track.moved(dx * size, dy * size)
                animator.travel(key, key[1], look, track, party.course.joins, self.doors.get(key))


def _rank_of(tx: Transaction) -> Rank:
    """A queue stands as it will be served, after those who are being fetched."""
    if tx.state == QUEUED and isinstance(tx.place, ServedQueue):
        return 1, -tx.priority, tx.tier, tx.sort, int(tx.order)
    return 0 if tx.state == DETAINED else 2, int(tx.entered)


def _state_of(tx: Transaction, party: Party) -> str:
    """Its time class, unless its place shows that, or it may change with no event."""
    if tx.state == DELAYED or (party.course and tx.state == WORKING):
        return ""
    state = tx.time_class()
    # One who waits for a load to fill is in an ordinary queue, whatever its time is counted as.
    is_in_line = party.area and party.area.is_line and tx.state != SHUT_OUT
    return "" if state == "work" or (is_in_line and state != "inactive") else state


def _members_of(tx: Transaction) -> list[Key]:
    """Itself or, of a batch, the first few."""
    members: list[Key] = []
    pending = [tx]
    while pending and len(members) < MOST_IN_A_PILE:
        each = pending.pop()
        if each.ties and each.ties.members:
            pending += reversed(each.ties.members[:MOST_IN_A_PILE])
        else:
            members.append((each, each.id))
    return members
