"""`solve export`."""

from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.solving import exchange
from solver.solving.arguments import Parser


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "export")
    parser.add_argument("--to", choices=("facts", "lp", "dimacs"), default="facts", help="default: facts")


def run(arguments: Namespace, console: Console) -> int:
    return batch.run(batch.request_of(arguments, console, one_answer=True), console, _exported)


def _exported(request: Request, instance: Instance) -> Iterator[Output]:
    yield Output(exchange.export(instance, request.options, request.arguments.to))
