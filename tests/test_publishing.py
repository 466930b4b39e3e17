"""From finished puzzles to files: nothing that is finished is lost, and the user's own puzzles are proofread."""

import os
import re
import signal
import subprocess
import sys

import pytest
from support import SOLVE, cli

import solver
from solver.core.encoding import BUNDLED, RULE_PUZZLES
from solver.core.recipe import Recipe
from solver.output import files
from solver.rules.example import solved_example
from solver.rules.rules import bundled_rules
from solver.settings import Options
from solver.solving import generating
from solver.solving.proofreading import proofread

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals and limits")
ONE, SEVERAL, NONE = (f"# sudoku\n4 4\n{rows}" for rows in (
    "1 2 3 4\n3 4 1 2\n2 1 4 .\n. . . .\n",
    "1 2 3 4\n" + ". . . .\n" * 3,
    "1 2 . .\n. . 3 .\n. . 4 .\n. . . .\n",
))  # fmt: skip


@posix_only
@pytest.mark.parametrize(("ending", "output"), [("SIGTERM", "ended/"), ("SIGHUP", "ended.txt")])
def test_a_signal_keeps_the_finished_puzzles(ending, output, tmp_path):
    (tmp_path / "latin.lp").write_text("""
        { label(C,1..N) } = 1 :- cell(C), size(N,N).
        :- clue(C,V), not label(C,V).
        :- label((R,C),V), label((R,D),V), C < D.
        :- label((R,C),V), label((S,C),V), R < S.
        #program clues.
        fits(C,V) :- label(C,V).
    """)
    number = getattr(signal, ending)
    script = f"""if True:
        import os, sys
        from solver.cli import generate, main
        add, seen = generate.Order._add_to_folder, []
        def add_and_end(order, puzzle):
            add(order, puzzle)
            seen.append(puzzle)
            if len(seen) == 3:
                os.killpg(0, {int(number)})
        generate.Order._add_to_folder = add_and_end
        sys.exit(main())
    """
    words = f"generate latin.lp --size 4x4 --count 500 -o {output}".split()
    done = subprocess.run([sys.executable, "-c", script, *words], cwd=tmp_path, start_new_session=True, timeout=60)
    saved = "".join(path.read_text() for path in tmp_path.glob("ended/*" if output == "ended/" else output))
    assert (done.returncode, saved.count("# latin")) == (128 + number, 3)


@posix_only
@pytest.mark.parametrize(("output", "made"), [("full/", 1), ("full.txt", 3)])
def test_puzzles_that_cannot_be_saved_are_printed(output, made, tmp_path):
    import resource

    done = subprocess.run(
        [*SOLVE, "generate", "ponds", "--size", "40x40", "--count", "3", "-o", output],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, "File too large" in done.stderr) == (2, True)
    assert len(re.findall(r"(?m)^\d", done.stdout)) == 40 * made
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_read_only_folder_is_refused_before_the_work(tmp_path, monkeypatch):
    def refuse(*_, **__):  # as the system does, unless the tests run as root
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(files.Path, "touch", refuse)
    with pytest.raises(solver.InputError, match="cannot write to this folder: Permission denied"):
        files.NumberedFiles(tmp_path)


def test_two_runs_can_fill_one_folder(tmp_path):
    one, other = files.NumberedFiles(tmp_path), files.NumberedFiles(tmp_path)
    for number, folder in enumerate([one, other, one]):
        folder.add("masyu", "txt", str(number))
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["0", "1", "2"]


def test_proofreading_finds_answers_levels_and_faults():
    instances = [solver.read(text).instance for text in (ONE, SEVERAL, NONE)]
    one, several, none = proofread(instances, Options(answers=True))
    assert (one.fault, one.difficulty, one.solution) == ("", "easy", solver.solve(ONE).answer)
    assert ("several solutions" in several.fault, several.difficulty, several.is_ambiguous) == (True, None, True)
    assert ("no solution" in none.fault, none.solution) == (True, None)
    assert [entry.solution for entry in proofread(instances, Options())] == [None] * 3


def test_a_column_has_its_answers_at_the_back_and_its_faults_are_named(tmp_path):
    for name, text in ("a.txt", ONE), ("b.txt", SEVERAL):
        (tmp_path / name).write_text(text)
    done = cli("draw", "a.txt", "b.txt", "--answers", "-o", "week.pdf", cwd=tmp_path)
    assert (done.returncode, re.findall(r"\w+\.txt", done.stderr)) == (0, ["b.txt"])
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "week.pdf").read_bytes())) == 2


@pytest.mark.parametrize("name", [name for name in RULE_PUZZLES if (BUNDLED / name / "example.txt").exists()])
def test_each_example_is_small_and_has_one_solution(name):
    example = solved_example(bundled_rules(name))  # which refuses one that has not
    assert example.drawing
    assert max(example.height, example.width) <= 6


@pytest.mark.parametrize("kind", ["loop", "ponds"])
def test_a_missing_example_is_refused_before_the_work(kind):
    generating.require_example(Recipe("masyu"))
    with pytest.raises(solver.InputError, match="this kind of puzzle has none"):
        generating.require_example(Recipe(kind))
