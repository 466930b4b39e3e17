"""`generate` for rule puzzles. What it makes is read back from its text, and solved afresh."""

import re
from collections import Counter
from itertools import pairwise, permutations

import pytest
from support import ROOT, problem

import solver
from solver.board.model import Layer
from solver.core.encoding import RULE_PUZZLES
from solver.core.recipe import Recipe
from solver.rules.engines import solutions
from solver.rules.generating import effort
from solver.rules.reasoning import walkthrough
from solver.solving import generating

LATIN, ROOMS = re.findall(r"```prolog\n(.*?)```", (ROOT / "docs/setting.md").read_text("utf-8"), re.DOTALL)
SIDES = {"sudoku": 4, "killer": 4, "kenken": 4, "skyscrapers": 4, "fillomino": 4, "starbattle": 6, "binairo": 6}
SIDES |= {"countryroad": 6, "lits": 6, "norinori": 6, "tango": 4, "battleships": 6}
SEEDS = {"lits": 2}  # that need few repairs


def generated(*arguments, **keywords):
    """In this process."""
    return generating.generate(Recipe(*arguments, **keywords))


def small(name, symmetry):
    side = SIDES.get(name, 5)
    return generated(name, side, side, SEEDS.get(name, 1), symmetry=symmetry)


def read_back(puzzle, name):
    """Its board, which must have just the solution that it was built round."""
    board = problem(str(puzzle), puzzle=name)
    assert solutions(puzzle.instance.puzzle.rules, board, 2) == [puzzle.made.answer]
    return board


