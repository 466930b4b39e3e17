"""Which clues may be written at a spot, by the declarations `clues` and `only`."""

import re
from itertools import pairwise

from solver.board.declarations import OUTSIDE, RANGE, UNKNOWN, Declarations, is_compound
from solver.board.model import Board, Spot, is_cell, is_corner
from solver.page.marking import MOST_TO_CYCLE

TOKEN = re.compile(r"(?![-.]$)(?!0\d)[^\s;|█]{1,9}")
ANY_TOKEN = "a number or a short word"


class AllowedClues:
    """The clues that one block of a puzzle's file may have."""

    def __init__(self, declared: Declarations, block: str) -> None:
        narrowed = [declared._replace(clues=tuple(patterns)) for name, *patterns in declared.only if name == block]
        self._limits = [declared, *narrowed]  # a clue must suit all of these
        self._narrowest = self._limits[-1]

    @property
    def few(self) -> list[str]:
        """All of them, if they are few enough for a click to go through."""
        patterns = [pattern for pattern in self._narrowest.clues if pattern not in (OUTSIDE, UNKNOWN)]
        return [clue for clue in spelt_out(patterns) if self.accepts(clue)]

    @property
    def expected(self) -> str:
        """Their description, for a message."""
        return self._narrowest.expected.partition(", or . for")[0] if self._narrowest.clues else ANY_TOKEN

    def accepts(self, text: str) -> bool:
        if not self._narrowest.clues:
            return is_plain_token(text)
        return is_token(text) and all(limit.knows(text) for limit in self._limits)

    def may_begin_with(self, text: str) -> bool:
        """Whether more typing could make a clue of a text, as 2 may become 2n."""
        examples = [pattern.replace("N", "1") for pattern in self._narrowest.clues if is_compound(pattern)]
        endings = ["0", *(example[start:] for example in examples for start in range(len(example)))]
        return self.begins_a_word(text) or any(self.accepts(text + ending) for ending in endings)

    def begins_a_word(self, text: str) -> bool:
        """Whether a clue that is declared letter for letter, such as `sun`, begins with a text."""
        return any(word.startswith(text) and self.accepts(word) for word in self._narrowest.clues)


def block_at(board: Board, spot: Spot) -> str:
    """The block of a puzzle's file that would hold a clue at a spot."""
    if not board.covers(spot):
        side, _ = board.side_of(spot)
        return f"{side}-lists" if board.takes_list(spot) else side
    if is_cell(spot):
        return "clues"
    if is_corner(spot):
        return "corners"
    return "down" if spot[1] % 2 else "across"


def is_token(text: str) -> bool:
    """Whether a text can be saved in a grid and read back as it was."""
    return bool(TOKEN.fullmatch(text)) and text.isprintable()


def is_plain_token(text: str) -> bool:
    """A comma would be read as a separator, unless the rules declare a clue that has one."""
    return is_token(text) and "," not in text


def following(texts: list[str], text: str) -> str:
    """The text that comes next in a cycle through some texts and the empty one."""
    return dict(pairwise(["", *texts])).get(text, "")


def spelt_out(patterns: list[str]) -> list[str]:
    """All the texts that some patterns stand for, or none if they are too many to click through."""
    texts: list[str] = []
    for pattern in patterns:
        if bounds := RANGE.fullmatch(pattern):
            if not bounds[2] or int(bounds[2]) - int(bounds[1]) >= MOST_TO_CYCLE:
                return []
            texts += map(str, range(int(bounds[1]), int(bounds[2]) + 1))
        elif is_compound(pattern):
            return []
        else:
            texts.append(pattern)
    return texts if len(texts) <= MOST_TO_CYCLE else []
