"""Grids written as code: JSON or Python lists, C or Java braces, and MATLAB matrices. They are turned into rows."""

import re
from typing import NamedTuple

from solver.reading.layout import Alphabet
from solver.reading.page import ERASED, Page

NESTED = re.compile(r"[\[{(]\s*[\[{]|\[\s*\(|\(\s*\(\s*[-\d]")
# A list that starts a line with a value, or one that is given a name.
FLAT = re.compile(
    r"""(?:^[ \t]*(?=[\[{]\s*(?:[-+.\d"']|[^\s\[\]],))|=[ \t]*(?:[\w.]+\()?|^[\w.]+\()([\[{])""", re.MULTILINE
)
BRACKETS = re.compile(r"(?:[\[{(]\s*){1,4}")
STRINGS = re.compile(r"""(\[)\s*["']""")
# A string is matched so that nothing in it is taken for a comment.
NOISE = r"""("[^"\n]*"|'[^'\n]*')|//.*|/\*[^*]*\*/|new \w+(?:\[\])+|(?<![^\s,\[])[#%](?!N/A|[A-Z/0]+[!?]).*|\.\.\.\n"""
STRING = r""""([^"\n]*)"|'([^'\n]*)'"""
# A line of numbers, one that begins with two, or a row in brackets.
VALUES = r"""^[ \t,;\[\]{}()]*[-+."']*\d(?:[^a-zA-Z\n]*$|[\d.]*[ \t,]+-?\d)|^[ \t]*\[(?!.*[a-z]{3}).+\][ \t,]*$"""
DECLARED = r"\[\s*(\w+)\s*(?:\]\s*\[|\*)\s*(\w+)\s*\]\s*=|reshape\W+(\d+)\s*,\s*(\d+)"
BLANK = r'(?<=[\s,\[{(])(?:" *"|None|null)(?=[\s,\]})])'
CELL = r'(?:"[^"\n]*+"|[^\s,]++)'
SUFFIX = r"[fFL](?<=[\d.].)\b"  # of a number in C or Java
CLOSING = {"[": "]", "{": "}", "(": ")"}
HEAD_CHARACTERS = 4000  # A list must begin within this much of the text.
ROWS = re.compile(r"(?:[\[{(](?![\s,]*[\]})])[^\[\]{}()]*+[\]})][\s,;]*+)*+")
TOO_DEEP = "the lists are nested too deeply; the limit is a list of rows"
NO_ROW = "expected a row in brackets here"


class ListSpan(NamedTuple):
    start: int  # the bracket that opens the first innermost list
    end: int  # past the one that closes the last
    nested: bool
    around: str  # the rest of the text


def is_list(text: str) -> bool:
    if not re.search(r"[\[{(]", text[:HEAD_CHARACTERS]):
        return False
    head = _blanked(text[:HEAD_CHARACTERS])
    if NESTED.search(head):
        return True
    flat = _flat(head)
    # A title may have brackets too: then they close on its line, and rows with none follow.
    return bool(flat and not re.match(r"""(?!\[\s*["']).*[\]}].*\n\s*[-+.\d*#]""", head[flat.start(1) :]))


def _find_list(page: Page) -> ListSpan:
    if (
        any(mark in page.text for mark in "/#%")
        or "new " in page.text[:HEAD_CHARACTERS]
        or "...\n" in page.text[:HEAD_CHARACTERS]
    ):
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
    return ListSpan(opening[-1], last_row.end(), len(opening) == 2, f"{before}\n{after[:HEAD_CHARACTERS]}")


def unfold(page: Page, alphabet: Alphabet) -> bool:
    """Leave only the list on the page, a row to a line and every value in its place. True if the rows were strings."""
    listing = _find_list(page)
    body = page.text[listing.start : listing.end]
    rows = ROWS.match(body)
    assert rows
    if rows.end() < len(body):
        raise page.source.error(_fault(body[rows.end() :]), listing.start + rows.end())
    if body.count('"') % 2:
        raise page.source.error("a bracket stands inside this string", listing.end - 1)
    if are_strings := _has_a_string_for_each_row(body, listing, alphabet):
        pieces = re.split(r"""("[^"\n]*"|'[^'\n]*')""", body)
        body = "".join(f"\n{text[1:-1]}\n" if index % 2 else ERASED * len(text) for index, text in enumerate(pieces))
    else:
        body = _in_lines(page, listing, _with_plain_cells(body, alphabet))
    page.text = "\n" * listing.start + body
    page.narrow(listing.start, listing.end)
    if not (page or alphabet.marks):
        raise page.source.error("there are no numbers in this list", listing.start)
    return are_strings


def _with_plain_cells(body: str, alphabet: Alphabet) -> str:
    """Rewrite the cells of a list as a table would have them, keeping the length of the text."""
    body = body.replace("'", '"')
    if alphabet.marks:
        body = re.sub(BLANK, lambda cell: ".".ljust(len(cell[0])), body)
        return re.sub(r'\\\\([^"\n]*")', r"\\\1 ", body)  # as in a Kakuro's "3\\4"
    return re.sub(SUFFIX, " ", body) if any(suffix in body for suffix in "fFL") else body


