"""`solve draw`."""

from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.output.result import Result
from solver.solving.arguments import Parser


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "draw")


def run(arguments: Namespace, console: Console) -> int:
    return batch.run(batch.request_of(arguments, console), console, _drawn)


def _drawn(request: Request, instance: Instance) -> Iterator[Output]:
    yield Output(request.render(Result(instance, "unsolved")))
