"""`solve FILE...`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.output.result import formats_of, require_format
from solver.solving import pipeline
from solver.solving.arguments import Parser
from solver.solving.plan import Plan, plan


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "solve")
    parser.add_argument("-n", "--models", type=int, default=1, metavar="N", help="print up to N solutions; 0 is all")
    parser.add_argument("--stats", action="store_true", help="print times and sizes on standard error")
    parser.add_argument("--version", action="store_true", help="print the versions of this program and its libraries")


def run(arguments: Namespace, console: Console) -> int:
    if arguments.version:
        from solver.core.versions import versions

        console.answer(versions() + "\n")
        return 0
    return batch.run(batch.request_of(arguments, console), console, _solved)


def _solved(request: Request, instance: Instance) -> Iterator[Output]:
    offered = formats_of(instance)
    require_format(batch.format_asked(request.arguments, offered), offered, instance.kind)
    planned = plan(instance, request.options, request.arguments.models)
    for result in pipeline.results(planned):
        yield batch.shown(request, result)
    wanted = result.status == "solved" and _is_for_a_player(request, planned)
    if wanted and (doubt := instance.puzzle.advisers["doubt"](instance, request.options)):
        yield Output(message=f"{instance.file}: {doubt.render('text', request.style)}")


def _is_for_a_player(request: Request, planned: Plan) -> bool:
    """Whether a person waits for the one solution of one small puzzle."""
    instance, _, job = planned
    alone = len(request.names) == 1 and job.limit == 1 and not job.custom and not job.options.sample
    return (
        alone
        and sys.stderr.isatty()
        and "doubt" in instance.puzzle.advisers
        and instance.puzzle.brief(instance.problem)
    )
