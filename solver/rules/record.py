"""Makes a puzzle's record from its rules file."""

import os
import re
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from solver.board import forms
from solver.board.answer import DRAWN, Answer, label_value, solved
from solver.board.model import Board
from solver.core.puzzle import Instance, Pencil, Puzzle, Style
from solver.core.recipe import Made, Recipe
from solver.core.source import Source
from solver.core.trials import Trials
from solver.engines import logic_export
from solver.engines.grounding import require_term
from solver.engines.outline import outline_of
from solver.engines.scripts import read_program
from solver.errors import InputError
from solver.output.text import board_text
from solver.rules.check import check, cost
from solver.rules.engines import atoms_of, default_encoding, engines
from solver.rules.rules import Rules, bundled_rules, needs_a_grid, read_rules
from solver.settings import FileName, Options

LEAST_CHARACTERS_TO_SKIM = 10_000  # Facts that are longer than this are taken without clingo, if they are all plain.
# A puzzle beyond either of these is not solved in the user's own process, but in a worker that can be killed.
MOST_BRIEF_CELLS = 900
MOST_BRIEF_CELLS_TIMES_NUMBER = 50_000  # The number is the largest in a clue, or that of the cells if it is less.
FLAT_FACT = re.compile(
    r"([a-z]\w*(?:\((?:-?[0-9]{1,9}|[a-z]\w*)(?:, *(?:-?[0-9]{1,9}|[a-z]\w*))*\))?)\s*\.|%(?!\*).*", re.ASCII
)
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
    is_drawn = not rules.shown.verbatim and not set(DRAWN).isdisjoint(rules.shown.signatures or DRAWN)
    is_drawn = is_drawn or rules.speaks_of_a_grid
    return RulePuzzle(
        rules=rules,
        name=rules.name,
        definition=rules.script,
        tasks={rules.name: rules.declared.task},
        parse=partial(_parse, rules),
        engines=engines(rules),
        check=partial(check, rules),
        cost=partial(cost, rules),
        text=_text,
        adjust=partial(_with_constants, rules),
        cells=lambda grid: grid.height * grid.width,
        brief=partial(_is_brief, rules),
        atoms=atoms_of(rules),
        # A user's rules file has no folder of encodings, and nothing is found inside a file.
        folder=rules.folder or Path(rules.script.name),
        draw=_draw,
        pencil=Pencil(
            lambda: rules,
            lambda board, answer: board if answer is None else solved(board, answer),
            lambda board: board,
            _page,
            _adviser,
            example=partial(_example, rules),
        ),
        fields=FIELDS if is_drawn else {"atoms": FIELDS["atoms"]},
        exports={"lp": logic_export(default_encoding(rules))},
        read_drawing=partial(_read_printed, rules),
        takes_any_program=True,
        trials=partial(_trials, rules),
        generate=partial(_generate, rules),
        recipe_options=["sketch", "symmetry", "constants"],
    )


def _is_brief(rules: Rules, board: Board) -> bool:
    """Nothing can interrupt grounding, so it must be known to be small. It grows with the cells and the numbers."""
    cells = board.height * board.width
    if not rules.bundled or board.further or cells > MOST_BRIEF_CELLS:
        return False
    if not all(value.isdecimal() and len(value) < 3 for value in board.constants.values()):
        return False
    numbers = re.findall(r"\d{1,9}", " ".join(mark.text for mark in board.marks))
    return cells * min(max(map(int, numbers), default=0), cells) <= MOST_BRIEF_CELLS_TIMES_NUMBER


def _text(board: Board, answer: Answer | None, style: Style) -> str:
    return forms.write(board) if answer is None else board_text(solved(board, answer).in_numerals(), style)


def _page(*arguments: Any) -> str:
    from solver.page import page

    return page(*arguments)


def _draw(board: Board, answer: Answer | None, axes: Any) -> None:
    from solver.output.picture import draw

    draw((board if answer is None else solved(board, answer)).in_numerals(), axes)


def _read_printed(rules: Rules, board: Board, text: str) -> Answer:
    from solver.rules.printed import read_printed

    return read_printed(rules, board, text)


def _trials(rules: Rules) -> Trials[Board, Answer]:
    from solver.rules.trials import trials_of

    return trials_of(rules)


def _generate(rules: Rules, recipe: Recipe) -> Made[Board, Answer]:
    from solver.rules.generating.generate import generate

    return generate(rules, recipe)


def _example(rules: Rules) -> Board | None:
    from solver.rules.example import solved_example

    return solved_example(rules)


def _adviser(instance: Instance) -> Any:
    from solver.rules.reasoning.adviser import Adviser

    return Adviser(instance)


def _parse(rules: Rules, source: Source, options: Options) -> Board:
    if rules.shown.verbatim and source.name in [script.name for script in rules.scripts]:
        return Board(declared=rules.declared)
    # The rules file itself was given, so there is no instance.
    if not source.line and os.path.isfile(source.name) and Path(source.name).samefile(rules.script.name):
        if needs_a_grid(rules):
            raise InputError(f"these rules need a grid: give its file too, as in --puzzle {source.name} grid.txt")
        return Board(declared=rules.declared)
    if not rules.bundled and (facts := _flat_facts(rules, source)):
        return Board(declared=rules.declared, further=facts)
    return forms.parse(rules.declared, _with_definitions(rules, source, options) if source.is_logic else source)


def _with_definitions(rules: Rules, source: Source, options: Options) -> Source:
    """An instance such as `node(1..n).` is worked out when it is read, so it needs its constants by then."""
    if not (names := [*options.constants, *rules.outline.constants]):
        return source
    instance = outline_of(read_program(source.name, text=re.sub(r"\A(\s*)#(?= )", r"\1%", source.text)))
    if not any(
        instance.mentions(name) for name in names if name in options.constants or name not in instance.constants
    ):
        return source
    defaults = {name: value for name, value in rules.outline.constants.items() if name not in instance.constants}
    lines = [f"#const {name}={value}." for name, value in defaults.items()]
    for name, value in options.constants.items():
        require_term(name, value)
        if instance.mentions(name) or rules.outline.has_constant(name):
            lines.append(f"#const {name}={value}. [override]")
    return Source(source.name, "\n".join([source.text, *lines]))


def _flat_facts(rules: Rules, source: Source) -> tuple[str, ...]:
    """The facts of a graph's file, or of a long instance in which there is nothing for clingo to work out."""
    from solver.reading.graphs import facts_of

    reads_edges = not rules.speaks_of_a_grid and rules.outline.mentions("edge", as_predicate=True)
    text = facts_of(source, expected=reads_edges and not source.is_logic)
    if text is None and len(source.text) >= LEAST_CHARACTERS_TO_SKIM and not rules.speaks_of_a_grid:
        pieces = FLAT_FACT.split(source.text)
        return () if "".join(pieces[::2]).strip() else tuple(dict.fromkeys(filter(None, pieces[1::2])))
    return tuple(line.removesuffix(".") for line in (text or "").splitlines())


def _with_constants(rules: Rules, grid: Board, options: Options) -> Board:
    """A constant of the rules is part of the question, so the check and a second engine must see it too."""
    names = (name for name in options.constants if name in grid.constants or rules.outline.has_constant(name))
    own = {name: str(options.constants[name]) for name in names}
    return replace(grid, constants={**grid.constants, **own}) if own else grid
