import json
import os
import pty
import subprocess
from contextlib import suppress
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from support import INSTANCES, SOLVE, classic, cli

import solver
from solver.solving.catalogue import NAMES

ROOF, PONDS = INSTANCES / "roof/plus.txt", INSTANCES / "ponds/classic.txt"


def test_one_file_prints_only_its_answer():
    done = cli("--engine", "clingo", "--stats", "--cross-check", classic(4))
    assert (done.returncode, done.stdout) == (0, solver.solve(classic(4)).render())
    assert "conflicts" in done.stderr
    assert "clingo and pysat agree" in done.stderr


def test_standard_input_and_addresses():
    assert cli("-", "--format", "sizes", stdin=PONDS.read_text()).stdout == "1 2 4\n"
    assert cli("count", "https://puzz.link/p?simpleloop/4/4/0000").stdout == "6\n"


def test_a_bad_file_does_not_stop_the_rest():
    done = cli(classic(1), "missing.txt", "--format", "json", classic(8), ROOF, PONDS)
    board, missing, impossible, roof, ponds = records = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 2
    assert all({"file", "puzzle", "engine", "encoding", "status", "seconds"} <= set(record) for record in records)
    assert (missing["status"], impossible["status"]) == ("error", "impossible")
    assert board["path"][:2] == [[0, 2], [0, 1]]
    assert (roof["measures"]["eaves"], ponds["sizes"]) == (12, [1, 2, 4])


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ([classic(8)], 1, "has no solution"),
        (["count", classic(8)], 0, "0\n"),
        (["explain", classic(8)], 0, "Impossible."),
        (["hint", classic(8)], 1, "whatever is drawn"),
        (["check", classic(1)], 1, "Not solved"),
        (["check", classic(1).with_suffix(".solution")], 0, "every rule"),
        ([], 2, "give a puzzle file"),
        ([classic(1), "--engine", "numpy"], 2, "no engine called 'numpy'"),
        ([classic(1), "--engine", "flow", "--encoding", "colours"], 2, "does not go with --engine flow"),
        ([classic(1), "--encoding", "nothing"], 2, "no encoding called 'nothing'"),
        ([classic(1), "--no-such-option"], 2, "there is no option --no-such-option"),
        ([classic(1), "--sat-solver", "kissat404"], 2, "called 'kissat404'"),
        ([classic(1), "--format", "obj"], 2, "no format 'obj'"),
        ([classic(1), "-c", "misspelt=1"], 2, "no constant of this name"),
        (["hint", ROOF], 2, "hint has nothing to say of roof"),
        (["generate", "alcazar", "--size", "0x3"], 2, "such as 10x15"),
        (["generate", "ponds", "--size", "99999x99999"], 2, "too many"),
        (["generate", "alcazar", "--walls", "1"], 2, "write 1% or 100%"),
    ],
)
def test_exit_codes_and_their_reasons(words, code, said):
    done = cli(*words)
    assert done.returncode == code
    assert said in done.stdout + done.stderr


def test_counting_and_listing():
    grid = "4 4\n" + "- - - -\n" * 4
    assert cli("count", "-", "--limit", 4, stdin=grid).stdout == "4+\n"
    record = json.loads(cli("count", "-", "--format", "json", "--cross-check", stdin=grid).stdout)
    assert (record["count"], record["exact"]) == (6, True)
    assert len(set(cli("-", "-n", 0, stdin=grid).stdout.strip().split("\n\n"))) == 6


@pytest.mark.parametrize("file", [classic(2), ROOF, PONDS])
def test_atoms_read_back_as_a_model(file):
    for engine in "auto", "clingo":
        atoms = cli(file, "--format", "atoms", "--engine", engine).stdout
        assert cli("check", file, "--model", "-", stdin=atoms).stdout == solver.solve(file).render()


def test_generate_hint_and_ascii_chain():
    board = cli("generate", "alcazar", "--size", "5x4", "--seed", 2, "--ascii").stdout
    assert board.isascii()
    hinted = cli("hint", "-", stdin=board)
    assert "Draw " in hinted.stderr
    assert cli("-", stdin=hinted.stdout).stdout == cli("-", stdin=board).stdout


def test_a_console_without_box_characters_gets_ascii():
    assert cli(classic(1), env={"PYTHONIOENCODING": "ascii"}).stdout == cli(classic(1), "--ascii").stdout


def on_a_terminal(*words, **environment):
    ours, theirs = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with subprocess.Popen(
        [*SOLVE, *map(str, words)], stdout=theirs, stderr=theirs, env=plain | {"TERM": "xterm"} | environment
    ):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize("file", [classic(1), PONDS])
def test_colour_only_on_a_terminal(file):
    assert "\033[1;" in on_a_terminal(file)
    assert "\033" not in on_a_terminal(file, NO_COLOR="1") + cli(file).stdout


