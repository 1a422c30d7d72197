"""What the run is doing, and what it has to tell the user."""

from enum import Enum, auto
from typing import Literal, NamedTuple


class State(Enum):
    PAUSED = auto()  # also before the start and after the end
    PLAYING = auto()
    SEEKING = auto()
    FINISHING = auto()


class Notice(NamedTuple):
    text: str
    role: Literal["error", "warning", "good", "muted"] = "muted"
