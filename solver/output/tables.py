"""A table as plain text, Markdown, LaTeX or CSV. Whatever is in a name stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

LATEX = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}", "`": r"\texttt{\char18}",
    "[": "{[}", "*": "{*}",  # unbraced, LaTeX would read these as part of the \\ that ends the row before
    "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}", "Æ": r"\AE{}", "ł": r"\l{}", "Ł": r"\L{}",
    "×": r"$\times$",
}  # fmt: skip
ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
# A spreadsheet would run the first kind as a formula, and turn the second into a number or a date.
NOT_PLAIN_TEXT = re.compile(r"^\s*[=+\-@'\t\r]|^\d[\d.,/:eE -]*$")


class Table(NamedTuple):
    header: Sequence[str]
    body: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)  # these columns hold words, and so are aligned to the left
    footer: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()
    best: Collection[tuple[int, int]] = ()  # the line and column of each of the body's best values

    @property
    def sides(self) -> list[str]:
        return ["l" if column in self.words else "r" for column in range(len(self.header))]


def text(table: Table) -> str:
    lines = [list(map(printable, line)) for line in (table.header, *table.body, *table.footer)]
    return "".join(f"{line.rstrip()}\n" for line in [*_aligned(lines, table.sides, "  "), *map(printable, table.notes)])


def markdown(table: Table) -> str:
    lines = [list(map(_markdown, line)) for line in (table.header, *table.body, *table.footer)]
    lines.insert(1, [":--" if side == "l" else "--:" for side in table.sides])
    rows = "".join(f"| {line} |\n" for line in _aligned(lines, table.sides, " | "))
    return rows + "".join(f"\n{_markdown(note)}\n" for note in table.notes)


def latex(table: Table) -> str:
    """Writes a table for LaTeX's \\input that needs no package."""
    tabular = _tabular(table._replace(best=()), r"\hline", r"\hline", r"\hline")
    return tabular + "".join(f"\n{_latex(note)}\n" for note in table.notes)


def booktabs(table: Table) -> str:
    """Writes a table for a paper. The best values are bold, and the notes are left to the author's caption."""
    return _tabular(table, r"\toprule", r"\midrule", r"\bottomrule")


def _tabular(table: Table, top: str, middle: str, bottom: str) -> str:
    parts = [[list(map(_latex, line)) for line in part] for part in ([table.header], table.body, table.footer)]
    for line, column in table.best:
        parts[1][line][column] = rf"\textbf{{{parts[1][line][column]}}}"
    rows = f"{middle}\n".join("".join(" & ".join(line) + " \\\\\n" for line in part) for part in parts if part)
    return f"\\begin{{tabular}}{{{''.join(table.sides)}}}\n{top}\n{rows}{bottom}\n\\end{{tabular}}\n"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    lines = []
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(f"'{cell}" if _needs_quote(cell) else cell for cell in row)
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def _needs_quote(cell: object) -> bool:
    return isinstance(cell, str) and bool(NOT_PLAIN_TEXT.search(cell))


def printable(cell: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in cell)


def _aligned(lines: list[list[str]], sides: list[str], gap: str) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pads = [str.ljust if side == "l" else str.rjust for side in sides]
    return [gap.join(pad(cell, width) for pad, cell, width in zip(pads, line, widths, strict=True)) for line in lines]


def _markdown(cell: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(cell))


def _latex(cell: str) -> str:
    written = "".join(map(_latex_character, unicodedata.normalize("NFC", printable(cell))))
    return re.sub(r"([-'])(?=\1)", r"\1{}", written)  # -- would become one dash


def _latex_character(character: str) -> str:
    """A character that LaTeX's own fonts lack is written as its Unicode number."""
    if character in LATEX or character.isascii():
        return LATEX.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    letter, mark = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and mark in ACCENTS:
        return f"\\{ACCENTS[mark]}{{{letter}}}"
    return f"{{[U+{ord(character):04X}]}}"