def test_progress_only_on_a_terminal():
    words = "count", "https://puzz.link/p?simpleloop/50/50/", "--time-limit", 1.8
    assert "\r2 s  " in on_a_terminal(*words)
    assert "\033" not in cli(*words).stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "roof.txt").write_text(("*" * 200 + "\n") * 200)
    with subprocess.Popen([*SOLVE, tmp_path / "roof.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"+---")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_output_files(tmp_path):
    for file, name in (ROOF, "roof.obj"), (PONDS, "labels.npy"), (classic(1), "board.json"):
        assert cli(file, "-o", tmp_path / name).stdout == ""
    assert (tmp_path / "roof.obj").read_text().startswith("v ")
    assert np.load(tmp_path / "labels.npy", allow_pickle=False).max() == 3
    assert json.loads((tmp_path / "board.json").read_text())["status"] == "solved"


def test_an_input_is_never_overwritten_and_a_failure_leaves_the_old_output(tmp_path):
    board, link, old = tmp_path / "board.txt", tmp_path / "link.txt", tmp_path / "old.txt"
    board.write_bytes(classic(1).read_bytes())
    link.symlink_to(board)
    old.write_text("kept")
    assert cli(board, "-o", link).returncode == 2
    assert cli(classic(8), "-o", old).returncode == 1
    assert (board.read_bytes(), old.read_text()) == (classic(1).read_bytes(), "kept")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("kind", ["alcazar", "roof", "ponds"])
@pytest.mark.parametrize("side", [7, 400])
def test_pictures(tmp_path, kind, side):
    puzzle = solver.generate(kind, side, side, 1, walls=0.5 if kind == "alcazar" else None)
    result = solver.solve(puzzle)
    svg = result._repr_mimebundle_()["image/svg+xml"]
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert len(svg) < 2_000_000
    images = []
    for shown in puzzle, result:
        shown.save(tmp_path / "picture.png")
        images.append(imread(tmp_path / "picture.png"))
    assert images[0].std() > 0.05
    assert not np.array_equal(*images)


@pytest.mark.parametrize(
    "words",
    [
        ["missing.txt"],
        [classic(1), "missing.txt"],
        ["https://puzz.link/p?simpleloop/16/16/", "-n", 0, "--time-limit", 0.5],
    ],
)
def test_a_run_that_fails_leaves_its_output_file_as_it_was(tmp_path, words):
    (tmp_path / "old.json").write_text("kept")
    done = cli(*words, "-o", tmp_path / "old.json")
    assert (done.returncode > 1, (tmp_path / "old.json").read_text()) == (True, "kept")
    assert json.loads(done.stdout.splitlines()[-1])["status"] in ("error", "unknown")


@pytest.mark.parametrize(("word", "water"), [("1%", 1), ("2", 2), ("30%", 30), ("0.3", 30), ("100%", 100)])
def test_shares(word, water):
    done = cli("generate", "ponds", "--size=100x100", "--seed=1", "--density", word)
    assert done.stdout.count("0") / 100 == pytest.approx(water, rel=0.2)


def test_an_option_must_apply_to_one_of_the_files():
    assert cli(ROOF, PONDS, "--pitch", 30).returncode == 0
    for files in [PONDS], [PONDS, classic(1)]:
        done = cli(*files, "--pitch", 30)
        assert (done.returncode, "--pitch does not apply" in done.stderr) == (2, True)


def test_another_commands_option_is_not_handed_to_clingo():
    done = cli("count", "-", "--pitch", "30", stdin="**\n**")
    assert (done.returncode, done.stderr) == (2, "solve: --pitch does not apply to this command\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([classic(1), "--stat"], "there is no option --stat; did you mean --stats?"),
        ([classic(1), "--heur=Berkmin"], "did you mean --heuristic?"),
        ([classic(1), "-o", "a.docx"], "cannot write .docx"),
        ([classic(1), "-o", "/proc/a.txt"], "cannot write this file"),
        (["hnt", classic(1)], "did you mean `solve hint`?"),
        ([classic(1), "--puzzle", "sudoko"], "did you mean sudoku?"),
        (["draw", classic(1), "-c", "n=1"], "-c n: the rules have no constant"),
    ],
)
def test_a_slip_is_refused_before_the_work(tmp_path, words, message):
    done = cli(*words, cwd=tmp_path)
    assert (done.returncode, done.stdout, message in done.stderr, list(tmp_path.iterdir())) == (2, "", True, [])


def test_a_write_protected_file_stays(tmp_path):
    (kept := tmp_path / "kept.txt").write_text("mine")
    kept.chmod(0o444)
    done = cli(classic(1), "-o", kept)
    assert (done.returncode, "write-protected" in done.stderr, kept.read_text()) == (2, True, "mine")


def test_a_negative_number_may_have_an_exponent():
    assert cli("-", "--water-level", "-1e3", "--format", "sizes", stdin="-2000 5\n5 5").stdout == "1\n"


def test_control_characters_in_a_name_do_not_reach_the_terminal(tmp_path):
    (named := tmp_path / "a\033[2Jb.txt").write_text(classic(1).read_text("utf-8"), "utf-8")
    done = cli(named, "gone\033]0;x\a.txt", "--stats")
    assert "a\\x1b[2Jb.txt" in done.stdout
    assert not set("\033\a") & set(done.stdout + done.stderr)


def test_too_few_puzzles_are_kept(tmp_path):
    done = cli("generate", "loop", "--size", "2x2", "--count", 3, "--seed", 1, "-o", f"{tmp_path}/")
    assert (done.returncode, "no more different puzzles than 1" in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["loop-001.txt"]


def test_the_help_leads_with_the_commands_and_offers_only_what_applies():
    assert cli("--help").stdout.split("\n\n")[1].startswith("commands:")
    hint = cli("hint", "--help").stdout
    assert ("example: solve hint" in hint, "--water" in hint, "--engine" in hint) == (True, False, False)


def test_every_puzzle_is_listed_on_a_line():
    lines = cli("puzzles").stdout.splitlines()
    assert (len(lines), [line for line in lines if not 25 < len(line) <= 140]) == (len(NAMES), [])


def test_the_help_of_check_has_the_options_of_a_model_only_with_one():
    plain, with_model = cli("check", "--help").stdout, cli("check", "--model", "FILE", "--help").stdout
    assert [word in plain for word in ("--water", "obj", "--ends", "--drawing")] == [False, False, False, True]
    assert [word in with_model for word in ("--water", "obj", "--ends", "--drawing")] == [True, True, True, False]
    assert "--water does not apply" in cli("check", classic(1), "--water=1").stderr
