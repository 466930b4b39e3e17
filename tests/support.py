"""Ways to call the product."""

import os
import subprocess
import sys
from pathlib import Path

import solver
from solver.puzzles.alcazar.text import board_text
from solver.settings import Options
from solver.solving import pipeline
from solver.solving.catalogue import Instance

ROOT = Path(__file__).parent.parent
INSTANCES = ROOT / "instances"
SOLVE = [sys.executable, "-m", "solver"]


def classic(number):
    return INSTANCES / "alcazar" / f"classic-{number}.txt"


def cli(*words, stdin="", cwd=None, env=None):
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
    command = [*SOLVE, *map(str, words)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, env=environment, timeout=60
    )
    assert "Traceback" not in done.stderr
    return done


def problem(given, **options):
    return solver.read(given, **options).instance.problem


def instance(board):
    return Instance("board", "loop" if board.loop else "alcazar", board)


def results(board, limit=1, **options):
    """In this process, which is quicker than the API's fork for thousands of small boards."""
    return [
        result for result in pipeline.results(instance(board), Options(**options), limit) if result.status == "solved"
    ]


def drawn(board, ascii=False):
    return board_text(board, None, solver.Style(ascii=ascii))
