import csv
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster
from support import INSTANCES, SOLVE, bundled, classic, cli

import solver
from solver import InputError
from solver.compare import compare, outside, report
from solver.compare.configs import split
from solver.engines.programs import Finished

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
    configs = ["clingo", "clingo none.lp", "directed none.lp", "clingo none.lp -c k=2", "strict.lp none.lp --const=k=2"]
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


COVER = "{ in(X) } :- node(X). :- edge(X,Y), not in(X), not in(Y). #show in/1."
FEWEST = "#minimize { 1,X : in(X) }."
OTHER_ATOMS = "{ out(X) } :- node(X). :- edge(X,Y), out(X), out(Y). :~ node(X), not out(X). [1,X]"
PIGEONS = "{ at(P,1..12) } 1 :- P = 1..13. :- at(P,H), at(Q,H), P < Q. :~ P = 1..13, not at(P,_). [1,P]"


def written(**texts):
    """Writes `a_lp` as a.lp."""
    names = [".".join(name.rsplit("_", 1)) for name in texts]
    for name, text in zip(names, texts.values(), strict=True):
        Path(name).write_text(text, "utf-8")
    return names


def outcomes(comparison):
    return {row.config: (row.status, *row.cost) for row in comparison.rows}


def test_costs_are_those_of_the_rules_and_a_false_optimum_is_wrong():
    written(rules_lp=COVER + FEWEST, star_lp="node(1..4). edge(1,2..4).")
    configs = written(
        right_lp=COVER + FEWEST, none_lp=COVER + "in(2).", strict_lp=COVER + FEWEST + ":- in(1).", other_asp=OTHER_ATOMS
    )
    comparison = compare("star.lp", configs, puzzle="rules.lp", csv="runs.csv")
    found = outcomes(comparison)
    assert (found["right.lp"], found["strict.lp"], found["other.asp"]) == (("solved", 1), ("wrong", 3), ("solved", 1))
    assert found["none.lp"][0] == "feasible"
    assert report("runs.csv").rows == comparison.rows
    assert (comparison.exit_code, comparison.rows[0].optimal) == (4, True)
    assert None not in (comparison.rows[0].models, comparison.rows[0].choices, comparison.rows[0].restarts)
    assert "status and cost alone, as no common rules check the answers: other.asp." in comparison.table()


def test_programs_are_raced_on_a_folder_without_any_puzzle():
    Path("all").mkdir()
    Path("all/star.asp").write_text("node(1..4). edge(1,2..4).")
    Path("all/pair.col").write_text("p edge 2 1\ne 1 2\n")
    first, second, none, strict = written(
        a_lp=COVER + FEWEST, b_pl=OTHER_ATOMS, c_lp=COVER, d_lp=COVER + FEWEST + ":- in(1)."
    )
    comparison = compare(["all", first, second, none])
    assert [(row.puzzle, row.status, row.cost) for row in comparison.rows] == 2 * [
        ("programs", "solved", (1,)),
        ("programs", "solved", (1,)),
        ("programs", "feasible", ()),
    ]
    assert comparison.exit_code == 0
    comparison = compare("all/star.asp", [second, strict])
    assert (outcomes(comparison), comparison.exit_code) == ({second: ("disputed", 1), strict: ("disputed", 3)}, 4)


def test_the_best_cost_at_a_time_limit_is_kept():
    [row] = compare(written(one_lp="go."), written(pigeons_lp=PIGEONS), time_limit=1).rows
    assert (row.status, row.optimal, row.cost[0] >= 1) == ("feasible", False, True)


def test_constants_make_instances_and_apply_where_they_exist():
    queens = "{ q(R,1..n) } = 1 :- R = 1..n. :- q(R,C), q(S,D), R < S, |C-D| = (0; S-R)."
    configs = written(a_lp=queens, b_lp=queens + "#const k=0. :- k = 0.")
    comparison = compare([], configs, vary={"n": "3,4..6:2"}, constants={"k": 1})
    assert [(row.file, row.config, row.status) for row in comparison.rows] == [
        (f"n={n}", config, "solved" if n > 3 else "impossible") for n in (3, 4, 6) for config in ("a.lp", "b.lp -ck=1")
    ]
    assert [row.file for row in compare("a.lp", constants={"n": "4,5"}).rows] == ["n=4", "n=5"]
    rows = compare(
        written(path_lp="node(1..n). edge(X,X+1) :- X = 1..n-1."), written(c_lp=COVER + FEWEST), vary={"n": [4, 7]}
    ).rows
    assert [(row.file, row.cost) for row in rows] == [("path.lp n=4", (2,)), ("path.lp n=7", (3,))]
    with pytest.raises(InputError, match="no configuration has a constant called m"):
        compare([], configs, vary={"n": [4]}, constants={"m": 1})


