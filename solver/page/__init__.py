"""One HTML file in which pencil puzzles are played. It loads nothing, and knows no puzzle by name.

svg       a board's shapes as elements
content   what the script is told of a puzzle: its marks, solutions and hints
page.html, page.css and page.js are put into the file as they are.
"""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from solver.board.model import Board
from solver.board.shapes import constants
from solver.core import progress
from solver.core.words import printable
from solver.errors import InputError
from solver.page import svg
from solver.page.content import Content

if TYPE_CHECKING:
    from solver.output.result import Result

MOST_CELLS = 2500  # of one puzzle


def page(puzzles: Sequence["Result"], title: str | None = None, at_walkthrough: bool = False) -> str:
    """Several puzzles get an index. A single one may open at its walkthrough."""
    for puzzle in puzzles:
        if (cells := puzzle.instance.cells) > MOST_CELLS:
            raise InputError(
                f"{cells:,} cells are too many for a page: the limit is {MOST_CELLS:,}", puzzle.instance.file
            )
    kinds = {puzzle.puzzle for puzzle in puzzles}
    figures, articles, contents = svg.Figures(), [], []
    for number, puzzle in enumerate(puzzles, 1):
        progress.report(f"hints for puzzle {number} of {len(puzzles)}")
        instance, pencil = puzzle.instance, puzzle.instance.puzzle.pencil
        assert pencil
        board = pencil.board(instance.problem, None)
        try:
            content = Content(pencil.rules(), board, figures)
        except InputError as error:
            raise InputError(error.message, instance.file) from None
        contents.append(content.data())
        articles.append(_article(number, puzzle, board, svg.picture(content.printed, figures), len(puzzles) > 1))

    script, style = _file("page.js"), svg.STYLE + _file("page.css")
    data = json.dumps({"puzzles": contents, "atWalkthrough": at_walkthrough}, separators=(",", ":"))
    return Template(_file("page.html")).substitute(
        title=_text(title or (kinds.pop().capitalize() if len(kinds) == 1 else "Puzzles")),
        kind="collection" if len(puzzles) > 1 else "titled" if title else "single",
        figures=figures.definitions(),
        articles="\n".join(articles),
        data=data.replace("<", r"\u003c"),  # or a clue could end the element
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
    )


def _article(number: int, puzzle: "Result", board: Board, picture: str, has_index: bool) -> str:
    kind, title = puzzle.puzzle.capitalize(), puzzle.instance.title
    heading = _text(title or kind)
    if has_index:
        heading = f'<a href="#{number}">{number}. {heading}</a>'
    facts = title and kind, f"{board.width} × {board.height}", constants(board), getattr(puzzle, "difficulty", None)
    return f"""<article>
<header><h2>{heading}</h2><p>{_text(" · ".join(filter(None, facts)))}</p><p class="progress"></p></header>
{picture}
<p class="task">{_text(board.declared.task)}</p>
</article>"""


def _text(words: str) -> str:
    return escape(printable(words))


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    """The Content-Security-Policy allows our script and style sheet by these, and nothing else."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
