"""That work stops, and how that is reported. How soon it stops is measured in benchmarks/."""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, islice
from random import Random

import psutil
import pytest
from support import SOLVE, classic, cli

import solver
from solver.compare import compare
from solver.engines.sat_solver import BACK_ENDS
from solver.solving import children as child_processes
from solver.solving import limits, machine, supervisor

ENDLESS = "https://puzz.link/p?simpleloop/16/16/"
ENDLESS_GROUNDING = "n(0). n(N+1) :- n(N), N >= 0. step(C,D) :- edge(C,D)."


def children():
    return set(psutil.Process().children(recursive=True))


@pytest.fixture(params=["fork", "spawn"])
def method(request):
    multiprocessing.set_start_method(request.param, force=True)
    assert child_processes.will_fork() == (request.param == "fork")
    yield request.param
    multiprocessing.set_start_method(None, force=True)


def script(tmp_path, method, text):
    """Starts a user's program. It has no `__main__` guard."""
    start = f"import multiprocessing, os, signal, sys, solver\nmultiprocessing.set_start_method({method!r})\n"
    (tmp_path / "program.py").write_text(start + text)
    return subprocess.Popen([sys.executable, tmp_path / "program.py"], stdout=subprocess.PIPE, text=True)


def test_a_time_limit_stops_grounding_and_leaves_no_process(method, tmp_path):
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
def test_a_lost_worker_is_never_called_impossible(method, ending, words):
    result = solver.solve(classic(1), encoding=ending)
    assert result.status == "unknown"
    assert words in result.message


def test_a_memory_limit(method):
    def greedy():
        hoard = b"x" * 300 * 2**20
        time.sleep(30)
        return len(hoard)

    with pytest.raises(solver.Stopped, match="out of memory"):
        limits.call(greedy, limits.Limits(mebibytes=250))


def test_endless_grounding_ends_at_the_default_memory_limit(method, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "DEFAULT_MEMORY_SHARE", 50 * 2**20 / machine.memory())
    (tmp_path / "endless.lp").write_text(ENDLESS_GROUNDING)
    result = solver.solve(classic(1), encoding=tmp_path / "endless.lp")
    assert re.fullmatch(r"unknown: out of memory at the limit of (49|50) MiB \(grounding\)", result.message)


def test_reading_endless_facts_ends_at_the_default_memory_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "DEFAULT_MEMORY_SHARE", 40 * 2**20 / machine.memory())
    (tmp_path / "endless.lp").write_text("edge(0,1). edge(Y,Y+1) :- edge(_,Y).")
    assert "out of memory" in solver.solve(tmp_path / "endless.lp").message


@pytest.mark.parametrize("command", [[], ["count"]])
def test_the_command_line_has_a_memory_limit(tmp_path, command):
    (tmp_path / "endless.lp").write_text(ENDLESS_GROUNDING)
    done = cli(*command, classic(1), tmp_path / "endless.lp", "--memory-limit", "30M")
    assert (done.returncode, done.stderr.split(": ")[-1]) == (3, "out of memory at the limit of 30 MiB (grounding)\n")


def test_every_command_works_under_each_start_method(method):
    board = solver.generate("loop", 4, 4, 1, walls=0)
    assert len({str(result) for result in solver.solutions(board, engine="clingo", time_limit=60)}) == 6
    assert solver.count(classic(1), encoding=lambda cnf: cnf.cut_lazily(), time_limit=60).number == 1
    assert solver.explain(board).details["unique"] is False
    assert [row.status for row in compare(classic(1), ["flow"]).rows] == ["solved"]


def test_an_exception_in_the_worker_keeps_its_traceback(method):
    def slip():
        return {}["key"]

    with pytest.raises(solver.InternalError, match=r"(?s)in slip.*KeyError: 'key'"):
        limits.call(slip, limits.Limits())


def test_the_worker_outlives_the_thread_that_started_it(method):
    found = solver.solutions(ENDLESS, 500)
    thread = threading.Thread(target=next, args=[found])
    thread.start()
    thread.join()
    assert [result.status for result in found] == ["solved"] * 499


def test_the_worker_ends_with_its_parent(method, tmp_path):
    text = f"solver.count({ENDLESS!r}, encoding=lambda cnf: print(os.getpid(), flush=True) or cnf.cut_lazily())"
    with script(tmp_path, method, text) as program:
        child = psutil.Process(int(program.stdout.readline()))
        program.kill()
        assert program.stdout.read() == ""  # it ends when nobody holds the pipe
    assert not psutil.wait_procs([child], 1)[1] or child.status() == psutil.STATUS_ZOMBIE