def pattern(name, puzzle):
    """The spots that --symmetry speaks of."""
    board, answer = puzzle.instance.problem, puzzle.made.answer
    if name in ("hitori", "nonogram"):
        return {(2 * row + 1, 2 * column + 1) for row, column in answer.shaded}
    if name == "galaxies":
        return {(2 * row + 1 + int(v) // 2, 2 * column + 1 + int(v) % 2) for (row, column), v in board.clues.items()}
    if name == "kakuro":  # without its black top and left
        return {(2 * row, 2 * column) for row, column in board.clues if row and column}
    clues = [
        clue for clue in board.layer(Layer.CLUE) if name not in ("tents", "battleships") or board.covers(clue.spot)
    ]
    return {mark.spot for mark in board.layer(Layer.BORDER) or clues}


@pytest.mark.parametrize("name", RULE_PUZZLES)
def test_every_kind_has_one_solution_and_its_symmetry(name):
    # Each kind takes one of the two. Mirrored stars would touch, and so would mirrored shapes of LITS.
    mirrored = name[0] in "bcgkn" and name not in ("norinori", "kuromasu")
    puzzle = small(name, "mirror" if mirrored else "rotate")
    board, spots = read_back(puzzle, name), pattern(name, puzzle)
    assert spots or name == "battleships"
    assert spots == {(row if mirrored else 2 * board.height - row, 2 * board.width - column) for row, column in spots}
    if "address" in puzzle.made.details:
        assert problem(puzzle.made.details["address"]).marks == board.marks


@pytest.mark.parametrize("name", ["slitherlink", "zip", "slant", "skyscrapers", "kuromasu", "akari", "latin.lp"])
def test_no_clue_is_spare(name, tmp_path, monkeypatch):
    (tmp_path / "latin.lp").write_text(LATIN)
    monkeypatch.chdir(tmp_path)
    puzzle = generated(name, 4, 4, 1)
    board = read_back(puzzle, name)
    for clue in (clue for clue in board.layer(Layer.CLUE) if clue.text != "x"):
        fewer = board.changed([clue._replace(text="x")] if name == "akari" else [], [clue])
        assert solutions(puzzle.instance.puzzle.rules, fewer, 2) != [puzzle.made.answer]


def test_a_seed_gives_its_own_puzzle():
    first, again, other = (str(generated("starbattle", 5, 5, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_slitherlink_has_zeros_and_a_loop_that_covers_the_grid():
    puzzle = generated("slitherlink", 7, 7, 1)
    beside = {cell for pair in puzzle.made.answer.fences for cell in pair}
    assert "0" in puzzle.instance.problem.clues.values()
    assert all(beside & {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)} for r in range(6) for c in range(6))


@pytest.mark.parametrize(
    ("name", "side", "level"),
    [("slitherlink", 4, "easy"), ("akari", 5, "medium"), ("zip", 5, "hard"), ("starbattle", 5, "easy")],
)
def test_the_walkthrough_bears_out_the_difficulty(name, side, level):
    puzzle = generated(name, side, side, 1, level)
    assert puzzle.difficulty == solver.explain(puzzle).to_dict()["difficulty"] == level
    if level == "easy":
        hints = walkthrough(puzzle.instance.puzzle.rules, read_back(puzzle, name))
        assert max(len(step.reasons) for hint in hints for step in hint.arguments) <= 2


SKETCHES = {
    "masyu": "x.....\n" + "......\n" * 4 + ".....b",
    "akari": "4 4\n. . . .\n. 3 . .\n. . . .\n. . . x",
    "hashi": "5 5\n4 . . . .\n" + ". . . . .\n" * 4,
    "nurikabe": "4 4\n3 . . .\n" + ". . . .\n" * 3,
    "numberlink": "4 4\n7 . . 7\n" + ". . . .\n" * 2 + ". . . x",
    "shikaku": "4 4\n. 6 . .\n" + ". . . .\n" * 3,
    "sudoku": "4 4\n1 . . .\n" + ". . . .\n" * 3 + "\n1 1 1 2\n1 2 2 2\n3 3 3 4\n3 4 4 4",
    "kenken": "3 3\n" + ". . .\n" * 3 + "\n1 1 2\n3 4 2\n3 4 5",
}


@pytest.mark.parametrize("name", SKETCHES)
def test_a_sketch_is_kept(name):
    sketch, board = problem(SKETCHES[name], puzzle=name), read_back(generated(name, sketch=SKETCHES[name]), name)
    assert {mark for mark in sketch.marks if mark.text != "x"} < board.marks
    assert (sketch.clues.keys() <= board.clues.keys(), sketch.rooms) == (True, board.rooms)


def test_the_rooms_of_a_sketch_may_be_a_puzzle_already():
    sketch = ROOT / "encodings/lits/example.txt"
    assert generated("lits", sketch=sketch, seed=1).instance.problem.rooms == solver.read(sketch).instance.problem.rooms


def test_a_star_battle_has_one_solution_with_rooms_of_the_published_sizes():
    rooms = generated("starbattle", seed=1).instance.problem.rooms
    placings = (stars for stars in permutations(range(8)) if all(abs(up - down) > 1 for up, down in pairwise(stars)))
    assert sum(len({rooms[cell] for cell in enumerate(stars)}) == 8 for stars in placings) == 1
    assert all(3 <= cells <= 20 for cells in Counter(rooms.values()).values())


def test_favoured_clues_are_left_out_last(tmp_path):
    (file := tmp_path / "latin.lp").write_text(f"{LATIN}favours(clue((R,C),V)) :- fits((R,C),V), R < 3.")
    assert all(row < 3 for row, _ in generated(str(file), 4, 4, 1).instance.problem.clues)


def test_constants_are_part_of_the_puzzle():
    puzzle = generated("starbattle", 9, 9, 1, constants={"stars": 2})
    assert (read_back(puzzle, "starbattle").constants, len(puzzle.made.answer.labels)) == ({"stars": "2"}, 18)


def test_clues_on_edges_and_a_repair_in_a_users_file(tmp_path):
    rules = LATIN.partition("#program")[0] + "%@ blocks across down\n%@ clues 1..\n"
    rules += """
        :- edge_clue(C,D,V), label(C,N), label(D,M), N + M != V.
        #show label/2.
        #program answer.
        varies(C,N) :- label(C,N).
        #program clues.
        fits(edge_clue((R,C),D,N+M)) :- label((R,C),N), label(D,M), D = (R+1,C; R,C+1).
    """
    (file := tmp_path / "sums.lp").write_text(rules)
    assert read_back(generated(str(file), 4, 4, 1), str(file)).layer(Layer.CLUE)


def test_a_users_rules_see_the_rooms_that_are_drawn(tmp_path):
    rules = """
        %@ blocks clues rooms
        %@ clues 0..
        { shaded(C) } :- cell(C).
        :- room((R,C),I), room((S,D),I), S >= R, shaded((R,C)), not shaded((S,D)).
        :- clue(At,N), room(At,I), #count { C : room(C,I), shaded(C) } != N.
        #show shaded/1.
    """
    (file := tmp_path / "water.lp").write_text(re.sub(r"(?m)^ +", "", rules) + ROOMS)
    assert len(set(read_back(generated(str(file), 4, 4, 1), str(file)).rooms.values())) >= 4


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ("", "#program clues."),
        ("#program clues. fits((9,9),1).", "has no place"),
        ("%@ clues 1..3\n#program clues. fits(C,7) :- cell(C).", "does not list it"),
        ("#program clues. fits(C,1) :- cell(C).", "is wrong with its clues"),
        ("#program clues. :- cell(_).", "should only derive"),
        ("#program clues.", "that has one solution"),
    ],
)
def test_a_faulty_setting_is_told_its_fault(parts, words, tmp_path, monkeypatch):
    monkeypatch.setattr(effort, "MOST_EFFORT", 100_000)
    monkeypatch.setattr(effort, "MOST_EFFORT_IF_CRAMPED", 100_000)
    (file := tmp_path / "mine.lp").write_text(LATIN.partition("#program")[0] + parts)
    with pytest.raises(solver.InputError, match=words):
        generated(str(file), 3, 3)


@pytest.mark.parametrize(
    ("arguments", "keywords", "words"),
    [
        (["masyu", 1, 5], {}, "no Masyu on a grid of 1x5"),
        (["masyu", 99, 99], {}, "the limit"),
        (["sudoku", 4, 4], {"difficulty": "hard"}, "no hard Sudoku on a grid of 4x4"),
        (["starbattle", 4, 4], {"symmetry": "mirror"}, "with --symmetry mirror"),
        (["starbattle", 5, 5], {"constants": {"moons": 2}}, "no constant of this name"),
        (["starbattle", 5, 5], {"constants": {"stars": "2."}}, "is not a term"),
        (["akari", 5, 5], {"density": 0.3}, "--density"),
    ],
)
def test_refusals(arguments, keywords, words, monkeypatch):
    monkeypatch.setattr(effort, "MOST_EFFORT", 100_000)
    monkeypatch.setattr(effort, "MOST_EFFORT_IF_CRAMPED", 100_000)
    with pytest.raises(solver.InputError, match=words):
        generated(*arguments, **keywords)


def test_a_layout_may_include_a_file_that_the_rules_include_too():
    file = str(ROOT / "tests" / "programs" / "dominosa.lp")
    assert len(read_back(generated(file, 4, 3, 1), file).clues) == 12
