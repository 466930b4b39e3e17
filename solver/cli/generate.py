"""`solve generate`."""

import os
import re
from argparse import Namespace

from solver.cli import batch
from solver.cli.console import Console
from solver.core.recipe import Recipe
from solver.errors import InputError
from solver.settings import Options
from solver.solving import catalogue, commands, limits
from solver.solving.arguments import Parser, keywords_of


def add_arguments(parser: Parser) -> None:
    parser.add_argument("puzzle", help=", ".join(catalogue.NAMES))
    parser.add_argument("--size", default="8x8", metavar="WxH", help="width and height in cells (default 8x8)")
    parser.add_described(Recipe, "generate")
    parser.add_described(Options, "generate")
    batch.add_output_arguments(parser)


def run(arguments: Namespace, console: Console) -> int:
    arguments.width, arguments.height = size(arguments.size)
    if arguments.seed is None:
        arguments.seed = int.from_bytes(os.urandom(2))
        console.tell(f"--seed {arguments.seed}")
    recipe, style = Recipe(**keywords_of(Recipe, arguments)), console.style

    def generated() -> str | bytes:
        puzzle = commands.generate(recipe)
        return puzzle.render(batch.format_asked(arguments, puzzle.formats), style)

    def watch(_: int, seconds: float, activity: str) -> None:
        console.progress(seconds, activity or "generating")

    console.answer(limits.call(generated, limits.Limits.of(Options(**keywords_of(Options, arguments))), watch))
    return 0


def size(word: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})(?:\s*[x×,]\s*(\d{1,9}))?", word.lower())):
        raise InputError(f"--size: expected width and height such as 10x15, but found {word!r}")
    return int(found[1]), int(found[2] or found[1])
