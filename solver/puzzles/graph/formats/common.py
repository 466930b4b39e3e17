"""What the readers of graphs share."""

import re

from solver.core.source import WORD, Line, Source
from solver.core.words import counted
from solver.errors import InputError
from solver.puzzles.graph.problem import Problem


def directed(sign: str, line: Line | None = None) -> InputError:
    message = f"this is a directed graph ({sign}), and only undirected graphs are solved"
    return line.error(message) if line else InputError(message)


def node(word: str, size: int, line: Line) -> int:
    """A node of a format that numbers them from 1, as a place from 0."""
    if word.isdecimal() and len(word) < 12 and 1 <= (number := int(word)) <= size:
        return number - 1
    found = re.search(rf"(?<![\w-]){re.escape(word)}(?!\w)", line.text)
    raise line.error(f"expected a node from 1 to {size}, but found {word!r}", found.start() if found else 0)


def is_prose(line: Line) -> bool:
    """A title or a caption, in a file whose nodes are numbers."""
    return bool(WORD.search(line.text)) and not re.match(r"\W*(\w\s+)?\d+\W+\d", line.text)


def skip(line: Line, source: Source) -> None:
    source.notes.append(f"skipped the text on line {line.number}")


def noted(problem: Problem, source: Source, always: bool = False) -> Problem:
    """Put what was read before what was decided."""
    if always or source.notes:
        source.notes.insert(0, f"read {counted(problem.size, 'node')} and {counted(len(problem.edges), 'edge')}")
    return problem
