"""`solve play`."""

import os
import sys
from argparse import Namespace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from solver.cli.console import Console
from solver.cli.generate import size
from solver.errors import InputError
from solver.settings import Options
from solver.solving.arguments import Parser, keywords_of
from solver.solving.limits import Limits

if TYPE_CHECKING:
    from solver.play.document import Document

USUAL_SIZE = "8x8"


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a puzzle's file, address or picture; with --size, a new file"
    )
    parser.add_argument("--size", metavar="WxH", help=f"start empty, with so many cells (with no FILE, {USUAL_SIZE})")
    parser.add_described(Options, "play")


def run(arguments: Namespace, console: Console) -> int:
    if not find_spec("textual"):
        raise InputError('play needs Textual. In the project folder, run: pip install ".[play]"')
    options = Options(**keywords_of(Options, arguments))
    is_new = arguments.file is None or arguments.size is not None
    if arguments.file == "-":
        raise InputError("play needs standard input for the keyboard; give the puzzle in a file")
    document = _new(arguments.file, arguments.size, options) if is_new else _opened(arguments.file, options)
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise InputError("play needs a terminal; `solve draw` prints a puzzle")
    if console.style.ascii:
        raise InputError("play needs a terminal that shows UTF-8; try LANG=C.UTF-8")
    from solver.play import app

    return app.run(document, not (is_new or document.picture), Limits.of(options), console.tell)


def _new(name: str | None, cells: str | None, options: Options) -> "Document":
    from solver.play.document import Document

    if name and os.path.lexists(name):
        raise InputError("this file exists, and --size starts an empty puzzle; leave it out, or give a new name", name)
    width, height = size(USUAL_SIZE if cells is None else cells)
    return Document.new(name, height, width, options)


def _opened(name: str, options: Options) -> "Document":
    from solver.play.document import Document

    try:
        return Document.open(name, options)
    except InputError as error:
        if error.line is None and not os.path.lexists(name) and error.message.startswith("cannot read"):
            raise InputError(f"{error.message}; to start a new puzzle in it, add --size", name) from None
        raise
