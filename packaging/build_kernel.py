"""Compile the kernel and its assembly with mypyc, unless their build is current.

usage: python packaging/build_kernel.py [--force] [--plain] [--keep FOLDER]

Exit status: 0 when the build is current, 3 when there is no working C compiler, else 1.
"""

import argparse
import compileall
import contextlib
import hashlib
import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from compilers import NoCompiler, compile_c, find_compiler, modules_of

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = Path("headrace")
BUILT = Path("lib")
PLAN = "plan.json"
NO_COMPILER = 3
COMPILED = runpy.run_path(str(ROOT / "engine" / PACKAGE / "compiled.py"))
EDITS_PER_PROFILE = 3  # modules that may have changed since the training run
BUILDS_KEPT = 4  # a process that is still running may yet import from an older one
# What assembly imports from the rest of headrace is not in the snapshot, and so has no types.
MYPY_SETTINGS = """
[mypy]
follow_imports = silent
[mypy-headrace.*]
follow_imports = skip
ignore_missing_imports = True
"""
# The kernel is many short functions. A profile says which are busy, so more can be inlined.
PLAIN_FLAGS = {"unix": ["--param=max-inline-insns-auto=150", "--param=inline-unit-growth=60"]}
TRAINING_FLAGS = [
    "-fprofile-generate",
    "-flto=auto",
    "-fno-gcse",
    "-fno-schedule-insns2",
    "-fno-tree-pre",
]
GUIDED_FLAGS = [
    "-fprofile-use",
    "-Wno-coverage-mismatch",  # a function that has been edited is compiled without its counts
    "-flto=auto",  # for every core
    "-fno-tree-vectorize",  # pairing two counters costs more than it saves
    # Its loops are short, and more copies of them only crowd the processor's cache.
    *("-fno-unroll-loops", "-fno-peel-loops", "-fno-unswitch-loops", "-fno-split-loops"),
    "--param=max-inline-insns-auto=1800",
    "--param=large-function-growth=1000",
    "--param=large-stack-frame-growth=5000",
    "--param=inline-unit-growth=100",
]


def build(force: bool = False, keep: Path | None = None, guided: bool = True) -> Path:
    """The folder of the current build, which appears whole or not at all."""
    sources = COMPILED["read_sources"]()
    target: Path = COMPILED["build_folder"](sources)
    if target.is_dir() and not force:
        return target
    with tempfile.TemporaryDirectory() as scratch:
        work = keep.resolve() if keep else Path(scratch)
        write_snapshot(sources, work)
        with contextlib.chdir(work):
            family = find_compiler()
            print("Compiling the kernel. This takes a few minutes.", flush=True)
            extensions = translate(sources)

            def compile_with(flags: list[str]) -> None:
                has_shims = (BUILT / PACKAGE).is_dir()  # no profile changes them
                compile_c(family, extensions[:1] if has_shims else extensions, flags, BUILT)

            if not (guided and family == "unix" and compile_guided(compile_with, sources, force)):
                compile_with(PLAIN_FLAGS.get(family, []))
        publish(work / BUILT, target)
    return target


def only_translate(work: Path) -> None:
    """Write the C, and a plan for compiling it, for another system's compiler to follow."""
    sources = COMPILED["read_sources"]()
    write_snapshot(sources, work)
    with contextlib.chdir(work):
        modules = modules_of(translate(sources))
    plan = {"build": COMPILED["build_folder"](sources).name, "modules": modules}
    (work / PLAN).write_text(json.dumps(plan))


def write_snapshot(sources: dict[str, bytes], work: Path) -> None:
    """Copy the sources alone, so that neither later edits nor other packages reach the build."""
    files = {PACKAGE / Path(name).parts[0] / "__init__.py": b"" for name in sources}
    files |= {PACKAGE / "__init__.py": b"", Path("mypy.ini"): MYPY_SETTINGS.encode()}
    files |= {PACKAGE / name: text for name, text in sources.items()}
    for path, text in files.items():
        (work / path).parent.mkdir(parents=True, exist_ok=True)
        (work / path).write_bytes(text)


