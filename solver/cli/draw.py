"""`solve draw`."""

from argparse import Namespace
from collections.abc import Iterator

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.output import figures
from solver.output.book import Book
from solver.output.result import Result
from solver.solving import limits
from solver.solving.arguments import Parser


def add_arguments(parser: Parser) -> None:
    batch.add_arguments(parser, "draw")


def run(arguments: Namespace, console: Console) -> int:
    request = batch.request_of(arguments, console, binds=True)
    layout = figures.Layout.of(request.options)
    if request.format in ("pdf", "html") and (len(request.names) > 1 or layout.given):
        return _bind(request, console, layout)
    layout.refuse()
    return batch.run(request, console, _drawn)


def _drawn(request: Request, instance: Instance) -> Iterator[Output]:
    yield Output(request.render(Result(instance, "unsolved")))


def _bind(request: Request, console: Console, layout: figures.Layout) -> int:
    """A booklet has all the puzzles, or is not written."""
    layout.refuse(request.format)
    if request.format == "pdf":
        figures.require_matplotlib()
    instances: list[Instance] = []
    if exit_code := batch.run(request, console, lambda _, instance: iter([Output(kept=instance)]), kept=instances):
        return exit_code
    book = Book(Result(instance, "unsolved") for instance in instances)
    allowed = limits.Limits.of(request.options)
    for_all = allowed._replace(seconds=(allowed.seconds or 0) * len(book))
    console.answer(limits.call(lambda: book.render(request.format, layout=layout), for_all))
    return 0
