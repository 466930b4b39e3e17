"""Techniques: that the rules imply what each concludes, and how hints tell them."""

import os
import random
import re
from functools import cache
from pathlib import Path

import pytest

import solver
from solver.board.answer import atom_of, marks_of
from solver.board.facts import inputs
from solver.board.model import Board, Layer, Mark, Tone
from solver.core.encoding import BUNDLED
from solver.engines.grounding import ground
from solver.errors import InputError
from solver.output.text import board_text
from solver.rules.engines import solutions
from solver.rules.reasoning import next_hint
from solver.rules.reasoning.captions import TechniqueCaption
from solver.rules.reasoning.position import Groundwork, Position
from solver.rules.reasoning.techniques import repertoire_of
from solver.rules.reasoning.theory import Theory
from solver.rules.rules import bundled_rules

INSTANCES = Path(__file__).parent.parent / "instances"
WITH_TECHNIQUES = sorted(path.parent.name for path in BUNDLED.glob("*/techniques.lp"))
POSITIONS = int(os.environ.get("POSITIONS", "2"))  # of each kind; ask for more after changing a technique
rules_of = cache(bundled_rules)


def small(name):
    path = INSTANCES / name / "small.txt"
    instance = solver.read(path if path.exists() else INSTANCES / name / "classic-3.txt").instance
    return instance.puzzle.pencil.board(instance.problem, None).bare


class Oracle:
    """The plain rules in plain clingo, with the reasoner used only to tell which atoms stand for which marks."""

    def __init__(self, rules, board):
        self.theory = theory = Theory(rules, board, lemmas=False)
        self.literals = dict(zip(map(atom_of, theory.marks), theory.literals, strict=True))
        self.control = theory.program.control

    def answer(self, known, broken=None):
        """The value of each mark in some answer that agrees with `known`, and not with all of `broken`."""
        assumed = [*self.theory.demands, *self.signed(known)]
        if broken is not None:
            with self.control.backend() as backend:
                assumed.append(-(kept := backend.add_atom()))
                backend.add_rule([kept], self.signed(broken))
        with self.control.solve(assumed, yield_=True) as models:
            for model in models:
                return {atom: model.is_true(literal) for atom, literal in self.literals.items()}
        return None

    def signed(self, values):
        return [self.literals[atom] * (1 if value else -1) for atom, value in values.items() if atom in self.literals]


def loosened(rules, board, choice):
    """A board with fewer clues, and an answer to it. With several solutions, an unsound technique loses some."""
    for share in 0.3, 0.1, 0:
        fewer = board.changed(removed=[clue for clue in board.layer(Layer.CLUE) if choice.random() < share])
        oracle = Oracle(rules, fewer)
        for found in solutions(rules, fewer, 1):
            return fewer, oracle, oracle.answer(dict.fromkeys(map(atom_of, sorted(marks_of(fewer, found))), True))
    raise AssertionError("the board has no solution")


def assert_words_and_picture_agree(caption):
    in_words = set(re.findall(r"(?<![.:] )\b[A-H]\b(?!-)", caption.sentence.partition(":")[2]))
    in_picture = {letter for mark in caption.marks if mark.layer == Layer.TINT for letter in mark.text if letter <= "H"}
    assert in_words == in_picture, caption.sentence
    assert caption.spots, caption.sentence


def assert_sound(rules, board, positions, choice):
    """Tries all techniques on random positions, and returns the names of those that applied."""
    repertoire, applied = repertoire_of(rules), set()
    for number in range(positions):
        if number % 3 == 0:
            fewer, oracle, answer = loosened(rules, board, choice)
            groundwork = Groundwork(repertoire, rules.facts(fewer), answer)
        drawn, ruled_out = 0.5 * choice.random(), 0.6 * choice.random()
        known = {atom: value for atom, value in answer.items() if choice.random() < (drawn if value else ruled_out)}
        marks = ([atom for atom in known if known[atom] == value] for value in (True, False))
        position = Position(groundwork, *marks)
        claims = [("at a glance", dict.fromkeys(position.marks("ruled_out"), False))]
        claims.append(("given", dict.fromkeys(position.marks("drawn"), True)))
        for rank in repertoire.ranks:
            matches = position.matches(rank)
            claims += ((f"{technique.name} {terms}", found) for technique, terms, found in matches)
            for match in {match.technique: match for match in matches}.values():
                assert_words_and_picture_agree(TechniqueCaption(fewer, match, position))
        everything = [claim for _, claim in claims]
        merged = {atom: value for claim in everything for atom, value in claim.items()}
        agreeing = all(claim.items() <= merged.items() for claim in everything)
        if other := oracle.answer(known, merged) or (not agreeing and answer):
            wrong = [
                (name, atom) for name, claim in claims for atom in claim if other.get(atom, claim[atom]) != claim[atom]
            ]
            raise AssertionError(f"{wrong[0]} does not follow on\n{rules.facts(fewer)}\nfrom {known}")
        applied.update(name.partition(" (")[0] for name, _ in claims[2:])
    return applied


