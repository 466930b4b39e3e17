"""A plain list with one edge to a line: two names, and perhaps a weight. Or a table whose header names two columns."""

import re
from collections import Counter
from collections.abc import Hashable

from solver.core.source import Source
from solver.core.words import counted
from solver.errors import InputError
from solver.puzzles.graph.formats.common import directed, is_prose, noted, skip
from solver.puzzles.graph.formats.rows import Row, row_of
from solver.puzzles.graph.problem import Problem, from_named, require_nodes

INTEGER = re.compile(r"-?\d{1,30}")
WEIGHT = re.compile(r"(?i)[-+]?[\d.,]+(e[-+]?\d+)?")
COLUMN_TITLE = re.compile(r"(?i)(source|target|from|to|src|dst|start|end|node|vertex|[uv])[ _]?[\dab]?")
MOST_TITLE_ROWS = 10


def parse(source: Source) -> Problem:
    rows = [row for line in source.lines if (row := row_of(line)).words]
    if source.text.startswith("%%MatrixMarket") and rows:  # its first row is the matrix's size
        if not re.search(r"(?i)coordinate \w+ symmetric", source.lines[0].text):
            raise source.lines[0].error("only a coordinate matrix that is symmetric is an undirected graph")
        rows[0] = rows[0]._replace(words=rows[0].words[:1])
    if len(rows) > 2 and all(len(row.words) == len(rows) and {*row.words} <= {"0", "1"} for row in rows):
        raise rows[0].line.error("this is an adjacency matrix; list the edges instead, one on each line")
    rows = _without_prose(_below_header(rows, source), source)
    nodes = _declared_nodes(rows)
    if nodes:
        source.notes.append(f"took line {rows.pop(0).line.number} for the size")
    columns = len(rows[0].words)
    for words, _, line in rows:
        if len(words) != columns or columns not in (2, 3):
            raise line.error("expected an edge: two nodes, and a weight on every line or on none")
        if columns == 3 and not WEIGHT.fullmatch(words[2]):
            raise line.error(f"expected an edge, but {words[2]!r} is no weight; a comment begins with #")
    if columns == 3:
        source.notes.append("skipped the weights in the third column")
    pairs = [(_name(row.words[0]), _name(row.words[1])) for row in rows]
    return noted(from_named(pairs, source.notes, nodes), source, always=True)


def _name(word: str) -> Hashable:
    return int(word) if INTEGER.fullmatch(word) else word


def _below_header(rows: list[Row], source: Source) -> list[Row]:
    """If a header such as `source,target` names the columns of the nodes, the rows are cut down to those."""
    for place, header in enumerate(rows[:MOST_TITLE_ROWS]):
        columns = [column for column, cell in enumerate(header.cells) if COLUMN_TITLE.fullmatch(cell)]
        titles = {header.cells[column] for column in columns}
        if len(columns) != 2 or not all(titles.isdisjoint(row.words) for row in rows if row is not header):
            continue
        if header.cells is header.words and len(header.words) > 3:  # rather a sentence, with "from" and "to" in it
            continue
        source.notes.append(f"took the nodes from the columns {' and '.join(header.cells[each] for each in columns)}")
        return rows[:place] + [_picked(row, columns, header) for row in rows[place + 1 :]]
    return rows


def _picked(row: Row, columns: list[int], header: Row) -> Row:
    if len(row.words) == 1 and is_prose(row.line):
        return row
    if "Directed" in row.cells:  # in Gephi's column Type
        raise directed("so this row says", row.line)
    words = [row.cells[column] for column in columns if column < len(row.cells)]
    if any(row.cells[len(header.cells) :]) or len(words) < 2 or not all(words):
        raise row.line.error(f"expected an edge in {counted(len(header.cells), 'column')}, as the header has")
    return row._replace(words=words)


def _without_prose(rows: list[Row], source: Source) -> list[Row]:
    """Words above or below edges between numbers are no edges. Among named nodes, a title must show that it is one."""
    numbered = 2 * sum(all(map(INTEGER.fullmatch, row.words[:2])) for row in rows) > len(rows)
    uses = Counter(word for row in rows for word in row.words[:2])

    def is_apart(row: Row) -> bool:
        pair = row.words[:2]
        own_uses = pair.count(pair[0]) if numbered else 1  # a named node without edges is joined to itself
        return all(uses[word] == own_uses for word in pair) and not INTEGER.fullmatch(pair[0])

    def is_text(row: Row) -> bool:
        if numbered:
            return (is_apart(row) or len(row.words) > 2) and is_prose(row.line)
        return is_apart(row) and len(row.words) > 2 and not WEIGHT.fullmatch(row.words[-1])

    for end in 0, -1:
        while rows and is_text(rows[end]):
            skip(rows.pop(end).line, source)
    if not rows:
        raise InputError("there is no edge in this text; expected two nodes on each line", line=1, column=1)
    for row in rows if len(rows) > 2 else ():
        if is_apart(row):
            raise row.line.error("this may be a title, or an edge apart from all others; begin a title with #")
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
