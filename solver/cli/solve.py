"""`solve FILE...`."""

from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.imports import deferred_imports
from solver.core.puzzle import Instance
from solver.output.result import formats_of, require_format
from solver.solving import pipeline
from solver.solving.arguments import Parser
from solver.solving.plan import plan

with deferred_imports():
    from solver.core.versions import versions


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "solve")
    parser.add_argument("-n", "--models", type=int, default=1, metavar="N", help="print up to N solutions; 0 is all")
    parser.add_argument("--stats", action="store_true", help="print times and sizes on standard error")
    parser.add_argument("--version", action="store_true", help="print the versions of this program and its libraries")


def run(arguments: Namespace, console: Console) -> int:
    if arguments.version:
        console.answer(versions() + "\n")
        return 0
    return batch.run(batch.request_of(arguments, console), console, _solved)


def _solved(request: Request, instance: Instance) -> Iterator[Output]:
    offered = formats_of(instance)
    require_format(batch.format_asked(request.arguments, offered), offered, instance.kind)
    for result in pipeline.results(plan(instance, request.options, request.arguments.models)):
        yield batch.shown(request, result)
