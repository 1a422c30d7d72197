"""Where a command's output goes. Bad destinations are refused before any time is spent."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from headrace.errors import InputError

if TYPE_CHECKING:
    from headrace.checks import Model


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


FILE = click.Path(path_type=Path, readable=False)
