"""Engine events in words."""

from collections import deque

from headrace.kernel.core.transaction import SHUT_OUT, Transaction
from headrace.kernel.steps.giving import is_giving
from headrace.observation.log import Log
from headrace.observation.wording import title_of
from headrace.simulation import Observer, Simulation
from headrace.wording import counted, duration_text, listed

LATEST = 8
_CAUSES = {"inactive": "its schedule is inactive", "suppressed": "its condition is false"}
_EXITS = {
    "finished": "finishes",
    "abandoned": "gives up waiting at",
    "rejected": "is turned away by",
}


class Narrator(Observer):
    """Keeps the latest few sentences and, if it `writes`, puts them all in the log."""

    def __init__(self, simulation: Simulation, log: Log) -> None:
        self.writes = False
        self.latest: deque[tuple[str, str]] = deque(maxlen=LATEST)
        self._clock = simulation.clock
        self._spec = simulation.model.spec
        self._log = log

    def summary(self) -> str:
        """The latest sentences as one."""
        if not self.latest:
            return "Nothing moved: this event was a change of shift, a timer or a calendar action."
        parts, last = [], ""
        for subject, deed in self.latest:
            parts.append(f", {deed}" if subject == last else f"; {subject} {deed}")
            last = subject
        sentence = "".join(parts).removeprefix("; ")
        return f"… {sentence}." if len(self.latest) == LATEST else f"{sentence}."

    def _say(self, subject: str, deed: str, where: str) -> None:
        self.latest.append((subject, deed))
        if self.writes:
            self._log.write(self._clock.simulated_time, f"{subject} {deed}", "event", None, where)

    def _at_step(self, tx: Transaction, deed: str, step: str, more: str = "") -> None:
        self._say(f"#{tx.id}", f"{deed} {title_of(self._spec.steps, step)}{more}", f"steps.{step}")

    def _by_generator(self, generator: str, deed: str) -> None:
        self._say(title_of(self._spec.generators, generator), deed, f"generators.{generator}")

    def created(self, tx: Transaction, generator: str) -> None:
        if generator and tx.origin:
            title = title_of(getattr(self._spec, tx.origin.section), generator)
            self._say(f"#{tx.id}", f"arrives from {title}", tx.origin.path)

    def discarded(self, generator: str, cause: str, count: int) -> None:
        self._by_generator(generator, f"discards {counted(count, 'arrival')}: {_CAUSES[cause]}")

    def forced(self, generator: str, due: int) -> None:
        self._by_generator(generator, "has moved an arrival into active time")

    def entered(self, tx: Transaction, step: str) -> None:
        self._at_step(tx, "enters", step)

    def started(self, tx: Transaction, step: str, resources: list[str]) -> None:
        titles = [title_of(self._spec.resources, name) for name in resources]
        self._at_step(tx, "starts", step, f" with {listed(titles, 'and')}" if titles else "")

    def changed(self, tx: Transaction) -> None:
        if tx.state == SHUT_OUT and tx.bound_for:
            self._at_step(tx, "waits for room at", tx.bound_for.name)
        elif is_giving(tx):
            self._at_step(tx, "waits for room for what it gives at", tx.place.name)

    def exited(self, tx: Transaction, step: str, how: str) -> None:
        if self._spec.steps[step].type not in ("decision", "split", "unbatch", "end"):
            self._at_step(tx, _EXITS[how], step)

    def left(self, tx: Transaction, outcome: str) -> None:
        age = duration_text((self._clock.ticks - int(tx.created)) / 1e6)
        where = f"steps.{tx.place.name}" if tx.place.name in self._spec.steps else ""
        self._say(f"#{tx.id}", f"leaves as {outcome} after {age}", where)
