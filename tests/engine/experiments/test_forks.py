"""Workers that are copies of the caller. The test runner has threads, so scripts do the calling."""

import os
import subprocess
import sys

import pytest

from tests.engine.experiments.queues import queue_tree
from tests.models import text_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PRELUDE = """
import os, psutil, headrace
from headrace.experiments import runner, worker

runner._HIRING_SECONDS, runner._WORTH_A_FORK, runner._WORTH_A_WORKER = 0, 1e-9, 1e9
forks, given = [], []
os.register_at_fork(after_in_parent=lambda: forks.append(1))
perform = worker.WorkerProcess.perform

def noting(self, orders):
    given.extend(orders)
    on_orders()
    yield from perform(self, orders)

def on_orders():
    pass

def wait_for_orders():
    while forks and not given:
        os.sched_yield()

worker.WorkerProcess.perform = noting
model = headrace.load("m.yaml")
alone = headrace.run(model, 30, workers=1)

def same(workers):
    return headrace.run(model, 30, workers=workers, cancel=wait_for_orders) == alone
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "m.yaml").write_text(text_of(queue_tree(report={"interval": 25})), "utf-8")

    def printed_by(text):
        (tmp_path / "script.py").write_text(PRELUDE + text, "utf-8")
        done = subprocess.run(
            [sys.executable, "-W", "error", "script.py"],
            cwd=tmp_path,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONUNBUFFERED": ""},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return printed_by


def test_copies_give_the_same_numbers_and_are_gone_afterwards(script):
    text = "print(same(4), len(forks), bool(given), len(psutil.Process().children()))"
    assert script(text) == ["True", "3", "True", "0"]


def test_a_killed_copy_loses_nothing(script):
    text = """
def on_orders():
    if not killed:
        killed.extend(psutil.Process().children())
        killed[0].kill()

killed = []
print(same(2), len(killed))
"""
    assert script(text) == ["True", "1"]


def test_a_copy_repeats_nothing_that_the_caller_had_pending(script, tmp_path):
    text = """
import atexit
atexit.register(print, "leaving")
print("buffered")
with open("notes.txt", "w") as notes:
    notes.write("once")
    print(same(2), len(forks))
"""
    assert script(text) == ["buffered", "True", "1", "leaving"]
    assert (tmp_path / "notes.txt").read_text() == "once"


def test_a_copy_keeps_none_of_the_callers_files_open(script):
    text = """
def on_orders():
    held.extend(file for copy in psutil.Process().children() for file in copy.open_files())

held = []
with open("notes.txt", "w"):
    print(same(2), bool(given), len(held))
"""
    assert script(text) == ["True", "True", "0"]


def test_a_process_with_another_thread_is_not_copied(script):
    text = """
import threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
print(same(2), len(forks))
"""
    assert script(text) == ["True", "0"]


def test_a_system_that_refuses_to_fork_is_done_without(script):
    text = """
def refuse():
    raise BlockingIOError

os.fork = refuse
before = psutil.Process().num_fds()
print(same(2), psutil.Process().num_fds() - before)
"""
    assert script(text) == ["True", "0"]
