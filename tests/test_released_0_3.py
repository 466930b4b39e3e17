"""What version 0.3.0 wrote: a grid, an address and a copy of the rules of every kind, drawings, and comparisons."""

import json
from pathlib import Path

import pytest
from support import classic

import solver
from solver.compare import report
from solver.play.document import Document
from solver.settings import Options
from solver.solving import catalogue, pipeline
from solver.solving.plan import plan

RELEASED = Path(__file__).parent / "released/0.3.0"
ANSWERS = json.loads((RELEASED / "answers.json").read_text("utf-8"))
MARKS = json.loads((RELEASED / "play/marks.json").read_text("utf-8"))


def atoms(result):
    return " ".join(sorted(result.answer.atoms()))


@pytest.mark.parametrize("kind", ANSWERS)
def test_a_grid_its_address_and_its_copied_rules_give_the_same_answer(kind):
    grid, (address, expected) = RELEASED / f"puzzles/{kind}.txt", ANSWERS[kind].values()
    assert atoms(solver.solve(grid)) == expected
    copied = catalogue.read(grid, Options(puzzle=RELEASED / f"rules/{kind}.lp"))
    assert atoms(next(pipeline.results(plan(copied, Options())))) == expected  # in this process, to save a fork
    if address:
        assert atoms(solver.solve(address)) == expected


def test_the_copied_rules_of_alcazar_are_still_an_encoding():
    assert solver.solve(classic(4), encoding=RELEASED / "rules/alcazar.lp").path == solver.solve(classic(4)).path


def test_a_grid_finds_the_rules_that_its_first_line_names():
    assert len(solver.solve(RELEASED / "own/castle.txt").steps) == 10


@pytest.mark.parametrize("kind", MARKS)
def test_a_saved_drawing_opens_whole(kind):
    drawing = Document.open(str(RELEASED / f"play/{kind}.txt"), Options()).saved.drawing
    assert sorted([mark.layer, *mark.spot, mark.text] for mark in drawing) == MARKS[kind]


def test_a_saved_comparison_is_reported_whole():
    saved = report(RELEASED / "comparison/runs.csv")
    assert [(row.config, row.status) for row in saved.rows] == [("clingo", "solved"), ("pysat", "solved")] * 2
    assert saved.rows[0].seconds == 0.006678
    [costed] = report(RELEASED / "comparison/costs.csv").rows
    assert (costed.cost, costed.optimal) == ((18,), True)
