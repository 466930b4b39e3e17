"""A plain list with one edge to a line: two names, and perhaps a weight."""

import csv
import re
from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from solver.core.source import Line, Source
from solver.errors import InputError
from solver.puzzles.graph.formats.common import directed, is_prose, noted, skip
from solver.puzzles.graph.problem import Problem, from_named, require_nodes

COMMENT = re.compile(r"(^|\s)(#|%|//).*")
ARROW = re.compile(r"->|<-|→|^\s*(strict\s+)?digraph\b")
NETWORKX_DATA = re.compile(r"\s\{.*\}$")
TOKEN = re.compile(r'"([^"]*)"|(\([^()\s]*\)|[^\s,;]+)')
INTEGER = re.compile(r"-?[0-9]{1,30}")
WEIGHT = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?")
COLUMN_TITLE = re.compile(r"(?i)(source|target|from|to|src|dst|start|end|node|vertex|[uv])[ _]?[\dab]?")


class Row(NamedTuple):
    words: list[str]
    line: Line


def parse(source: Source) -> Problem:
    rows = _without_prose([row for line in source.lines if (row := _row(line)).words], source)
    nodes = _declared_nodes(rows)
    if nodes:
        source.notes.append(f"took line {rows.pop(0).line.number} for the size")
    columns = len(rows[0].words)
    for words, line in rows:
        if len(words) != columns or columns not in (2, 3) or not all(map(WEIGHT.fullmatch, words[2:])):
            raise line.error(
                "expected an edge: two nodes, and a weight on every line or on none. Comments begin with #"
            )
    if columns == 3:
        source.notes.append("skipped the weights in the third column")
    pairs = [(_name(words[0]), _name(words[1])) for words, _ in rows]
    return noted(from_named(pairs, source.notes, nodes), source, always=True)


def _row(line: Line) -> Row:
    if re.match(r"(?i)\s*[#%]\s*(directed graph|asym\b)", line.text):  # as the SNAP and KONECT collections say it
        raise directed("so this comment says", line)
    text = NETWORKX_DATA.sub("", COMMENT.sub("", line.text)).strip()
    if arrow := ARROW.search(text):
        raise directed(f"it has {arrow[0].strip()}", line)
    if re.fullmatch(r"[(\[][^()\[\]]*[)\]],?", text):  # a pair as Python prints it
        text = text.rstrip(",")[1:-1].replace("'", '"')
    if re.fullmatch(r"\w+(-+|–)\w+", text):
        return Row(re.split("-+|–", text), line)
    words = [quoted or bare for quoted, bare in TOKEN.findall(text) if bare not in ("-", "--", "–")]
    separator = next((mark for mark in "\t;," if mark in text.strip(";,")), None)
    if separator and len(words) > 2 and not text.startswith("("):  # names may hold spaces
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        words = [cell.strip() for cell in cells if cell.strip()]
    return Row(words, line)


def _name(word: str) -> Hashable:
    return int(word) if INTEGER.fullmatch(word) else word


def _without_prose(rows: list[Row], source: Source) -> list[Row]:
    """Words above or below edges between numbers are no edges. Among named nodes, a title must show that it is one."""
    numeric = [place for place, row in enumerate(rows) if all(map(INTEGER.fullmatch, row.words[:2]))]
    uses = Counter(word for row in rows for word in row.words[:2])

    def is_text(row: Row) -> bool:
        alone = all(uses[word] == 1 for word in row.words[:2])
        if alone and all(map(COLUMN_TITLE.fullmatch, row.words[:2])):
            return True
        if 2 * len(numeric) > len(rows):
            return (alone or len(row.words) > 2) and is_prose(row.line)
        if alone and len(row.words) == 2 and len(rows) > 2:
            raise row.line.error("this may be a title, or an edge apart from all others; begin a title with #")
        return alone and len(row.words) > 2 and not WEIGHT.fullmatch(row.words[-1])

    for end in 0, -1:
        while rows and is_text(rows[end]):
            skip(rows.pop(end).line, source)
    if not rows:
        raise InputError("there is no edge in this text; expected two nodes on each line", line=1, column=1)
    return rows


def _declared_nodes(rows: list[Row]) -> range:
    """The nodes, if the first row is `NODES` or `NODES EDGES`, as programming judges write it."""
    head, edges = rows[0].words, rows[1:]
    words = [word for row in edges for word in row.words[:2]]
    if len(head) > 2 or not words or not all(map(INTEGER.fullmatch, head + words)):
        return range(0)
    size, used = int(head[0]), set(map(int, words))
    first = 0 if 0 in used else 1
    nodes = range(first, first + size)
    if (len(head) == 2 and int(head[1]) != len(edges)) or min(used) not in nodes or max(used) not in nodes:
        return range(0)
    if len(head) == 2 and len(edges[0].words) == 2 and size != len(edges) and {size, len(edges)} <= used:
        raise rows[0].line.error(
            f"this may be an edge or the size; move an edge down, or write `p {size} {len(edges)}`"
        )
    require_nodes(size)
    return nodes
