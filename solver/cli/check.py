"""`solve check`."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.reading.load import read_text
from solver.solving import commands, exchange
from solver.solving.arguments import Parser


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "check")
    parser.add_argument("--model", metavar="FILE", help="the output of stock clingo or of a DIMACS solver")


def run(arguments: Namespace, console: Console) -> int:
    request = batch.request_of(arguments, console)
    return batch.run(request, console, partial(_models, read_text(arguments.model)) if arguments.model else _judged)


def _judged(request: Request, instance: Instance) -> Iterator[Output]:
    advice = commands.advise("check", instance, request.options)
    yield batch.advised(request, advice, int(not advice.ok))


def _models(printed: str, request: Request, instance: Instance) -> Iterator[Output]:
    for result in exchange.read_models(instance, printed):
        output = batch.shown(request, result)
        yield output._replace(message=output.message or f"{instance.file}: the model keeps every rule")
