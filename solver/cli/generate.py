"""`solve generate`."""

import os
import re
import signal
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from solver.cli import INTERRUPTED, batch
from solver.cli.console import Console
from solver.core.recipe import Recipe
from solver.core.words import counted
from solver.errors import InputError, SolveError
from solver.output import book, figures, files
from solver.output.book import Book, Generated
from solver.output.result import require_format
from solver.reading.load import load_file
from solver.settings import Options
from solver.solving import generating, limits
from solver.solving.arguments import Parser, keywords_of, options_of
from solver.solving.generating import Failure

FORMATS_WITH_A_LEVEL = "json", "pdf", "html"
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

Handler = Callable[[int, object], None]


class Signalled(KeyboardInterrupt):
    """SIGTERM or SIGHUP, which end the work as Ctrl-C does. Its argument is the signal's number."""


def add_arguments(parser: Parser) -> None:
    parser.usage = "%(prog)s [options] PUZZLE"
    parser.add_argument("puzzle", metavar="PUZZLE", help="one of `solve puzzles`, or a rules file")
    parser.add_argument("--size", metavar="WxH", help="width and height in cells (default: the puzzle's usual size)")
    parser.add_argument("--count", type=int, metavar="N", help="so many: -o book.pdf makes a booklet, -o FOLDER/ files")
    parser.add_described(Recipe, "generate")
    parser.add_described(Options, "generate")
    batch.add_output_arguments(parser, batch.FORMATS_OF["generate"])


def run(arguments: Namespace, console: Console) -> int:
    """Whatever ends the run early, each puzzle that is finished by then is saved, or else printed."""
    order = Order(arguments, console)
    with _ending_signals_handled_by(lambda number, frame: None):  # while the puzzles are saved
        with _ending_signals_handled_by(_stop_once()):
            puzzles, failures = order.make()
        unsaved = order.save(puzzles, failures)

    with suppress(OSError):  # after SIGHUP there may be no terminal to tell
        for failure in failures:
            if isinstance(failure, SolveError):
                place = getattr(failure, "__notes__", [] if getattr(failure, "file", None) else ["solve"])
                console.tell(": ".join([*place, str(failure)]))
        if unsaved:
            console.tell(f"printing the {counted(len(unsaved), 'finished puzzle')} that could not be saved")
            Console(ascii=arguments.ascii).answer(Book(unsaved).render("text", console.style))
        elif failures and puzzles:
            console.tell(f"kept the {counted(len(puzzles), 'finished puzzle')}")
        order.tell_remarks(puzzles)
    return max(map(_exit_code, failures), default=0)


class Order:
    """The puzzles that one command asks for, and where they go: to a folder, into one book, or alone to the output."""

    def __init__(self, arguments: Namespace, console: Console) -> None:
        """Refuses what would go wrong in writing, before any work is done."""
        options = options_of(Namespace(**vars(arguments) | {"puzzle": None}))
        self.console, self.count, output = console, arguments.count, console.output
        self.recipe, self.allowed = _recipe(arguments, options, console), limits.Limits.of(options)
        self.layout = figures.Layout.of(options)
        to_folder = output is not None and files.is_folder(output)
        self.format = (arguments.format or "text") if to_folder else batch.format_asked(arguments, book.FORMATS)
        has_layout = self.format in ("pdf", "html") and bool(self.layout.given)
        self.is_book = not to_folder and (self.count is not None or has_layout)

        self.layout.refuse(self.format if self.is_book else None)
        if self.format in figures.FORMATS:
            figures.require_matplotlib()
        if self.layout.example:
            limits.call(partial(generating.require_example, self.recipe), self.allowed)
        if self.is_book:
            require_format(self.format, book.FORMATS, "a file of several puzzles (-o FOLDER/ takes any)")
        if output and not to_folder:
            files.require_writable(output, [arguments.sketch, arguments.puzzle])
            files.require_new(output)
        self.folder = files.NumberedFiles(output) if output and to_folder else None
        self.started = time.monotonic()

    def make(self) -> tuple[Book[Generated], list[Failure]]:
        """A folder gets each puzzle as soon as it is finished."""
        return generating.book(
            self.recipe,
            1 if self.count is None else self.count,
            self.allowed,
            self._watch,
            solved=self.is_book and self.format == "pdf",
            rated=self.format in FORMATS_WITH_A_LEVEL,
            keep=self._add_to_folder,
        )

    def _watch(self, index: int, seconds: float, activity: str) -> None:
        place = f"puzzle {index + 1} of {self.count}: " if self.count else ""
        with suppress(OSError):
            self.console.progress(time.monotonic() - self.started, place + (activity or "generating"))

    def _add_to_folder(self, puzzle: Generated) -> None:
        if self.folder:
            self.folder.add(puzzle.puzzle, book.suffix_of(self.format), puzzle.render(self.format, self.console.style))

    def save(self, puzzles: Book[Generated], failures: list[Failure]) -> Sequence[Generated]:
        """Returns the puzzles that could not be saved, and adds the cause to `failures`."""
        if self.folder:
            return puzzles[len(self.folder.written) :]
        if not puzzles:
            return []
        try:
            content = self._rendered(puzzles)
            if self.console.output:
                files.require_new(self.console.output)
                files.write(self.console.output, content)
            else:
                self.console.answer(content)
        except (SolveError, KeyboardInterrupt) as failure:
            failures.append(failure)
            return puzzles
        return []

    def _rendered(self, puzzles: Book[Generated]) -> str | bytes:
        """Text is brief work. Any other format gets a worker but no time limit, which would cost finished puzzles."""
        whole = partial(puzzles.render, layout=self.layout) if self.is_book else puzzles[0].render
        render = partial(whole, self.format, self.console.style)
        return render() if self.format == "text" else limits.call(render, self.allowed._replace(seconds=0))

    def tell_remarks(self, puzzles: Book[Generated]) -> None:
        labels = [f"{number}: " if self.is_book else "" for number in range(1, len(puzzles) + 1)]
        if self.folder and (paths := self.folder.written):
            self.console.tell(f"wrote {counted(len(paths), 'file')}, from {paths[0]} on")
            labels[: len(paths)] = (f"{path}: " for path in paths)
        for label, puzzle in zip(labels, puzzles, strict=True):
            if puzzle.made.remark:
                self.console.tell(label + puzzle.made.remark)


@contextmanager
def _ending_signals_handled_by(handler: Handler) -> Iterator[None]:
    """A signal that is ignored already, as `nohup` has it, stays so."""
    heeded = [number for number in ENDING_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    former = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, each in former.items():
            signal.signal(number, each)


def _stop_once() -> Handler:
    """`timeout` sends its signal twice, and the second must not disturb the saving."""
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise Signalled(number)

    return stop


def _exit_code(failure: Failure) -> int:
    if isinstance(failure, Signalled):
        return 128 + int(failure.args[0])  # as a shell reports a program that the signal has ended
    return INTERRUPTED if isinstance(failure, KeyboardInterrupt) else failure.exit_code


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


def size(word: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(0*[1-9]\d{0,8})(?:\s*[x×,]\s*(0*[1-9]\d{0,8}))?", word.lower())):
        raise InputError(f"--size: expected width and height such as 10x15, but found {word!r}")
    return int(found[1]), int(found[2] or found[1])