def test_a_program_that_ignores_sigchld_and_is_a_daemon(method, tmp_path):
    text = "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\nmultiprocessing.current_process().daemon = True\n"
    with script(tmp_path, method, text + f"print(solver.solve({str(classic(1))!r}, time_limit=60).status)") as program:
        assert (program.stdout.read(), program.wait()) == ("solved\n", 0)


def test_ctrl_c_inside_pysat_in_the_users_process_leaves_ctrl_c_working(tmp_path):
    text = """
import time
from pysat.examples.genhard import PHP
from solver.engines.sat_solver import Sat
def stuck(problem, job):
    with Sat(budget=30_000) as sat:
        sat.add(PHP(14).clauses)
        print("waiting" * job.brief, flush=True)
        yield sat.solve()
puzzle = solver.Puzzle("stuck", lambda *_: 0, [solver.Engine("sat", stuck)], print, print, brief=lambda _: True)
for work in lambda: solver.solve("x", puzzle=puzzle), lambda: print("waiting", flush=True) or time.sleep(20):
    try:
        work()
    except KeyboardInterrupt:
        print("stopped", flush=True)
"""
    with script(tmp_path, "fork", text) as program:
        for _ in range(2):
            assert program.stdout.readline() == "waiting\n"
            time.sleep(0.05)
            program.send_signal(signal.SIGINT)
            assert program.stdout.readline() == "stopped\n"


def test_one_thread_may_solve_while_another_starts_workers(tmp_path):
    text = f"""
import threading
multiprocessing.set_start_method(None, force=True)
done = threading.Event()
def again():
    while not done.wait(0.001):
        solver.solve({str(classic(1))!r})
threading.Thread(target=again).start()
print({{solver.count("https://puzz.link/p?simpleloop/6/6/", time_limit=30).number for _ in range(2)}})
print(solver.solving.children.will_fork(), multiprocessing.get_start_method(allow_none=True))
done.set()
"""
    with script(tmp_path, "fork", text) as program:
        assert program.stdout.read() == "{1072}\nFalse None\n"


def test_small_puzzles_start_no_process(monkeypatch):
    monkeypatch.setattr(child_processes, "start", None)
    assert solver.solve("2 .\n. .", puzzle="nurikabe").status == "solved"
    assert solver.count("1 2\n2 1", 9, puzzle="hitori").number == 5
    assert solver.solve(classic(1), engine="clingo").status == "solved"


def test_ctrl_c_ends_clingos_search_in_the_users_process(tmp_path):
    text = """
import threading
from dataclasses import replace
from solver.solving.catalogue import puzzle_named
pigeons = os.path.join(sys.path[0], "pigeons.lp")
with open(pigeons, "w") as file:
    file.write("{ in(P,1..19) } = 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q. #show in/2.")
instance = solver.read(puzzle=pigeons).instance
puzzle = replace(instance.puzzle, brief=lambda _: True)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
solver.solving.children.start = None
try:
    solver.solve(solver.Result(instance._replace(puzzle=puzzle), "unsolved"))
except KeyboardInterrupt:
    print("stopped", solver.solve("2 .\\n. .", puzzle="nurikabe").status)
"""
    with script(tmp_path, "fork", text) as program:
        assert program.communicate(timeout=60)[0] == "stopped solved\n"


def test_a_program_is_left_as_it_was(method, tmp_path):
    text = f"""
signal.signal(signal.SIGUSR1, lambda *_: print("the handler ran", flush=True))
print("once", end=" ")
print(solver.solve({str(classic(1))!r}, encoding=lambda cnf: os.kill(os.getpid(), signal.SIGUSR1)).status)
try:
    os.wait()
except ChildProcessError:
    print("no child is left")
"""
    with script(tmp_path, method, text) as program:
        assert program.stdout.read() == "once unknown\nno child is left\n"


def test_a_program_without_standard_streams(method, monkeypatch):
    for stream in "stdin", "stdout", "stderr":
        monkeypatch.setattr(sys, stream, None)
    assert solver.solve(classic(1), time_limit=60).status == "solved"


