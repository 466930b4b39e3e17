"""What the commands on puzzle files share. All the work on a file, reading and drawing too, runs under the limits."""

import os
from argparse import SUPPRESS, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from solver.cli.console import Console
from solver.core.puzzle import Instance, Style
from solver.core.words import printable
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.output import files, records
from solver.output.result import FORMATS, ONE_TO_A_FILE, Result, format_of
from solver.reading.load import from_bytes, load_file, read_bytes
from solver.settings import Options
from solver.solving import catalogue, commands, limits, pipeline
from solver.solving.arguments import Parser, options_of
from solver.solving.encodings import language_of, own_scripts

PICTURED = "text", "json", "svg", "png", "pdf"
FORMATS_OF = {
    "count": ("text", "json"),
    "draw": (*PICTURED, "html", "url"),
    "generate": (*PICTURED, "html", "url"),
    "hint": (*PICTURED, "html"),
    "explain": PICTURED,
    "export": (),
}


class Output(NamedTuple):
    answer: str | bytes = ""
    message: str = ""  # for standard error
    exit_code: int = 0
    takes: Sequence[str] | None = None  # once a puzzle is read: the options that it takes
    kept: Any = None  # for the caller of `run`


class Request(NamedTuple):
    arguments: Namespace
    names: list[str]  # of the puzzles
    options: Options
    format: str
    style: Style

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
    """For a command that runs an encoding, logic files go with each of the others. Alone, they go with the first."""
    names = [name for name in arguments.files if "encoding" not in arguments or language_of(name) != ".lp"]
    names = names or arguments.files[:1]
    further = [name for name in arguments.files if name not in names]
    if any(os.path.isdir(name) for name in names):
        from solver.reading.folders import puzzle_files

        names = puzzle_files(names)
    if not names and language_of(arguments.puzzle) == ".lp":  # rules that need no instance
        names = [arguments.puzzle]
    if not names:
        raise InputError("give a puzzle file, or - for standard input (see `solve --help`)")
    options = options_of(arguments, further, arguments.unknown)
    request = Request(arguments, names, options, format_asked(arguments), console.style)
    one_answer |= request.format in ONE_TO_A_FILE and not (binds and request.format in ("pdf", "html"))
    if one_answer and (len(names) > 1 or getattr(arguments, "models", 1) != 1):
        raise InputError("this output holds one answer; give one puzzle at a time")
    if options.proof and (len(names) > 1 or _may_clash(Path(console.output or ""), Path(options.proof))):
        raise InputError("--proof takes one puzzle, and then -o may name neither the proof nor a .cnf file")
    if console.output:
        scripts = [script.name for script in own_scripts(options)]
        files.require_writable(
            console.output,
            [*names, *scripts, options.puzzle, options.expected, options.drawing, getattr(arguments, "model", None)],
        )
    if options.drawing is not None:  # read here, as a child process has no standard input
        if len(names) > 1 or getattr(arguments, "model", None) or str(options.drawing) == names[0] == "-":
            raise InputError("--drawing goes with one puzzle from another file, and not with --model")
        return request._replace(options=replace(options, drawing=load_file(str(options.drawing))))
    return request


def _may_clash(output: Path, proof: Path) -> bool:
    return output.resolve() == proof.resolve() or output.suffix.lower() == ".cnf"


def run(request: Request, console: Console, work: Work, one_line: bool = False, kept: list[Any] | None = None) -> int:
    """Do some work on each file, print what comes of it, and return the highest exit code."""
    names, exit_code, latest, taken = request.names, 0, None, []
    piped = read_bytes("-") if "-" in names else b""  # a worker has no standard input
    outputs = limits.each(
        lambda index: _outputs(request, names[index], piped, work),
        range(len(names)),
        limits.Limits.of(request.options),
        lambda index, seconds, activity: console.progress(seconds, f"{names[index]}: {activity or 'reading'}"),
    )
    with closing(outputs), _showing_the_best(request, console):
        for index, output in outputs:
            if isinstance(output, SolveError):
                output = _failure(request, names[index], output)
            if output.answer:
                if request.format in ("text", "atoms"):
                    if latest is not None and not one_line:
                        console.answer("\n")
                    if len(names) > 1 and index != latest:
                        console.answer(_heading(printable(names[index]), request.format, one_line))
                console.answer(output.answer)
                latest = index
            if output.message:
                console.tell(output.message.replace(names[index], printable(names[index])))
            if kept is not None and output.kept is not None:
                kept.append(output.kept)
            if output.takes is not None:
                taken.append(output.takes)
            exit_code = max(exit_code, output.exit_code)
    if taken:
        catalogue.refuse_unused(request.options, taken)
    return exit_code


@contextmanager
def _showing_the_best(request: Request, console: Console) -> Iterator[None]:
    """As clingo does, when Ctrl-C ends the search for an optimum."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        if isinstance(best := getattr(interrupt, "draft", None), Result):
            console.answer(request.render(best))
            console.finish(failed=True)
        raise


def _outputs(request: Request, name: str, piped: bytes, work: Work) -> Iterator[Output]:
    options = request.options
    source = from_bytes(name, piped, options.array) if name == "-" else load_file(name, options.array)
    instance = catalogue.read(source, options, alone=len(request.names) == 1)
    if request.arguments.command in ("hint", "check") and options.drawing is None:
        instance = catalogue.with_drawing(instance)
    if "engine" not in request.arguments:
        commands.refuse_unused_constants(instance, options)
    if request.arguments.output:
        files.protect(request.arguments.output, instance.files)
    yield Output(message=instance.reading and f"{name}: {instance.reading}", takes=instance.puzzle.options)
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
    message = str(error) if isinstance(error, InputError) and error.file == name else f"{name}: {error}"
    if isinstance(error, WrongAnswer) and error.drawing:
        message += f"\n{error.drawing}"
    answer = records.line(records.of_failure(name, request.options, error)) if request.format == "json" else ""
    return Output(answer, message, error.exit_code)


def shown(request: Request, result: Result) -> Output:
    solved = result.status == "solved"
    messages = [f"{result.instance.file}: {result.message}"] if result.message else []
    exit_code = Stopped.exit_code if solved and result.message else int(not solved)
    if result.cost and request.format not in ("text", "json"):
        messages.append(result.cost_line)
    answer = request.render(result) if solved or request.format == "json" else ""
    return Output(answer, "\n".join(messages + remarks(request, result.summary())), exit_code)


def advised(request: Request, advice: Any, exit_code: int = 0) -> Output:
    words = advice.reason if request.format in ONE_TO_A_FILE else ""  # a picture has none
    return Output(advice.render(request.format, request.style), words, exit_code)


def remarks(request: Request, summary: dict[str, Any]) -> list[str]:
    """The lines on a cross-check, and those of --stats."""
    lines = []
    if other := summary.get("cross_checked"):
        lines.append(f"{summary['file']}: cross-checked: {summary['engine']} and {other} agree")
    if getattr(request.arguments, "stats", False):
        lines.append(summary["file"])
        rows = {key: summary[key] for key in ("puzzle", "engine", "encoding", "seconds")} | summary["stats"]
        for key, value in rows.items():
            if value is not None:
                lines.append(f"  {key.replace('_', ' '):<20} {f'{value:.3f}' if isinstance(value, float) else value}")
    return lines
