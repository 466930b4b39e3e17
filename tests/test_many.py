"""A file of many puzzles is taken as a folder is, by every command and in Python."""

import json
import os
import threading
from pathlib import Path

import pytest
from support import classic, cli

import solver
from solver.compare import compare

UNIQUE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
OPEN = UNIQUE[:54] + "." * 27
IMPOSSIBLE = "531" + UNIQUE[3:]
UNREADABLE = UNIQUE[:40] + "@" + UNIQUE[41:]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("many.sdm").write_text("\n".join([UNIQUE, OPEN, UNREADABLE, IMPOSSIBLE, UNIQUE, ""]))


def test_each_result_names_its_line_and_a_bad_puzzle_stops_no_other():
    Path("folder").mkdir()
    Path("folder/more.sdm").write_text(f"{UNIQUE}\n{OPEN}\n")
    done = cli("count", classic(1), "many.sdm", classic(2), "folder", "--limit", 2, "--jobs", 3)
    assert done.stdout.splitlines() == [
        f"{classic(1)}: 1",
        *("many.sdm:1: 1", "many.sdm:2: 2+", "many.sdm:4: 0", "many.sdm:5: 1"),
        f"{classic(2)}: 1",
        *("folder/more.sdm:1: 1", "folder/more.sdm:2: 2+"),
    ]
    assert (done.returncode, "many.sdm:3:41: " in done.stderr) == (2, True)


def test_json_has_a_line_for_every_puzzle_of_standard_input():
    lines = map(json.loads, cli("-", "--format=json", stdin=Path("many.sdm").read_text()).stdout.splitlines())
    statuses = "solved", "solved", "error", "impossible", "solved"
    assert [(line["file"], line["status"]) for line in lines] == [(f"-:{n}", s) for n, s in enumerate(statuses, 1)]


def test_the_name_of_a_result_can_be_given_as_a_file():
    assert cli("count", "many.sdm:2", "--limit=2").stdout == "2+\n"
    assert solver.solve("many.sdm:4").status == "impossible"
    with pytest.raises(solver.InputError, match=r"many\.sdm:9: no puzzle"):
        solver.solve("many.sdm:9")


def test_the_limits_hold_for_each_puzzle():
    Path("slow.sdm").write_text(f"{UNIQUE[:18]}{'.' * 63}\n{UNIQUE}\n")
    done = cli("count", "slow.sdm", "--puzzle=sudoku", "--time-limit=1")
    assert (done.returncode, done.stdout) == (3, "slow.sdm:2: 1\n")
    assert "slow.sdm:1: unknown: the time limit" in done.stderr


def test_an_output_for_one_answer_is_refused_and_the_file_is_protected():
    done = cli("many.sdm", "-o", "one.svg")
    assert (done.returncode, "holds one answer" in done.stderr, Path("one.svg").exists()) == (2, True, False)
    _, result = next(solver.each(solver.solve, "many.sdm"))
    with pytest.raises(solver.InputError):
        result.save("many.sdm", "text")


def test_a_pipe_is_read_once_though_a_file_of_many_comes_before_it():
    os.mkfifo("pipe")
    writer = threading.Thread(target=Path("pipe").write_text, args=[f"{UNIQUE}\n{OPEN}\n"])
    writer.start()
    done = cli("count", "many.sdm", "pipe", "--limit=2")
    writer.join()
    assert done.stdout.endswith("pipe:1: 1\npipe:2: 2+\n")


@pytest.mark.parametrize("kind", ["alcazar", "suguru"])
def test_what_generate_prints_reads_back(kind):
    printed = cli("generate", kind, "--size=4x4", "--count=3", "--seed=1").stdout
    assert [str(count) for _, count in solver.each(solver.count, printed, limit=2)] == ["1"] * 3


def test_python_gets_each_value_or_error_with_its_name():
    outcomes = dict(solver.each(solver.solve, "many.sdm", classic(1), jobs=2))
    assert list(outcomes) == [*(f"many.sdm:{line}" for line in range(1, 6)), str(classic(1))]
    assert "".join(str(value) for _, value in outcomes["many.sdm:5"].labels) == SOLUTION
    assert (outcomes["many.sdm:3"].line, outcomes["many.sdm:4"].status) == (3, "impossible")
    assert outcomes[str(classic(1))] == solver.solve(classic(1))
    names = [name for name, _ in solver.each(solver.solutions, f"{UNIQUE}\n{OPEN}\n", limit=3)]
    assert names == ["<text>:1", *["<text>:2"] * 3]
    with pytest.raises(solver.InputError, match=r"solver\.each"):
        solver.solve("many.sdm")


def test_compare_runs_each_puzzle_and_resumes():
    rows = compare("many.sdm", ["clingo"], csv="runs.csv").rows
    statuses = {row.file.removeprefix("many.sdm:"): row.status for row in rows}
    assert statuses == {"1": "solved", "2": "solved", "3": "error", "4": "impossible", "5": "solved"}
    before = Path("runs.csv").read_bytes()
    compare("many.sdm", ["clingo"], csv="runs.csv")
    assert Path("runs.csv").read_bytes() == before


def test_what_draw_prints_of_many_puzzles_reads_back(tmp_path):
    (many := tmp_path / "many.sdm").write_text(f"{UNIQUE}\n{OPEN}\n")
    done = cli("count", "-", "--limit", "2", stdin=cli("draw", many).stdout)
    assert ([line.split()[-1] for line in done.stdout.splitlines()], done.stderr) == (["1", "2+"], "")


def test_a_bad_puzzle_among_many_is_told_by_its_cause(tmp_path):
    (many := tmp_path / "many.sdm").write_text(f"{UNIQUE}\n{OPEN[1:]}\n{OPEN}\n")
    done = cli("draw", many, "-o", tmp_path / "page.html")
    assert "many.sdm:2" in done.stderr
    assert "this line has 80 cells" in done.stderr
    assert "nothing was written" in done.stderr
    assert "it is a folder" in cli(many, "-o", f"{tmp_path}/answers/").stderr
    with pytest.raises(solver.InputError, match="one by one"):
        solver.each(solver.count, [str(many), "missing.txt"])


def test_a_slip_in_the_first_row_of_a_table_does_not_turn_it_to_the_solutions(tmp_path):
    (table := tmp_path / "pairs.csv").write_text(f"quiz,solution\n{UNIQUE[5:]},{SOLUTION}\n{OPEN},{SOLUTION}\n")
    (_, first), (_, second) = solver.each(solver.count, table, limit=2, jobs=1)
    assert isinstance(first, solver.InputError)
    assert str(second) == "2+"


def test_a_sudoku_of_zeros_with_one_slip_is_named():
    rows = ["".join(row) for row in zip(*[iter(("55" + UNIQUE[2:]).replace(".", "0"))] * 9, strict=True)]
    assert "5 stands twice in row 1" in solver.read("\n".join(rows)).reading
