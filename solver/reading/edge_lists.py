"""Graphs that name their nodes freely: a line for each edge, or a line for each node with its neighbours."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from typing import NamedTuple

from solver.core.source import WORD, Line, Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading.page import VISIBLE, Page

INTEGER = re.compile(r"-?\d{1,30}")
DECIMAL = re.compile(r"\d{1,15}\.\d+(e\+0\d)?")
WEIGHT = re.compile(r"(?i)[-+]?[\d.,]+(e[-+]?\d+)?")
CELL = re.compile(r"\(-?\d{1,30}(, ?-?\d{1,30})+\)")
TOKEN = re.compile(r'"([^"]*)"|(\((?:[^()\s]|(?<=,) )*\)|[^\s,;]+)')
COMMENT = re.compile(r"(^|\s)(#|%|//).*")
SHEET_ERROR = re.compile(r"#(N/A|DIV/0!|VALUE!|REF!|NUM!|NULL!|NAME\?)")
NETWORKX_DATA = re.compile(r'[\s,;]"?\{.*\}"?$')
PYTHON_PAIR = re.compile(r"[(\[]([^()\[\]]*)[)\]],?")
DASHED_PAIR = re.compile(r"(\w+)(?:-+|–)(\w+)")
DECIMAL_COMMA = re.compile(r"[^\s,;]+ +[^\s,;]+ +-?\d+,\d+")
ARROW = re.compile(r'((?:"[^"]*"|[^"])*?)(<-+>|↔|--?>|→|<--?|←)(.*)')
FORWARD, BACKWARD = ("->", "-->", "→"), ("<-", "<--", "←")
LIST_HEAD = re.compile(r'\s*("[^"]*"|\([^()]*\)|[^\s:,;#%]+) ?:(?:\s|$|(?=\d+[, ]+\d+(?:[, ]|$)))(.*)')
COLUMN_TITLE = re.compile(r"(?i)(source|target|from|to|src|dst|start|end|node|vertex|[uv])[ _]?[\dab]?")
SECOND_COLUMNS = "target", "to", "dst", "end"
# The SNAP and KONECT collections have these comments in their files.
SAYS_DIRECTED = re.compile(r"(?i)\s*[#%]\s*(directed graph|asym\b)")
SAYS_EDGES = re.compile(r"# Nodes: \d+ Edges: (\d{1,18})$")
MOST_TITLE_ROWS = 10


class Edges(NamedTuple):
    pairs: Sequence[Sequence[Hashable]]
    nodes: Sequence[Hashable]  # those that are declared, if any are
    directed: bool


class EdgeLine(NamedTuple):
    words: list[str]
    cells: list[str]  # the words, and the empty cells of a table
    line: Line
    directed: bool = False  # the line itself says so


def read(source: Source, directed: bool) -> Edges:
    page = Page(source, filled=VISIBLE)
    rows = [row for line in page.lines() if (row := _row(line)).words]
    directed |= any(SAYS_DIRECTED.match(line.text) for line in source.lines[:MOST_TITLE_ROWS])
    if source.name.lower().endswith(".adjlist") or 2 * sum(map(_is_list, rows)) > len(rows):
        return _adjacency_lists(rows, page, directed)
    if len(rows) > 2 and all(len(row.words) == len(rows) and {*row.words} <= {"0", "1"} for row in rows):
        raise rows[0].line.error("this is an adjacency matrix; list the edges instead, one on each line")
    rows = _without_prose(_below_header(rows, source), page)
    if nodes := _declared_nodes(rows):
        source.notes.append(f"took line {rows.pop(0).line.number} for the size")
    _require_edges(rows)
    for line in source.lines[:MOST_TITLE_ROWS]:
        if (said := SAYS_EDGES.match(line.text)) and int(said[1]) > len(rows):
            raise miscount(line, int(said[1]), len(rows))
    if len(rows[0].words) == 3:
        source.notes.append("skipped the weights in the third column")
    return Edges([(_name(row.words[0]), _name(row.words[1])) for row in rows], nodes, directed or rows[0].directed)


def is_weight(word: str) -> bool:
    return bool(WEIGHT.fullmatch(word))


def is_prose(line: str) -> bool:
    """Whether a line is a title or a caption, in a file whose nodes are numbers."""
    return bool(WORD.search(line)) and not re.match(r"\W*(\w\s+)?\d+\W+\d", line)


def miscount(header: Line, promised: int, found: int) -> InputError:
    cause = ", so it may be cut short" if found < promised else ""
    return header.error(f"this line announces {counted(promised, 'edge')}, but the file has {found:,}{cause}")


def _name(word: str) -> Hashable:
    if INTEGER.fullmatch(word):
        return int(word)
    return tuple(map(int, INTEGER.findall(word))) if CELL.fullmatch(word) else word


def _row(line: Line) -> EdgeLine:
    words = line.text.split()
    if all(map(str.isalnum, words)) and "\t" not in line.text:  # most lines of most files
        return EdgeLine(words, words, line)
    if error := SHEET_ERROR.search(line.text):  # it would pass for a comment
        raise line.error(f"{error[0]} is a spreadsheet's error, and no node", error.start())
    text = NETWORKX_DATA.sub("", COMMENT.sub("", line.text)).strip(" ")
    arrow = ARROW.fullmatch(text)
    if not arrow:
        cells = _cells(text, line)
    elif arrow[2] not in BACKWARD:
        cells = _cells(arrow[1], line) + _cells(arrow[3], line)
    else:
        head, *rest = _cells(arrow[3], line) or [""]
        cells = [head, *_cells(arrow[1], line), *rest]
    cells = [_whole(cell) for cell in cells]
    one_way = arrow is not None and arrow[2] in FORWARD + BACKWARD
    return EdgeLine([cell for cell in cells if cell], cells, line, one_way)


def _whole(cell: str) -> str:
    """numpy and pandas save the node 2 as 2.0 if their table holds floats."""
    return str(int(float(cell))) if DECIMAL.fullmatch(cell) and float(cell).is_integer() else cell


def _cells(text: str, line: Line) -> list[str]:
    text = text.strip(" ")
    if CELL.fullmatch(text) and ARROW.match(line.text):  # one node, and not the two of an edge
        return [text]
    if pair := PYTHON_PAIR.fullmatch(text):
        text = pair[1].replace("'", '"')
    if (pair := DASHED_PAIR.fullmatch(text)) and not ARROW.match(line.text):
        return list(pair.groups())
    if DECIMAL_COMMA.fullmatch(text) and not text.startswith("("):
        return text.split()
    separator = next((mark for mark in "\t;," if mark in text.strip("\t;,")), None)
    if not separator or text.startswith("("):
        return _tokens(text)
    try:  # names may hold spaces
        return [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    except csv.Error as error:
        raise line.error(f"cannot split this line: {error}") from None


def _tokens(text: str) -> list[str]:
    return [quoted or bare for quoted, bare in TOKEN.findall(text) if bare not in ("-", "--", "–")]


def _below_header(rows: list[EdgeLine], source: Source) -> list[EdgeLine]:
    """If a header such as `source,target` names the columns of the nodes, the rows are cut down to those."""
    for place, header in enumerate(rows[:MOST_TITLE_ROWS]):
        columns = [column for column, cell in enumerate(header.cells) if COLUMN_TITLE.fullmatch(cell)]
        titles = {header.cells[column] for column in columns}
        if len(columns) != 2 or not all(titles.isdisjoint(row.words) for row in rows if row is not header):
            continue
        if header.cells is header.words and len(header.words) > 3:  # rather a sentence, with "from" and "to" in it
            continue
        columns.sort(key=lambda column: header.cells[column].lower() in SECOND_COLUMNS)
        source.notes.append(f"took the nodes from the columns {' and '.join(header.cells[each] for each in columns)}")
        return rows[:place] + [_picked(row, columns, header) for row in rows[place + 1 :]]
    return rows


def _picked(row: EdgeLine, columns: list[int], header: EdgeLine) -> EdgeLine:
    if len(row.words) == 1 and is_prose(row.line.text):
        return row
    words = [row.cells[column] for column in columns if column < len(row.cells)]
    if any(row.cells[len(header.cells) :]) or len(words) < 2 or not all(words):
        raise row.line.error(f"expected an edge in {counted(len(header.cells), 'column')}, as the header has")
    in_gephi = ("type", "directed") in zip(map(str.lower, header.cells), map(str.lower, row.cells), strict=False)
    return row._replace(words=words, directed=row.directed or in_gephi)


def _without_prose(rows: list[EdgeLine], page: Page) -> list[EdgeLine]:
    """Drop the titles and captions. Where the nodes have names, a title needs three words, the first two no nodes."""
    numbered = 2 * sum(all(map(INTEGER.fullmatch, row.words[:2])) for row in rows) > len(rows)
    uses = Counter(word for row in rows for word in row.words[:2])

    def is_apart(row: EdgeLine) -> bool:
        pair = row.words[:2]
        own_uses = pair.count(pair[0]) if numbered else 1  # a named node without edges is joined to itself
        is_name = INTEGER.fullmatch(pair[0]) or CELL.fullmatch(pair[0])
        return all(uses[word] == own_uses for word in pair) and not is_name and not row.directed

    def is_text(row: EdgeLine) -> bool:
        if numbered:
            return (is_apart(row) or len(row.words) > 2) and is_prose(row.line.text)
        return is_apart(row) and len(row.words) > 2 and not is_weight(row.words[-1])

    rows = _between_prose(rows, page, is_text)
    for row in rows if len(rows) > 2 else ():
        if is_apart(row):
            raise row.line.error("this may be a title, or an edge apart from all others; begin a title with #")
    return rows


def _between_prose(rows: list[EdgeLine], page: Page, is_text: Callable[[EdgeLine], bool]) -> list[EdgeLine]:
    if all(map(is_text, rows)):
        raise InputError("there is no edge in this text; expected two nodes on each line", line=1, column=1)
    texts = {row.line.text for some in (rows, reversed(rows)) for row in takewhile(is_text, some)}
    page.take_prose(lambda text: text.rstrip() not in texts and _row(Line(0, text)).words)
    first, last = map(page.source.line_at, (page.start, page.end))
    return [row for row in rows if first <= row.line.number <= last]


def _declared_nodes(rows: list[EdgeLine]) -> range:
    """The nodes, if the first row is `NODES` or `NODES EDGES`, as programming judges write it."""
    head, edges = rows[0].words, rows[1:]
    words = [word for row in edges for word in row.words[:2]]
    if len(head) > 2 or rows[0].directed or not words or not all(map(INTEGER.fullmatch, head + words)):
        return range(0)
    size, used = int(head[0]), set(map(int, words))
    first = 0 if 0 in used else 1
    nodes = range(first, first + size)
    if min(used) not in nodes or max(used) not in nodes:
        return range(0)
    if len(head) == 1:
        return nodes
    promised, looks_like_an_edge = int(head[1]), len(edges[0].words) == 2 and not edges[0].directed
    if promised != len(edges):
        if not looks_like_an_edge:
            raise miscount(rows[0].line, promised, len(edges))
        if promised >= size and len(edges) > 1:  # as an edge, it would lead to a node that no other edge has
            fault = miscount(rows[0].line, promised, len(edges))
            raise rows[0].line.error(f"{fault.message}; if it is an edge and not the size, move it down")
        return range(0)
    if looks_like_an_edge and size != promised and {size, promised} <= used:
        raise rows[0].line.error(f"this may be an edge or the size; move an edge down, or write `p {size} {promised}`")
    return nodes


def _require_edges(rows: list[EdgeLine]) -> None:
    columns = len(rows[0].words)
    hint = "; in an adjacency list, a colon follows the first node" if any(row.words[2:] for row in rows) else ""
    for words, _, line, directed in rows:
        if len(words) != columns or columns not in (2, 3):
            raise line.error(f"expected an edge: two nodes, and a weight on every line or on none{hint}")
        if columns == 3 and not is_weight(words[2]):
            raise line.error(f"expected an edge, but {words[2]!r} is no weight; a comment begins with #{hint}")
        if directed != rows[0].directed:
            raise line.error("only some of these edges have a direction; write each of the others once each way")
    if columns == 3 and len(rows) > 2 and len({row.words[0] for row in rows}) == len(rows):
        near = {row.words[0]: row.words[1:] for row in rows}
        if all(node in near.get(other, ()) for node, others in near.items() for other in others):
            raise rows[0].line.error(f"this may be a list of weighted edges, or of each node's neighbours{hint}")


def _is_list(row: EdgeLine) -> bool:
    return ":" in row.line.text and bool(LIST_HEAD.match(row.line.text))


def _adjacency_lists(rows: list[EdgeLine], page: Page, directed: bool) -> Edges:
    """Read lines of `NODE: NEIGHBOURS`, whose colon NetworkX leaves out. A node with no line shows a cut file."""
    near: dict[Hashable, list[Hashable]] = {}
    line_of: dict[Hashable, Line] = {}
    has_colons = any(map(_is_list, rows))
    for row in _between_prose(rows, page, lambda row: has_colons and not _is_list(row) and is_prose(row.line.text)):
        found = LIST_HEAD.match(COMMENT.sub("", row.line.text))
        if has_colons and not found:
            raise row.line.error("expected a node, a colon and its neighbours")
        words = _tokens(found[1]) + _tokens(re.sub(r"[\[\]{}]", " ", found[2])) if found else row.words
        node, *others = map(_name, words or [""])
        near.setdefault(node, []).extend(others)
        line_of[node] = row.line
    pairs = [(node, other) for node, others in near.items() for other in others]
    listed = set(pairs)
    are_mutual = not directed and any(node != other and (other, node) in listed for node, other in pairs)
    for node, other in pairs:
        if other not in near:
            raise line_of[node].error(f"the neighbour {other!r} has no line of its own, so the file may be cut short")
        if are_mutual and (other, node) not in listed:
            raise line_of[other].error(
                f"this line lacks {node!r}, whose own line has {other!r}; "
                "the file may be cut short, and for a directed graph give --directed"
            )
    if are_mutual:
        place = {node: index for index, node in enumerate(near)}
        pairs = [(node, other) for node, other in pairs if place[node] <= place[other]]
    page.source.notes.append("took each line for a node and its neighbours")
    return Edges(pairs, list(near), directed)
