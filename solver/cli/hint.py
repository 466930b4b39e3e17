"""`solve hint`."""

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
    if request.format == "text":  # the board alone, so that it can be fed back in
        yield Output(advice.drawing(request.style), advice.reason, int(not advice.ok))
    else:
        yield batch.advised(request, advice, int(not advice.ok))
