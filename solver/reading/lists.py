"""Grids written as code: JSON or Python lists, and C or Java braces."""

import re

from solver.core.source import Line, Source
from solver.errors import InputError

NESTED = re.compile(r"[\[{(]\s*[\[{]|\[\s*\(|\(\s*\(\s*[-\d]")
FLAT = re.compile(r"^(?:[^=\n]*=)?[ \t]*([\[{])\s*(?:[-+.\d\"'])", re.MULTILINE | re.IGNORECASE)
NOISE = re.compile(r"//.*|/\*[^*]*\*/|new \w+(?:\[\])+|(?<=[\s,])#.*")
SUFFIX = re.compile(r"(?<=[\d.])[fFL]\b")
BRACKET = re.compile(r"[\[\]{}()]")
HEAD = 4000  # characters within which a list must begin


def is_list(source: Source) -> bool:
    head = _blanked(source.text[:HEAD])
    last = source.lines[-1].text
    return bool(NESTED.search(head) or (FLAT.search(head) and (BRACKET.search(last) or last.endswith(","))))


def rows(source: Source) -> list[Line]:
    """The innermost lists, each as a line of values."""
    text = source.text
    if re.search("[a-zA-Z/#]", text):
        text = SUFFIX.sub(" ", _blanked(text))
    nested, flat = NESTED.search(text, 0, HEAD), FLAT.search(text, 0, HEAD)
    begin = nested.start() + bool(re.match(r"\(\s*[\[{]", nested[0])) if nested else flat.start(1) if flat else 0
    found: list[Line] = []
    depth, row_depth, after = 0, 2 if nested else 1, begin
    number = text.count("\n", 0, begin) + 1
    for bracket in BRACKET.finditer(text, begin):
        between = Line(
            number, text[after : bracket.start()], after - text.rfind("\n", max(after - 10_000, 0), after) - 1
        )
        number, after = number + between.text.count("\n"), bracket.end()
        opens = bracket[0] in "[{("
        if depth == row_depth:
            if opens:
                raise between.error("the lists are nested too deeply; the limit is a list of rows", len(between.text))
            if not (values := between.text.replace("\n", " ").rstrip().removesuffix(",")):
                raise between.error("this row is empty; give every row the same number of values")
            found.append(between._replace(text=values))
        elif between.text.strip(", \t\n") or (depth == 0 and not opens):
            raise between.error("expected a row in brackets here")
        depth += 1 if opens else -1
        if depth == 0 and nested:
            break
    if depth or not found:
        raise InputError("the list is cut short: a closing bracket is missing", line=number, column=1)
    if re.search(r"\d", text[after:]) and (not nested or NESTED.search(text, after)):
        raise InputError("more numbers follow the grid; keep one grid in a file", line=number, column=1)
    return found


def _blanked(text: str) -> str:
    """Comments and `new int[]` turn into spaces, so that positions stay true."""
    return NOISE.sub(lambda noise: re.sub(".", " ", noise[0]), text)
