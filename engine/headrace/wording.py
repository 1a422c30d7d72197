"""Words and phrases that messages share, in English whatever the machine's locale."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
SHORT_DAYS = tuple(name[:3] for name in DAY_NAMES)
SHORT_MONTHS = tuple(name[:3] for name in MONTH_NAMES)

_LONGEST_QUOTE = 80
_MOST_LISTED = 12
_FEW = 3


def quoted(text: str) -> str:
    """Users' text in a message: on one line, and not too long."""
    line = " ".join(text[: 2 * _LONGEST_QUOTE].split())
    return f"'{line}'" if len(line) <= _LONGEST_QUOTE else f"'{line[:_LONGEST_QUOTE]}...'"


def shortened(text: str, most: int) -> str:
    """The first `most` characters, and an ellipsis if there were more."""
    return text if len(text) <= most else f"{text[:most]}…"


def sentence(message: str) -> str:
    """A message that follows a field's name, as in `x: has no effect`, made to stand alone."""
    if message.startswith(("has ", "is ", "must ")):
        message = f"it {message}"
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?")) else ".")


def listed(words: Iterable[str], last: str = "or") -> str:
    """`a, b or c`."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(texts: Sequence[str], last: str = "or") -> str:
    """`'a', 'b', 'c' or 7 more`."""
    more = [f"{len(texts) - _FEW:,} more"] * (len(texts) > _FEW)
    return listed([*map(quoted, texts[:_FEW]), *more], last)


def counted(number: int, noun: str) -> str:
    """`1 unit` or `3 units`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration_text(seconds: float) -> str:
    """`250 ms`, `40 s`, `7.5 min`, `2 h 5 min` or `3 d 4 h`."""
    if 0 < seconds < 0.9995:
        return f"{seconds * 1000:.3g} ms"
    if seconds < 59.95:
        return f"{round(seconds, 1):g} s"
    if seconds < 3597:
        return f"{round(seconds / 60, 1):g} min"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours < 24:
        return f"{hours} h {minutes} min" if minutes else f"{hours} h"
    days, hours = divmod(round(seconds / 3600), 24)
    return f"{days:,} d {hours} h" if hours else f"{days:,} d"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is most like a misspelt one; None if none is close."""
    wanted = word[:_LONGEST_QUOTE].casefold()
    folded = {each.casefold(): each for each in known}
    candidates = list(folded)
    if len(candidates) > 200:  # many mistakes in a large model must not take quadratic time
        candidates.sort(key=lambda each: len(set(each) ^ set(wanted)))
    close = get_close_matches(wanted, candidates[:200], 1)
    return folded[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """`; did you mean 'x'?`, or nothing if no known word is close."""
    meant = nearest(word, known)
    return f"; did you mean '{meant}'?" if meant else ""


def unknown(noun: str, word: str, known: Collection[str]) -> str:
    """The message for a word that is not among the known ones."""
    hint = suggestion(word, known)
    if not hint and 0 < len(known) <= _MOST_LISTED:
        hint = f"; use {listed(known)}"
    return f"unknown {noun} {quoted(word)}{hint}"


def name_key(name: str) -> str:
    """What is left of a name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, normalize("NFC", name.casefold()))) or name
