"""`solve explain`."""

from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.solving import commands
from solver.solving.arguments import Parser


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "explain")


def run(arguments: Namespace, console: Console) -> int:
    return batch.run(batch.request_of(arguments, console), console, _explained)


def _explained(request: Request, instance: Instance) -> Iterator[Output]:
    yield batch.advised(request, commands.advise("explain", instance, request.options))