def translate(sources: dict[str, bytes]) -> list[Any]:
    """All the modules as one C file, so that calls between them inline. The library is first."""
    from mypyc.build import mypycify

    arguments = ["--config-file=mypy.ini", *(str(PACKAGE / name) for name in sources)]
    group = COMPILED["GROUP"]
    return list(
        mypycify(arguments, opt_level="2", debug_level="0", group_name=group, target_dir="c")
    )


def compile_guided(
    compile_with: Callable[[list[str]], None], sources: dict[str, bytes], afresh: bool
) -> bool:
    """Compile with gcc's profile of some runs. Returns False if that cannot be done here."""
    from setuptools.errors import CCompilerError

    profile = Profile(
        ROOT / "build" / f"profile{EXTENSION_SUFFIXES[0]}".removesuffix(".so"), sources
    )
    try:
        if afresh or not profile.restore(Path("objects")):
            compile_with(TRAINING_FLAGS)
            if not train(BUILT) or not profile.save(Path("objects")):
                return False
        compile_with(GUIDED_FLAGS)
    except CCompilerError:
        return False
    return True


def train(built: Path) -> bool:
    environment = {
        **os.environ,
        "HEADRACE_BUILD": str(built.resolve()),
        "HEADRACE_INTERPRETED": "",
        "PYTHONPATH": os.pathsep.join([str(ROOT / "engine"), *sys.path]),
    }
    script = ROOT / "packaging" / "train_kernel.py"
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True)
    if done.returncode:
        print("The training run failed, so the kernel is compiled without a profile.", flush=True)
    return done.returncode == 0


class Profile:
    """The counts of the last training run. They outlast a small edit, to save a compilation."""

    def __init__(self, folder: Path, sources: dict[str, bytes]) -> None:
        self.counts = folder / "counts"
        self.receipt = folder / "sources.txt"
        self.digests = {hashlib.sha256(text).hexdigest() for text in sources.values()}

    def restore(self, objects: Path) -> bool:
        trained = set(self.receipt.read_text().split()) if self.receipt.exists() else set()
        if not trained or len(self.digests - trained) > EDITS_PER_PROFILE:
            return False
        shutil.copytree(self.counts, objects, dirs_exist_ok=True)
        return True

    def save(self, objects: Path) -> bool:
        if not any(objects.rglob("*.gcda")):  # another compiler writes another kind of file
            return False
        shutil.rmtree(self.counts.parent, ignore_errors=True)
        shutil.copytree(objects, self.counts, ignore=shutil.ignore_patterns("*.o"))
        self.receipt.write_text("\n".join(sorted(self.digests)))
        return True


def publish(built: Path, target: Path) -> None:
    """Put the build in place with one rename, and drop the oldest builds."""
    (built / COMPILED["PARSER_CACHE"]).touch()  # so that an uninstall knows of it
    staged = target.with_name(f"{target.name}-{os.getpid()}")
    shutil.copytree(built, staged, ignore=shutil.ignore_patterns("*.lib"))  # only for linking
    shutil.rmtree(target, ignore_errors=True)
    staged.rename(target)
    builds = sorted(target.parent.glob("compiled-*"), key=lambda folder: folder.stat().st_mtime)
    for old in builds[:-BUILDS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


def main() -> int:
    parser = argparse.ArgumentParser(description="Compile the kernel with mypyc.")
    parser.add_argument(
        "--force", action="store_true", help="train and build, even if it is current"
    )
    parser.add_argument(
        "--plain",
        action="store_true",
        default=bool(os.environ.get("HEADRACE_PLAIN_BUILD")),
        help="use no profile of a training run, as HEADRACE_PLAIN_BUILD=1 does",
    )
    parser.add_argument("--keep", type=Path, help="work in this folder, to read the generated C")
    parser.add_argument("--only-translate", type=Path, metavar="FOLDER", help="write the C there")
    options = parser.parse_args()
    if options.only_translate:
        only_translate(options.only_translate.resolve())
        return 0
    began = time.monotonic()
    for folder in (ROOT / "engine", ROOT / "gui"):  # as pip does, except for an editable install
        compileall.compile_dir(folder, quiet=2)
    try:
        folder = build(options.force, options.keep, not options.plain)
    except NoCompiler as error:
        print(error, file=sys.stderr)
        return NO_COMPILER
    print(f"The kernel is compiled: {folder.name} ({time.monotonic() - began:.0f} s)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
