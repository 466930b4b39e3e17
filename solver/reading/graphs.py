"""Reads a graph as its file lists it: DIMACS, TSPLIB, Matrix Market, a list of edges, or an object from Python."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from solver.core.source import Line, Source
from solver.core.words import counted, printable
from solver.errors import InputError
from solver.reading import edge_lists
from solver.reading.page import VISIBLE, Page

MOST_NODES = 2_000_000
HEAD = 20_000  # A form is recognised by this many characters.
SUFFIXES = ".hcp", ".edges", ".edgelist", ".adjlist", ".mtx"

TSPLIB = r"(?im)^[ \t]*(EDGE_DATA_(SECTION|FORMAT)|TYPE[ \t]*:[ \t]*(D?HCP|A?TSP|TOUR))\b"
TSPLIB_KEYWORD = (
    r"(?i)\s*(NAME|COMMENT|TYPE|DIMENSION|EDGE_DATA_FORMAT|DISPLAY_DATA_TYPE|NODE_COORD_TYPE|EOF"
    r"|(?:EDGE_DATA|DISPLAY_DATA|NODE_COORD)_SECTION|FIXED_EDGES(?:_SECTION)?)\b[\s:]*(.*)"
)
DIMACS = r"(?im)^[ \t]*p[ \t]+([a-z]+[ \t]+)?\d+[ \t]+\d+[ \t]*$"
DIMACS_UNDIRECTED = "", "edge", "edges", "col", "hcp", "tw"
DIMACS_DIRECTED = "sp", "arc", "arcs", "max", "min"
MATRIX_MARKET = r"(?im)^[ \t]*%+[ \t]*MatrixMarket\b.*"
FOREIGN = r"(?im)^[ \t]*(<graphml|<gexf|graph\s*\[|(strict\s+)?(di)?graph\b.*\{|\*vertices|>>(graph|sparse)6<<)"
CONSTANT = r"(?!not$)[a-z][A-Za-z0-9_]*"

Pairs = list[tuple[int, int]]


class Listing(NamedTuple):
    """The nodes and edges as a file lists them. A pair may come twice, or join a node to itself."""

    names: Sequence[Hashable]  # nodes are places in this list
    pairs: Pairs
    directed: bool = False
    fixed: Sequence[tuple[int, int]] = ()  # further edges, which a tour must use


def recognises(source: Source) -> bool:
    """Whether the input is a graph. A plain edge list looks like a grid of numbers, so only its suffix tells."""
    if source.value is not None or source.name.lower().endswith(SUFFIXES):
        return True
    return any(re.search(form, source.text[:HEAD]) for form in (TSPLIB, DIMACS, MATRIX_MARKET, FOREIGN))


def read(source: Source, directed: bool = False) -> Listing:
    """`directed` gives a direction to the edges of a form that does not say whether they have one."""
    if source.value is not None or source.array is not None:
        return _object(source.array if source.value is None else source.value, directed)
    listing = (reader_of(source) or _edge_list)(source, directed)
    source.notes[:0] = [f"skipped {prose}" for prose in source.prose.guessed]
    return listing


def _edge_list(source: Source, directed: bool) -> Listing:
    if source.name.lower().endswith(".g6") or re.search(FOREIGN, source.text[:HEAD]):
        raise InputError("this format is not read; load it with NetworkX, and solve that graph or write its edge list")
    return _named(*edge_lists.read(source, directed))


def reader_of(source: Source) -> Callable[[Source, bool], Listing] | None:
    """The reader for a TSPLIB, Matrix Market or DIMACS file, or None if the text has none of their headers."""
    if re.search(TSPLIB, source.text[:HEAD]):
        return _tsplib
    if re.search(MATRIX_MARKET, source.text[:HEAD]) or source.name.lower().endswith(".mtx"):
        return _matrix_market
    return _dimacs if re.search(DIMACS, source.text) else None


def facts_of(source: Source, expected: bool = False) -> str | None:
    """The graph as node/1 and edge/2, with each pair as it is listed. None if the source may be anything else."""
    if not (expected or is_surely_a_graph(source)):
        return None
    listing = read(source)
    terms = terms_of(listing.names)
    source.notes.insert(0, f"read {counted(len(terms), 'node')} as node/1, and their edges as edge/2")
    return "".join(
        [
            *(f"node({term}).\n" for term in terms),
            *(f"edge({terms[one]},{terms[other]}).\n" for one, other in (*listing.pairs, *listing.fixed)),
            *(f"given({terms[one]},{terms[other]}).\n" for one, other in listing.fixed),
        ]
    )


def is_surely_a_graph(source: Source) -> bool:
    """A stricter test than `recognises`: pairs from Python, or a line such as `p 1 2`, may be rows of a grid."""
    if source.value is not None:
        return hasattr(source.value, "is_directed")
    if source.name.lower().endswith((*SUFFIXES, ".col", ".clq", ".dimacs", ".gr")):
        return True
    head = source.text[:HEAD]
    header = re.search(DIMACS, head)
    if header and len((header[1] or "").strip()) > 1:
        return True
    return any(re.search(form, head) for form in (TSPLIB, MATRIX_MARKET))


def terms_of(names: Sequence[Hashable]) -> list[str]:
    """Each node as an ASP term, as near to its name as clingo allows. If two would be alike, all are numbered."""
    terms = list(map(_term, names))
    return terms if len(set(terms)) == len(terms) else [str(node + 1) for node in range(len(names))]


def _term(name: Hashable) -> str:
    if type(name) is int and abs(name) < 2**31:  # clingo's numbers wrap round at 32 bits
        return str(name)
    if isinstance(name, tuple) and len(name) > 1:
        return f"({','.join(map(_term, name))})"
    if isinstance(name, str) and re.fullmatch(CONSTANT, name):
        return name
    escaped = str(name).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{without_controls(escaped)}"'


def without_controls(term: str) -> str:
    """Control characters are spelled out. Inside a string of clingo's, that takes two backslashes."""
    return re.sub(r"[^ -~]", lambda found: printable(found[0]).replace("\\", "\\\\"), term)


