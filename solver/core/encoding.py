"""An encoding is one file, bundled or the user's own: `.lp` for a logic program, `.py` for a CNF."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

P = TypeVar("P")  # P is the type of a parsed problem.
A = TypeVar("A")  # A is the type of an answer to one.

# An encoding of a path or a tour is given these facts, whether they come from a board, a graph or rules with doors.
PATH_INPUTS = "cell/1", "edge/2", "door/1", "given/2", "given_end/1", "loop/0", "lone/1"

LANGUAGES = ".lp", ".py"
LOGIC_SUFFIXES = ".lp", ".asp", ".pl", ".clingo", ".gringo", ".dlv"
_PACKAGE = Path(__file__).parent.parent
# A wheel carries the folder inside the package; a checkout has it beside the package.
BUNDLED = _PACKAGE / "encodings" if (_PACKAGE / "encodings").is_dir() else _PACKAGE.parent / "encodings"
STRING = r'"(?:\\.|[^"\\])*"'  # This matches a string in a logic program, with its escapes.


# A puzzle with a package of its own may have a rules file too, but that package reads and solves it.
RULE_PUZZLES = sorted(
    path.parent.name for path in BUNDLED.glob("*/rules.lp") if not (_PACKAGE / "puzzles" / path.parent.name).is_dir()
)
BESIDE_RULES = "setting", "lemmas", "techniques", "drawing"  # These are read with a rules.lp, and are no encodings.


class Script(NamedTuple):
    """A file, already read, so that it can be hashed or sent to another machine."""

    name: str
    text: str
    includes: tuple["Script", ...] = ()


class Encoding(NamedTuple):
    """A program that states a puzzle to an engine."""

    name: str
    language: str
    script: Script
    bundled: bool = False
    function: Callable[[Any], object] | None = None  # Python callers may give this in place of a `.py` file.


class Atoms(NamedTuple, Generic[P, A]):
    """How a puzzle is put to a logic program, and how its answers are read back."""

    facts: Callable[[P], str]
    inputs: Sequence[str]  # These are signatures, such as "edge/2".
    outputs: Sequence[str]
    read: Callable[[P, str], A]  # This reads an answer from the shown atoms, or raises WrongAnswer.
    write: Callable[[P, A], str]  # This writes an answer as facts, always in the same way.
    reads_any_atoms: bool = False  # `read` also takes atoms that are no whole answer, such as those that all share.


def flattened(scripts: Iterable[Script]) -> list[Script]:
    """Some files and all that they include, each once."""
    found: dict[str, Script] = {}
    for script in scripts:
        for each in script, *flattened(script.includes):
            found.setdefault(each.text, each)
    return list(found.values())
