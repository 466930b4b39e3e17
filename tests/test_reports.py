"""Named configurations, matrices, tables and solvers outside."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pandas
import pytest
from support import INSTANCES, ROOT, bundled, classic, cli

import solver
from solver.compare import Comparison, Row, compare, puzzle_files, report
from solver.compare.configs import combinations
from solver.compare.scores import ratio

COLOURS = bundled("alcazar")["colours"].read_text("utf-8")
SOLVER = f"""#!{sys.executable}
import sys
from pysat.solvers import Solver
clauses = [[int(word) for word in line.split()[:-1]] for line in open(sys.argv[-1]).readlines()[1:]]
solver = Solver(bootstrap_with=clauses)
if not solver.solve():
    print("s UNSATISFIABLE")
    sys.exit(20)
print("c a comment\\ns SATISFIABLE\\nv", *solver.get_model(), "\\nv 0")
sys.exit(10)
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def timed(**configs):
    """Seconds for each instance in turn. None is a timeout, and a string another status."""
    rows = []
    for config, times in configs.items():
        for number, seconds in enumerate(times):
            status = "timeout" if seconds is None else seconds if isinstance(seconds, str) else "solved"
            seconds = seconds if status == "solved" else 10
            rows.append(Row(f"set{number // 2}/{number}", config, status, seconds, puzzle="alcazar", time_limit=10))
    return Comparison(rows)


def program(name, text):
    Path(name).write_text(text)
    Path(name).chmod(0o755)
    return f"./{name}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a -c k=1,2", ["a -c k=1", "a -c k=2"]),
        ("a -ck=(1,2),3 --const=m=4", ["a -ck=(1,2) --const=m=4", "a -ck=3 --const=m=4"]),
        ("a -c=k=1,2", ["a -c=k=1", "a -c=k=2"]),
        ("a --const=m=4,5", ["a --const=m=4", "a --const=m=5"]),
        ("clingo:a,b -t 1,2", ["clingo:a -t 1", "clingo:a -t 2", "clingo:b -t 1", "clingo:b -t 2"]),
        ("a --heuristic=Vsids,Berkmin", ["a --heuristic=Vsids", "a --heuristic=Berkmin"]),
        ("a --heuristic=Vsids,92 --restarts=x,100,1.5 -t 2,split", None),
    ],
)
def test_commas_make_a_matrix_unless_they_are_part_of_a_value(text, expected):
    assert [" ".join(words) for words, _ in combinations(text.split())] == (expected or [text])


def test_named_configurations_are_varied_resumed_and_picked_from_a_saved_table():
    Path("k.lp").write_text("#const k=1. :- k=2.")
    words = ["compare", classic(1), "--csv", "runs.csv", "--config", "mine=clingo k.lp -c k=1,2", "base=pysat"]
    assert cli(*words).returncode == 0
    rows = report("runs.csv").rows
    assert {row.config: row.status for row in rows} == {
        "mine k=1": "solved",
        "mine k=2": "impossible",
        "base": "solved",
    }
    again = compare(classic(1), ["mine=clingo k.lp -c k=1,2", "base=flow"], csv="runs.csv").rows
    assert [row in rows for row in again] == [True, True, False]

    done = cli("compare", "--csv", "runs.csv", "--config", "base", "mine k=1", "--plot", "gain.pdf", "-o", "table.md")
    assert (done.returncode, done.stdout) == (0, "")
    assert "mine k=2" not in Path("table.md").read_text()
    assert Path("gain.pdf").read_bytes().startswith(b"%PDF")
    report("runs.csv", ["base", "mine k=1"]).plot("gain.svg")
    assert "equally fast" in Path("gain.svg").read_text()
    for option in ["--jobs", 1], ["--time-limit", 5], ["--heuristic=Vsids"]:
        assert "does not apply to a report" in cli("compare", "--csv", "runs.csv", *option).stderr
    with pytest.raises(solver.InputError, match="no configuration 'other'"):
        report("runs.csv", ["other"])


def test_options_for_all_runs_make_a_matrix_too():
    Path("mine.lp").write_text(COLOURS + "#const k=1. :- k=0.")
    done = cli(
        "compare", classic(1), "--config", "a=mine.lp", "-c", "k=1,2", "--configuration", "handy,trendy", "-o", "t.csv"
    )
    assert done.returncode == 0
    names = {row["config"] for row in csv.DictReader(Path("t.csv").read_text().splitlines())}
    assert names == {"virtual best", *(f"a configuration={one} k={k}" for one in ("handy", "trendy") for k in "12")}


