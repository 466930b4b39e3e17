"""Grids written as code: JSON or Python lists, C or Java braces, and MATLAB matrices. They are turned into rows."""

import re
from typing import NamedTuple

from solver.reading.characters import Glyphs, padded
from solver.reading.page import Page

NESTED = re.compile(r"[\[{(]\s*[\[{]|\[\s*\(|\(\s*\(\s*[-\d]")
# A list that starts a line with a value, or one that is given a name.
FLAT = re.compile(r"""(?:^[ \t]*(?=[\[{]\s*[-+.\d"'])|=[ \t]*(?:[\w.]+\()?|^[\w.]+\()([\[{])""", re.MULTILINE)
BRACKETS = re.compile(r"(?:[\[{(]\s*){1,4}")
STRINGS = re.compile(r"""(\[)\s*["']""")
# A string is matched so that nothing in it is taken for a comment.
NOISE = r"""("[^"\n]*"|'[^'\n]*')|//.*|/\*[^*]*\*/|new \w+(?:\[\])+|(?<![^\s,\[])[#%](?!N/A|[A-Z/0]+[!?]).*|\.\.\.\n"""
STRING = r""""([^"\n]*)"|'([^'\n]*)'"""
# A line of numbers, one that begins with two, or a row in brackets.
VALUES = r"""^[ \t,;\[\]{}()]*[-+."']*\d(?:[^a-zA-Z\n]*$|[\d.]*[ \t,]+-?\d)|^[ \t]*\[(?=.*\d)(?=.*,).*\][ \t,]*$"""
CLOSING = {"[": "]", "{": "}", "(": ")"}
HEAD = 4000  # characters within which a list must begin
ROWS = re.compile(r"(?:[\[{(](?![\s,]*[\]})])[^\[\]{}()]*+[\]})][\s,;]*+)*+")
TOO_DEEP = "the lists are nested too deeply; the limit is a list of rows"
NO_ROW = "expected a row in brackets here"


class Listing(NamedTuple):
    start: int  # the bracket that opens the first innermost list
    end: int  # past the one that closes the last
    nested: bool
    around: str  # the rest of the text


class Strings(NamedTuple):
    strings: list[str]
    start: int


def is_list(text: str) -> bool:
    if not re.search(r"[\[{(]", text[:HEAD]):
        return False
    head = _blanked(text[:HEAD])
    if NESTED.search(head):
        return True
    flat = _flat(head)
    # A title may have brackets too: then they close on its line, and rows with none follow.
    return bool(flat and not re.match(r".*[\]}].*\n\s*[-+.\d*#]", head[flat.start(1) :]))


def find_list(page: Page) -> Listing:
    if any(mark in page.text for mark in "/#%") or "new " in page.text[:HEAD] or "...\n" in page.text[:HEAD]:
        page.text = _blanked(page.text)
    text, opening = page.text, _opening_brackets(page)
    opener = text[opening[-1]]
    last_row = re.compile(rf"\{CLOSING[opener]}(?![\s,]*\{opener})").search(text, opening[-1])
    closing = last_row
    if last_row and len(opening) == 2:
        closing = re.compile(r"[^\s,]").search(text, last_row.end())
    if not (last_row and closing):
        raise page.source.error("the list is cut short: a closing bracket is missing", len(text.rstrip()))
    if closing[0] != CLOSING[text[opening[0]]]:
        raise page.source.error(NO_ROW, closing.start())
    before, after = " " * page.start + text[page.start : opening[0]], text[closing.end() :]
    _account_for(page, before, after)
    return Listing(opening[-1], last_row.end(), len(opening) == 2, f"{before}\n{after[:HEAD]}")


def unfold(page: Page, listing: Listing, as_one_row: bool = False) -> bool:
    """Leave only the list on the page, a row to a line and every value in its place. True if the rows were strings."""
    body = page.text[listing.start : listing.end]
    rows = ROWS.match(body)
    assert rows
    if rows.end() < len(body):
        raise page.source.error(_fault(body[rows.end() :]), listing.start + rows.end())
    if are_strings := _has_a_string_for_each_row(body, listing):
        body = re.sub(f"(?s){STRING}|.", lambda part: f"\n{part[0][1:-1]}\n"[: len(part[0])], body)
    elif listing.nested or re.search(r"[\]})]", body[:-1]):
        body = re.sub(r"[\]})][\s,;]*", lambda end: "\n".ljust(len(end[0])), body.replace("\n", " "))
    elif ";" in body:
        body = body[:-1].replace(";", "\n") + "\n"
    else:
        widths = {line.strip(" \t,[{(").count(",") for line in body[:-1].split("\n") if re.search(r"\w", line)}
        in_lines = not as_one_row and (not re.search(r",\s*\n", body) or (len(widths) == 1 and widths != {0}))
        if "\n" in body[1:-1].strip() and not as_one_row:
            page.source.notes.append(
                f"took {'each line of the list for a' if in_lines else 'the whole list for one'} row"
            )
        body = (body if in_lines else body.replace("\n", " "))[:-1] + "\n"
    body = body.translate(str.maketrans("[{('", '   "'))
    page.text = "\n" * listing.start + body
    page.narrow(listing.start, listing.end)
    return are_strings


