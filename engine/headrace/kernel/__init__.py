"""The simulation kernel: plain typed Python, which `packaging/build_kernel.py` compiles.

A build lives in a folder named after the source that it was made from, so a stale one is never
loaded. Without a build, or with `HEADRACE_INTERPRETED=1`, the source runs and gives the same
numbers. This module itself is never compiled.
"""

import hashlib
import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder
from importlib.util import module_from_spec
from pathlib import Path

FOLDER = Path(__file__).parent
GROUP = "headrace_kernel"  # mypyc names the shared library after this


def read_sources() -> dict[str, bytes]:
    """The modules to compile, by their path within the kernel."""
    names = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.py"))
    return {name: (FOLDER / name).read_bytes() for name in names if name != "__init__.py"}


def build_folder(sources: dict[str, bytes]) -> Path:
    """Where a build of these sources for this Python belongs."""
    digest = hashlib.sha256(EXTENSION_SUFFIXES[0].encode())
    for name, text in sources.items():
        digest.update(b"%b\0%b\0" % (name.encode(), text))
    return FOLDER / f"compiled-{digest.hexdigest()[:16]}"


def _use_build() -> bool:
    """Make this package's modules come from the current build, if there is one that loads."""
    if os.environ.get("HEADRACE_INTERPRETED") == "1":
        return False
    build = build_folder(read_sources())
    spec = PathFinder.find_spec(f"{GROUP}__mypyc", [str(build)])
    if spec is None or spec.loader is None:
        return False
    try:
        library = module_from_spec(spec)
        spec.loader.exec_module(library)
    except ImportError:
        return False
    sys.modules[spec.name] = library
    __path__[:] = [str(build / "headrace" / "kernel")]
    return True


COMPILED: bool = __name__ == "headrace.kernel" and _use_build()  # the builder runs this file too
