"""Rules that are grounded once for many puzzles must say just what they say when grounded for each."""

from random import Random

import pytest

import solver
from solver.engines import asp, stability
from solver.rules import open_clues
from solver.settings import Options
from solver.solving import catalogue, pipeline
from solver.solving.plan import plan

ROW_SUMS = """% Shade cells. A number counts the shaded cells of its row, and no column has two.
%@ clues 0..3
#const most = 1.
{ dark(C) } :- cell(C).
{ hidden }.
:- clue((R,_),N), #count { K : dark((R,K)) } != N.
:- clue(C,_), dark(C).
:- cell((0,K)), #count { R : dark((R,K)) } > most.
#show shaded(C) : dark(C).
"""


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    """Frames are opened at once and never dropped, whatever the load on the machine."""
    monkeypatch.setattr(open_clues, "_histories", {})
    monkeypatch.setattr(open_clues, "FIRST_OPENING", 2)
    monkeypatch.setattr(open_clues.FrameHistory, "_usual_seconds", 60.0)


@pytest.fixture
def groundings(monkeypatch):
    """The searches that were grounded for one puzzle."""
    made, search = [], asp.ClingoSearch
    monkeypatch.setattr(asp, "ClingoSearch", lambda *arguments: made.append(1) or search(*arguments))
    return made


def grids(side, tokens, share, number):
    random = Random(1)
    for _ in range(number):
        rows = ([random.choice(tokens) if random.random() < share else "." for _ in range(side)] for _ in range(side))
        yield "\n".join(map(" ".join, rows))


def solved(text, puzzle, limit=2, **options):
    options = Options(puzzle=puzzle, **options)
    return list(pipeline.results(plan(catalogue.read(text, options), options, limit)))


@pytest.mark.parametrize(
    ("puzzle", "side", "tokens", "share"),
    [("masyu", 4, "wwb", 0.15), ("akari", 3, "012x", 0.35), ("binairo", 4, "01", 0.3), (ROW_SUMS, 3, "01", 0.6)],
    ids=["masyu", "akari", "binairo", "own"],
)
def test_open_clues_change_no_result(puzzle, side, tokens, share, groundings, tmp_path):
    if puzzle == ROW_SUMS:
        (tmp_path / "sums.lp").write_text(ROW_SUMS)
        puzzle = catalogue.puzzle_named(tmp_path / "sums.lp")
    texts = list(grids(side, tokens, share, 18))
    together = [solved(text, puzzle) for text in texts]
    assert len(groundings) < len(texts)
    for text, results in zip(texts, together, strict=True):
        open_clues._histories.clear()
        assert solved(text, puzzle) == results


SUDOKUS = [
    "1 . . .\n. . 3 .\n. 4 . .\n. . . 2",
    "2 . . .\n. . 4 .\n. 1 . .\n. . . 3",
    "3 . . .\n. . 1 .\n. 2 . .\n. . . 4",
]


def test_a_count_uses_the_open_program_and_a_seed_does_not(groundings):
    options = Options(puzzle="sudoku")
    assert [pipeline.count(plan(catalogue.read(text, options), options, 0)).number for text in SUDOKUS] == [1, 1, 1]
    assert len(groundings) == 2
    solved(SUDOKUS[0], "sudoku", seed=1)
    assert len(groundings) == 3


def test_no_puzzle_spends_its_time_limit_on_opening_a_frame(groundings):
    assert [solved(text, "sudoku", time_limit=100)[0].status for text in SUDOKUS] == ["solved"] * 3
    assert len(groundings) == 3


def test_an_answer_of_the_open_program_is_checked(monkeypatch, groundings):
    """Here the search is given other clues than the check."""
    expected = [solved(text, "sudoku") for text in SUDOKUS]
    assert (len(groundings), expected[2][0].check) == (2, stability.PASSED)
    [history] = open_clues._histories.values()
    program = history._program
    other = catalogue.read(SUDOKUS[0], Options(puzzle="sudoku")).problem.marks
    solve, assumed = program._control.solve, program._assumptions([program._atom_of[clue] for clue in other])
    monkeypatch.setattr(program._control, "solve", lambda _, **keywords: solve(assumed, **keywords))
    assert (solved(SUDOKUS[1], "sudoku"), len(groundings)) == (expected[1], 3)


@pytest.mark.parametrize("addition", ["clue((0,0),0).", "#external dark(C) : clue(C,9).", ":~ dark(C). [1,C]"])
def test_rules_that_would_mean_something_else_stay_closed(addition, tmp_path):
    (tmp_path / "sums.lp").write_text(ROW_SUMS + addition)
    assert not open_clues.can_leave_clues_open(catalogue.puzzle_named(tmp_path / "sums.lp").rules)


def test_a_grounding_that_has_no_end_with_open_clues_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(open_clues.FrameHistory, "_usual_seconds", 0.01)
    rules = (
        "%@ clues 1..2\nwalk(0). walk(K+1) :- walk(K), not clue((0,K),_).\nshaded((0,K)) :- walk(K).\n#show shaded/1."
    )
    (tmp_path / "walk.lp").write_text(rules)
    puzzle = catalogue.puzzle_named(tmp_path / "walk.lp")
    texts = ["1 . .\n. . .", ". 2 .\n. . .", ". . 1\n. . .", ". 1 .\n. . ."]
    assert [len(solved(text, puzzle)[0].shaded) for text in texts] == [1, 2, 3, 2]


def test_python_calls_give_the_same_answers():
    assert [solver.solve(text, puzzle="sudoku").labels[0][1] for text in SUDOKUS * 2] == [1, 2, 3] * 2
