"""Ways to call the product."""

import os
import subprocess
import sys
from pathlib import Path

import solver
from solver.core.puzzle import Instance
from solver.puzzles.alcazar import PUZZLE
from solver.puzzles.alcazar.text import board_text
from solver.settings import Options
from solver.solving import catalogue, encodings, pipeline
from solver.solving.plan import plan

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
    return Instance("board", PUZZLE, board)


def results(board, limit=1, **options):
    """In this process, which is quicker than the API's fork for thousands of small boards."""
    found = pipeline.results(plan(instance(board), Options(**options), limit))
    return [result for result in found if result.status == "solved"]


def bundled(puzzle):
    """Each bundled encoding's file, by name."""
    return encodings.bundled(catalogue.puzzle_named(puzzle))


def drawn(board, ascii=False):
    return board_text(board, None, solver.Style(ascii=ascii))
