import errno
import os
import stat
import subprocess
import sys

import pytest

from headrace.errors import InputError
from headrace.files import atomic_write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def target(tmp_path):
    path = tmp_path / "model.yaml"
    path.write_text("old")
    return path


def write(path, text="new"):
    with atomic_write(path) as draft:
        draft.write_text(text)


def test_a_kill_during_the_write_leaves_the_old_file(target):
    script = (
        "import os, sys; from headrace.files import atomic_write\n"
        "with atomic_write(sys.argv[1]) as draft: draft.write_text('ne'); os._exit(9)"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script, target], env=environment).returncode == 9
    assert target.read_text() == "old"


def test_a_full_disk_leaves_the_old_file_and_no_litter(target, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"model\.yaml: cannot be written: No space left"):
        write(target)
    assert [path.read_text() for path in target.parent.iterdir()] == ["old"]


@posix
@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_is_read_only_is_left_alone(target, locked):
    if os.geteuid() == 0:
        pytest.skip("root may write anywhere")
    (target if locked == "file" else target.parent).chmod(0o500)
    with pytest.raises(InputError, match="cannot be written"):
        write(target)
    assert target.read_text() == "old"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        write(tmp_path / "nowhere" / "m.yaml")


@posix
def test_permissions_and_links_are_kept(target):
    target.chmod(0o640)
    link = target.with_name("link.yaml")
    link.symlink_to(target)
    write(link)
    assert link.is_symlink()
    assert target.read_text() == "new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with atomic_write(pipe) as draft:
        assert draft == pipe
    assert pipe.is_fifo()