def read_characters(page: Page, limit: int, what: str) -> Glyphs:
    """A list with a string for each row, or with a list of characters for each."""
    listing = find_list(page)
    lists = _strings(page, listing)
    if len(lists) == 1 and not listing.nested:
        rows = lists[0].strings

        def offset(row: int, column: int) -> int:
            strings = list(re.compile(STRING).finditer(page.text, listing.start, listing.end))
            return strings[row].start() + 1 + column

        return Glyphs(page.source, padded("\n".join(rows), limit, what)[0], offset)
    for strings, start in lists:
        if len(strings) > 1 and max(map(len, strings)) > 1:
            raise page.source.error("a cell is one character, but this row has a longer string", start)
    text = "\n".join("".join(string or " " for string in row.strings) for row in lists)
    return Glyphs(page.source, padded(text, limit, what)[0], lambda row, column: lists[row].start)


def _fault(rest: str) -> str:
    if re.match(r"[\[{(][\s,]*[\]})]", rest):
        return "this row is empty; give every row the same number of values"
    return TOO_DEEP if rest[0] in CLOSING else NO_ROW


def _has_a_string_for_each_row(body: str, listing: Listing) -> bool:
    """And not one for each cell, as in `["1.5", "2"]`."""
    if listing.nested:
        return bool(re.fullmatch(r"""(\[\s*(["'])[0-9]{2,}\2\s*\][\s,]*)+""", body))
    if not re.fullmatch(rf"[\[{{(](\s*+({STRING})\s*+,?)++\s*[\]}})]", body):
        return False
    texts = [double or single for double, single in re.findall(STRING, body)]
    are_digits = all(text.isdecimal() and len(text) > 1 for text in texts)
    return are_digits or not all(re.fullmatch(r".?|-?\d+(\.\d+)?", text) for text in texts)


def _opening_brackets(page: Page) -> list[int]:
    """Where the list opens, and where its first row does, if that has brackets of its own."""
    head = page.text[:HEAD]
    if nested := NESTED.search(head):
        brackets = BRACKETS.match(page.text, nested.start())
        assert brackets
        opening = [nested.start() + index for index, mark in enumerate(brackets[0]) if mark in CLOSING]
        if re.match(r"\(\s*[\[{]", nested[0]) and (len(opening) > 2 or head[: nested.start()][-1:].isalnum()):
            del opening[0]  # of a call, such as array([[
        if len(opening) > 2:
            raise page.source.error(TOO_DEEP, opening[2])
        return opening
    if flat := _flat(head):
        return [flat.start(1)]
    raise page.error("expected a list here")


def _strings(page: Page, listing: Listing) -> list[Strings]:
    """The innermost lists, which must hold only strings."""
    text, rows, offset = page.text, [], listing.start
    row = re.compile(rf"[\s,]*([\[{{(](?:\s*+(?:{STRING})\s*+,?)*+)\s*([\]}})]?)")
    while offset < listing.end:
        found = row.match(text, offset)
        if found and found.end() > listing.end:
            raise page.source.error("a bracket stands inside this string", listing.end - 1)
        if not found or not found[4]:
            raise page.source.error("expected a string in quotes here", found.end() if found else offset)
        rows.append(Strings([double or single for double, single in re.findall(STRING, found[1])], found.start(1)))
        offset = found.end()
    return rows


def _flat(head: str) -> re.Match[str] | None:
    """A brace before a string opens a JSON object, and no list."""
    found = FLAT.search(head)
    if found and not re.match(r"""\{\s*["'][^"'\n]*["']\s*:""", head[found.start(1) :]):
        return found
    return STRINGS.search(head)


def _account_for(page: Page, before: str, after: str) -> None:
    """Code and words may stand round the list, but no other values."""
    values = re.compile(VALUES, re.MULTILINE)
    if found := values.search(before):
        raise page.source.error("these numbers stand outside the list; keep one grid in a file", found.start())
    if found := values.search(after) or NESTED.search(after) or re.search(r"=\s*[\[{]\s*[-\d]", after):
        offset = len(page.text) - len(after) + found.start()
        raise page.source.error("more numbers follow the grid; keep one grid in a file", offset)
    if re.search(r"\w", before + after):
        page.source.skipped.append("the text round the list")


def _blanked(text: str) -> str:
    """Comments and `new int[]` turn into spaces, so that positions stay true."""
    return re.sub(NOISE, lambda noise: noise[1] or _spaces(noise[0]), text)


def _spaces(noise: str) -> str:
    return " " * len(noise) if noise == "...\n" else re.sub(".", " ", noise)  # MATLAB goes on in the next line
