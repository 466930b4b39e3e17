"""What the commands on puzzle files share. All the work on a file, reading and drawing too, runs under the limits."""

import os
import time
from argparse import SUPPRESS, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from solver.cli.console import Console
from solver.core.puzzle import Instance, Style
from solver.core.source import Source
from solver.core.words import printable
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.output import files, records
from solver.output.result import FORMATS, ONE_TO_A_FILE, Result, format_of
from solver.reading.load import from_bytes, load_file, read_bytes
from solver.settings import PUZZLE_OPTIONS, Options
from solver.solving import catalogue, commands, many, pipeline
from solver.solving.arguments import Parser, options_of
from solver.solving.encodings import language_of, own_scripts

PICTURED = "text", "json", "svg", "png", "pdf"
FORMATS_OF = {
    "count": ("text", "json"),
    "draw": (*PICTURED, "html", "url"),
    "generate": (*PICTURED, "html", "url"),
    "hint": (*PICTURED, "html"),
    "check": PICTURED,
    "explain": PICTURED,
    "export": (),
}


class Output(NamedTuple):
    answer: str | bytes = ""
    message: str = ""  # This goes to standard error.
    exit_code: int = 0
    takes: Sequence[str] | None = None  # These are the options that the puzzle takes, which are known once it is read.
    kept: Any = None  # This is handed to the caller of `run`.


class Request(NamedTuple):
    arguments: Namespace
    names: list[str]  # These name the files of the puzzles.
    options: Options
    format: str
    style: Style
    holds_one_answer: bool  # The output has no room for a second one, as a picture has not.
    is_alone: bool = False  # In a worker, this tells whether the puzzle at hand is the only one.

    def render(self, result: Result) -> str | bytes:
        return result.render(format_asked(self.arguments, result.formats), self.style)


Work = Callable[[Request, Instance], Iterator[Output]]


def add_output_arguments(parser: Parser, formats: Sequence[str] = FORMATS) -> None:
    suffix = ", whose suffix gives the format" if formats else ""
    add = parser.group("output").add_argument
    add("-o", "--output", metavar="FILE", help=f"write to a file{suffix}")
    if formats:
        add("--format", type=str.lower, choices=FORMATS, metavar="NAME", help=", ".join(formats))
        add("--ascii", action="store_true", help="draw without box characters" if "svg" in formats else SUPPRESS)


def format_asked(arguments: Namespace, offered: Sequence[str] = FORMATS) -> str:
    if "format" not in arguments:
        return "text"
    return str(arguments.format or format_of(arguments.output or "", offered))


def request_of(arguments: Namespace, console: Console, one_answer: bool = False, binds: bool = False) -> Request:
    """Work out what the arguments ask for, and refuse what cannot be done.

    For a command that runs an encoding, the logic files among the names are added to each of the other files. If all
    are logic files, the first counts as the puzzle and the rest are added to it.
    """
    names = [name for name in arguments.files if "encoding" not in arguments or language_of(name) != ".lp"]
    names = names or arguments.files[:1]
    further = [name for name in arguments.files if name not in names]
    if any(os.path.isdir(name) for name in names):
        from solver.reading.folders import puzzle_files

        names = puzzle_files(names)
    if not names and language_of(arguments.puzzle) == ".lp":  # These are rules that need no instance.
        names = [arguments.puzzle]
    if not names:
        raise InputError("give a puzzle file, or - for standard input (see `solve --help`)")
    options = options_of(arguments, further, arguments.unknown)
    if arguments.jobs < 0:
        raise InputError("the number of jobs cannot be negative; 0 means one for each core")
    format = format_asked(arguments)
    one_answer |= format in ONE_TO_A_FILE and not (binds and format in ("pdf", "html"))
    request = Request(arguments, names, options, format, console.style, one_answer)
    if len(names) > 1 or (one_answer and getattr(arguments, "models", 1) != 1):
        _refuse_several(request)
    if options.proof and _may_clash(Path(console.output or ""), Path(options.proof)):
        raise InputError("with --proof, -o may name neither the proof nor a .cnf file")
    if console.output:
        scripts = [script.name for script in own_scripts(options)]
        files.require_writable(
            console.output,
            [*names, *scripts, options.puzzle, options.expected, options.drawing, getattr(arguments, "model", None)],
        )
    if options.drawing is not None:  # It is read here, because a worker has no standard input.
        if str(options.drawing) == names[0] == "-":
            raise InputError("the puzzle and its --drawing cannot both come from standard input")
        return request._replace(options=replace(options, drawing=load_file(str(options.drawing))))
    return request


def _refuse_several(request: Request) -> None:
    """Refuse a request that makes sense only for one puzzle."""
    if request.holds_one_answer:
        raise InputError("this output holds one answer; give one puzzle at a time")
    for flag in "proof", "drawing", "model":
        if getattr(request.arguments, flag, None) is not None:
            raise InputError(f"--{flag} goes with one puzzle; give one at a time")


def _may_clash(output: Path, proof: Path) -> bool:
    return output.resolve() == proof.resolve() or output.suffix.lower() == ".cnf"


