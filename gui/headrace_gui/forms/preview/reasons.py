"""What a preview shows at some place, in plain words."""

import re
from collections import Counter

from headrace.observation.preview import Mark, Preview, Wait
from headrace.observation.wording import day_text, moment_text, title_of, value_text
from headrace.wording import SHORT_MONTHS, duration_text, shortened

_LONGEST_CONDITION = 120
_STATES = {
    "queue": ("steps", "the queue at {}"),
    "busy": ("resources", "the number of {} busy"),
    "idle": ("resources", "the number of {} idle"),
    "onHand": ("stocks", "the stock of {}"),
    "onOrder": ("stocks", "what is on order of {}"),
    "wip": ("steps", "the number at {}"),
}


class Reasons:
    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._spec = preview.model.spec
        self._generator = preview.spec

    def moment(self, tick: int) -> str:
        """`Tue 5 Jan 10:42:07`, without seconds if there are none."""
        date = self._preview.model.timebase.date(tick)
        seconds = f":{date:%S}" if date.second else ""
        return f"{day_text(date)} {SHORT_MONTHS[date.month - 1]} {date:%H:%M}{seconds}"

    def made(self, mark: Mark) -> str:
        if mark.due != mark.tick:
            return (
                f"{mark.size:,} moved from {self.moment(mark.due)} to {self.moment(mark.tick)},"
                f" and made then.\n{self._why_moved(mark)}"
            )
        return f"{mark.size:,} made at {self.moment(mark.tick)}.{self._why_made()}"

    def discarded(self, mark: Mark) -> str:
        moved = f" (moved from {self.moment(mark.due)})" if mark.due != mark.tick else ""
        why = self._why_discarded(mark)
        return f"{mark.size:,} discarded at {self.moment(mark.tick)}{moved}.\n{why}"

    def stretch(self, start: int, end: int) -> str:
        """All that happens in a stretch too crowded to show each arrival."""
        preview = self._preview
        made, moved = preview.made.count(start, end), preview.moved.count(start, end)
        lines = [f"{self._between(start, end)}: {made:,} made."]
        if moved:
            lines.append(f"{moved:,} of them were moved into the active time of {self._schedule}.")
        discards = preview.discards.between(start, end)
        sizes: Counter[str] = Counter()
        for mark in discards:
            sizes[mark.cause] += mark.size
        for cause, mark in {each.cause: each for each in discards}.items():
            why = self._why_discarded(mark if sizes[cause] == 1 else mark._replace(readings=()))
            lines.append(f"{sizes[cause]:,} discarded. {why}")
        return "\n".join(lines)

    def wait(self, wait: Wait) -> str:
        if wait.cause == "suppressed":
            why = f"{self._condition} is false. It goes on once that is true."
        elif wait.cause == "inactive":
            why = f"{self._schedule} is inactive. It goes on once that is active."
        elif resource := getattr(self._generator, "resource", None):
            state = "on duty" if wait.cause == "off_duty" else "left without work"
            why = f"No unit of {title_of(self._spec.resources, resource)} is {state}."
        else:
            why = "What it last made has not all left the model yet."
        length = duration_text((wait.end - wait.start) / 1e6)
        return f"It waits {length}, {self._between(wait.start, wait.end)}.\n{why}"

    def background(self, tick: int) -> str:
        """Where there is no arrival."""
        preview, now = self._preview, self.moment(tick)
        if tick >= preview.length:
            return f"The run ends at {self.moment(preview.length)}."
        if tick < preview.begins:
            when = (
                self.moment(preview.begins) if preview.begins < preview.length else "a later time"
            )
            return f"{now}\nIt has not started: it begins at {when}."
        if preview.stops is not None and tick >= preview.stops:
            return f"{now}\nIt stopped at {self.moment(preview.stops)}, as “Start and stop” says."
        if tick >= preview.reached:
            return f"{now}\nThe preview has not come this far."
        return f"{now}\n{self._schedule} is inactive." if preview.inactive(tick, tick + 1) else now

    @property
    def _schedule(self) -> str:
        name = getattr(self._generator, "schedule", None)
        return f"“{title_of(self._spec.schedules, name)}”" if name else "its schedule"

    @property
    def _condition(self) -> str:
        text = " ".join((self._generator.suppress_unless or "").split())
        return f"The condition “{shortened(text, _LONGEST_CONDITION)}”"

    def _between(self, start: int, end: int) -> str:
        date = self._preview.model.timebase.date
        return f"{self.moment(start)} to {moment_text(date(end), date(start))}"

    def _why_made(self) -> str:
        if event := getattr(self._generator, "event", None):
            return f"\nThe event “{title_of(self._spec.events, event)}” occurred."
        if resource := getattr(self._generator, "resource", None):
            return f"\n{title_of(self._spec.resources, resource)} had a unit without work."
        if variable := getattr(self._generator, "watch", None):
            return f"\nThe variable “{title_of(self._spec.variables, variable)}” changed."
        return "\nIts condition turned true." if getattr(self._generator, "when", None) else ""

    def _why_moved(self, mark: Mark) -> str:
        if self._preview.inactive(mark.due, mark.due + 1):
            return f"{self._schedule} was inactive, and arrivals are forced into active time."
        return f"The arrivals of its span are laid over the time when {self._schedule} is active."

    def _why_discarded(self, mark: Mark) -> str:
        if mark.cause == "suppressed":
            seen = [f"{self._subject(text)} was {value_text(v)}" for text, v in mark.readings]
            return f"{self._condition} was false{': ' if seen else ''}{', '.join(seen)}."
        if getattr(self._generator, "force_into_active", False):
            return f"{self._schedule} has no active time in that span to move arrivals into."
        if not self._preview.inactive(mark.tick, mark.tick + 1):
            return "The table has them arrive before the generator starts."
        return f"The schedule {self._schedule} was inactive."

    def _subject(self, text: str) -> str:
        function, *names = re.findall(r"\w+", text)
        if "(" not in text:
            return text
        if not names:
            return "the number in the model"
        section, words = _STATES[function]
        known = getattr(self._spec, section)
        return words.format(" and ".join(title_of(known, n) if n in known else n for n in names))
