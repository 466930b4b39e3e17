"""Splits the lines of an edge list into cells."""

import csv
import re
from typing import NamedTuple

from solver.core.source import Line
from solver.puzzles.graph.formats.common import directed

COMMENT = re.compile(r"(^|\s)(#|%|//).*")
SHEET_ERROR = re.compile(r"#(N/A|DIV/0!|VALUE!|REF!|NUM!|NULL!|NAME\?)")
SAYS_DIRECTED = re.compile(r"(?i)\s*[#%]\s*(directed graph|asym\b)")  # as the SNAP and KONECT collections put it
ARROW = re.compile(r"->|<-|→|^\s*(strict\s+)?digraph\b")
NETWORKX_DATA = re.compile(r"\s\{.*\}$")
PYTHON_PAIR = re.compile(r"[(\[]([^()\[\]]*)[)\]],?")
DASHED_PAIR = re.compile(r"(\w+)(?:-+|–)(\w+)")
DECIMAL_COMMA = re.compile(r"[^\s,;]+ +[^\s,;]+ +-?\d+,\d+")
DECIMAL = re.compile(r"\d{1,15}\.\d+(e\+0\d)?")
TOKEN = re.compile(r'"([^"]*)"|(\([^()\s]*\)|[^\s,;]+)')


class Row(NamedTuple):
    words: list[str]
    cells: list[str]  # the words, and the empty cells of a table
    line: Line


def row_of(line: Line) -> Row:
    words = line.text.split()
    if all(map(str.isalnum, words)) and "\t" not in line.text:  # most lines of most files
        return Row(words, words, line)
    cells = [_whole(cell) for cell in _cells(line)]
    return Row([cell for cell in cells if cell], cells, line)


def _whole(cell: str) -> str:
    """numpy and pandas save the node 2 as 2.0 if their table holds floats."""
    return str(int(float(cell))) if DECIMAL.fullmatch(cell) and float(cell).is_integer() else cell


def _cells(line: Line) -> list[str]:
    if SAYS_DIRECTED.match(line.text):
        raise directed("so this comment says", line)
    if error := SHEET_ERROR.search(line.text):  # it would pass for a comment
        raise line.error(f"{error[0]} is a spreadsheet's error, and no node", error.start())
    text = NETWORKX_DATA.sub("", COMMENT.sub("", line.text)).strip(" ")
    if arrow := ARROW.search(text):
        raise directed(f"it has {arrow[0].strip()}", line)
    if pair := PYTHON_PAIR.fullmatch(text):
        text = pair[1].replace("'", '"')
    if pair := DASHED_PAIR.fullmatch(text):
        return list(pair.groups())
    if DECIMAL_COMMA.fullmatch(text):
        return text.split()
    words = [quoted or bare for quoted, bare in TOKEN.findall(text) if bare not in ("-", "--", "–")]
    separator = next((mark for mark in "\t;," if mark in text.strip("\t;,")), None)
    if not separator or text.startswith("("):
        return words
    try:  # names may hold spaces
        return [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    except csv.Error as error:
        raise line.error(f"cannot split this line: {error}") from None
