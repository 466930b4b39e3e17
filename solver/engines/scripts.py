"""Reads logic programs. What is a comment, a string or a directive is left to clingo's own parser."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from clingo import MessageCode
from clingo.ast import AST, ASTType, parse_string

from solver.core.encoding import BUNDLED, Script
from solver.errors import InputError
from solver.reading.load import read_text
from solver.settings import FileName

FOREIGN = re.compile(r"[^\0-\x7f]")
INCLUDE = re.compile(r"#include(?!\s*<)")
FACT_LINE = r"[a-z]\w*\([\w, ()-]*\)\.\n"
RUN_OF_FACTS = re.compile(rf"(?m)^({FACT_LINE})((?:{FACT_LINE})++)")
LEAST_CHARACTERS_TO_SKIM = 10_000
BASE = "#program base."
LAYOUT = "#program layout."  # This part is grounded without the others, so it may include a file that they have too.


def read_program(file: FileName, within: Sequence[Path] | None = None, text: str | None = None) -> Script:
    """Read a file together with those that it includes. These must lie `within` some folders, if any are given.

    `text` stands for the file's content, if that has come by another way.
    """
    name = os.fspath(file)
    return _read(Script(name, read_text(name) if text is None else text), BASE, set(), within)


def _read(file: Script, part: str, seen: set[tuple[Path, bool]], within: Sequence[Path] | None) -> Script:
    """Read the includes of a file. As in clingo, each is read once, and begins in the part that includes it."""
    name, text = file.name, _acceptable(file)
    seen.add((Path(name).resolve(), part == LAYOUT))
    if part != BASE:
        text = part + text
    if not INCLUDE.search(text):
        return Script(name, text)

    # clingo would follow an #include by itself. A #show of the same length is parsed alike, and tells where it stood.
    data, done, includes = text.encode(errors="replace"), 0, []  # Columns count bytes.
    kept: list[bytes] = []
    line_starts = [0, *(found.end() for found in re.finditer(b"\n", data))]
    for statement in statements(Script(name, INCLUDE.sub("#show   ", text))):
        kind = statement.ast_type
        if kind == ASTType.Program:
            part = str(statement)
        elif kind == ASTType.ShowTerm:
            begin, end = (line_starts[place.line - 1] + place.column - 1 for place in statement.location)
            if data.startswith(b"#include", begin):
                path, after = _included(name, statement, within), BASE if part != BASE else ""
                kept += data[done:begin], b"\n" * data.count(b"\n", begin, end)
                done = end
                if (path.resolve(), part == LAYOUT) not in seen:
                    includes.append(_read(Script(str(path), read_text(str(path))), part, seen, within))
                    kept.append(after.encode())
                    part = BASE
    return Script(name, b"".join([*kept, data[done:]]).decode(), tuple(includes))


def _included(name: str, directive: AST, within: Sequence[Path] | None) -> Path:
    place, written = directive.location.begin, str(directive.term)
    if not re.fullmatch(r'"[^"]+"', written) or directive.body:
        raise InputError('expected #include "file".', name, place.line, place.column)
    for folder in Path(name).parent, Path(), BUNDLED:
        path = folder / str(directive.term.symbol.string)
        allowed = within is None or any(path.resolve().is_relative_to(other.resolve()) for other in within)
        if allowed and os.path.isfile(path):
            return path
    where = "" if within is None else " in this file's own folder or among the bundled files"
    raise InputError(f"cannot find the included file {written}{where}", name, place.line, place.column)


def _acceptable(script: Script) -> str:
    """The text of a file, if clingo can parse it, with any unusual spaces made plain.

    clingo quotes half a character in its error about one that is not ASCII, and its binding then aborts. So the text is
    first parsed with a stand-in for each such character.
    """
    text = script.text
    if text.isascii():
        return text
    with suppress(InputError):
        statements(script._replace(text=FOREIGN.sub("`", INCLUDE.sub("#show   ", text))))
        return text
    text = re.sub(r"[^\S\0-\x7f]", " ", text)  # Text from a web page has such spaces.
    statements(script._replace(text=FOREIGN.sub("`", INCLUDE.sub("#show   ", text))))
    return text


@lru_cache(64)
def statements(script: Script) -> list[AST]:
    """The statements and comments of one file."""
    found: list[AST] = []
    errors = []

    def log(code: MessageCode, message: str) -> None:
        errors.append(re.sub(r"<string>:(\d+:\d+)[-:\d]*(?=:)", lambda place: f"{script.name}:{place[1]}", message))

    try:
        parse_string(script.text, found.append, logger=log)
    except RuntimeError as error:
        raise InputError("\n".join(map(str.strip, errors)) or f"{script.name}: {error}") from None
    return found


def having(scripts: Iterable[Script], word: str, kind: ASTType) -> list[AST]:
    """The statements of one kind, each of which has the `word` in its text. Plain facts may be left out.

    An instance may be very long. So a file without the word is not parsed, and nor are the facts of a long file.
    """
    found = (each for script in scripts if word in script.text for each in statements(_without_most_facts(script)))
    return [statement for statement in found if statement.ast_type == kind]


@lru_cache(16)
def _without_most_facts(script: Script) -> Script:
    """Blank each run of lines that look like facts, except for its first line, which may be the end of a rule."""
    if len(script.text) < LEAST_CHARACTERS_TO_SKIM:
        return script
    return script._replace(text=RUN_OF_FACTS.sub(lambda run: run[1] + "\n" * run[2].count("\n"), script.text))


def own_options(script: Script) -> list[str]:
    """The clingo options in an encoding's `% Options` comments."""
    comments = (comment.value.split() for comment in having([script], "% Options", ASTType.Comment))
    lines = (words[2:] for words in comments if words[:2] == ["%", "Options"] and words[2:])
    return [word for words in lines if words[0].startswith("-") for word in words]
