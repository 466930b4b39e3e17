"""Tells a title or a caption from a row of numbers with a slip in it. In doubt it is a row, and so gets refused."""

import re
from itertools import groupby

from solver.core.source import WORD
from solver.reading.layout import Layout, is_number

# What programs write where they have no number, and letters that are typed for digits.
STAND_IN = re.compile(
    r"[-+]?(nan|inf(inity)?)|n/?[ad]|null|nil|none|no_?data(_value)?|missing|void|err(or)?(:?\d+)?|#[a-z/0-9]+[!?]|#n/a"
    r"|<na>|[-–—?*.]|(?-i:[OoIl]+)|([a-z])\5+",
    re.IGNORECASE,
)
COMMENT = re.compile(r"[#%](?![,;\t])|//")
TITLE = re.compile(
    r"(level|puzzle|map|terrain|grid|example|fig(ure)?|table|case|test|plot|no|day|sheet|page|sample|input|size)\b",
    re.IGNORECASE,
)
YEAR_OR_ITEM = re.compile(r"(19|20)\d\d\b|\d+[.)] [A-Z]")
FIELD = re.compile(r'[^\s,;|"]+')
ENOUGH = 2000  # characters to judge a line by
ADVICE = "If this line is a title or a caption, start it with #"


def is_prose(line: str, rows: Layout) -> bool:
    """Whether a line cannot be one of the rows."""
    text = line[:ENOUGH].strip(' \t,;|"')
    fields = FIELD.findall(text)
    if not fields or (COMMENT.match(text) and not STAND_IN.fullmatch(fields[0])):
        return True
    fills_a_row = len(rows.cells(line)) == rows.width
    is_value = [is_number(field) or bool(STAND_IN.fullmatch(field)) for field in fields]
    words = [field for field, value in zip(fields, is_value, strict=True) if not value]
    if not any(map(is_number, fields)):
        return not fills_a_row or (bool(words) and _could_be_names(rows.cells(text)))

    values = len(fields) - len(words)
    longest_run = max(len(list(run)) for value, run in groupby(is_value) if value)
    if not words or longest_run >= rows.width > 1:
        return False
    if fills_a_row and rows.width > 1:
        if values > len(words) + 1 or (rows.separator and values > 1):
            return False
        return not rows.separator and bool(TITLE.match(text) or len(set(words)) >= max(values, 2))
    if not is_value[0] and re.match(r"[^\W\d_]{2}", text):
        return text[0].isupper() or values <= len(words) or bool(TITLE.match(text))
    if rows.width == 1 and not YEAR_OR_ITEM.match(text):
        return not is_value[0]
    return bool(WORD.search(text)) and values <= len(words)


def _could_be_names(cells: list[str]) -> bool:
    """Columns have names that differ, and a rule is drawn with longer strokes than a missing value."""
    return 2 * len(set(cells)) > len(cells) + (len(cells) > 1) or all(re.fullmatch("[-:=_]{2,}", c) for c in cells)
