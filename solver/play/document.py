"""A board's files. The puzzle has one, and the player's drawing another beside it, so playing spoils no puzzle."""

import os
import re
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from solver import rules
from solver.board import address
from solver.board.model import Board, Layer, Mark, Marks
from solver.core.puzzle import Instance, Style
from solver.core.source import Prose, Source
from solver.errors import InputError
from solver.output import files
from solver.output.result import FORMAT_BY_SUFFIX
from solver.play.game import Game
from solver.reading.load import from_bytes, load_file, read_bytes, read_puzzle
from solver.settings import Options
from solver.solving import catalogue, many

DRAWING = ".play"  # The file of a drawing has the puzzle's name with this added.
UNNAMED = "puzzle.txt"
BOXES, PLUSES = re.compile("[═║]"), re.compile(r"\+[- ]{3}\+")  # the two forms of a board with doors


class Document:
    def __init__(self, game: Game, board: Board, name: str | None) -> None:
        self.game, self.name = game, name
        self.saved = board
        self.picture: str | None = None  # the file that the puzzle was scanned from
        self.doubts: Marks = frozenset()  # the spots at which that scan may be wrong
        self.remarks: list[str] = []  # what the user is told when the screen opens
        if os.path.isfile(rescued := _variant(name or UNNAMED, "rescued")):
            self.remarks.append(f"{rescued} has work that was not saved.")
        self._prose, self._newline, self._ascii = Prose(), "\n", False
        self._lossless = True  # writing the puzzle anew drops nothing that its file has
        self._ours: dict[Path, bytes] = {}  # the files as they were last read or written here

    @classmethod
    def new(cls, name: str | None, height: int, width: int, options: Options) -> "Document":
        """An empty board. Unless the options name a puzzle, it is one of the first in the catalogue."""
        game = Game(catalogue.puzzle_named(options.puzzle or catalogue.NAMES[0]), options)
        return cls(game, game.empty(height, width), name)

    @classmethod
    def open(cls, name: str, options: Options) -> "Document":
        if os.path.isfile(puzzle_file := name.removesuffix(DRAWING)):
            name = puzzle_file
        one_of_several = many.puzzle_named_with_line(name, options)
        data = b"" if one_of_several else read_puzzle(name)
        source = one_of_several or from_bytes(name, data)
        if source.encoded and (instance := catalogue.read(source, options, mending=True)).scan:
            return cls._scanned(instance, options)
        try:
            if not one_of_several and (line := next(catalogue.puzzles_in(source.afresh(), options)).line):
                raise InputError(f"this file holds several puzzles; name one by its line, as in {name}:{line}")
            choice = options.puzzle or rules.name_in(source.afresh(), options, catalogue.PACKAGES)
            puzzle = catalogue.puzzle_named(choice) if choice else catalogue.recognised(source.afresh(), options)
            game = Game(puzzle, options)
            board = game.read(source)
        except InputError as error:
            raise InputError(error.message, error.file or name, error.line, error.column) from None
        document = cls(game, board, name if os.path.isfile(name) else None)
        if document.name:
            document._adopt(name, data, source)
        return document

    @classmethod
    def _scanned(cls, instance: Instance, options: Options) -> "Document":
        """A puzzle that was read from a picture gets no name, so that the picture is never saved over."""
        assert instance.scan
        game = Game(instance.puzzle, options)
        document = cls(game, game.board_of(instance.problem), None)
        document.picture = instance.file
        document.doubts = frozenset(Mark(Layer.FOCUS, spot) for spot in instance.scan.doubtful)
        document.remarks.append(f"Compare this with {instance.file}: {instance.reading}.")
        return document

    def _adopt(self, name: str, data: bytes, source: Source) -> None:
        """Note the form and the prose of the file, so that saving can keep them, and load the drawing beside it."""
        self._ours[Path(name).resolve()] = data
        if self.game.pencil.holds_drawing:
            self._ascii = not BOXES.search(source.text) and bool(PLUSES.search(source.text))
            keeps_form = self._ascii or bool(BOXES.search(source.text))
            keeps_form &= self.game.has_doors or self.game.puzzle.parse(source.afresh(), Options()).loop
        else:
            keeps_form = source.is_text and not (address.find(source) or source.is_logic)
            keeps_form &= not source.text.lstrip().startswith("pzprv3")
        self._lossless = keeps_form and _suits(name) and "\ufffd" not in source.text
        if keeps_form:
            self._prose, self._newline = source.prose, "\r\n" if b"\r\n" in data else "\n"
            if source.prose.heading == f"# {self.game.kind(self.saved)}":  # an edit may change the kind
                self._prose.heading = ""
        if os.path.isfile(name + DRAWING):
            try:
                self.saved = self.saved.bare.changed(self.game.read_drawing(self.saved, load_file(name + DRAWING)))
                self._ours[Path(name + DRAWING).resolve()] = read_bytes(name + DRAWING)
                self.remarks.append(f"Your drawing is back from {name}{DRAWING}.")
            except InputError as error:
                self.remarks.append(f"The drawing in {name}{DRAWING} is not shown: {error.message}.")

    def needs_name(self, board: Board) -> bool:
        """Whether the puzzle has no file yet, or saving would cost its file the form or the title that it has."""
        if self.name is None:
            return True
        return board.bare != self.saved.bare and not (self._lossless and self._with_prose(board, self.name))

    def suggestion(self, board: Board) -> str:
        if self.name is None:
            return str(_unused(Path(self.picture or UNNAMED).with_suffix(".txt")))
        return str(_unused(_variant(self.name, "edited"))) if self.needs_name(board) else self.name

    def in_the_way(self, board: Board, name: str) -> list[str]:
        """The files that saving would replace, and that have changed since they were read or written here."""
        return [file for file in self._contents(board, name) if os.path.isfile(file) and not self._is_ours(file)]

    def save(self, board: Board, name: str) -> list[str]:
        """Write the puzzle and the drawing, as far as they have changed, and return the files that were written."""
        files.protect(name, [self.picture])
        contents = self._contents(board, name)
        if name in contents and not _suits(name):
            raise InputError("a puzzle is saved as text; end the name with .txt", name)
        if name in contents and not self._holds(contents[name], board, name):
            raise InputError("as it is now, this puzzle could not be read back", name)
        for file in contents:
            _require_writable(file)
        for file, text in contents.items():
            files.write(file, text)
            self._ours[Path(file).resolve()] = text.encode()
        if not board.drawing and self._is_ours(name + DRAWING):
            Path(name + DRAWING).unlink()
        self._lossless |= name in contents
        self.name, self.saved = name, board
        return list(contents)

    def rescue(self, board: Board) -> Path:
        """Write a copy of unsaved work when the user can no longer be asked. No file is replaced."""
        beside = _variant(self.name or UNNAMED, "rescued")
        with suppress(InputError, OSError):
            return self._copy(board, _unused(beside))
        return self._copy(board, Path(tempfile.mkdtemp(prefix="solve-"), beside.name))

    def _copy(self, board: Board, path: Path) -> Path:
        for file, text in self._contents(board, str(path)).items():
            files.write(file, text)
        return path

    def _contents(self, board: Board, name: str) -> dict[str, str]:
        contents = {}
        if name != self.name or board.bare != self.saved.bare or not self._is_ours(name):
            contents[name] = self._with_prose(board, name) or self._written(board, name)
        if board.drawing:
            contents[name + DRAWING] = self.game.write_drawing(board, self._style(name))
        return contents

    def _style(self, name: str) -> Style:
        return Style(ascii=self._ascii or name.lower().endswith(".az"))

    def _written(self, board: Board, name: str) -> str:
        return self.game.write(board, self._style(name))

    def _with_prose(self, board: Board, name: str) -> str | None:
        text = self._prose.around(self._written(board, name)).replace("\n", self._newline)
        has_prose = self._prose.heading or self._prose.titles or self._prose.captions
        return text if not has_prose or self._holds(text, board, name) else None

    def _holds(self, text: str, board: Board, name: str) -> bool:
        """Whether a text reads back as this board."""
        with suppress(InputError):
            return self._written(self.game.read(from_bytes(name, text.encode())), name) == self._written(board, name)
        return False

    def _is_ours(self, file: str) -> bool:
        with suppress(OSError):
            return Path(file).resolve() in self._ours and Path(file).read_bytes() == self._ours[Path(file).resolve()]
        return False


def _suits(name: str) -> bool:
    """Whether a file's name suits a puzzle's text. One that ends in .png or .play does not."""
    return FORMAT_BY_SUFFIX.get(Path(name).suffix.lower(), "text") == "text" and not name.endswith(DRAWING)


def _require_writable(file: str) -> None:
    if os.path.lexists(file) and not os.path.isfile(file):
        raise InputError("this is no ordinary file", file)
    if os.path.isfile(file) and not os.access(file, os.W_OK):
        raise InputError("this file is read-only", file)


def _variant(name: str, word: str) -> Path:
    path = Path(name)
    return path.parent / f"{path.stem}-{word}{'.az' if path.suffix.lower() == '.az' else '.txt'}"


def _unused(path: Path) -> Path:
    numbered = (_variant(str(path), str(number)) if number > 1 else path for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each) and not os.path.lexists(f"{each}{DRAWING}"))
