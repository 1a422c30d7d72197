"""The system libraries that Qt needs on Linux, which its wheel does not bring."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys

# Each library, with the Debian package that holds it.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_A_WINDOW = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def provide_qt_libraries(window: bool) -> None:
    """Install those that are missing when run as root; otherwise print the line that does."""
    if sys.platform != "linux":
        return
    needed = ALWAYS | FOR_A_WINDOW if window else ALWAYS
    missing = {library: package for library, package in needed.items() if not loads(library)}
    if not missing:
        return
    commands = install_commands(missing)
    if not commands:
        print("Qt needs these libraries from your system:", *missing, file=sys.stderr)
    elif os.geteuid() == 0:
        print("Installing the system libraries that Qt needs.", flush=True)
        for command in commands:
            subprocess.call(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    else:
        line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
        print(f"Qt needs some system libraries. Install them with:\n\n  {line}\n", file=sys.stderr)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_commands(missing: dict[str, str]) -> list[list[str]]:
    if shutil.which("apt-get"):
        return [["apt-get", "update", "-qq"], ["apt-get", "install", "-qq", *missing.values()]]
    for manager in filter(shutil.which, ["dnf", "zypper"]):
        return [[manager, "install", "-y", *(f"{library}()(64bit)" for library in missing)]]
    return []