@pytest.mark.parametrize("name", WITH_TECHNIQUES)
def test_the_rules_imply_what_techniques_conclude(name):
    assert assert_sound(rules_of(name), small(name), POSITIONS, random.Random(1))


def sudoku_sentences(rank, ruled_out):
    """Those of one rank on an empty Sudoku, on which some numbers are ruled out in some cells."""
    rules = rules_of("sudoku")
    board = Board(9, 9, declared=rules.declared)
    marks = [f"label(({row},{column}),{number})" for row, column in board.cells for number in range(1, 10)]
    gone = [
        f"label(({row},{column}),{number})"
        for cells, numbers in ruled_out
        for row, column in cells
        for number in numbers
    ]
    position = Position(Groundwork(repertoire_of(rules), rules.facts(board), marks), [], gone)
    return {
        TechniqueCaption(board, match, position).sentence: len(match.conclusions) for match in position.matches(rank)
    }


def row_but(row, *columns):
    return [(row, column) for column in range(9) if column not in columns]


def numbers_but(*kept):
    return [number for number in range(1, 10) if number not in kept]


@pytest.mark.parametrize(
    ("rank", "gone", "words", "conclusions"),
    [
        (4, [(row_but(0, 0, 1), [5])], "Locked candidates: the 5 of row 1 must be in one of the cells A.", 6),
        (
            5,
            [([(0, 1), (0, 4)], numbers_but(1, 6))],
            "Naked pair: in row 1, the two cells A can hold only 1 and 6.",
            14,
        ),
        (5, [(row_but(0, 1, 4), [2, 8])], "Hidden pair: in row 1, 2 and 8 fit only in the two cells A", 14),
        (
            6,
            [([(0, 0)], numbers_but(1, 2)), ([(0, 3)], numbers_but(2, 3)), ([(0, 6)], numbers_but(1, 3))],
            "Naked triple: in row 1, the three cells A can hold only 1, 2 and 3.",
            18,
        ),
        (
            6,
            [(row_but(0, 0, 3, 6), [4, 5, 9])],
            "Hidden triple: in row 1, 4, 5 and 9 fit only in the three cells A",
            18,
        ),
        (7, [(row_but(1, 2, 6) + row_but(4, 2, 6), [7])], "X-wing: in rows 2 and 5, 7 fits only in the cells A.", 14),
        (
            8,
            [(row_but(0, 0, 3) + row_but(3, 3, 6) + row_but(6, 0, 6), [7])],
            "Swordfish: in rows 1, 4 and 7, 7 fits",
            18,
        ),
        (
            8,
            [([(0, 0)], numbers_but(1, 2)), ([(0, 5)], numbers_but(1, 3)), ([(5, 0)], numbers_but(2, 3))],
            "XY-wing: cell A is 1 or 2. If it is 1, cell B must be 3; if it is 2, cell C must be 3.",
            1,
        ),
    ],
)
def test_sudoku_s_patterns_are_named_with_their_numbers(rank, gone, words, conclusions):
    found = sudoku_sentences(rank, gone)
    assert [count for sentence, count in found.items() if sentence.startswith(words)] == [conclusions]


def test_kakuro_names_the_sets():
    hint = solver.hint(["x 16, 3,", ",9 . .", ",10 . ."], puzzle="kakuro", stage=2)
    assert "needs 16 in 2 cells, which is 7+9" in hint.reason


# Singles get no further here. It is a puzzle of `solve generate sudoku --difficulty medium`, half solved.
STUCK = ".2.73.....9..6.2...5.2...63...82.51.2.8.4.3..5.169.82......67..41.3..6....5..21.."


def stuck_sudoku():
    return [" ".join(STUCK[start : start + 9]) for start in range(0, 81, 9)]


def test_a_hint_tells_just_the_steps_that_its_move_rests_on():
    rules, board = rules_of("sudoku"), solver.read(stuck_sudoku(), puzzle="sudoku").instance.problem
    hint = next_hint(rules, board)
    *premises, last = hint.arguments
    assert premises
    assert all(mark.layer == Layer.NOTE for step in premises for mark in step.marks)
    assert [mark.layer for mark in hint.move] == [Layer.LABEL]
    with_notes = next_hint(rules, board.changed(mark for step in premises for mark in step.marks))
    assert len(with_notes.arguments) == 1
    for spare in premises:
        others = (mark for step in premises if step is not spare for mark in step.marks)
        again = next_hint(rules, board.changed(others))
        assert len(again.arguments) > 1 or again.move != last.marks