def require_nodes(size: int) -> None:
    if size > MOST_NODES:
        raise InputError(f"{size:,} nodes are too many: the limit for a graph is {MOST_NODES:,}")


def _named(pairs: Sequence[Sequence[Hashable]], nodes: Sequence[Hashable], directed: bool) -> Listing:
    """Nodes that are all numbers, or all tuples of numbers, are sorted. Others keep the order in which they come."""
    require_nodes(len(nodes))
    names: list[Any] = list(dict.fromkeys([*nodes, *(name for pair in pairs for name in pair)]))
    if all(isinstance(name, int) for name in names) or all(map(_is_cell, names)):
        names.sort()
    place = {name: node for node, name in enumerate(names)}
    return Listing(names, [(place[one], place[other]) for one, other in pairs], directed)


def _is_cell(name: Hashable) -> bool:
    return isinstance(name, tuple) and all(isinstance(part, int) for part in name)


def _object(given: Any, directed: bool) -> Listing:
    nodes = []
    if hasattr(given, "is_directed"):
        nodes, directed, given = [_name(name) for name in given.nodes], given.is_directed(), given.edges()
    elif hasattr(given, "to_numpy"):  # a table with two columns
        given = given.to_numpy()
    if isinstance(given, dict) or not isinstance(given, Iterable):
        raise InputError(f"a graph is one of NetworkX or a list of pairs, and not a {type(given).__name__}")
    return _named([_pair(item, number) for number, item in enumerate(given)], nodes, directed)


def _pair(item: Any, number: int) -> list[Hashable]:
    pair = [_name(name) for name in item] if isinstance(item, Iterable) and not isinstance(item, str) else []
    if len(pair) != 2:
        raise InputError(f"a list of edges holds pairs of nodes, but item {number} is {item!r:.60}")
    return pair


def _name(name: Any) -> Hashable:
    if isinstance(name, np.generic | np.ndarray):
        name = name.tolist()
    if type(name) in (list, tuple):
        return tuple(map(_name, name))
    if not isinstance(name, Hashable) or name is None or name != name:  # NaN is unequal to itself
        raise InputError(f"{name!r:.60} cannot be the name of a node")
    return name


