"""Freeze the installed Headrace into FOLDER/headrace. `packaging/release.py` calls this."""

import shutil
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

import PyInstaller.__main__
from notices import notices
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(__file__).parent


def draw_icon(target: Path) -> None:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(files("headrace_resources") / "icons" / "headrace.svg")).render(painter)
    image.save(str(target))


def assemble(folder: Path) -> None:
    app, icon = folder / "headrace", folder / "headrace.png"
    draw_icon(icon)
    with tempfile.TemporaryDirectory() as work:
        places = [f"--distpath={folder}", f"--workpath={work}"]
        options = ["--noconfirm", "--log-level=ERROR", *places]
        PyInstaller.__main__.run([*options, str(HERE / "headrace.spec")])
    icon.replace(app / icon.name)
    (app / "THIRD-PARTY-NOTICES.txt").write_text(notices(app), "utf-8")
    if sys.platform == "linux":
        shutil.copy(HERE / "headrace.desktop", app)
        shutil.copy(HERE / "add-to-menu.sh", app)


if __name__ == "__main__":
    assemble(Path(sys.argv[1]))
