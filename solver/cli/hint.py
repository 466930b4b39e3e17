"""`solve hint`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.output.figures import Layout
from solver.solving import commands
from solver.solving.arguments import Parser


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "hint")


def run(arguments: Namespace, console: Console) -> int:
    request = batch.request_of(arguments, console)
    if request.format == "html" and not request.options.walkthrough:
        raise InputError("a web page holds a whole walkthrough: add --all")
    Layout.of(request.options).refuse(request.format if request.options.walkthrough else None)
    return batch.run(request, console, _hinted)


def _hinted(request: Request, instance: Instance) -> Iterator[Output]:
    advice = commands.advise("hint", instance, request.options)
    exit_code, style = int(not advice.ok), request.style
    if request.format == "text" and advice.is_a_file:
        # The board alone, so that it can be fed back in.
        argument = advice.render("text", style._replace(colour=style.colour and sys.stderr.isatty()))
        yield Output(advice.drawing(style), advice.words if advice.text else str(argument), exit_code)
    elif request.options.walkthrough or request.format in ("text", "json"):
        yield Output(advice.render(request.format, style), "", exit_code)
    else:
        yield Output(advice.render(request.format), advice.words, exit_code)