def test_one_bad_file_stops_no_other_and_is_reported_once():
    Path("misspelt.lp").write_text("stpe(1,2).")
    Path("broken.lp").write_text("step(")
    comparison = compare([classic(1), classic(2)], ["misspelt.lp", "broken.lp", "missing.lp", "clingo"])
    assert [row.status for row in comparison.rows] == ["error", "error", "error", "solved"] * 2
    assert len(comparison.faults) == 3


def test_medians_are_over_the_instances_that_all_answered():
    comparison = timed(
        quick=[1, 2, None, None], steady=[2, 8, 9, None], idle=[None] * 4, cheat=["wrong", 0.1, 0.1, 0.1]
    )
    [block] = json.loads(comparison.table("json"))["comparisons"]
    scores = {each["config"]: each for each in block["configs"]}
    assert (block["instances"], block["answered_by_all"]) == (4, 2)
    assert [scores[name]["median_seconds"] for name in ("quick", "steady", "idle", "cheat")] == [1.5, 5, None, None]
    assert (scores["steady"]["only"], scores["quick"]["ratio"]) == (["set1/2"], round(8**-0.5, 4))
    assert (block["virtual_best"]["solved"], block["virtual_best"]["par2"]) == (3, (1 + 2 + 9 + 20) / 4)
    assert scores["quick"]["ratio_instances"] == 2
    assert "2 of 4 instances" in comparison.table()
    assert "set1/2,alcazar,timeout,9,timeout,0.1" in comparison.table("csv", "instance")
    assert "set0,alcazar,2,1.5,2,5,0,20," in comparison.table("csv", "folder").replace(".0,", ",")


@pytest.mark.parametrize("instances", [1, 6])
def test_the_interval_holds_the_true_ratio_nineteen_times_in_twenty(instances):
    random, held = Random(0), 0
    for _ in range(400):
        pairs = []
        for _ in range(instances):
            hardness = random.lognormvariate(0, 2)
            pairs.append([[factor * hardness * random.lognormvariate(0, 0.5) for _ in range(5)] for factor in (3, 1)])
        _, low, high = ratio(pairs)
        held += low < 3 < high
    assert 0.92 < held / 400 < 0.99
    assert ratio([([6], [2])]) == (pytest.approx(3), None, None)


HOSTILE = ["[a]_b&c%d#$", "*\\input{x}~^", "é中😀|<b>\n\x1b", "=1+1"]


def test_names_stay_text_in_every_table():
    comparison = timed(**{name: [1, None if index else 2] for index, name in enumerate(HOSTILE)})
    table = [line for line in comparison.table("markdown").splitlines() if line.startswith("|")]
    assert len({line.replace("\\|", "").count("|") for line in table}) == 1
    assert "<b>" not in "".join(table)
    assert "'=1+1" in comparison.table("csv")
    latex = comparison.table("latex", "instance")
    assert latex.isascii()
    assert r"{[}a]\_b\&c\%d\#\$" in latex
    assert "\\input" not in latex
    if shutil.which("pdflatex"):
        latex += comparison.table("booktabs", "instance")
        Path("paper.tex").write_text(
            rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{latex}\end{{document}}"
        )
        assert not subprocess.run(["pdflatex", "-halt-on-error", "-draftmode", "paper"], capture_output=True).returncode


def test_a_table_for_a_paper_has_the_best_in_bold_and_no_prose():
    comparison = timed(quick=[1, 2, None], steady=[2, 8, 9], cheat=["wrong", 0.1, 0.1])
    table = comparison.table("booktabs", columns=["solved", "seconds"])
    assert table.splitlines() == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r"alcazar & solved & median s \\",
        r"\midrule",
        r"steady & \textbf{3/3} & 5.000 \\",
        r"cheat & 2/3 & - \\",
        r"quick & 2/3 & \textbf{1.500} \\",
        r"\midrule",
        r"virtual best & 3/3 & 1.500 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]
    assert comparison.table("csv", columns=["par2"]).startswith("puzzle,config,par2\n")
    assert ("conflicts" in comparison.table(), "conflicts" in comparison.table(columns=["all"])) == (False, True)


def test_optima_count_first_and_then_best_costs():
    runs = {
        "fast": [("solved", (0, 5)), ("feasible", (1, 0))],
        "good": [("solved", (0, 5)), ("feasible", (0, 9))],
        "unproved": [("feasible", (0, 5)), ("feasible", (0, 9))],
    }
    rows = [
        Row(str(file), config, status, len(config) if config != "fast" else 1, puzzle="p", time_limit=10, cost=cost)
        for config, outcomes in runs.items()
        for file, (status, cost) in enumerate(outcomes)
    ]
    [block] = json.loads(Comparison(rows).table("json"))["comparisons"]
    scores = [(each["config"], each["solved"], each["best"]) for each in (*block["configs"], block["virtual_best"])]
    assert scores == [("good", 1, 2), ("fast", 1, 1), ("unproved", 0, 2), ("virtual best", 1, 2)]
    assert "1,p,'1 0,'0 9,'0 9" in Comparison(rows).table("csv", "instance", "cost")


