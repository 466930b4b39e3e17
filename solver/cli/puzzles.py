"""`solve puzzles`."""

from argparse import Namespace

from solver.board.declarations import all_bundled
from solver.cli.console import Console
from solver.solving.arguments import Parser

WITH_A_PACKAGE = {
    "alcazar": "Enter by one door, visit every cell once, and leave by another.",
    "loop": "Draw one loop that visits every cell once.",
    "graph": "Find a Hamiltonian cycle or path of a graph.",
    "roof": "Raise a hip roof on a footprint.",
    "ponds": "Find the ponds of a terrain, and their sizes.",
}


def add_arguments(parser: Parser) -> None:
    """It has none."""


def run(arguments: Namespace, console: Console) -> int:
    tasks = WITH_A_PACKAGE | {name: declared.task for name, declared in all_bundled().items()}
    for name, task in tasks.items():
        console.answer(f"{name:<12} {task.partition('. ')[0].removesuffix('.')}.\n")
    return 0
