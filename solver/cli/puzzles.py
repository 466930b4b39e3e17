"""The commands that take puzzle files. All the work on a file, reading and drawing too, runs under the limit."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from solver.cli.console import Console
from solver.core.puzzle import Style
from solver.errors import InputError, SolveError, Stopped, WrongAnswer
from solver.output import files
from solver.output.result import Result, format_of, require_format
from solver.reading.load import load_file, read_text
from solver.settings import Options
from solver.solving import commands, worker
from solver.solving.catalogue import Instance
from solver.solving.encodings import own_scripts

ONE_TO_A_FILE = ("svg", "png", "obj", "npy")


class Output(NamedTuple):
    answer: str | bytes = ""
    message: str = ""
    exit_code: int = 0


class Request(NamedTuple):
    command: str
    arguments: Namespace
    options: Options
    format: str
    style: Style


def format_asked(arguments: Namespace) -> str:
    if not hasattr(arguments, "format"):
        return "text"
    return str(arguments.format or (format_of(arguments.output) if arguments.output else "text"))


def run(command: str, arguments: Namespace, names: list[str], options: Options, console: Console) -> int:
    request = Request(command, arguments, options, format_asked(arguments), console.style)
    _refuse_clashes(request, names)
    exit_code, latest = 0, None
    work = worker.each(
        lambda index: _outputs(request, names[index]),
        range(len(names)),
        worker.Limits(options.time_limit),
        lambda index, seconds, activity: console.progress(seconds, f"{names[index]}: {activity or 'reading'}"),
    )
    with closing(work):
        for index, output in work:
            name = names[index]
            if isinstance(output, SolveError):
                output = _failure(request, name, output)
            if output.answer:
                if isinstance(output.answer, str):
                    console.answer(_heading(request, name, len(names) > 1 and index != latest, latest is not None))
                console.answer(output.answer)
                latest = index
            if output.message:
                console.tell(output.message)
            exit_code = max(exit_code, output.exit_code)
    return exit_code


def _refuse_clashes(request: Request, names: list[str]) -> None:
    arguments, options = request.arguments, request.options
    several = len(names) > 1 or getattr(arguments, "models", 1) != 1
    if several and (request.format in ONE_TO_A_FILE or request.command == "export"):
        raise InputError("this output holds one answer; give one puzzle at a time")
    written = [arguments.output] if arguments.output else []
    if options.proof:
        written += [os.fspath(options.proof), os.fspath(Path(options.proof).with_suffix(".cnf"))]
        if len(names) > 1 or len({Path(name).resolve() for name in written}) < len(written):
            raise InputError("--proof takes one puzzle, and a name of its own that does not end in .cnf")
    for name in written:
        files.protect(
            name, [*names, *(script.name for script in own_scripts(options)), getattr(arguments, "model", None)]
        )
        if not Path(name).parent.is_dir():
            raise InputError("cannot write this file: its folder does not exist", name)


def _heading(request: Request, name: str, titled: bool, follows: bool) -> str:
    if request.format not in ("text", "atoms"):
        return ""
    if request.command == "count":
        return f"{name}: " * titled
    title = f"% {name}\n" if request.format == "atoms" else f"==> {name} <==\n"
    return "\n" * follows + title * titled


def _failure(request: Request, name: str, error: SolveError) -> Output:
    message = str(error) if isinstance(error, InputError) and error.file == name else f"{name}: {error}"
    if isinstance(error, WrongAnswer) and error.drawing:
        message += f"\n{error.drawing}"
    if request.format != "json":
        return Output("", message, error.exit_code)
    options, stopped = request.options, isinstance(error, Stopped)
    record = {"file": name, "puzzle": options.puzzle, "engine": options.engine, "encoding": options.encoding}
    seconds = options.time_limit if getattr(error, "cause", None) == "timeout" else 0
    outcome = {"status": "unknown" if stopped else "error", "seconds": seconds, "message": str(error)}
    return Output(json.dumps(record | outcome) + "\n", message, error.exit_code)


def _outputs(request: Request, name: str) -> Iterator[Output]:
    command, arguments, options, format, style = request
    instance = commands.read(load_file(name, options.array), options)
    if command == "solve":
        require_format(instance, format)
        for result in commands.solutions(instance, options, arguments.models):
            yield _shown(request, result)
    elif command == "draw":
        yield Output(Result(instance, "unsolved").render(format, style))
    elif command == "count":
        count = commands.count(instance, options, arguments.limit)
        yield Output(count.render(format), _statistics(name, count.summary) * arguments.stats)
    elif command == "export" or getattr(arguments, "model", None):
        yield from _exchanged(request, instance)
    else:
        advice = commands.advise(command, instance)
        exit_code = int(not advice.ok and command != "explain")
        if command == "hint" and format == "text":  # the board alone, so that it can be fed back in
            yield Output(advice.drawing(style), advice.reason, exit_code)
        else:
            yield Output(advice.render(format, style), advice.reason * (format in ONE_TO_A_FILE), exit_code)


def _exchanged(request: Request, instance: Instance) -> Iterator[Output]:
    from solver.solving import exchange

    if request.command == "export":
        yield Output(exchange.export(instance, request.options, request.arguments.to))
        return
    for result in exchange.read_models(instance, read_text(request.arguments.model)):
        output = _shown(request, result)
        yield output._replace(message=output.message or f"{instance.file}: the model keeps every rule")


def _shown(request: Request, result: Result) -> Output:
    name, solved = result.instance.file, result.status == "solved"
    messages = [f"{name}: {result.message}"] * (not solved)
    if result.cross_checked:
        messages.append(f"{name}: cross-checked: {result.engine} and {result.cross_checked} agree")
    if getattr(request.arguments, "stats", False):
        messages.append(_statistics(name, result.summary()))
    answer = result.render(request.format, request.style) if solved or request.format == "json" else ""
    return Output(answer, "\n".join(messages), int(not solved))


def _statistics(name: str, summary: dict[str, Any]) -> str:
    rows = {key: summary[key] for key in ("puzzle", "engine", "encoding", "seconds")} | summary["stats"]
    shown = {
        key: f"{value:.3f}" if isinstance(value, float) else value for key, value in rows.items() if value is not None
    }
    return f"{name}\n" + "".join(f"  {key.replace('_', ' '):<20} {value}\n" for key, value in shown.items())
