"""`solve hint`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.solving import commands
from solver.solving.arguments import Parser


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "hint")


def run(arguments: Namespace, console: Console) -> int:
    return batch.run(batch.request_of(arguments, console), console, _hinted)


def _hinted(request: Request, instance: Instance) -> Iterator[Output]:
    advice = commands.advise("hint", instance, request.options)
    exit_code, words = int(not advice.ok), f"{advice.reason}\n{advice.notes}"
    if request.options.walkthrough or request.format == "json":
        yield Output(advice.render(request.format, request.style), "", exit_code)
    elif request.format != "text":
        yield Output(advice.render(request.format), words, exit_code)
    else:  # the board alone, so that it can be fed back in
        if advice.details.get("method", "run") != "run":  # the argument cannot be seen on it
            words = advice.render("text", request.style._replace(colour=request.style.colour and sys.stderr.isatty()))
        yield Output(advice.drawing(request.style), words, exit_code)
