"""Blocks that stand under their names, in any order: below headings as in a `.non` file, or as the keys of JSON.

width 2        {"rows": [[2], [1]],        top: 2 1
rows            "columns": [[2], [1]]}     left: 2 1
2
"""

import re
from collections.abc import Iterator

from solver.board.declarations import SIDES, Declarations
from solver.board.forms.blocks import Draft, alphabet_of, draft_of, list_row, shape_of
from solver.board.model import MAX_CELLS, Board
from solver.core.source import COMMENT, Source
from solver.core.words import counted
from solver.errors import InputError
from solver.reading.page import Page, Token, numbers_in
from solver.reading.rows import find_rows
from solver.reading.size_limits import require_cells
from solver.reading.tokens import ClueRow, ClueTable, require_rectangle

# What else a block may be called, in the singular. Its own name always serves.
OTHER_NAMES = {
    "clues": ("grid", "puzzle", "board", "given"),
    "rooms": ("region", "cage", "area"),
    "top-lists": ("column", "col"),
    "left-lists": ("row",),
    "top": ("column", "col"),
    "left": ("row",),
}
WORDS = r"[A-Za-z][A-Za-z _-]{1,20}?"
KEY = re.compile(rf"""(?m)(?:["']({WORDS})["']\s*:|^[ \t]*({WORDS}) *[:=])\s*(?=\[)""")
HEADING = re.compile(rf"(?m)^[ \t#\[]*({WORDS})\]?(?: *[:=]|[ \t,;]*$)")
WORDED_LINE = re.compile(r"(?m)^[ \t]*(?:[a-z]{2,}(?: +\"| +[\d.]+ *$| +[a-z]+ +#)|[A-Za-z][a-z]+ *[:=])")
TITLE = re.compile(r"""(?im)(?:^|["'])title["']?\s*[:= ]\s*["']?([^"'\n]*)""")


def read(source: Source, declared: Declarations) -> Iterator[Draft]:
    """One draft if the text names the blocks that its puzzle needs, and otherwise none."""
    if not (texts := blocks_in(source, declared)):
        return
    stated = _stated_numbers(source, declared, above=min(text.start for text in texts.values()))
    rows = {block: _rows(source, declared, block, text, stated) for block, text in texts.items()}
    sizes = [_size(block, lines) for block, lines in rows.items()]
    height = stated.get("height") or next((height for height, _ in sizes if height), 1)
    width = stated.get("width") or next((width for _, width in sizes if width), 1)
    require_cells(height, width, MAX_CELLS, "a rule puzzle")
    for block, lines in rows.items():
        count, cells = shape_of(block, height, width)
        if len(lines) != count:
            message = f"a grid of {height} × {width} needs {counted(count, 'line')} here, but there are {len(lines)}"
            raise source.error(f"{message}. Is one missing? An empty list is 0", texts[block].start)
        if cells:
            require_rectangle(source, lines, cells)
    constants = {name: str(stated[name]) for name in declared.size_constants if name in stated}
    title = TITLE.search(source.text)
    yield draft_of(Board(height, width, constants=constants, title=title[1].strip() if title else ""), rows, [])


def blocks_in(source: Source, declared: Declarations) -> dict[str, Token]:
    """The text of each block that has its name above it or before it. Nothing, unless all needed blocks have one."""
    texts = _named_blocks(source, declared)
    needed = {block for block in declared.blocks if not block.endswith("?")}
    least = 1 if source.text.lstrip().startswith("{") else 2  # one heading alone is rather a title
    return texts if needed <= set(texts) and len(texts) >= least else {}


def _named_blocks(source: Source, declared: Declarations) -> dict[str, Token]:
    blocks = [block.removesuffix("?") for block in declared.blocks]
    called = {_plain(name): block for block in blocks for name in (*OTHER_NAMES.get(block, ()), block)}
    text, found = source.text, dict[str, Token]()
    spans = [(key[1] or key[2], key.end(), _end_of_list(text, key.end())) for key in KEY.finditer(text)]
    if not spans:
        headings = [
            heading for heading in HEADING.finditer(text) if _plain(heading[1]) in called or _is_a_word(heading)
        ]
        ends = [heading.start() for heading in headings[1:]] + [len(text)]
        for heading, end in zip(headings, ends, strict=False):
            other_key = WORDED_LINE.search(text, heading.end(), end)
            spans.append((heading[1], heading.end(), other_key.start() if other_key else end))
    for name, start, end in spans:
        if (block := called.get(_plain(name))) and text[start:end].strip():
            if block in found:
                raise source.error(f"this is a second block of {name}; keep one", start)
            found[block] = Token(text[start:end], start)
    return found


