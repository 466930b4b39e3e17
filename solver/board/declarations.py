"""What a rules file says about its boards, in comments that begin with `%@`. docs/rules.md lists them."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any, NamedTuple

from solver.core.encoding import BUNDLED, RULE_PUZZLES, Script, flattened
from solver.errors import InputError

DECLARATION = re.compile(r"%@[ \t]*(\S*)[ \t]*(.*?)\s*")
VARIANT = re.compile(r"(?m)^#const (\w+) *=[^%\n]*% *[wW]ith (\w+), (.*?)\.? *$")
DEFAULT = re.compile(r"(?m)^#const (\w+) *= *(\w+) *\.")
RANGE = re.compile(r"(\d{1,9})\.\.(\d{0,9})")
ADDRESS_NAME = r"[a-z]+(?:-[a-z]+|\d)?"  # what puzz.link may call a puzzle
OUTSIDE, UNKNOWN = "x", "?"
GAPS = OUTSIDE, "@"  # where they are declared and have no look, these clues stand for no cell at all
SIDES = "top", "bottom", "left", "right"
BLOCKS = "clues", "rooms", "corners", "across", "down", *SIDES, "top-lists", "left-lists"
CODECS = (
    "digits", "numbers", "arrows", "pearls", "base36", "borders", "room-numbers", "outside", "sums", "lists",
    "constant", "counts", "trees", "dots", "corner-digits", "blocked",
)  # fmt: skip
SECTIONS = "rooms", "clues", "shaded", "colours", "steps", "fences"  # of a pzprv3 file
SYMBOLS = (
    "black", "circled", "small", "split", "white-circle", "black-circle", "dot", "star", "lamp", "tent", "tree",
    "rising", "falling", "triangle",
)  # fmt: skip
# The first is the default.
STYLES = {
    "grid": ("lines", "dots", "dashes", "nothing"),
    "rooms": ("borders", "cages"),
    "steps": ("lines", "colours"),
    "fences": ("lines", "borders"),
    "labels": ("text", "regions"),
}


def _one_of(words: Collection[str]) -> str:
    return f"(?:{'|'.join(words)})"


class Form(NamedTuple):
    pattern: str  # of the rest of the line
    example: str
    choices: Collection[str] = ()


FORMS = {
    "name": Form(r"[a-z\d ]+", "queens"),
    "clues": Form(r".+", "0..4 w Nn ?"),
    "alias": Form(r"\S+ \S+( if \S+)?", "- x"),
    "only": Form(rf"{_one_of(BLOCKS)}( \S+)+", "across w b", BLOCKS),
    "times": Form(r"[1-9]\d?", "2"),
    "walls": Form(r"yes|no", "no"),
    "blocks": Form(rf"({_one_of(BLOCKS)}\??( |$))+", "clues rooms?", BLOCKS),
    "boxes": Form(r"", ""),
    "doors": Form(r"", ""),
    "size": Form(r"([a-z]\w*( |$))+", "stars"),
    "usual": Form(r"[1-9]\d?x[1-9]\d?", "9x9"),
    "lines": Form(r"[1-4]", "2"),
    "pearls": Form(r"\S+ \S+", "w b"),
    "draw": Form(
        "|".join(f"{part} as {_one_of(styles)}" for part, styles in STYLES.items())
        + rf"|(clues|labels)( \S+)+ as {_one_of(SYMBOLS)}( [ns]?[ew]?)?",
        "clues 0..4 x as black",
        [*(f"{part} as {'|'.join(styles)}" for part, styles in STYLES.items()), *SYMBOLS],
    ),
    "keep": Form(r"ends", "ends"),
    "address": Form(
        rf"{_one_of(CODECS)}(\+{_one_of(CODECS)})*( {ADDRESS_NAME}(/[a-z])?)+", "borders+numbers ripple", CODECS
    ),
    "pzprv3": Form(rf"({_one_of(SECTIONS)}( |$))+", "clues shaded steps", SECTIONS),
    "guess": Form(r"", ""),
    "claim": Form(r"[1-9]\d?x[1-9]\d? [1-9]\d{0,3}", "9x9 17"),
    "letters": Form(r"", ""),
    "runs": Form(r"", ""),
    "default": Form(r"", ""),
}


class Look(NamedTuple):
    of: str  # clues or labels
    patterns: tuple[str, ...]
    symbol: str
    where: str = ""  # a point of the compass


class Declarations(NamedTuple):
    name: str = ""
    other_names: tuple[str, ...] = ()
    title: str = ""  # the name as it is printed, such as "Star Battle"
    task: str = ""  # the rules for a player; `Board.task` fills in the constants that stand in braces
    defaults: tuple[tuple[str, str], ...] = ()  # each constant of the rules, with the value that the file gives it
    variants: tuple[tuple[str, str, str], ...] = ()  # a constant, a value, and what the rules then add
    guessed: bool = False  # a grid that fits several puzzles is taken for the only one of them that says this
    claim: tuple[int, ...] = ()  # a grid of this width and height, with so many clues that do not clash, is this puzzle
    # Input
    clues: tuple[str, ...] = ()  # patterns; none means any clue
    only: tuple[tuple[str, ...], ...] = ()  # a block, and the patterns of the clues that it may have
    aliases: tuple[tuple[str, ...], ...] = ()  # what may be written, the clue that it stands for, and any condition
    letters: bool = False  # the numbers up to the grid's side may be written with a digit or a letter each
    runs: bool = False  # the lists outside the grid are the lengths of the runs of shaded cells
    times: int | None = None  # each number stands in the grid so many times
    walls: bool = True  # a grid may have them
    doors: bool = False  # its outline is a wall, which may have them
    blocks: tuple[str, ...] = ("clues",)  # of its text file; one that ends in ? may be missing
    boxes: bool = False
    size_constants: tuple[str, ...] = ()  # that follow the rows and columns on the size line
    usual: tuple[int, int] | None = None  # width and height
    keep_ends: bool = False  # the lowest and the highest number belong to the board, and are never rubbed out
    # Look
    lines: int = 0  # the most parallel lines of step/3, if that is drawn
    styles: tuple[tuple[str, str], ...] = ()
    looks: tuple[Look, ...] = ()
    drawing: Script | None = None  # the rules with their drawing.lp, if they have a part `#program drawing.`
    # Address
    codecs: tuple[str, ...] = ()
    address_names: tuple[str, ...] = ()  # at puzz.link; the first is written, and lits/c allows the flag c
    sections: tuple[str, ...] = ()  # of its pzprv3 files

    def knows(self, clue: str) -> bool:
        return not self.clues or any(matches(pattern, clue) for pattern in self.clues)

    @property
    def expected(self) -> str:
        """The known clues, for a message."""
        return ", ".join(map(_in_words, self.clues)) + ", or . for an empty cell"

    def has(self, block: str) -> bool:
        """Whether its text file has such a block, or may have."""
        return block in self.blocks or f"{block}?" in self.blocks

    def style(self, part: str) -> str:
        """How the grid, rooms, steps, fences or labels are drawn."""
        return dict(self.styles).get(part, STYLES[part][0])

    @property
    def has_small_clues(self) -> bool:
        """Whether they stand in a corner of their cell, and leave room for a label."""
        return any(look.symbol == "small" for look in self.looks)

    def look(self, of: str, text: str) -> Look | None:
        """How one of the clues or labels is drawn, if not as its text."""
        for look in self.looks:
            if look.of == of and any(matches(pattern, text) for pattern in look.patterns):
                return look
        return None

    def unaliased(self, tokens: Collection[str]) -> dict[str, str]:
        """The clues that some of a grid's tokens stand for.

        An alias with no condition holds only in a grid that lacks the clue itself. If its token is also a usual mark
        for an empty cell, it holds only where no earlier alias has given that clue.
        """
        found: dict[str, str] = {}
        for written, clue, *condition in self.aliases:
            if written in ("-", "-1") and clue in found.values():
                continue
            if condition[-1] in tokens if condition else clue not in tokens:
                for token in tokens if "N" in written else {written}.intersection(tokens):
                    if numbers := _regex(written).fullmatch(token):
                        found[token] = clue.replace("N", "%s") % numbers.groups() if numbers.groups() else clue
        return found


def is_compound(pattern: str) -> bool:
    """Whether N stands for a number in a pattern, as in Nn, N* and N,N. Alone or among capitals, it is a letter."""
    return bool(re.fullmatch(r"N[a-z]+", pattern) or ("N" in pattern and re.fullmatch(r"(N?[^\w%])+N?", pattern)))


def matches(pattern: str, clue: str) -> bool:
    if bounds := RANGE.fullmatch(pattern):
        is_number = clue.isascii() and clue.isdecimal() and len(clue) < 10
        return is_number and int(bounds[1]) <= int(clue) <= int(bounds[2] or clue)
    return bool(_regex(pattern).fullmatch(clue))


@lru_cache(256)
def _regex(pattern: str) -> re.Pattern[str]:
    literal = re.escape(pattern)
    return re.compile(literal.replace("N", "([0-9]{1,9})") if is_compound(pattern) else literal)


def sample_of(pattern: str) -> str:
    """A clue that fits a pattern."""
    if bounds := RANGE.fullmatch(pattern):
        return bounds[1] if bounds[1] != "0" or bounds[2] == "0" else "1"
    return pattern.replace("N", "2") if is_compound(pattern) else pattern


def _in_words(pattern: str) -> str:
    if bounds := RANGE.fullmatch(pattern):
        return f"{bounds[1]} to {bounds[2]}" if bounds[2] else f"a number from {bounds[1]}"
    example = sample_of(pattern)
    return f"'{example}'" if "," in example else example


def declared_in(script: Script, name: str) -> Declarations:
    variants = (found for each in flattened([script]) for found in VARIANT.findall(each.text))
    title, task = _title_and_task(script.text, name)
    defaults = tuple(DEFAULT.findall(script.text))
    declared = Declarations(name, title=title, task=task, defaults=defaults, variants=tuple(variants))
    lines = {}  # the number of the last line of each kind of declaration
    for number, line in enumerate(script.text.split("\n"), 1):
        if not (found := DECLARATION.fullmatch(line)):
            continue
        key, words = found[1], tuple(found[2].split())
        if key not in FORMS:
            raise InputError(f"unknown declaration {key!r}; expected {', '.join(FORMS)}", script.name, number, 1)
        pattern, example, choices = FORMS[key]
        if not re.fullmatch(pattern, " ".join(words)) or (key == "alias" and _has_other_numbers(*words[:2])):
            listed = f"; it knows {', '.join(choices)}" if choices else ""
            raise InputError(f"expected a line such as `%@ {key} {example}`{listed}", script.name, number, 1)
        declared = declared._replace(**_fields(declared, key, words))
        lines[key] = number
    if "room-numbers" in declared.codecs and "rooms" not in declared.blocks:
        message = "the codec room-numbers needs rooms; declare them too, as in `%@ blocks clues rooms`"
        raise InputError(message, script.name, lines["address"], 1)
    return declared


def _has_other_numbers(written: str, clue: str) -> bool:
    return _regex(written).groups != _regex(clue).groups


def _fields(declared: Declarations, key: str, words: tuple[str, ...]) -> dict[str, Any]:
    """The fields of `Declarations` that one `%@` line sets."""
    match key, words:
        case "name", _:
            return {"other_names": declared.other_names + words}
        case "clues", _:
            return {"clues": declared.clues + words}
        case "only", _:
            return {"only": (*declared.only, words)}
        case "alias", _:
            return {"aliases": (*declared.aliases, words)}
        case (("times" | "lines"), (number,)):
            return {key: int(number)}
        case "walls", (answer,):
            return {"walls": answer == "yes"}
        case "blocks", _:
            return {"blocks": words}
        case "pzprv3", _:
            return {"sections": words}
        case "guess", _:
            return {"guessed": True}
        case (("boxes" | "doors" | "letters" | "runs"), _):
            return {key: True}
        case "claim", (size, clues):
            return {"claim": (*map(int, size.split("x")), int(clues))}
        case "size", _:
            return {"size_constants": words}
        case "usual", (size,):
            return {"usual": tuple(map(int, size.split("x")))}
        case "keep", _:
            return {"keep_ends": True}
        case "pearls", (white, black):
            pearls = Look("clues", (white,), "white-circle"), Look("clues", (black,), "black-circle")
            return {"looks": declared.looks + pearls}
        case "draw", (part, "as", style):
            return {"styles": (*declared.styles, (part, style))}
        case "draw", (of, *rest):
            symbol = len(rest) - rest[::-1].index("as")
            return {"looks": (*declared.looks, Look(of, tuple(rest[: symbol - 1]), *rest[symbol:]))}
        case "address", (codecs, *names):
            return {"codecs": tuple(codecs.split("+")), "address_names": declared.address_names + tuple(names)}
    return {}


def _title_and_task(text: str, name: str) -> tuple[str, str]:
    """A rules file opens with a paragraph such as "Star Battle: place stars". Without a title, its name serves."""
    opening = re.match(r"(%[ \t]+\S.*\n)*", text)
    words = " ".join(line.lstrip("% \t") for line in opening[0].splitlines()) if opening else ""
    title = name
    if titled := re.match(r"([\w-]+(?: [\w-]+)?)(?: \(.*?\))?: ", words):
        title, words = titled[1], words[titled.end() :]
    return title[:1].upper() + title[1:], words[:1].upper() + words[1:]


@cache
def bundled(name: str) -> Declarations:
    path = BUNDLED / name / "rules.lp"
    return declared_in(Script(str(path), path.read_text("utf-8")), name)


def all_bundled() -> dict[str, Declarations]:
    return {name: bundled(name) for name in RULE_PUZZLES}