def test_several_workers_keep_the_order_and_lose_only_the_item_that_fails():
    def work(number):
        if number == 40:
            os._exit(1)
        time.sleep(60 if number == 70 else 0)
        return [os.getpid(), -number]

    before = children()
    outputs = list(limits.each(work, iter(range(300)), limits.Limits(0.5), jobs=3))
    failed = {number: output.cause for number, output in outputs if isinstance(output, solver.Stopped)}
    done = [(number, output) for number, output in outputs if number not in failed]
    assert (failed, children()) == ({40: "crash", 70: "timeout"}, before)
    assert done[1::2] == [(number, -number) for number in range(300) if number not in failed]
    assert 3 <= len({pid for _, pid in done[::2]}) <= 5


def test_items_are_taken_only_as_they_are_needed():
    with closing(limits.each(lambda number: [number], count(), limits.Limits(), jobs=2)) as outputs:
        assert [output for _, output in islice(outputs, 50)] == list(range(50))


def test_items_that_fit_in_memory_only_one_at_a_time_are_all_done(monkeypatch):
    def work(number):
        yield number
        hoard = b"x" * 60 * 2**20
        time.sleep(0.4)
        yield len(hoard) >> 20

    monkeypatch.setattr(supervisor, "DEFAULT_MEMORY_SHARE", 100 * 2**20 / machine.memory())
    assert list(limits.each(work, [1, 2], limits.Limits(), jobs=2)) == [(1, 1), (1, 60), (2, 2), (2, 60)]


def test_a_limit_on_processor_time_counts_work_and_sleep_but_not_waiting_for_a_core():
    def held_up():
        """To be stopped by a signal is the nearest that a test comes to a machine under load."""
        subprocess.Popen(["sh", "-c", f"sleep 0.6; kill -CONT {os.getpid()}"])
        os.kill(os.getpid(), signal.SIGSTOP)
        return "done"

    allowed = limits.Limits(0.3, processor_time=True)
    assert limits.call(held_up, allowed) == "done"
    for endless in partial(time.sleep, 60), lambda: sum(count()):
        with pytest.raises(solver.Stopped, match="time limit"):
            limits.call(endless, allowed)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_the_child_of_a_wrapper_script_ends_with_the_program(tmp_path, number):
    wrapper = tmp_path / "wrapper"
    wrapper.write_text(f"#!/bin/sh\nsleep 60 &\necho $! > {tmp_path}/draft; mv {tmp_path}/draft {tmp_path}/pid\nwait\n")
    wrapper.chmod(0o755)
    with subprocess.Popen([*SOLVE, classic(1), "--sat-solver", wrapper]) as program:
        while not (tmp_path / "pid").exists() and program.poll() is None:
            time.sleep(0.02)
        child = psutil.Process(int((tmp_path / "pid").read_text()))
        program.send_signal(number)
    assert not psutil.wait_procs([child], 1)[1] or child.status() == psutil.STATUS_ZOMBIE


def test_a_time_limit_leaves_no_file_behind(tmp_path):
    (tmp_path / "endless.lp").write_text(ENDLESS_GROUNDING)
    (tmp_path / "temporary").mkdir()
    words = classic(1), "--encoding", tmp_path / "endless.lp", "--engine", "pysat", "--time-limit", 0.5
    assert cli(*words, env={"TMPDIR": str(tmp_path / "temporary")}).returncode == 3
    assert list((tmp_path / "temporary").iterdir()) == []


def test_the_default_memory_limit_follows_a_container(tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text("1000000\n")
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    assert machine.memory.__wrapped__() == 1_000_000


@pytest.mark.parametrize("error", [solver.Stopped, KeyboardInterrupt])
def test_a_booklet_keeps_the_puzzles_that_were_finished(error):
    seeds = Random(0)
    _, third_seed = seeds.getrandbits(32), seeds.getrandbits(32)

    def generate(recipe):
        if recipe.seed == third_seed:
            time.sleep(0.5)  # for the first two to arrive
            if error is KeyboardInterrupt:
                os.kill(os.getppid(), signal.SIGINT)
            time.sleep(60)
        return recipe.seed

    puzzle = solver.Puzzle("seeds", print, [], print, lambda seed, *_: f"{seed}\n", generate=generate)
    with pytest.raises(error) as caught:
        solver.booklet(replace(puzzle, engines=[solver.Engine("any", lambda *_: iter([0]))]), count=3, time_limit=1)
    assert len(caught.value.finished) == 2
    assert error is KeyboardInterrupt or re.fullmatch(r"seed \d+", caught.value.__notes__[0])