def run(request: Request, console: Console, work: Work, one_line: bool = False, kept: list[Any] | None = None) -> int:
    """Do some work on each puzzle, print what comes of it, and return the highest exit code."""
    exit_code, latest_name, started = 0, None, time.monotonic()
    options_taken: set[tuple[str, ...]] = set()
    is_alone = len(request.names) == 1

    def note_file_of_many() -> None:
        nonlocal is_alone
        _refuse_several(request)
        is_alone = False

    def watch(done: int, name: str, activity: str) -> None:
        so_far = "" if is_alone else f"{done:,} done; "
        console.progress(time.monotonic() - started, f"{so_far}{name}: {activity or 'reading'}")

    outcomes = many.each(
        partial(_outputs, request, work),
        request.names,
        _loader(request),
        request.options,
        request.arguments.jobs,
        watch,
        note_file_of_many,
    )
    with closing(outcomes), _showing_the_best(request, console):
        for name, value in outcomes:
            output = _failure(request, name, value) if isinstance(value, SolveError) else value
            if answer := output.answer:
                if request.format in ("text", "atoms") and isinstance(answer, str):
                    gap = "" if latest_name is None or one_line else "\n"
                    has_heading = not is_alone and name != latest_name
                    answer = gap + (_heading(printable(name), request.format, one_line) if has_heading else "") + answer
                if request.format == "url" and not is_alone:  # the addresses alone can be read back
                    console.tell(f"{printable(name)}:")
                console.answer(answer)
                latest_name = name
            if output.message:
                console.tell(output.message.replace(name, printable(name)))
            if kept is not None and output.kept is not None:
                kept.append(output.kept)
            if output.takes is not None:
                options_taken.add(tuple(output.takes))
            exit_code = max(exit_code, output.exit_code)
    if options_taken:
        catalogue.refuse_unused(request.options, options_taken)
    return exit_code


def _loader(request: Request) -> Callable[[int], Source]:
    """Pipes are read here and now: a worker has no standard input, and another worker could not read a pipe again."""
    names, array = request.names, request.options.array
    piped = {name: read_bytes(name) for name in names if name == "-" or (len(names) > 1 and Path(name).is_fifo())}

    def load(index: int) -> Source:
        name = names[index]
        if name in piped:
            return from_bytes(name, piped[name], array)
        return many.puzzle_named_with_line(name, request.options) or load_file(name, array)

    return load


@contextmanager
def _showing_the_best(request: Request, console: Console) -> Iterator[None]:
    """If Ctrl-C ends the search for an optimum, print the best answer so far, as clingo does."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        if isinstance(best := getattr(interrupt, "draft", None), Result):
            console.answer(request.render(best))
            console.finish(failed=True)
        raise


def _outputs(request: Request, work: Work, source: Source, options: Options) -> Iterator[Output]:
    """This runs in a worker, once for each puzzle."""
    name, request = source.label, request._replace(is_alone=request.names == [source.label])
    instance = many.read(source, options, request.is_alone)
    if request.arguments.command in ("hint", "check") and options.drawing is None:
        instance = catalogue.with_drawing(instance)
    if "engine" not in request.arguments:
        commands.refuse_unused_constants(instance, options)
    if request.arguments.output:
        files.protect(request.arguments.output, instance.files)
    if instance.reading:
        yield Output(message=f"{name}: {instance.reading}")
    if any(getattr(options, each) is not None for each in PUZZLE_OPTIONS):
        yield Output(takes=instance.puzzle.options)
    if instance.scan:
        from solver.output.text import board_text

        yield Output(message=board_text(instance.scan.board, request.style, numbered=True))
    yield from work(request, instance)


def _heading(name: str, format: str, one_line: bool) -> str:
    if one_line:
        return f"{name}: "
    return f"% {name}\n" if format == "atoms" else f"==> {name} <==\n"


def _failure(request: Request, name: str, error: SolveError) -> Output:
    if isinstance(error, Stopped) and (best := pipeline.after(error)):
        return shown(request, best)
    if isinstance(error, Stopped) and (draft := error.draft):
        output = advised(request, draft, int(draft.status == "error"))
        remark = f"{name}: {error.message.removeprefix('unknown: ')}; this is what was known by then"
        return output._replace(message=f"{output.message}\n{remark}".lstrip())
    message = str(error) if isinstance(error, InputError) and _is_placed_in(error, name) else f"{name}: {error}"
    if isinstance(error, WrongAnswer) and error.drawing:
        message += f"\n{error.drawing}"
    answer = records.line(records.of_failure(name, request.options, error)) if request.format == "json" else ""
    return Output(answer, message, error.exit_code)


def _is_placed_in(error: InputError, name: str) -> bool:
    """Whether the error's own position already tells which puzzle it is about."""
    return error.file == name or (error.line is not None and error.file == name.rpartition(":")[0])


def shown(request: Request, result: Result) -> Output:
    solved = result.status == "solved"
    messages = [f"{result.instance.file}: {result.message}"] if result.message else []
    exit_code = Stopped.exit_code if solved and result.message else int(not solved)
    if result.cost and request.format not in ("text", "json"):
        messages.append(result.cost_line)
    answer = request.render(result) if solved or request.format == "json" else ""
    return Output(answer, "\n".join(messages + remarks(request, result.summary())), exit_code)


def advised(request: Request, advice: Any, exit_code: int = 0) -> Output:
    words = advice.reason if request.format in ONE_TO_A_FILE else ""  # A picture has no place for the words.
    return Output(advice.render(request.format, request.style), words, exit_code)


def remarks(request: Request, summary: dict[str, Any]) -> list[str]:
    """The lines for standard error: any note on the answer, the cross-check, and what --stats asks for."""
    lines = [f"{summary['file']}: {summary['note']}"] if summary.get("note") else []
    if other := summary.get("cross_checked"):
        lines.append(f"{summary['file']}: cross-checked: {summary['engine']} and {other} agree")
    if getattr(request.arguments, "stats", False):
        lines.append(summary["file"])
        rows = {key: summary.get(key) for key in ("puzzle", "engine", "encoding", "check", "seconds")}
        for key, value in (rows | summary["stats"]).items():
            if value is not None:
                lines.append(f"  {key.replace('_', ' '):<20} {f'{value:.3f}' if isinstance(value, float) else value}")
    return lines
