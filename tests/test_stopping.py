"""That work stops, and how that is reported. How soon it stops is measured in benchmarks/."""

import os
import signal
import subprocess
import time

import psutil
import pytest
from support import SOLVE, classic, cli

import solver
from solver.engines.sat_solver import BACK_ENDS
from solver.solving import worker

ENDLESS = "https://puzz.link/p?simpleloop/16/16/"
ENDLESS_GROUNDING = "n(0). n(N+1) :- n(N), N >= 0. step(C,D) :- edge(C,D)."


def children():
    return set(psutil.Process().children(recursive=True))


def test_a_time_limit_stops_grounding_and_leaves_no_process(tmp_path):
    (tmp_path / "endless.lp").write_text(ENDLESS_GROUNDING)
    before = children()
    result = solver.solve(classic(1), encoding=tmp_path / "endless.lp", time_limit=0.3)
    assert (result.status, children()) == ("unknown", before)
    assert "time limit" in result.message


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_a_time_limit_stops_every_back_end(back_end):
    with pytest.raises(solver.Stopped, match="time limit"):
        solver.count(ENDLESS, sat_solver=back_end, time_limit=0.2)


def test_the_files_after_a_timeout_are_still_done():
    done = cli("count", ENDLESS, classic(1), "--time-limit", 1)
    assert (done.returncode, done.stdout) == (3, f"{classic(1)}: 1\n")


@pytest.mark.parametrize(
    "words",
    [
        ["count", ENDLESS],
        ["count", ENDLESS, "--engine", "clingo"],
        ["generate", "loop", "--size=100x100", "--seed=1"],
        ["compare", classic(1), "--config", "run:sleep 60", "run:sh -c 'sleep 61; true'", "--jobs=2"],
    ],
)
def test_ctrl_c(words):
    with subprocess.Popen([*SOLVE, *words], stderr=subprocess.PIPE, start_new_session=True) as process:
        while not psutil.Process(process.pid).children():
            time.sleep(0.02)
        time.sleep(0.2)
        workers = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert not psutil.wait_procs(workers, 10)[1]


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (lambda cnf: os._exit(7), "crashed"),
        (lambda cnf: os.kill(os.getpid(), signal.SIGKILL), "out of memory"),
        (lambda cnf: bytearray(10**15), "out of memory"),
    ],
)
def test_a_lost_worker_is_never_called_impossible(ending, words):
    result = solver.solve(classic(1), encoding=ending)
    assert result.status == "unknown"
    assert words in result.message


def test_a_memory_limit():
    def greedy():
        hoard = b"x" * 300 * 2**20
        time.sleep(30)
        return len(hoard)

    with pytest.raises(solver.Stopped, match="out of memory"):
        worker.call(greedy, worker.Limits(mebibytes=250))