def test_a_sudoku_s_hint_fits_80_columns_and_names_its_move():
    advice = solver.hint(stuck_sudoku(), puzzle="sudoku")
    assert max(map(len, advice.render().splitlines())) <= 80
    assert re.fullmatch(r"Put \d in row \d, column \d\.", advice.reason)


def test_a_picture_carries_its_sentences():
    from matplotlib.figure import Figure

    advice, figure = solver.hint(stuck_sudoku(), puzzle="sudoku"), Figure()
    advice.draw(figure.add_subplot())
    assert " ".join(text.get_text() for text in figure.texts).split() == advice.words.split()


MANUAL = (Path(__file__).parent.parent / "docs" / "techniques.md").read_text("utf-8")
PAIRS = re.search(r"```prolog\n(.*?)```", MANUAL, re.DOTALL)[1]


def hint_by(tmp_path, program, row="o . . . o"):
    (tmp_path / "pairs.lp").write_text(program)
    return solver.hint([row], puzzle=tmp_path / "pairs.lp")


def test_the_manual_s_example_gives_its_output(tmp_path, capfd):
    assert hint_by(tmp_path, PAIRS).render() in MANUAL
    assert not capfd.readouterr().err


@pytest.mark.parametrize(
    ("rule", "row", "message"),
    [
        ("rule_in(1, shaded(C)) :- cell(C).", "o . . . o", "needs a comment above it"),
        ("% Guess: no.\nrule_in(0, shaded(C)) :- cell(C).", "o . . . o", "rank is a number from 1 to 9"),
        ("% Guess: no.\nrule_in(1, shaded(C)) :- cell(C).", "o . . . o", '"Guess" is wrong: a solution lacks'),
        (
            "% Guess: {D} it is.\nrule_in(1, shaded(C)) :- cell(C).",
            "o . . . o",
            "has the variable D, which the rule lacks",
        ),
        ("% Guess: no.\nrule_in(1, shaded(C)) :- not cell(C).", "o . . . o", "unsafe"),
        ("% Guess: no.\nrule_out(shaded(C)) :- cell(C).", "o . . . o", "a technique concludes"),
        ("% Guess: no.\nruled_out(2, shaded(C)) :- cell(C).", "o . . . o", "a technique concludes"),
        ("% Guess: {lake(1)}.\nrule_in(1, shaded((0,1))).", "o . . . o", "region/2 gives that no place"),
    ],
)
def test_a_faulty_technique_is_refused_at_its_line(tmp_path, rule, row, message):
    with pytest.raises(InputError, match=message) as refusal:
        hint_by(tmp_path, f"{PAIRS}\n{rule}\n", row)
    assert f"pairs.lp:{(PAIRS + rule).count(chr(10)) + 2}" in str(refusal.value)


def test_the_reasoner_refuses_a_technique_that_suits_only_one_of_two_solutions(tmp_path):
    messages = set()
    for column in 2, 3:
        with pytest.raises(InputError) as refusal:
            hint_by(tmp_path, f"{PAIRS}\n% Guess: look.\nrule_in(1, shaded((0,{column}))).\n", ". o . .")
        messages.add(str(refusal.value).partition("is wrong: ")[2].partition(" shaded")[0])
    assert messages == {"a solution lacks", "the rules do not decide"}


def test_a_misspelt_predicate_gets_a_warning(tmp_path, capfd):
    hint_by(tmp_path, f"{PAIRS}\n% Typo: never.\nrule_in(1, shaded(C)) :- drawm(C).\n")
    assert "drawm" in capfd.readouterr().err


@pytest.mark.parametrize("name", WITH_TECHNIQUES)
def test_a_copy_of_bundled_techniques_gets_no_warning(name, capfd):
    """A user's techniques are grounded as a whole for clingo's warnings. Here that is done on a grid of one cell."""
    rules = rules_of(name)
    defined = "".join(f"#defined {signature}." for signature in inputs(rules.declared))
    ground(repertoire_of(rules).as_script(), f"size(1,1). cell((0,0)). {defined}", warn=True)
    assert "does not occur" not in capfd.readouterr().err


def test_many_notes_in_one_cell_leave_a_sudoku_within_80_columns():
    notes = [Mark(Layer.NOTE, (1, column), text, Tone.NEW) for column in (1, 9) for text in "12345"]
    board = Board(9, 9, frozenset([*notes, Mark(Layer.TINT, (1, 1), "A")]), rules_of("sudoku").declared)
    lines = board_text(board, numbered=True).splitlines()
    assert "A(≠12345)" in lines[2]
    assert max(map(len, lines)) <= 80
