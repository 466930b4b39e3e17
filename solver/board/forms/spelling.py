"""Turns the tokens of a draft into the clues that its puzzle declares, or says which token is none."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from string import ascii_uppercase, digits

from solver.board.declarations import OUTSIDE, Declarations
from solver.board.forms import blocks
from solver.board.forms.blocks import ALSO_EMPTY, EMPTY, Draft
from solver.board.model import Board, Layer, Mark, Spot, cell_of, spot_of
from solver.core.arrays import name
from solver.core.source import Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading.lattice import BLOCK

FLOAT = re.compile(r"-?[0-9]{1,9}(\.[0-9]+|(\.[0-9]+)?[eE]\+0[0-9])")
# The characters that may stand for the numbers from 1 up, in a puzzle that declares `%@ letters`.
NUMERALS = digits[1:] + ascii_uppercase, digits + ascii_uppercase, ascii_uppercase


class Spelling:
    """A grid has many cells but few different tokens, so each token is looked at only once."""

    def __init__(self, declared: Declarations, source: Source, draft: Draft) -> None:
        self.declared, self.source, self.draft = declared, source, draft
        sides = (block.removesuffix("?") for block in declared.blocks if "-lists" in block)
        self.lists = {spot for side in sides for [spot] in blocks.spots(draft.board, side) if spot in draft.clues}
        written = Counter(draft.clues.values())
        if self.lists:
            written.subtract(draft.clues[spot] for spot in self.lists)
            written.update(token for spot in self.lists for token in draft.clues[spot].split())
        self.plain = {token: self._plain(token) for token, times in written.items() if times}
        self.counts: dict[str, int] = {}
        for token, text in self.plain.items():
            self.counts[text] = self.counts.get(text, 0) + written[token]
        self.meanings = declared.unaliased(self.counts) | self._pairs()

    def board(self, finished: bool) -> Board:
        """A board that is not `finished` is still being entered, so its clues need not add up to a puzzle yet."""
        declared, outline = self.declared, self.draft.board
        self._choose_the_empty_mark(finished)
        numerals = self._numerals()
        spelt = {text: self._clue(text) for text in self.counts}
        board = replace(outline, declared=declared, marks=self._marks(spelt), numerals=numerals)
        if self.draft.rooms:
            board = self._with_rooms(board)
        if not declared.walls and outline.marks and outline.walls:
            raise InputError(f"this grid has walls, but {declared.name} has none")
        if finished and declared.boxes and board.height == 1 < board.width:
            raise InputError(f"this line has {board.width} cells, which make no square grid; is one missing or spare?")
        if finished and declared.boxes and board.height != board.width:
            raise InputError(f"{declared.name} needs a square grid, but this one is {board.height} × {board.width}")
        if finished and declared.times:
            self._require_times(spelt)
        return board

    def _marks(self, spelt: dict[str, str]) -> frozenset[Mark]:
        """The draft's own marks, with its clues and its blocked cells. `spelt` has the clue that each text means."""
        meant = {token: spelt[text] for token, text in self.plain.items()}
        clues = {spot: clue for spot, token in self.draft.clues.items() if (clue := meant.get(token))}
        for spot in self.lists:
            clues[spot] = " ".join(filter(None, map(meant.get, self.draft.clues[spot].split()))) or "0"
        for block, *patterns in self.declared.only:
            clues |= self._misplaced(clues, block, patterns)
        others = {mark for mark in self.draft.board.marks if mark.layer != Layer.BLOCK}
        holes = {mark.spot for mark in self.draft.board.marks - others}
        holes.update(spot for spot, clue in clues.items() if clue == BLOCK)
        if OUTSIDE in self.declared.clues:
            clues, holes = clues | dict.fromkeys(holes, OUTSIDE), set()
        marks = [_clue_mark(spot, clue) for spot, clue in clues.items() if clue and spot not in holes]
        return frozenset([*others, *marks, *(Mark(Layer.BLOCK, spot) for spot in holes)])

    def _misplaced(self, clues: dict[Spot, str], block: str, patterns: list[str]) -> dict[Spot, str]:
        """A clue that belongs in another block is refused, unless it can mean an empty place, as 0 can."""
        known = self.declared._replace(clues=(*patterns, BLOCK))
        spots = (spot for line in blocks.spots(self.draft.board, block) for spot in line)
        odd = [spot for spot in spots if not all(map(known.knows, clues.get(spot, "").split()))]
        for spot in odd:
            if clues[spot] not in ALSO_EMPTY:
                fault = f"{self.draft.clues[spot]!r} cannot stand in the block `{block}`"
                raise self._error_at(spot, fault, f"expected {known._replace(clues=tuple(patterns)).expected}")
        return dict.fromkeys(odd, "")

    def _plain(self, text: str) -> str:
        """Writes a whole number as one: a table with gaps saves 2 as 2.0, and `np.savetxt` as 2.000e+00."""
        is_float = len(text) > 2 and self.declared.clues and FLOAT.fullmatch(text) and not self.declared.knows(text)
        return str(int(float(text))) if is_float and float(text).is_integer() else text

    def _pairs(self) -> dict[str, str]:
        """Where numbers only say which cells belong together, letters may do so too. A 0 that has no pair is empty."""
        times, counts = self.declared.times, self.counts
        if not times:
            return {}
        zeros = {"0": ""} if counts.get("0", 0) > times and not counts.keys() & {"-", "."} else {}
        letters = [text for text in counts if len(text) == 1 and text.isalpha()]
        letters = [text for text in letters if counts[text] == times or not self.declared.knows(text.lower())]
        has_numbers = any(text.isdecimal() and text not in zeros for text in counts)
        if times < 2 or has_numbers or all(self.declared.knows(text.lower()) for text in letters):
            return zeros
        self.draft.notes.append(f"numbered the letters {' '.join(letters)} from 1")
        return zeros | {letter: str(number) for number, letter in enumerate(letters, 1)}

    def _numerals(self) -> str:
        """If the grid writes numbers as letters, give these their meanings, and return the characters from 1 up."""
        side = self.draft.board.width
        if not (self.declared.letters and any(map(str.isalpha, self.counts))):
            return ""
        is_marked = any(self.meanings.get(text, text) in (*EMPTY, "_") for text in self.counts)
        symbols = {text.upper() for text in self.counts if text.isalnum() and (text != "0" or is_marked)}
        numerals = max((each[:side] for each in NUMERALS), key=lambda each: len(symbols.intersection(each)))
        if any(text.isdecimal() and len(text) > 1 for text in symbols) or len(numerals) < side or numerals.isdecimal():
            return ""
        numbers = {numeral: str(number) for number, numeral in enumerate(numerals, 1)}
        if stray := next((text for text in sorted(symbols) if text in digits[1:] and text not in numbers), None):
            raise self._error(stray, f"this grid of letters has the digit {stray}", f"expected one of {numerals}")
        self.meanings |= {text: numbers[text.upper()] for text in self.counts if text.upper() in numbers}
        self.draft.notes.append(f"took {numerals} for the numbers 1 to {side}")
        return numerals if any(map(str.isupper, self.counts)) else numerals.lower()

    def _choose_the_empty_mark(self, finished: bool) -> None:
        """Settles two aliases that contradict each other, such as `0 . if 2` and `2 . if 0`.

        The one holds whose token fills more than half of some row or column, as no clue of such a puzzle can.
        """
        conditional = (alias for alias in self.declared.aliases if len(alias) > 2)
        rivals = [token for token, _, _, other in conditional if token in self.meanings and other in self.meanings]
        if len(rivals) < 2:
            return
        rows = [[self.plain.get(self.draft.clues.get(spot, "")) for spot in row] for row in self._cells]
        lines = [*rows, *map(list, zip(*rows, strict=True))]
        filling = [token for token in rivals if any(line.count(token) > (len(line) + 1) // 2 for line in lines)]
        if len(filling) != 1 and finished:
            fault = f"either {' or '.join(rivals)} could stand for an empty cell in this grid"
            raise self._error(rivals[0], fault, "write . for an empty cell, and use only two other symbols")
        empty = (filling or rivals)[0]
        self.meanings = {text: clue for text, clue in self.meanings.items() if text == empty or text not in rivals}
        self.draft.notes.append(f"took {empty} for an empty cell")

    @property
    def _cells(self) -> list[list[Spot]]:
        return blocks.spots(self.draft.board, "clues")

    def _clue(self, written: str) -> str:
        """A token as the rules know it, or an empty string for an empty cell."""
        text = self.meanings.get(written, written)
        if text == BLOCK or (text in EMPTY and self.draft.offset):  # an address or a fact has no mark for nothing
            return text if text == BLOCK else ""
        if clue := _known(self.declared.clues, text):
            return clue
        if re.fullmatch(r"-?[0-9]{10,}", text):
            raise self._error(written, "this number is too large", "the limit is nine digits")
        if not text.isprintable() or "\ufffd" in text:
            raise self._error(written, "this clue is not text", "save the file in UTF-8")
        if text and text.lower() not in ALSO_EMPTY:
            fault = f"{self.declared.name} has no clue {text[:20]!r}"
            raise self._error(written, fault, f"expected {self.declared.expected}")
        if any(mark in self.counts and mark not in self.meanings for mark in "-."):
            self.draft.notes.append(f"took {text} for an empty cell too")
        return ""

    def _with_rooms(self, board: Board) -> Board:
        source, offset = self.source, self.draft.offset
        assert offset
        rooms = {cell_of(spot): room for spot, room in self.draft.rooms.items() if cell_of(spot) not in board.holes}
        if empty := next((spot_of(cell) for cell, room in rooms.items() if room in EMPTY), None):
            raise source.error(
                "expected a room here: a letter or a number that all its cells have", offset("rooms", empty)
            )
        board = board.with_rooms(rooms)
        if "rooms?" in self.declared.blocks and len(set(board.rooms.values())) > board.height + board.width:
            message = "these lines are no rooms, as few neighbours are alike; part two puzzles with an empty line"
            raise source.error(message, offset("rooms", spot_of(min(rooms))))
        pieces = Counter(rooms[first] for first in set(board.rooms.values()))
        split = sorted(text for text in pieces if pieces[text] > 1)
        if 0 < len(split) <= len(pieces) // 10:  # where many rooms share their letters, that is by design
            self.draft.notes.append(f"took the separate pieces of room {', '.join(split)} for rooms of their own")
        return board

    def _require_times(self, spelt: dict[str, str]) -> None:
        times, totals = self.declared.times or 0, Counter[str]()
        for text, clue in spelt.items():
            totals[clue] += self.counts[text]
        for text, clue in spelt.items():
            if clue.isdecimal() and totals[clue] != times:
                found, wanted = counted(totals[clue], "time"), counted(times, "time")
                raise self._error(text, f"{text} is in the grid {found}", f"{self.declared.name} has each {wanted}", -1)

    def _error(self, text: str, fault: str, cure: str, which: int = 0) -> InputError:
        """An error at one of the places where a token stands: by default the first."""
        tokens = ((spot, cell.split() if spot in self.lists else [cell]) for spot, cell in self.draft.clues.items())
        spots = [spot for spot, written in tokens if text in map(self.plain.get, written)]
        return self._error_at(spots[which], fault, cure)

    def _error_at(self, spot: Spot, fault: str, cure: str) -> InputError:
        place = name(cell_of(spot))
        if not self.draft.board.covers(spot):
            side, index = self.draft.board.side_of(spot)
            place = f"the {side} of {'column' if side in ('top', 'bottom') else 'row'} {index + 1}"
        message = f"{fault} ({place}); {cure}"
        return (
            self.source.error(message, self.draft.offset("clues", spot)) if self.draft.offset else InputError(message)
        )


@lru_cache(4096)
def _known(patterns: tuple[str, ...], text: str) -> str:
    """The clue that a text is, as it stands or in small letters. An empty string if it fits none of the patterns."""
    wraps_round = re.fullmatch(r"-?[0-9]{10,}", text)  # in clingo, and in silence
    if wraps_round or not text.isprintable() or "\ufffd" in text:
        return ""
    clue = next(filter(Declarations(clues=patterns).knows, (text, text.lower())), "")
    return str(int(clue)) if re.fullmatch("[0-9]+", clue) else clue


@lru_cache(4096)
def _clue_mark(spot: Spot, clue: str) -> Mark:
    """The puzzles of one file have the same marks again and again, and looking one up is quicker than making it."""
    return Mark(Layer.CLUE, spot, clue)