def test_the_kind_of_plot_can_be_chosen():
    comparison = timed(one=[1, None], other=[2, 3])
    comparison.plot("cactus.svg", "cactus")
    assert all(words in Path("cactus.svg").read_text() for words in ("Number of solved instances", "time limit (10 s)"))
    Comparison([row._replace(file=f"n={row.file[-1]}") for row in comparison.rows]).plot("growth.svg")
    assert "<!-- n -->" in Path("growth.svg").read_text()
    with pytest.raises(solver.InputError, match="--vary"):
        comparison.plot("growth.svg", "growth")


def test_a_timeout_keeps_the_size_of_its_program():
    Path("pigeons.lp").write_text("{ at(P,1..14) } = 1 :- P = 1..15. :- at(P,H), at(Q,H), P < Q.")
    [row] = compare(classic(1), ["clingo pigeons.lp"], time_limit=1).rows
    assert (row.status, row.seconds) == ("timeout", 1)
    assert row.variables > 15 * 14
    assert None not in (row.constraints, row.build_seconds)


def test_a_released_table_gets_the_newer_columns_when_a_row_is_added():
    shutil.copy(ROOT / "tests/released/0.1.0/comparison/runs.csv", ".")
    before = report("runs.csv").rows
    added = compare(classic(1), ["new=flow"], csv="runs.csv").rows
    assert report("runs.csv").rows == before + added


def test_a_folder_yields_graphs_but_neither_encodings_nor_results():
    shutil.copytree(INSTANCES / "graphs", "all")
    graphs = sorted(map(str, Path("all").iterdir()))
    Path("all/mine.lp").write_text(COLOURS)
    for name, by in ("a.csv", None), ("b.csv", "folder"), ("c.json", None):
        Path("all", name).write_text(timed(one=[1]).table(name[2:], by))
    assert puzzle_files("all") == graphs


def test_an_edited_rules_file_runs_again():
    Path("grid.txt").write_text("1 .\n")
    statuses = []
    for rule in "", ":- cell(_).":
        Path("base.lp").write_text(rule + "\n% included")
        Path("rules.lp").write_text('#include "base.lp". shaded(C) :- clue(C,_).')
        statuses += [row.status for row in compare("grid.txt", ["clingo"], puzzle="rules.lp", csv="runs.csv").rows]
    assert statuses == ["solved", "impossible"]


def test_an_engine_that_declines_a_puzzle_is_no_error():
    Path("wide.txt").write_text(str(solver.generate("alcazar", 40, 40, seed=1)), "utf-8")
    comparison = compare("wide.txt", ["unary"])
    assert (comparison.rows[0].status, comparison.exit_code) == ("refused", 0)


def test_a_solver_outside_is_timed_apart():
    path = program("my solver", SOLVER)
    assert solver.solve(classic(2), sat_solver=Path(path).absolute()).path == solver.solve(classic(2)).path
    rows = compare([classic(1), INSTANCES / "graphs/petersen.col"], ["elimination"], sat_solver=path, seeds=[1]).rows
    assert [row.status for row in rows] == ["solved", "impossible"]
    assert all(0 < row.solver_seconds < row.solve_seconds for row in rows)
    assert "solver s" in Comparison(rows).table()


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("echo s SATISFIABLE; echo v 1 0", "wrong", "breaks"),
        ("echo s SATISFIABLE", "error", "no model"),
        ("echo hello", "error", "neither"),
        ("echo s UNKNOWN", "timeout", "gave up"),
        ("exit 3", "crash", "exit code 3"),
    ],
)
def test_a_solver_outside_is_not_taken_at_its_word(script, status, message):
    [row] = compare(classic(1), ["counter"], sat_solver=program("odd", f"#!/bin/sh\n{script}\n")).rows
    assert row.status == status
    assert message in row.message


def test_the_constants_of_a_rules_file_make_other_questions():
    Path("few.lp").write_text("#const n=1. { pick(1..2) } = n.")
    rows = compare("few.lp", ["clingo -c n=2,3"], puzzle="few.lp").rows
    assert [row.status for row in rows] == ["solved", "impossible"]


def test_an_atom_may_hold_a_line_break():
    Path("odd.lp").write_text(r'p(1,"\n",2).')
    assert solver.solve(puzzle="odd.lp").atoms == [r'p(1,"\n",2)']


def test_a_table_that_pandas_has_saved_is_reported_alike():
    released = ROOT / "tests/released/0.1.0/comparison/runs.csv"
    pandas.read_csv(released).rename(columns=str.title).to_csv("runs.csv", index=False, sep=";")
    assert report("runs.csv").rows == report(released).rows
