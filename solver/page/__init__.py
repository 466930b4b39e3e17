"""One HTML file in which pencil puzzles are played. It loads nothing, and knows no puzzle by name.

content   what the script is told of a puzzle: its marks, solutions and hints
program   the ground rules, from which the script derives broken rules and the shapes that the rules draw
keys      the names under which a browser stores progress
marking   how marks behave, here and in the terminal's editor
svg       a board's shapes as elements

page.html, the style sheets and the files of script/ are put into the file as they are.
"""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING, Any

from solver.board.answer import ANSWERING
from solver.board.model import Board
from solver.board.shapes import FOREGROUND, constants
from solver.core import progress
from solver.core.words import printable
from solver.errors import InputError
from solver.page import marking, svg
from solver.page.content import Content
from solver.rules.example import solved_example
from solver.rules.rules import Rules

if TYPE_CHECKING:
    from solver.output.result import Result

MOST_CELLS_IN_A_PUZZLE = 2500
MOST_CELLS_ACROSS_HALF_A_SHEET = 16  # a wider picture is printed across the whole sheet
SCRIPTS = (
    "basics", "puzzle", "logic", "judge", "progress", "picture", "view", "strokes", "tools", "advice", "walkthrough",
    "game", "pointer", "keyboard", "screen", "start",
)  # fmt: skip
STYLE_SHEETS = "page.css", "print.css"


def page(puzzles: Sequence["Result"], title: str | None = None, at_walkthrough: bool = False) -> str:
    """Several puzzles get an index. A single one may open at its walkthrough."""
    for puzzle in puzzles:
        if (cells := puzzle.instance.cells) > MOST_CELLS_IN_A_PUZZLE:
            message = f"{cells:,} cells are too many for a page: the limit is {MOST_CELLS_IN_A_PUZZLE:,}"
            raise InputError(message, puzzle.instance.file)
    figures = svg.Figures()
    boards, articles, contents, kinds = [], [], [], list[Rules]()
    for number, puzzle in enumerate(puzzles, 1):
        progress.report(f"hints for puzzle {number} of {len(puzzles)}")
        instance, pencil = puzzle.instance, puzzle.instance.puzzle.pencil
        assert pencil
        rules, board = pencil.rules(), pencil.board(instance.problem, None)
        try:
            content = Content(rules, board, figures)
        except InputError as error:
            raise InputError(error.message, instance.file) from None
        if rules not in kinds:
            kinds.append(rules)
        picture = svg.picture(content.printed, figures, without=content.derived_shapes)
        example = kinds.index(rules) if _suits_example(rules, board) else None
        header = _header(puzzle, board, title, None) if len(puzzles) == 1 else _header(puzzle, board, None, number)
        articles.append(_article(number, header, board, picture, example))
        contents.append(content.data())
        boards.append(board)

    examples = "\n".join(_example(number, rules, figures) for number, rules in enumerate(kinds))
    names, tasks = {board.declared.title for board in boards}, {board.task for board in boards}
    script = "\n".join(_file(f"script/{name}.js") for name in SCRIPTS)
    style = svg.STYLE + "".join(map(_file, STYLE_SHEETS)) + _sizes(boards)
    return Template(_file("page.html")).substitute(
        title=_text(title or (names.pop() if len(names) == 1 else "Puzzles")),
        kind="collection" if len(puzzles) > 1 else "single",
        shared_task=_text(tasks.pop() if len(tasks) == 1 and len(puzzles) > 1 else ""),
        figures=figures.definitions(),
        articles="\n".join(articles),
        examples=examples,
        data=_data(contents, at_walkthrough),
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
    )


def _data(contents: list[dict[str, Any]], at_walkthrough: bool) -> str:
    copies = Counter[str]()
    for content in contents:  # each copy of a puzzle has progress of its own
        copies[content["key"]] += 1
        content["key"] += f" {copies[content['key']]}"
    data = {
        "puzzles": contents,
        "atWalkthrough": at_walkthrough,
        "spot": svg.SPOT,
        "answering": list(ANSWERING),
        "rivals": marking.RIVALS,
        "mostToCycle": marking.MOST_TO_CYCLE,
        "layerOrder": FOREGROUND,
    }
    return json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")  # or a clue could end the element


def _header(puzzle: "Result", board: Board, page_title: str | None, number: int | None) -> str:
    """A puzzle in an index has a number, and its heading is a link. A single one bears the title of the page."""
    name, *other_names = dict.fromkeys(filter(None, [page_title, puzzle.instance.title, board.declared.title]))
    heading = f'<a href="#{number}">{number}. {_text(name)}</a>' if number else _text(name)
    size, seen = f"{board.width} × {board.height}", constants(board, described=False)
    facts = _text(" · ".join(filter(None, [*other_names, size, seen, getattr(puzzle, "difficulty", None)])))
    if (described := constants(board)) != seen:  # a screen reader is told what the others see beside the grid
        facts += f' <span class="unseen">{_text(described)}</span>'
    return f'<header><h2>{heading}</h2><p>{facts}</p><p class="progress"></p></header>'


def _article(number: int, header: str, board: Board, picture: str, example: int | None) -> str:
    across, _ = svg.size(board)
    width = "wide" if across > MOST_CELLS_ACROSS_HALF_A_SHEET else "narrow"
    return f"""<article id="puzzle-{number}" class="{width}" data-example="{"" if example is None else example}">
{header}
<div class="window">{picture}</div>
<p class="task">{_text(board.task)}</p>
</article>"""


def _suits_example(rules: Rules, board: Board) -> bool:
    """One rules file may solve two kinds, and the example of one would mislead a player of the other."""
    example = solved_example(rules)
    return example is not None and example.declared.title == board.declared.title


def _example(number: int, rules: Rules, figures: svg.Figures) -> str:
    if not (board := solved_example(rules)):
        return ""
    pictures = "".join(svg.picture(each, figures) for each in (board.bare, board))
    caption = _text(" · ".join(filter(None, ["An example and its solution", constants(board, described=False)])))
    return f'<figure data-example="{number}" hidden>{pictures}<figcaption>{caption}</figcaption></figure>'


def _sizes(boards: Sequence[Board]) -> str:
    """Tells the style sheets how many cells wide and high each picture is. The page allows no style in an element."""
    sizes = (svg.size(board) for board in boards)
    return "".join(
        f"#puzzle-{number}{{--across:{across:g};--down:{down:g}}}\n" for number, (across, down) in enumerate(sizes, 1)
    )


def _text(words: str) -> str:
    return escape(printable(words))


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    """The Content-Security-Policy allows our script and style sheet by these, and nothing else."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
