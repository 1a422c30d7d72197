"""Compile the kernel and its assembly with mypyc, unless their build is current.

usage: python packaging/build_kernel.py [--force] [--keep FOLDER]

Exit status: 0 when the build is current, 3 when there is no working C compiler, else 1.
"""

import argparse
import compileall
import contextlib
import os
import runpy
import shutil
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = Path("headrace")
NO_COMPILER = 3
BUILDS_KEPT = 4  # a process that is still running may yet import from an older one
# What assembly imports from the rest of headrace is not in the snapshot, and so has no types.
MYPY_SETTINGS = """
[mypy]
follow_imports = silent
[mypy-headrace.*]
follow_imports = skip
ignore_missing_imports = True
"""
COMPILER_FLAGS = {
    "unix": [
        "-ffp-contract=off",  # a fused multiply-add rounds differently from the interpreter
        "-fno-math-errno",
        "-fno-semantic-interposition",
        "-fno-plt",
        "-fvisibility=hidden",
        "--param=max-inline-insns-auto=150",  # the kernel is many short functions
        "--param=inline-unit-growth=60",
        "-fno-stack-protector",
        "-w",  # a new compiler's opinion of generated code must not fail the build
    ],
    "msvc": ["/fp:precise", "/GS-"],
}


class NoCompiler(Exception):
    """This machine cannot build C extensions."""


def build(force: bool = False, keep: Path | None = None) -> Path:
    """The folder of the current build, which appears whole or not at all."""
    compiled = runpy.run_path(str(ROOT / "engine" / PACKAGE / "compiled.py"))
    sources = compiled["read_sources"]()
    target: Path = compiled["build_folder"](sources)
    if target.is_dir() and not force:
        return target
    with tempfile.TemporaryDirectory() as scratch:
        work = keep.resolve() if keep else Path(scratch)
        write_snapshot(sources, work)
        with contextlib.chdir(work):
            built = compile_modules([str(PACKAGE / name) for name in sources], compiled["GROUP"])
        (work / built / compiled["PARSER_CACHE"]).touch()  # so that an uninstall knows of it
        publish(work / built, target)
    return target


def write_snapshot(sources: dict[str, bytes], work: Path) -> None:
    """Copy the sources alone, so that neither later edits nor other packages reach the build."""
    files = {PACKAGE / Path(name).parts[0] / "__init__.py": b"" for name in sources}
    files |= {PACKAGE / "__init__.py": b"", Path("mypy.ini"): MYPY_SETTINGS.encode()}
    files |= {PACKAGE / name: text for name, text in sources.items()}
    for path, text in files.items():
        (work / path).parent.mkdir(parents=True, exist_ok=True)
        (work / path).write_bytes(text)


def compile_modules(paths: list[str], group: str) -> Path:
    """Build all the modules as one translation unit, so that calls between them inline."""
    from mypyc.build import mypycify
    from setuptools import Distribution

    flags = COMPILER_FLAGS.get(find_compiler(), [])
    print("Compiling the kernel. This takes a few minutes.", flush=True)
    library, *shims = mypycify(
        ["--config-file=mypy.ini", *paths],
        debug_level="0",
        group_name=group,
        target_dir="c",
    )
    library.extra_compile_args = [*library.extra_compile_args, *flags]
    command = Distribution({"ext_modules": [library, *shims]}).get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.parallel = "lib", "objects", os.cpu_count()
    command.force = True
    command.ensure_finalized()
    command.run()
    return Path("lib")


def find_compiler() -> str:
    """The family of the C compiler, once it has compiled a file against Python's headers."""
    from setuptools import Distribution, Extension
    from setuptools.errors import CCompilerError, PlatformError

    Path("probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void){return 0;}")
    probe = Distribution({"ext_modules": [Extension("probe", ["probe.c"])]})
    command = probe.get_command_obj("build_ext")
    command.build_lib = command.build_temp = "probe"
    command.ensure_finalized()
    try:
        command.run()
    except (CCompilerError, PlatformError) as error:
        raise NoCompiler(
            "No working C compiler with Python's headers was found, so the kernel will run "
            "interpreted: the same numbers, more slowly."
        ) from error
    return str(command.compiler.compiler_type)


def publish(built: Path, target: Path) -> None:
    """Put the build in place with one rename, and drop the oldest builds."""
    staged = target.with_name(f"{target.name}-{os.getpid()}")
    shutil.copytree(built, staged)
    shutil.rmtree(target, ignore_errors=True)
    staged.rename(target)
    builds = sorted(target.parent.glob("compiled-*"), key=lambda folder: folder.stat().st_mtime)
    for old in builds[:-BUILDS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


def main() -> int:
    parser = argparse.ArgumentParser(description="Compile the kernel with mypyc.")
    parser.add_argument("--force", action="store_true", help="build even if it is current")
    parser.add_argument("--keep", type=Path, help="work in this folder, to read the generated C")
    options = parser.parse_args()
    began = time.monotonic()
    for folder in (ROOT / "engine", ROOT / "gui"):  # as pip does, except for an editable install
        compileall.compile_dir(folder, quiet=2)
    try:
        folder = build(options.force, options.keep)
    except NoCompiler as error:
        print(error, file=sys.stderr)
        return NO_COMPILER
    print(f"The kernel is compiled: {folder.name} ({time.monotonic() - began:.0f} s)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
