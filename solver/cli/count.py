"""`solve count`."""

from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.output.result import require_format
from solver.solving import pipeline
from solver.solving.arguments import Parser
from solver.solving.plan import plan


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "count")
    parser.add_argument("--limit", "-n", type=int, default=0, metavar="N", help="stop at N solutions, and print N+")
    parser.add_argument("--stats", action="store_true", help="print times and sizes on standard error")


def run(arguments: Namespace, console: Console) -> int:
    arguments.format = batch.format_asked(arguments, ("text", "json"))
    require_format(arguments.format, ("text", "json"), "a count")
    return batch.run(batch.request_of(arguments, console), console, _counted, one_line=True)


def _counted(request: Request, instance: Instance) -> Iterator[Output]:
    count = pipeline.count(plan(instance, request.options, request.arguments.limit))
    yield Output(count.render(request.format), "\n".join(batch.remarks(request, count.summary)))
    if request.options.proof and not count.number:
        yield Output(message=f"{instance.file}: {count.summary['message']}")
