"""Where a command's output goes. Bad destinations are refused before any time is spent."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from headrace.errors import InputError

if TYPE_CHECKING:
    from headrace.checks import Model
    from headrace.experiments import Progress
    from headrace.language import Printed

_QUIET_SECONDS = 0.4  # a study that ends sooner shows no bar


def check_destinations(paths: Iterable[Path | None], model: "Model") -> None:
    """Each must be writable, and neither another output nor something that the model reads."""
    folder = model.document.folder
    taken = {
        _identity(folder / t.file): "a table"
        for t in model.spec.tables.values()
        if t.file and folder
    }
    if model.document.path:
        taken[_identity(model.document.path)] = "the model"
    for path in filter(None, paths):
        if reason := _obstacle(path):
            raise InputError(f"{path}: cannot be written: {reason}")
        if path.exists() and not path.is_file():
            continue  # a device or a pipe
        if (identity := _identity(path)) in taken:
            raise InputError(f"{path}: writing this would overwrite {taken[identity]}")
        taken[identity] = "another output of this command"


def _identity(path: Path) -> object:
    if path.exists():
        status = path.stat()
        return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def _obstacle(path: Path) -> str | None:
    folder = Path(os.path.realpath(path)).parent
    if path.is_dir():
        return "it is a folder"
    if path.exists() and not os.access(path, os.W_OK):
        return "the file is read-only"
    if path.exists() and not path.is_file():
        return None
    if not folder.is_dir():
        return f"there is no folder {path.parent}"
    return None if os.access(folder, os.W_OK) else "the folder is read-only"


class Terminal(ExitStack):
    """The trace and the progress bar, which must not write over each other."""

    def __init__(self) -> None:
        super().__init__()
        self._began = time.monotonic()
        self._bar = self.enter_context(ExitStack())
        self._update: Callable[[Progress], None] | None = None
        self._mid_line = False

    def progress(self, progress: "Progress") -> None:
        quiet = time.monotonic() - self._began < _QUIET_SECONDS or self._mid_line
        if not self._update and not quiet and sys.stderr.isatty():
            self._update = self._bar.enter_context(_progress_bar())
        if self._update:
            self._update(progress)

    def tracer(
        self, path: Path | None, *, show: bool, persist: bool
    ) -> "Callable[[Printed], None] | None":
        """What receives the model's printing. The file keeps it even if the run then fails.

        With `persist` the run goes on when standard output is closed, as it is by `| head`.
        """
        save = self.enter_context(_appending(path)) if path else None
        shared = show and sys.stdout.isatty()

        def write(printed: "Printed") -> None:
            if save:
                save(printed.text)
            if shared:
                self._bar.close()
                self._update, self._began = None, time.monotonic()
            if show and printed.text:
                with suppress(BrokenPipeError) if persist else nullcontext():
                    sys.stdout.write(printed.text)
                self._mid_line = not printed.text.endswith("\n")

        self.callback(self._end_line)
        return write if save or show else None

    def _end_line(self) -> None:
        with suppress(BrokenPipeError):  # the next write meets it again
            sys.stdout.write("\n" * self._mid_line)


@contextmanager
def _appending(path: Path) -> Iterator[Callable[[str], None]]:
    """A failed write does not say which file it was to, so this adds the name."""

    def named(action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            error.filename = str(path)
            raise

    file = path.open("w", encoding="utf-8", newline="")
    try:
        yield partial(named, file.write)
    finally:
        named(file.close)


@contextmanager
def _progress_bar() -> Iterator["Callable[[Progress], None]"]:
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.fields[count]}"),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("Running", total=1, count="")

    def update(now: "Progress") -> None:
        count = f"{now.done:,}/{now.total:,}"
        bar.update(task, completed=now.fraction, description=now.stage, count=count, refresh=True)

    with bar:
        yield update
