import csv
import shlex
import shutil
import signal
import subprocess
import time

import psutil
import pytest
from distributed import LocalCluster
from support import INSTANCES, SOLVE, bundled, classic, cli

from solver import InputError
from solver.compare import compare, report

COLOURS = bundled("alcazar")["colours"].read_text("utf-8")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(tmp_path):
    with (tmp_path / "runs.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def test_a_folder_runs_on_every_engine_that_fits(tmp_path):
    for name in "alcazar/classic-8.txt", "ponds/classic.txt", "ponds/classic.expected", "README.md":
        shutil.copy(INSTANCES / name, tmp_path)
    done = cli("compare", ".", "--csv", "runs.csv", "--plot", "plot.svg", "--seeds", 2, "--jobs", 2)
    assert done.returncode == 0
    rows = {(row["config"], row["status"], row["seed"]) for row in saved(tmp_path)}
    expected = [(engine, "impossible") for engine in ("clingo", "pysat", "flow", "frontier")] + [
        ("clingo", "solved"),
        ("pysat", "solved"),
        ("numpy", "solved"),
    ]
    assert rows == {(*pair, seed) for pair in expected for seed in "12"}
    assert "Number of solved runs" in (tmp_path / "plot.svg").read_text()
    assert sorted(cli("compare", "--csv", "runs.csv").stdout.split()) == sorted(done.stdout.split())
    assert cli("compare", ".", "--csv", "runs.csv", "--seeds", 2).stdout == done.stdout


def test_every_way_to_fail_is_told_apart(tmp_path):
    scripts = {
        "slow.py": "import time\ndef build(cnf): time.sleep(60)",
        "greedy.py": "import time\ndef build(cnf):\n hoard = b'x' * 2**30\n time.sleep(60)",
        "crash.py": "import os\ndef build(cnf): os._exit(9)",
        "empty.py": "def build(cnf): pass",
        "strict.lp": COLOURS + ":- step(_,_).",
        "typo.lp": "step(",
    }
    for name, text in scripts.items():
        (tmp_path / name).write_text(text)
    configs = [*scripts, "pysat:counter --sat-solver glucose4"]
    done = cli(
        "compare",
        classic(1),
        "--config",
        *configs,
        "--time-limit",
        3,
        "--memory-limit",
        400,
        "--csv",
        "runs.csv",
        "-j2",
    )
    assert done.returncode == 4
    assert "wrong: strict.lp" in done.stderr
    statuses = {row.config: row.status for row in report("runs.csv").rows}
    assert [statuses[config] for config in configs] == [
        "timeout",
        "memory",
        "crash",
        "wrong",
        "wrong",
        "error",
        "solved",
    ]
    assert next(line for line in done.stdout.splitlines() if line.startswith("slow.py")).split()[1:3] == [
        "0/1",
        "6.000",
    ]


def test_an_interrupted_comparison_resumes_and_an_edited_encoding_reruns(tmp_path):
    (tmp_path / "mine.lp").write_text(COLOURS)
    arguments = [classic(1), classic(2)], ["clingo:mine.lp", "pysat"]
    first = compare(*arguments, csv="runs.csv")
    table = (tmp_path / "runs.csv").read_bytes()
    (tmp_path / "runs.csv").write_bytes(table[:-60])
    second = compare(*arguments, csv="runs.csv")
    assert sum(row in first.rows for row in second.rows) == 3
    (tmp_path / "mine.lp").write_text(COLOURS + "% edited")
    third = compare(*arguments, csv="runs.csv")
    assert [row.config for row in third.rows if row in second.rows] == ["pysat", "pysat"]
    assert set(report("runs.csv").rows) == set(third.rows)
    (tmp_path / "mine.lp").write_text(COLOURS)
    assert set(compare(*arguments, csv="runs.csv").rows) == set(report("runs.csv").rows) == set(second.rows)


def test_an_unreadable_file_is_reported_until_it_is_mended(tmp_path):
    (tmp_path / "board.txt").write_text("╔═╗")
    assert compare(["board.txt", classic(1)], ["pysat"], csv="runs.csv").exit_code == report("runs.csv").exit_code == 2
    shutil.copy(classic(1), "board.txt")
    assert compare(["board.txt", classic(1)], ["pysat"], csv="runs.csv").exit_code == report("runs.csv").exit_code == 0


def test_names_stay_text_in_the_table_and_the_plot(tmp_path):
    shutil.copy(classic(1), "=1+1.txt")
    (tmp_path / "$x^$.lp").write_text(COLOURS)
    compare("=1+1.txt", ["$x^$.lp", "pysat"], csv="runs.csv").plot("plot.svg")
    assert saved(tmp_path)[0]["file"] == "'=1+1.txt"
    assert report("runs.csv").rows[0].file == "=1+1.txt"
    assert "equally fast" in (tmp_path / "plot.svg").read_text()


def test_somebody_elses_csv_is_left_alone(tmp_path):
    (tmp_path / "runs.csv").write_text("name,age\n")
    with pytest.raises(InputError, match="not a table"):
        compare(classic(1), csv="runs.csv")
    assert (tmp_path / "runs.csv").read_text() == "name,age\n"


def test_other_programs_are_timed_and_checked():
    configs = [f"run:{shlex.join(SOLVE)} {{}}", "run:cat {}"]
    rows = compare([classic(1), INSTANCES / "roof/u.txt"], configs).rows
    assert [row.status for row in rows] == ["solved", "wrong"] * 2


def test_a_cluster_needs_no_shared_disk(tmp_path, monkeypatch):
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        (tmp_path / "private").mkdir()
        monkeypatch.chdir(tmp_path / "private")  # the workers stay behind, where these names mean nothing
        shutil.copy(classic(1), "board.txt")
        (tmp_path / "private/base.lp").write_text(COLOURS)
        (tmp_path / "private/mine.lp").write_text('#include "base.lp".')
        (tmp_path / "private/slow.py").write_text("def build(cnf):\n    while True: pass")
        configs = "mine.lp", "flow", "slow.py"
        done = cli(
            "compare",
            "board.txt",
            "--config",
            *configs,
            "--scheduler",
            cluster.scheduler_address,
            "--time-limit=3",
            "--csv=../runs.csv",
        )
    assert done.returncode == 0
    assert {row["config"]: row["status"] for row in saved(tmp_path)} == {
        "mine.lp": "solved",
        "flow": "solved",
        "slow.py": "timeout",
    }


def test_a_cluster_without_workers_says_so_and_ctrl_c_ends_its_runs(tmp_path):
    pid = tmp_path / "pid"
    (tmp_path / "slow.py").write_text(
        f"import os\ndef build(cnf):\n open({str(pid)!r}, 'w').write(str(os.getpid()))\n while True: pass"
    )
    with LocalCluster(n_workers=0, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        command = [*SOLVE, "compare", classic(1), "--config", "slow.py", "--scheduler", cluster.scheduler_address]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            assert "no worker yet" in process.stderr.readline()
            cluster.scale(1)
            while process.poll() is None and not (pid.exists() and pid.read_text()):
                time.sleep(0.05)
            run = psutil.Process(int(pid.read_text()))
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        assert not psutil.wait_procs([run], 20)[1]


def test_further_constraints_make_another_question(tmp_path):
    (tmp_path / "none.lp").write_text("#const k=1. :- step(_,_), k=1.")
    (tmp_path / "strict.lp").write_text(COLOURS + ":- step(_,_).")
    configs = ["clingo", "clingo none.lp", "directed none.lp", "clingo none.lp -c k=2", "strict.lp none.lp -c k=2"]
    compare(classic(1), configs, csv="runs.csv")
    statuses = {row.config: row.status for row in report("runs.csv").rows}
    assert [statuses[config] for config in configs] == ["solved", "impossible", "impossible", "solved", "wrong"]


def test_engine_options_hold_for_every_run():
    assert [row.config for row in compare(classic(1), engine="flow").rows] == ["flow"]
    [row] = compare(classic(1), ["pysat"], sat_solver="nothing").rows
    assert (row.config, row.status) == ("pysat --sat-solver nothing", "error")
    for configs, options in (["clingo"], {"engine": "flow"}), ([], {"cross_check": True}), ([], {"pitch": 30}):
        with pytest.raises(InputError, match=r"does not (go with|apply)"):
            compare(classic(1), configs, **options)
