"""TSPLIB's format for the Hamiltonian cycle problem: lines of `KEYWORD : value`, then sections that end with -1."""

import re
from collections.abc import Iterator

from solver.core.source import Line, Source
from solver.errors import InputError
from solver.puzzles.graph.formats.common import directed, is_prose, node, noted, skip
from solver.puzzles.graph.problem import Problem, build, require_nodes

KEYWORD = re.compile(
    r"(?i)\s*(NAME|COMMENT|TYPE|DIMENSION|EDGE_DATA_FORMAT|EDGE_DATA_SECTION|FIXED_EDGES(?:_SECTION)?|EOF)\b[\s:]*(.*)"
)
Pairs = list[tuple[int, int]]


def parse(source: Source) -> Problem:
    size, adjacency = 0, False
    sections: dict[str, Pairs] = {}
    lines = (line for line in source.lines if line.text)
    for line in lines:
        if not (found := KEYWORD.match(line.text)):
            _skip_unknown(line, source)
            continue
        keyword, value = found[1].upper().removesuffix("_SECTION"), found[2].upper()
        if keyword == "TYPE":
            _require_hcp(value, line)
        elif keyword == "DIMENSION":
            size = _dimension(value, line)
        elif keyword == "EDGE_DATA_FORMAT":
            if value not in ("EDGE_LIST", "ADJ_LIST"):
                raise line.error(f"expected EDGE_LIST or ADJ_LIST, but found {found[2]!r}", found.start(2))
            adjacency = value == "ADJ_LIST"
        elif keyword in ("EDGE_DATA", "FIXED_EDGES"):
            if not size or value or keyword in sections:
                raise line.error("a section comes once, after DIMENSION, and its edges begin on the next line")
            read = _adjacency_lists if adjacency and keyword == "EDGE_DATA" else _edge_list
            sections[keyword] = read(lines, size, source)
    if "EDGE_DATA" not in sections:
        raise source.lines[-1].error("the file ends without an EDGE_DATA_SECTION")
    return noted(
        build(range(1, size + 1), sections["EDGE_DATA"], source.notes, sections.get("FIXED_EDGES", ())), source
    )


def _skip_unknown(line: Line, source: Source) -> None:
    if re.match(r"\s*[A-Z]+_[A-Z_]+", line.text) or not is_prose(line):
        raise line.error("expected a keyword of an HCP file, such as DIMENSION or EDGE_DATA_SECTION")
    skip(line, source)


def _require_hcp(kind: str, line: Line) -> None:
    if kind in ("ATSP", "DHCP", "SOP"):
        raise directed(f"TYPE : {kind}", line)
    if kind != "HCP":
        raise line.error(f"this TSPLIB file is of the type {kind}, and only the type HCP is a graph to solve")


def _dimension(value: str, line: Line) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,17}", value):
        raise line.error(f"expected the number of nodes, but found {value!r}")
    require_nodes(int(value))
    return int(value)


def _rows(lines: Iterator[Line], source: Source) -> Iterator[tuple[list[str], Line]]:
    """The words of each line up to the end of a section."""
    for line in lines:
        words = line.text.replace(",", " ").split()
        if words in (["-1"], ["EOF"], ["eof"]):
            return
        yield words, line
    source.notes.append("no -1 or EOF ends the edges, so the file may be cut short")


def _edge_list(lines: Iterator[Line], size: int, source: Source) -> Pairs:
    pairs = []
    for words, line in _rows(lines, source):
        if len(words) != 2:
            raise line.error("expected the two nodes of an edge, or -1 after the last edge")
        pairs.append((node(words[0], size, line), node(words[1], size, line)))
    return pairs


def _adjacency_lists(lines: Iterator[Line], size: int, source: Source) -> Pairs:
    """Each list is a node, its neighbours and -1, on any number of lines. One more -1 ends them all."""
    pairs: Pairs = []
    head = None
    for line in lines:
        for word in line.text.replace(",", " ").split():
            if head is None and word.upper() in ("-1", "EOF"):
                return pairs
            if word == "-1":
                head = None
            elif head is None:
                head = node(word, size, line)
            else:
                pairs.append((head, node(word, size, line)))
    raise InputError("the adjacency lists should end with a line of -1", line=source.lines[-1].number, column=1)