@pytest.mark.parametrize(
    ("puzzle", "grid"),
    [
        ("sudoku", "1 2 . .\n3 4 . .\n. . . .\n. . . 1"),
        ("slitherlink", "3 . .\n. . .\n. . ."),
        ("hitori", "1 2 3\n2 3 1\n3 1 2"),
    ],
)
def test_another_program_may_print_any_right_answer_as_text_or_atoms(puzzle, grid):
    found = list(solver.solutions(grid, 4, puzzle=puzzle))
    assert len(found) > 1
    for result in found:
        for text in result.render("atoms"), result.render(), result.render(style=solver.Style(ascii=True)):
            assert outside.outcome(result.instance, Finished(0, text, "", 0)) == {"status": "solved"}
    blank = solver.solve("4 4\n" + ". . . .\n" * 4, puzzle="sudoku").render()
    for text in "hello", blank.replace("1", "2", 1), "shaded((0,0)) shaded((0,1))":
        with pytest.raises(solver.WrongAnswer):
            outside.outcome(found[0].instance, Finished(0, text, "", 0))


def test_peak_memory_leaves_out_our_own():
    held = b"x" * 2**27
    configs = [
        "run:false",
        f"run:{shlex.quote(sys.executable)} -S -c \"held = 2**26 * b'x'; raise SystemExit(1)\"",
        "pysat",
    ]
    small, large, ours = (row.peak_mib for row in compare(classic(8), configs).rows)
    assert (small < 10, 64 < large < 90, ours < len(held) / 2**21) == (True, True, True)


def test_a_windows_path_stays_whole():
    assert split(r'clingo:C:\new\a.lp "D:\my files\b.lp"') == [r"clingo:C:\new\a.lp", r"D:\my files\b.lp"]


@pytest.mark.parametrize("rules", [None, "rules.lp"])
def test_an_outside_clingo_is_optimal_where_the_objective_grounds_to_nothing(rules):
    program = "{ in(X) } :- item(X). #defined gain/2. #maximize { W,X : in(X), gain(X,W) }. #show in/1."
    written(rules_lp=program, free_lp="item(1).", gain_lp="item(1). gain(1,2).")
    satisfiable = "run:printf 'Answer: 1\\n\\nSATISFIABLE\\n'"
    rows = [compare(file, ["rules.lp", satisfiable], puzzle=rules).rows[1] for file in ("free.lp", "gain.lp")]
    assert [row.status for row in rows] == ["solved", "feasible"]


def test_processor_time_leaves_out_waiting():
    ours, sleeper = compare(classic(8), ["clingo", "run:sh -c 'sleep 0.3; exit 20'"], csv="runs.csv").rows
    assert 0 < sleeper.processor_seconds < 0.3 <= sleeper.seconds
    assert report("runs.csv").rows[0].processor_seconds == ours.processor_seconds > 0


def limited_to(most_bytes, *words):
    """Runs `solve` as on a disk that takes only so many bytes in each file."""
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
    command = [sys.executable, "-B", "-m", "solver", *map(str, words)]  # Python would cache its bytecode cut short.
    return subprocess.run(command, preexec_fn=limit, capture_output=True, text=True, timeout=60)


def test_a_short_write_is_never_stored_as_a_result(tmp_path):
    Path("many.lp").write_text("{ a(1..900) }. :- a(X), not a(X+1), X < 900. :- not a(1)." + " " * 4096)
    words = "compare", "many.lp", "--csv=runs.csv", "--config", "clingo", "pysat", "run:true {}"
    assert "Traceback" not in limited_to(4096, *words).stderr
    assert {row["status"] for row in saved(tmp_path)} <= {"solved", "error"}
    cli(*words)
    assert [row.status for row in report("runs.csv").rows[:2]] == ["solved", "solved"]

    before = Path("runs.csv").read_bytes()
    assert limited_to(len(before) + 50, "compare", classic(1), "--csv=runs.csv", "--config=flow").returncode == 2
    assert Path("runs.csv").read_bytes() == before
