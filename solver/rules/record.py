"""Makes a puzzle's record from its rules file."""

import os
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from solver.board import forms
from solver.board.answer import Answer, label_value, solved
from solver.board.model import Board
from solver.core.encoding import flattened
from solver.core.imports import deferred_imports
from solver.core.puzzle import Pencil, Puzzle, Style
from solver.core.source import Source
from solver.engines import logic_export
from solver.engines.scripts import mentions
from solver.errors import InputError
from solver.output.text import board_text, grid_text
from solver.rules.check import check
from solver.rules.engines import atoms_of, default_encoding, engines, shortcuts
from solver.rules.rules import Rules, bundled_rules, needs_a_grid, read_rules
from solver.rules.trials import trials_of
from solver.settings import FileName, Options

with deferred_imports():
    from solver.rules.explain import explain
    from solver.rules.generating.generate import generate

GAME_SIZED = 625  # cells
FIELDS = {
    "steps": lambda grid, answer: sorted(answer.steps),
    "fences": lambda grid, answer: sorted(answer.fences),
    "shaded": lambda grid, answer: sorted(answer.shaded),
    "labels": lambda grid, answer: [(cell, label_value(value)) for cell, value in sorted(answer.labels)],
    "atoms": lambda grid, answer: Answer(others=answer.others).atoms(),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class RulePuzzle(Puzzle[Board, Answer]):
    rules: Rules


@cache
def bundled_puzzle(name: str) -> RulePuzzle:
    return puzzle_of(bundled_rules(name))


def own_puzzle(file: FileName) -> RulePuzzle:
    return puzzle_of(read_rules(file))


def puzzle_of(rules: Rules) -> RulePuzzle:
    return RulePuzzle(
        rules=rules,
        name=rules.name,
        definition=rules.script,
        parse=partial(_parse, rules),
        engines=engines(rules),
        check=partial(check, rules),
        text=_text,
        adjust=partial(_with_constants, rules),
        cells=lambda grid: grid.height * grid.width,
        atoms=atoms_of(rules),
        folder=rules.folder or Path(rules.script.name),  # a file has no encodings in it
        brief=lambda grid: rules.folder is not None and not shortcuts(rules) and grid.height * grid.width <= GAME_SIZED,
        draw=_draw,
        pencil=Pencil(
            lambda: rules, lambda board, answer: solved(board, answer) if answer else board, lambda board: board
        ),
        fields=FIELDS,
        exports={"lp": logic_export(default_encoding(rules))},
        trials=trials_of(rules),
        generate=lambda recipe: generate(rules, recipe),
        recipe_options=["sketch"],
        advisers={"explain": lambda instance, options: explain(rules, instance, options)},
    )


def _text(board: Board, answer: Answer | None, style: Style) -> str:
    return grid_text(board, None) if answer is None else board_text(solved(board, answer), style)


def _draw(board: Board, answer: Answer | None, axes: Any) -> None:
    from solver.output.picture import draw

    draw(board if answer is None else solved(board, answer), axes)


def _parse(rules: Rules, source: Source, options: Options) -> Board:
    """Rules that need no instance are given in its place."""
    if not (os.path.isfile(source.name) and Path(source.name).samefile(rules.script.name)):
        return forms.parse(rules.name, rules.declared, source)
    if needs_a_grid(rules):
        raise InputError(f"these rules need a grid: give its file too, as in --puzzle {source.name} grid.txt")
    return Board(declared=rules.declared)


def _with_constants(rules: Rules, grid: Board, options: Options) -> Board:
    """A constant of the rules is part of the question, so the check and a second engine must see it too."""
    scripts = flattened([rules.script])
    own = {name: str(value) for name, value in options.constants.items() if mentions(scripts, name)}
    return replace(grid, constants={**grid.constants, **own}) if own else grid
