"""`solve generate`."""

import os
import re
import time
from argparse import Namespace

from solver.cli import INTERRUPTED, batch
from solver.cli.console import Console
from solver.core.recipe import Recipe
from solver.core.words import counted
from solver.errors import InputError, SolveError
from solver.output import book, figures, files
from solver.output.result import require_format
from solver.reading.load import load_file
from solver.settings import Options
from solver.solving import generating, limits
from solver.solving.arguments import Parser, keywords_of, options_of

RATED = "json", "pdf", "html"  # the formats that show a difficulty


def add_arguments(parser: Parser) -> None:
    parser.usage = "%(prog)s [options] PUZZLE"
    parser.add_argument("puzzle", metavar="PUZZLE", help="one of `solve puzzles`, or a rules file")
    parser.add_argument("--size", metavar="WxH", help="width and height in cells (default: the puzzle's usual size)")
    parser.add_argument("--count", type=int, metavar="N", help="so many: -o book.pdf makes a booklet, -o FOLDER/ files")
    parser.add_described(Recipe, "generate")
    parser.add_described(Options, "generate")
    batch.add_output_arguments(parser, batch.FORMATS_OF["generate"])


def run(arguments: Namespace, console: Console) -> int:
    options = options_of(Namespace(**vars(arguments) | {"puzzle": None}))
    recipe, allowed = _recipe(arguments, options, console), limits.Limits.of(options)
    folder = console.output if console.output and book.is_folder(console.output) else None
    format = (arguments.format or "text") if folder else batch.format_asked(arguments, book.FORMATS)
    layout = figures.Layout.of(options)
    is_book = not folder and (arguments.count is not None or (format in ("pdf", "html") and bool(layout.given)))
    layout.refuse(format if is_book else None)
    _refuse_early(arguments, console.output, format, is_book)

    def watch(index: int, seconds: float, activity: str) -> None:
        place = f"puzzle {index + 1} of {arguments.count}: " if arguments.count else ""
        console.progress(time.monotonic() - started, place + (activity or "generating"))

    def report_rating(done: int, total: int) -> None:
        console.progress(time.monotonic() - started, f"rated {done} of {total}")

    started, exit_code, count = time.monotonic(), 0, 1 if arguments.count is None else arguments.count
    if arguments.count is None and not is_book:
        puzzles = book.Book([generating.one(recipe, allowed, watch)])
    else:
        puzzles, failures = generating.book(recipe, count, allowed, watch, solved=is_book and format == "pdf")
        if format in RATED:
            try:
                generating.rate(puzzles, report_rating)
            except KeyboardInterrupt as interrupt:
                failures.append(interrupt)
        exit_code = max((_reported(failure, console) for failure in failures), default=0)
        if not puzzles:
            return exit_code
        if failures:
            console.tell(f"kept the {counted(len(puzzles), 'finished puzzle')}")

    def rendered() -> list[str | bytes]:
        return [puzzles.render(format, style, layout)] if is_book else [each.render(format, style) for each in puzzles]

    style = console.style
    # Text is brief work. The rest has no time limit, which must not cost what is finished.
    contents = rendered() if format == "text" else limits.call(rendered, allowed._replace(seconds=0))
    if folder:
        paths = book.fill_folder(folder, puzzles[0].puzzle, book.suffix_of(format), contents)
        console.tell(f"wrote {counted(len(paths), 'file')}, from {paths[0]} on")
        labels = [f"{path}: " for path in paths]
    else:
        console.answer(contents[0])
        labels = [f"{number}: " if is_book else "" for number in range(1, len(puzzles) + 1)]
    for label, puzzle in zip(labels, puzzles, strict=True):
        if puzzle.made.remark:
            console.tell(label + puzzle.made.remark)
    return exit_code


def _reported(failure: SolveError | KeyboardInterrupt, console: Console) -> int:
    """Tells of it, and returns its exit code."""
    if isinstance(failure, KeyboardInterrupt):
        return INTERRUPTED
    console.tell(": ".join([*getattr(failure, "__notes__", ["solve"]), str(failure)]))
    return failure.exit_code


def _recipe(arguments: Namespace, options: Options, console: Console) -> Recipe:
    keywords = keywords_of(Recipe, arguments)
    keywords["constants"] = options.constants or None
    if arguments.size:
        keywords["width"], keywords["height"] = size(arguments.size)
    if arguments.sketch:  # now, as a worker has no standard input
        keywords["sketch"] = load_file(arguments.sketch)
    if arguments.seed is None:
        keywords["seed"] = int.from_bytes(os.urandom(2))
        console.tell(f"--seed {keywords['seed']}")
    return Recipe(**keywords)


def _refuse_early(arguments: Namespace, output: str | None, format: str, is_book: bool) -> None:
    """What would go wrong in writing is better said before the work."""
    if format in figures.FORMATS:
        figures.require_matplotlib()
    if is_book:
        require_format(format, book.FORMATS, "a file of several puzzles (-o FOLDER/ takes any)")
    if output and book.is_folder(output):
        book.make_folder(output)
    elif output:
        files.require_writable(output, [arguments.sketch, arguments.puzzle])
    if output and is_book:
        book.require_new(output)


def size(word: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(0*[1-9]\d{0,8})(?:\s*[x×,]\s*(0*[1-9]\d{0,8}))?", word.lower())):
        raise InputError(f"--size: expected width and height such as 10x15, but found {word!r}")
    return int(found[1]), int(found[2] or found[1])
