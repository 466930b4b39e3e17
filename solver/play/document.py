"""A sheet's files. The puzzle has one, and the player's drawing another beside it, so playing spoils no puzzle."""

import os
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from solver.board.model import Board
from solver.core.source import Source
from solver.errors import InputError
from solver.output import files
from solver.output.result import FORMAT_BY_SUFFIX
from solver.play import require_size
from solver.play.models import model_for
from solver.play.models.model import Model
from solver.play.prose import Prose, prose_of
from solver.reading.load import decode, from_bytes, load_file, read_bytes, read_puzzle
from solver.settings import Options

DRAWING = ".play"  # added to the puzzle's name
UNNAMED = "puzzle.txt"


class Document:
    def __init__(self, model: Model, sheet: Board, name: str | None) -> None:
        self.model, self.name = model, name
        self.saved = sheet
        self.remarks: list[str] = []  # for the user, on opening
        if os.path.isfile(rescued := _variant(name or UNNAMED, "rescued")):
            self.remarks.append(f"{rescued} has work that was not saved.")
        self._prose = Prose()
        self._lossless = True  # writing the puzzle anew drops nothing that its file has
        self._ours: dict[Path, bytes] = {}  # the files as they were last read or written here

    @classmethod
    def new(cls, name: str | None, height: int, width: int, options: Options) -> "Document":
        require_size(height, width)
        return cls(model_for(options), Board(height, width), name)

    @classmethod
    def open(cls, name: str, options: Options) -> "Document":
        if os.path.isfile(puzzle := name.removesuffix(DRAWING)):
            name = puzzle
        data = read_puzzle(name)
        source = from_bytes(name, data)
        try:
            model = model_for(options, source)
            sheet = model.read(source)
        except InputError as error:
            raise InputError(error.message, error.file or name, error.line, error.column) from None
        document = cls(model, sheet, name if os.path.isfile(name) else None)
        if document.name:
            document._adopt(name, data, source)
        return document

    def _adopt(self, name: str, data: bytes, source: Source) -> None:
        self._ours[Path(name).resolve()] = data
        text = decode(data, name) if source.text else ""
        self._lossless = self.model.keeps_form and _suits(name) and "\ufffd" not in text
        if self.model.keeps_form:
            self._prose = prose_of(
                text, self.model.write(self.saved, name), lambda shorter: self._reread(shorter, name) == self.saved
            )
        if os.path.isfile(name + DRAWING):
            try:
                self.saved = self.saved.changed(self.model.read_drawing(self.saved, load_file(name + DRAWING)))
                self._ours[Path(name + DRAWING).resolve()] = read_bytes(name + DRAWING)
                self.remarks.append(f"Your drawing is back from {name}{DRAWING}.")
            except InputError as error:
                self.remarks.append(f"The drawing in {name}{DRAWING} is not shown: {error.message}.")

    def needs_name(self, sheet: Board) -> bool:
        """It has none, or saving under it would cost the file its form or its title."""
        if self.name is None:
            return True
        return sheet.bare != self.saved.bare and not (self._lossless and self._with_prose(sheet, self.name))

    def suggestion(self, sheet: Board) -> str:
        if self.name is None:
            return str(_unused(Path(UNNAMED)))
        return str(_unused(_variant(self.name, "edited"))) if self.needs_name(sheet) else self.name

    def in_the_way(self, sheet: Board, name: str) -> list[str]:
        """The files that saving would replace, and that hold something else than we left there."""
        return [file for file in self._contents(sheet, name) if os.path.isfile(file) and not self._is_ours(file)]

    def save(self, sheet: Board, name: str) -> list[str]:
        """Returns the files that were written."""
        contents = self._contents(sheet, name)
        if name in contents and not _suits(name):
            raise InputError("a puzzle is saved as text; end the name with .txt", name)
        if name in contents and not self._holds(contents[name], sheet, name):
            raise InputError("as it is now, this puzzle could not be read back", name)
        for file in contents:
            _require_writable(file)
        for file, text in contents.items():
            files.write(file, text)
            self._ours[Path(file).resolve()] = text.encode()
        if not sheet.drawing and self._is_ours(name + DRAWING):
            Path(name + DRAWING).unlink()
        self._lossless |= name in contents
        self.name, self.saved = name, sheet
        return list(contents)

    def rescue(self, sheet: Board) -> Path:
        """Write a copy where there is no one left to ask. It replaces no file."""
        beside = _variant(self.name or UNNAMED, "rescued")
        with suppress(InputError, OSError):
            return self._copy(sheet, _unused(beside))
        return self._copy(sheet, Path(tempfile.mkdtemp(prefix="solve-"), beside.name))

    def _copy(self, sheet: Board, path: Path) -> Path:
        for file, text in self._contents(sheet, str(path)).items():
            files.write(file, text)
        return path

    def _contents(self, sheet: Board, name: str) -> dict[str, str]:
        contents = {}
        if name != self.name or sheet.bare != self.saved.bare or not self._is_ours(name):
            contents[name] = self._with_prose(sheet, name) or self.model.write(sheet, name)
        if sheet.drawing:
            contents[name + DRAWING] = self.model.write_drawing(sheet, name)
        return contents

    def _with_prose(self, sheet: Board, name: str) -> str | None:
        text = self._prose.around(self.model.write(sheet, name))
        return text if self._prose == Prose() or self._holds(text, sheet, name) else None

    def _holds(self, text: str, sheet: Board, name: str) -> bool:
        found = self._reread(text, name)
        return found is not None and self.model.write(found, name) == self.model.write(sheet, name)

    def _reread(self, text: str, name: str) -> Board | None:
        with suppress(InputError):
            return self.model.read(from_bytes(name, text.encode()))
        return None

    def _is_ours(self, file: str) -> bool:
        with suppress(OSError):
            return Path(file).resolve() in self._ours and Path(file).read_bytes() == self._ours[Path(file).resolve()]
        return False


def _suits(name: str) -> bool:
    """Whether a name promises no other format than a puzzle's text."""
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