def _data_lines(source: Source, form: str) -> list[Line]:
    """The lines without comments and prose. A line that begins like `form` is always kept, even if it is mistyped."""
    is_data = re.compile(form).match

    def is_comment(text: str) -> bool:
        return not is_data(text) and (text.lstrip().startswith(("#", "%")) or edge_lists.is_prose(text))

    return [line for line in Page(source, filled=VISIBLE).lines(is_comment) if line.text]


def _dimacs(source: Source, directed: bool) -> Listing:
    """Comments `c ...`, the line `p edge NODES EDGES`, and then `e U V` for each edge or `a U V` for each arc."""
    header, size, promised, weighted = None, 0, 0, False
    pairs: Pairs = []
    letters = set()
    for line in _data_lines(source, r"(?i)\s*([cepnv](\s|$)|a\s+\d|\d+(\s|$))"):
        words = line.text.lower().split()
        if words[0] == "c":
            continue
        if words[0] == "p" and not header:
            header, (kind, size, promised) = line, _dimacs_header(line)
            directed |= kind in DIMACS_DIRECTED
        elif header and words[0] in ("n", "v") and len(words) > 1 and words[1].isdecimal():  # a node's weight or place
            _node(words[1], size, line)
            weighted = True
        elif header and (words[0] in ("e", "a") or words[0].isdecimal()):
            letter, numbers = ("", words) if words[0].isdecimal() else (words[0], words[1:])
            if len(numbers) < 2 or (numbers[2:] and not (letter and all(map(edge_lists.is_weight, numbers[2:])))):
                raise line.error("expected an edge, such as `e 1 2`")
            letters.add(letter)
            if {"a", "e"} <= letters:
                raise line.error("this file has both edges and arcs; write each edge as two arcs")
            weighted |= len(numbers) > 2
            pairs.append((_node(numbers[0], size, line), _node(numbers[1], size, line)))
        else:
            raise line.error("expected one `p` line, and after it edges such as `e 1 2`")
    if not header:
        raise source.lines[0].error("expected `p edge NODES EDGES`")
    if weighted:
        source.notes.append("skipped the weights")
    directed |= "a" in letters
    # Some files list each edge in both directions, and count it once.
    if promised != len(pairs) and (directed or promised != len({frozenset(pair) for pair in pairs})):
        raise edge_lists.miscount(header, promised, len(pairs))
    return Listing(range(1, size + 1), pairs, directed)


def _dimacs_header(line: Line) -> tuple[str, int, int]:
    found = re.fullmatch(r"\s*p\s+([a-z]*)\s*(\d{1,18})\s+(\d{1,18})", line.text.lower())
    if not found or found[1] not in DIMACS_UNDIRECTED + DIMACS_DIRECTED:
        raise line.error("expected `p edge NODES EDGES`; other DIMACS files, such as a CNF, are no graphs")
    require_nodes(int(found[2]))
    return found[1], int(found[2]), int(found[3])


def _matrix_market(source: Source, directed: bool) -> Listing:
    """A banner, the line `ROWS COLUMNS ENTRIES`, and the entries. Only the banner gives them a direction."""
    banner = next((line for line in source.lines if re.match(MATRIX_MARKET, line.text)), source.lines[0])
    kinds = r"(pattern|real|double|integer|complex)\s+(general|symmetric|skew-symmetric|hermitian)"
    if not (found := re.search(rf"matrixmarket\s+matrix\s+coordinate\s+{kinds}$", banner.text.lower())):
        raise banner.error("expected a graph's banner, such as %%MatrixMarket matrix coordinate pattern symmetric")
    header, *entries = _data_lines(source, r"\s*\d") or [source.lines[-1]]
    sizes = re.fullmatch(r"\s*(\d{1,18})\s+\1\s+(\d{1,18})", header.text)
    if not sizes:
        raise header.error("expected the size of a square matrix: its rows, as many columns, and its entries")
    size, promised = int(sizes[1]), int(sizes[2])
    require_nodes(size)
    if promised != len(entries):
        raise edge_lists.miscount(header, promised, len(entries))
    pairs, columns = [], len(entries[0].text.split()) if entries else 0
    for line in entries:
        words = line.text.split()
        if len(words) != columns or not 2 <= columns <= 4 or not all(map(edge_lists.is_weight, words[2:])):
            raise line.error("expected an entry: a row, a column, and a value on every line or on none")
        pairs.append((_node(words[0], size, line), _node(words[1], size, line)))
    if columns > 2:
        source.notes.append("skipped the weights")
    if found[2] == "general":
        source.notes.append("took each entry of this general matrix for an arc from its row to its column")
    return Listing(range(1, size + 1), pairs, found[2] == "general")


