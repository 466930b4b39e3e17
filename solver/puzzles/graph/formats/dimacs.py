"""DIMACS: comments `c ...`, the line `p edge NODES EDGES`, and a line `e U V` for each edge."""

import re

from solver.core.source import Line, Source
from solver.core.words import counted
from solver.puzzles.graph.formats.common import directed, is_prose, node, noted, skip
from solver.puzzles.graph.problem import Problem, build, require_nodes

UNDIRECTED = None, "edge", "edges", "col", "hcp", "tw"
DIRECTED = "sp", "arc", "arcs", "max", "min"


def parse(source: Source) -> Problem:
    header, size, promised, weighted = None, 0, 0, False
    pairs = []
    for line in source.lines:
        words = line.text.lower().split()
        if not words or words[0] == "c" or words[0][0] in "#%":
            continue
        if words[0] == "p" and not header:
            header, (size, promised) = line, _sizes(line)
        elif header and (words[0] == "e" or words[0].isdecimal()):
            numbers = words[1:] if words[0] == "e" else words
            if len(numbers) != 2 and not (len(words) == 4 and re.fullmatch(r"e \S+ \S+ [-\d.]+", " ".join(words))):
                raise line.error("expected an edge, such as `e 1 2`")
            weighted |= len(numbers) > 2
            pairs.append((node(numbers[0], size, line), node(numbers[1], size, line)))
        elif words[0] == "a" and not is_prose(line):
            raise directed("a line `a U V` is an arc", line)
        elif is_prose(line):
            skip(line, source)
        else:
            raise line.error("expected one `p` line, and after it edges such as `e 1 2`")
    assert header
    if weighted:
        source.notes.append("skipped the weights")
    problem = build(range(1, size + 1), pairs, source.notes)
    if promised not in (len(pairs), len(problem.edges)):  # some files list each edge in both directions
        raise header.error(f"this line announces {counted(promised, 'edge')}, but the file has {len(pairs):,}")
    return noted(problem, source)


def _sizes(line: Line) -> tuple[int, int]:
    found = re.fullmatch(r"\s*p\s+(?:([a-z]+)\s+)?(\d{1,18})\s+(\d{1,18})", line.text.lower())
    if found and found[1] in DIRECTED:
        raise directed(f"p {found[1]}", line)
    if not found or found[1] not in UNDIRECTED:
        raise line.error("expected `p edge NODES EDGES`; other DIMACS files, such as a CNF, are no graphs")
    require_nodes(int(found[2]))
    return int(found[2]), int(found[3])
