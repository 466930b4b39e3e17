"""The names under which a browser stores the progress on a puzzle."""

import re
from hashlib import sha256
from pathlib import Path

from solver.board.model import Board
from solver.core.encoding import BUNDLED, STRING
from solver.rules.rules import Rules

LAYOUT = re.compile(rf"({STRING})|%\*.*?\*%|%[^\n]*|\s+", re.DOTALL)  # a string, or else a comment or spaces


def progress_key(rules: Rules, board: Board) -> str:
    """It differs for another grid or other rules, but outlasts a new title, a new comment or a new release."""
    own = [script.text for script in rules.scripts if not Path(script.name).is_relative_to(BUNDLED)]
    return _digest(former_key(board) + "".join(LAYOUT.sub(r"\1", text) for text in own))


def former_key(board: Board) -> str:
    """The key that version 0.3.0 used, which knew rules only by their name. Its text must stay as it is."""
    marks = ", ".join(
        f"Mark(layer=<Layer.{mark.layer.name}: '{mark.layer}'>, spot={mark.spot}, text={mark.text!r}, "
        "tone=<Tone.PLAIN: 'plain'>)"
        for mark in sorted(board.marks)
    )
    constants = sorted(board.constants.items())
    return _digest(f"({board.declared.name!r}, {board.height}, {board.width}, [{marks}], {constants}, {board.further})")


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