def _tsplib(source: Source, directed: bool) -> Listing:
    """Lines of `KEYWORD : value`, and sections of edges that end with -1."""
    size, adjacency, in_places = 0, False, False
    sections: dict[str, Pairs] = {}
    lines = iter(_data_lines(source, rf"{TSPLIB_KEYWORD}|(?-i:\s*[A-Z]+_)|\s*-?\d"))
    for line in lines:
        if not (found := re.match(TSPLIB_KEYWORD, line.text)):
            if not (in_places and all(map(edge_lists.is_weight, line.text.split()))):
                raise line.error("expected a keyword of an HCP file, such as DIMENSION or EDGE_DATA_SECTION")
            continue
        keyword, value = found[1].upper().removesuffix("_SECTION"), found[2].upper()
        in_places = keyword in ("DISPLAY_DATA", "NODE_COORD")
        if keyword == "TYPE":
            if value not in ("HCP", "DHCP"):
                kind = printable(value)
                raise line.error(f"this TSPLIB file is of the type {kind}, and only the type HCP is a graph to solve")
            directed |= value == "DHCP"
        elif keyword == "DIMENSION":
            if not re.fullmatch(r"0*[1-9][0-9]{0,17}", value):
                raise line.error(f"expected the number of nodes, but found {value!r}")
            require_nodes(size := int(value))
        elif keyword == "EDGE_DATA_FORMAT":
            if value not in ("EDGE_LIST", "ADJ_LIST"):
                raise line.error(f"expected EDGE_LIST or ADJ_LIST, but found {found[2]!r}", found.start(2))
            adjacency = value == "ADJ_LIST"
        elif keyword in ("EDGE_DATA", "FIXED_EDGES"):
            if not size or value or keyword in sections:
                raise line.error("a section comes once, after DIMENSION, and its edges begin on the next line")
            section = (_tsplib_lists if adjacency and keyword == "EDGE_DATA" else _tsplib_edges)(lines, size)
            if section is None:
                raise source.lines[-1].error("no line of -1 ends the edges, so the file may be cut short")
            sections[keyword] = section
    if "EDGE_DATA" not in sections:
        raise source.lines[-1].error("the file ends without an EDGE_DATA_SECTION")
    return Listing(range(1, size + 1), sections["EDGE_DATA"], directed, sections.get("FIXED_EDGES", ()))


def _tsplib_edges(lines: Iterator[Line], size: int) -> Pairs | None:
    """The edges of a section that has one on each line, or None if the section has no end."""
    pairs: Pairs = []
    for line in lines:
        words = line.text.replace(",", " ").split()
        if words in (["-1"], ["EOF"], ["eof"]):
            return pairs
        if len(words) != 2:
            raise line.error("expected the two nodes of an edge, or -1 after the last edge")
        pairs.append((_node(words[0], size, line), _node(words[1], size, line)))
    return None


def _tsplib_lists(lines: Iterator[Line], size: int) -> Pairs | None:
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
                head = _node(word, size, line)
            else:
                pairs.append((head, _node(word, size, line)))
    return None


def _node(word: str, size: int, line: Line) -> int:
    """The index from 0 of a node that the file numbers from 1."""
    if word.isdecimal() and len(word) < 12 and 1 <= (number := int(word)) <= size:
        return number - 1
    found = re.search(rf"(?<![\w-]){re.escape(word)}(?!\w)", line.text)
    raise line.error(f"expected a node from 1 to {size}, but found {word!r}", found.start() if found else 0)