def _in_lines(page: Page, listing: ListSpan, body: str) -> str:
    declared = re.search(DECLARED, listing.around)
    stated = [word for word in declared.groups() if word] if declared else []
    shape = tuple(map(int, stated)) if all(map(str.isdecimal, stated)) else ()
    if listing.nested or re.search(r"[\]})]", body[:-1]):
        body = re.sub(r"[\]})][\s,;]*", lambda end: "\n".ljust(len(end[0])), body.replace("\n", " "))
    elif ";" in body:
        body = body[:-1].replace(";", "\n") + "\n"
    elif shape and 0 < shape[1] < len(body):
        body = _broken(body, shape[1])
    else:
        widths = {line.strip(" \t,[{(").count(",") for line in body[:-1].split("\n") if re.search(r"\w", line)}
        in_lines = not re.search(r",\s*\n", body) or (len(widths) == 1 and widths != {0})
        if "\n" in body[1:-1].strip():
            page.source.notes.append(
                f"took {'each line of the list for a' if in_lines else 'the whole list for one'} row"
            )
        body = (body if in_lines else body.replace("\n", " "))[:-1] + "\n"
    body = body.translate(str.maketrans("[{(", "   "))
    if ",\n" in body or " \n" in body:
        body = re.sub(r", *(?=\n)", lambda comma: " " * len(comma[0]), body)
    if stated:
        lines = [line for line in body.split("\n") if line.strip()] or [""]
        found = len(lines), len(re.findall(CELL, lines[-1]))
        if found != shape if shape else len(lines) == 1:
            message = f"the array is declared as {' × '.join(stated)}, but its values do not make that"
            raise page.source.error(f"{message}; is a row or a value missing?", listing.start)
    return body


def _broken(flat: str, width: int) -> str:
    """Break a flat list into lines of `width` values."""
    row = rf"((?:{CELL}[\s,]++){{{width - 1}}}{CELL})[\s,]|[\s,]+|.+"
    values = flat[1:-1].replace("\n", " ") + " "
    return " " + re.sub(row, lambda found: f"{found[1]}\n" if found[1] else found[0].replace(",", " "), values)


def _fault(rest: str) -> str:
    if re.match(r"[\[{(][\s,]*[\]})]", rest):
        return "this row is empty; give every row the same number of values"
    return TOO_DEEP if rest[0] in CLOSING else NO_ROW


def _has_a_string_for_each_row(body: str, listing: ListSpan, alphabet: Alphabet) -> bool:
    """Whether each string of a list is a whole row, rather than one cell as in `["1.5", "2"]`."""
    if listing.nested:
        row = STRING if alphabet.is_of_characters else r"""["'][0-9]{2,}["']"""
        return bool(re.fullmatch(rf"(\[\s*({row})\s*\][\s,]*)+", body))
    if not re.fullmatch(rf"[\[{{(](\s*+({STRING})\s*+,?)++\s*[\]}})]", body):
        return False
    texts = [double or single for double, single in re.findall(STRING, body)]
    are_digits = all(text.isdecimal() and len(text) > 1 for text in texts)
    if alphabet.is_of_characters and not re.search(DECLARED, listing.around):
        return True
    return are_digits or not all(re.fullmatch(r".?|-?\d+(\.\d+)?", text) for text in texts)


def _opening_brackets(page: Page) -> list[int]:
    """Where the list opens, and where its first row does, if that has brackets of its own."""
    head = page.text[:HEAD_CHARACTERS]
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


def _flat(head: str) -> re.Match[str] | None:
    """Find where a list with no inner lists opens. The brace of a JSON object does not count."""
    found = FLAT.search(head)
    if found and not re.match(r"""\{\s*["'][^"'\n]*["']\s*:""", head[found.start(1) :]):
        return found
    return STRINGS.search(head)


def _account_for(page: Page, before: str, after: str) -> None:
    """Refuse values that stand outside the list. Code and words may stand there."""
    values = re.compile(VALUES, re.MULTILINE)
    if found := values.search(before):
        raise page.source.error("these values stand outside the list; keep one grid in a file", found.start())
    if found := values.search(after) or NESTED.search(after) or re.search(r"=\s*[\[{]\s*[-\d]", after):
        offset = len(page.text) - len(after) + found.start()
        raise page.source.error("more values follow the grid; keep one grid in a file", offset)
    if re.search(r"\w", before + after):
        page.source.skipped.append("the text round the list")


def _blanked(text: str) -> str:
    """Comments and `new int[]` turn into spaces, so that positions stay true."""
    return re.sub(NOISE, lambda noise: noise[1] or _spaces(noise[0]), text)


def _spaces(noise: str) -> str:
    return " " * len(noise) if noise == "...\n" else re.sub(".", " ", noise)  # MATLAB goes on in the next line