def _is_a_word(heading: re.Match[str]) -> bool:
    """A heading such as `Solution` ends the block above it. A row of letters or a comment does not."""
    return bool(re.fullmatch(r"[A-Z][a-z]{3,}|goal|solution|answer", heading[1])) and "#" not in heading[0]


def _plain(name: str) -> str:
    """`Row clues`, `row_hints` and `rows` are all `row`."""
    letters = re.sub("[^a-z]", "", name.lower())
    return re.sub(r"(?<=..)(clue|hint|count|list)?s?$", "", letters, count=1)


def _end_of_list(text: str, start: int) -> int:
    depth = 0
    for bracket in re.compile(r"[\[\]]").finditer(text, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.end()
    raise InputError("the list is cut short: a closing bracket is missing", line=text.count("\n", 0, start) + 1)


def _stated_numbers(source: Source, declared: Declarations, above: int) -> dict[str, int]:
    """The height, the width and the puzzle's constants, from a size line or from lines such as `width 6`."""
    names = "height", "width", *declared.size_constants
    sizes = (numbers_in(line, len(names)) for line in source.text[:above].split("\n"))
    stated = dict(zip(names, next((size for size in sizes if len(size) > 1), []), strict=False))
    keyed = re.findall(rf"""(?im)(?:^|["'])({"|".join(names)})["']?[ \t]*[:= ][ \t]*(\d{{1,9}})\b""", source.text)
    return stated | {name.lower(): int(number) for name, number in keyed}


def _rows(source: Source, declared: Declarations, block: str, text: Token, stated: dict[str, int]) -> list[ClueRow]:
    if block.endswith("-lists"):
        return list(map(list_row, _lists(text, stated.get("width" if block == "top-lists" else "height"))))
    if block in SIDES:
        return [ClueRow(text, list_row(text).cells[0].split())]
    line, indent = source.line_at(text.start), text.start - source.text.rfind("\n", 0, text.start) - 1
    alone = Source(source.name, text.text, line=line, indent=indent)
    try:
        rows = find_rows(Page(alone), alphabet_of(declared, text.text)._replace(is_ragged=False))
        table = ClueTable(rows._replace(page=rows.size.page) if rows.size else rows)  # here no line is a size line
    except InputError as error:
        raise alone.placed(error) from None
    return [ClueRow(Token(line.text, text.start + line.start), cells) for line, cells in table.rows(table.lines)]


def _lists(block: Token, stated: int | None) -> list[Token]:
    """Each list of a block. An empty line among them is an empty list, unless there are enough without it."""
    if block.text.startswith("["):
        items = re.compile(r'\[[^\[\]]*\]|"[^"]*"|[^\s,\[\]]+').finditer(block.text, 1)
        return [Token(item[0], block.start + item.start()) for item in items]
    found = list(re.finditer("(?m)^.*$", block.text.rstrip()))
    lines = [Token(line[0], block.start + line.start()) for line in found if not COMMENT.match(line[0])]
    filled = [line for line in lines if line.text.strip(" \t,;")]
    if len(filled) in (0, stated) or (not stated and len(filled) > 3 and lines[lines.index(filled[0]) :: 2] == filled):
        return filled
    lines = lines[lines[0] not in filled :] if stated else lines[lines.index(filled[0]) :]
    empty_below = min(block.text[len(block.text.rstrip()) :].count("\n") - 2, (stated or 0) - len(lines))
    return lines + [Token("", lines[-1].start)] * empty_below


def _size(block: str, rows: list[ClueRow]) -> tuple[int, int]:
    """The height and the width that a block shows, with 0 for one that it does not."""
    lines, cells = len(rows), len(rows[0].cells) if rows else 0
    return {
        "corners": (lines - 1, cells - 1),
        "across": (lines, cells + 1),
        "down": (lines + 1, cells),
        "top-lists": (0, lines),
        "left-lists": (lines, 0),
        **dict.fromkeys(("top", "bottom"), (0, cells)),
        **dict.fromkeys(("left", "right"), (cells, 0)),
    }.get(block, (lines, cells))
