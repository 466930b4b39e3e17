"""The commands that put one question to each of some puzzle files: solve, count, check, hint, explain, draw, export."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from solver.cli import batch
from solver.cli.batch import Output, Request
from solver.cli.console import Console
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.output import figures
from solver.output.result import FORMATS, Result, formats_of, require_format
from solver.reading.load import read_text
from solver.settings import Options
from solver.solving import commands, limits, pipeline
from solver.solving.arguments import Parser
from solver.solving.plan import Plan, plan

STATS = "print times and sizes on standard error"


def add_arguments(parser: Parser) -> None:
    command, add = parser.get_default("command"), parser.add_argument
    parser.usage = "%(prog)s [COMMAND] [options] FILE..." if command == "solve" else "%(prog)s [options] FILE..."
    add("files", nargs="*", metavar="FILE", help="a puzzle, a folder, an address, or - for standard input")
    # Checking a solver's output takes any puzzle and shows its answer, so it has options that a drawing has no use for.
    has_model = command == "check" and any(word.partition("=")[0] == "--model" for word in parser.get_default("words"))
    use = "check --model" if has_model else command
    parser.add_described(Options, use)
    jobs = "puzzles at a time (default: one for each core)"
    parser.set_defaults(jobs=0)
    if use not in ("export", "check --model"):  # These take one puzzle.
        parser.group("limits").add_argument("-j", "--jobs", type=int, metavar="N", help=jobs)
    batch.add_output_arguments(parser, batch.FORMATS_OF.get(use, FORMATS))
    match command:
        case "solve":
            add("-n", "--models", type=int, default=1, metavar="N", help="print up to N solutions; 0 is all")
            add("--stats", action="store_true", help=STATS)
            add("--version", action="store_true", help="print the versions of this program and its libraries")
        case "count":
            add("--limit", "-n", type=int, default=0, metavar="N", help="stop at N solutions, and print N+")
            add("--stats", action="store_true", help=STATS)
        case "check":
            model = "check the output of stock clingo or of a DIMACS solver; `--model FILE --help` has more options"
            add("--model", metavar="FILE", help=model)
        case "export":
            add("--to", choices=("facts", "lp", "dimacs"), default="facts", help="default: facts")


def run(arguments: Namespace, console: Console) -> int:
    return RUNS[arguments.command](arguments, console)


def _solve(arguments: Namespace, console: Console) -> int:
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
    if wanted and instance.puzzle.pencil and (doubt := instance.puzzle.pencil.adviser(instance).doubt()):
        yield Output(message=f"{instance.file}: {doubt.render('text', request.style)!s}")


def _is_for_a_player(request: Request, planned: Plan) -> bool:
    """Whether a person waits for the one solution of one small puzzle."""
    instance, _, job = planned
    alone = request.is_alone and job.limit == 1 and not job.custom and not job.options.sample
    return alone and sys.stderr.isatty() and instance.puzzle.brief(instance.problem)


def _count(arguments: Namespace, console: Console) -> int:
    arguments.format = batch.format_asked(arguments, ("text", "json"))
    require_format(arguments.format, ("text", "json"), "a count")
    return batch.run(batch.request_of(arguments, console), console, _counted, one_line=True)


def _counted(request: Request, instance: Instance) -> Iterator[Output]:
    count = pipeline.count(plan(instance, request.options, request.arguments.limit))
    yield Output(count.render(request.format), "\n".join(batch.remarks(request, count.summary)))
    if request.options.proof and not count.number:
        yield Output(message=f"{instance.file}: {count.summary['message']}")


def _check(arguments: Namespace, console: Console) -> int:
    request = batch.request_of(arguments, console)
    return batch.run(request, console, partial(_models, read_text(arguments.model)) if arguments.model else _judged)


def _judged(request: Request, instance: Instance) -> Iterator[Output]:
    advice = commands.advise("check", instance, request.options)
    yield batch.advised(request, advice, int(not advice.ok))


def _models(printed: str, request: Request, instance: Instance) -> Iterator[Output]:
    from solver.solving import exchange

    for result in exchange.read_models(instance, printed):
        output = batch.shown(request, result)
        yield output._replace(message=output.message or f"{instance.file}: the model keeps every rule")


def _hint(arguments: Namespace, console: Console) -> int:
    request = batch.request_of(arguments, console)
    if request.format == "html" and not request.options.walkthrough:
        raise InputError("a web page holds a whole walkthrough: add --all")
    figures.Layout.of(request.options).refuse(request.format if request.options.walkthrough else None)
    return batch.run(request, console, _hinted)


def _hinted(request: Request, instance: Instance) -> Iterator[Output]:
    advice = commands.advise("hint", instance, request.options)
    exit_code, style = int(not advice.ok), request.style
    if request.format == "text" and advice.is_a_file:
        # Standard output gets the board alone, so that it can be fed back in.
        argument = advice.render("text", style._replace(colour=style.colour and sys.stderr.isatty()))
        yield Output(advice.drawing(style), advice.words if advice.text else str(argument), exit_code)
    elif request.options.walkthrough or request.format in ("text", "json"):
        yield Output(advice.render(request.format, style), "", exit_code)
    else:
        yield Output(advice.render(request.format), advice.words, exit_code)


def _explain(arguments: Namespace, console: Console) -> int:
    return batch.run(batch.request_of(arguments, console), console, _explained)


def _explained(request: Request, instance: Instance) -> Iterator[Output]:
    yield batch.advised(request, commands.advise("explain", instance, request.options))


def _draw(arguments: Namespace, console: Console) -> int:
    request = batch.request_of(arguments, console, binds=True)
    layout = figures.Layout.of(request.options)
    if request.format not in ("pdf", "html"):
        layout.refuse()
        return batch.run(request, console, _drawn)
    layout.refuse(request.format)
    if request.format == "pdf":
        figures.require_matplotlib()
    instances: list[Instance] = []
    exit_code = batch.run(request, console, partial(_drawn_or_kept, layout), kept=instances)
    if instances and exit_code:
        console.tell("nothing was written, since a booklet or a page has all its puzzles; mend those above first")
    elif instances:
        _bind(instances, request, console, layout)
    return exit_code


def _drawn(request: Request, instance: Instance) -> Iterator[Output]:
    yield Output(request.render(Result(instance, "unsolved")))


def _drawn_or_kept(layout: figures.Layout, request: Request, instance: Instance) -> Iterator[Output]:
    """The PDF of a single puzzle is a plain picture. Any other puzzle is kept for a booklet or a page."""
    if request.format == "pdf" and request.is_alone and not layout.given:
        return _drawn(request, instance)
    return iter([Output(kept=instance)])


def _bind(instances: list[Instance], request: Request, console: Console, layout: figures.Layout) -> None:
    from solver.solving.proofreading import proofread

    started = time.monotonic()

    def watch(index: int, _: float, activity: str) -> None:
        console.progress(time.monotonic() - started, f"{instances[index].file}: {activity}")

    book = proofread(instances, request.options, watch)
    for entry in book:
        if entry.fault:
            console.tell(f"{entry.instance.file}: {entry.fault}")
    allowed = limits.Limits.of(request.options)
    for_all = allowed._replace(seconds=(allowed.seconds or 0) * len(book))
    console.answer(limits.call(lambda: book.render(request.format, layout=layout), for_all))


def _export(arguments: Namespace, console: Console) -> int:
    return batch.run(batch.request_of(arguments, console, one_answer=True), console, _exported)


def _exported(request: Request, instance: Instance) -> Iterator[Output]:
    from solver.solving import exchange

    yield Output(exchange.export(instance, request.options, request.arguments.to))


RUNS = {
    "solve": _solve,
    "count": _count,
    "check": _check,
    "hint": _hint,
    "explain": _explain,
    "draw": _draw,
    "export": _export,
}
