"""Examples, icons and other files that ship with Headrace."""

from pathlib import Path


def docs_folder() -> Path:
    """The manual: inside this package once installed, and beside it in a checkout."""
    here = Path(__file__).resolve().parent
    return here / "docs" if (here / "docs").is_dir() else here.parent / "docs"
