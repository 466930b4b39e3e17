"""Picks single `#program` parts out of a rules file and its setting, and runs those that only derive."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from clingo import Symbol

from solver.core.encoding import STRING, Script, flattened
from solver.engines.grounding import ground
from solver.errors import InputError
from solver.rules.rules import Rules

# A `#program` directive with its name and parameters, or else a comment or string, which may hide one.
PART = re.compile(rf"(?s:%\*.*?\*%)|%.*|{STRING}|#program\s+(\w+)\s*(\([^()]*\))?\s*\.")
# What the deriving parts may tell us.
RESULTS = "fits/1", "fits/2", "stays/1", "favours/1", "fewest/1", "printed/2", "refused/1"

Derived = dict[str, list[Sequence[Symbol]]]  # for each of the RESULTS, the arguments of its atoms, in order


def words_in(rules: Rules, part: str) -> set[str]:
    """All the words in a part's text. The predicates that it reads are among them."""
    texts = (text for script in flattened([rules.extended]) for name, _, text in _parts_of(script) if name == part)
    return {word for text in texts for word in re.findall(r"\w+", text)}


def _parts_of(script: Script) -> Iterator[tuple[str, str, str]]:
    """The name, the parameters and the text of each part of one file, in order."""
    name, parameters, start = "base", "", 0
    for found in PART.finditer(script.text):
        if found[1]:
            yield name, parameters, script.text[start : found.start()]
            name, parameters, start = found[1], found[2] or "", found.end()
    yield name, parameters, script.text[start:]


@lru_cache(256)
def only(script: Script, *parts: str) -> Script:
    """These parts as the base program, and the others switched off. Every line stays where it is, for errors.

    A part with parameters stays as it is, to be grounded later.
    """

    def rewritten(name: str, parameters: str, text: str) -> str:
        if parameters:
            return f"#program {name}{parameters}.{text}"
        if name in parts:
            return f"#program base.{text}"
        # Constants belong to all parts. Any other text is left out, as it would be parsed for each draft.
        return f"#program unused.{text}" if "#const" in text else "\n" * text.count("\n")

    text = "".join(rewritten(*part) for part in _parts_of(script)).removeprefix("#program base.")
    return Script(script.name, text, tuple(only(each, *parts) for each in script.includes))


def derived_by(rules: Rules, part: str, facts: str) -> Derived:
    shown = "".join(f"#show {signature}." for signature in RESULTS)
    control = ground(only(rules.extended, part), facts + shown, ["--warn=none"])
    found: Derived = defaultdict(list)
    with control.solve(yield_=True) as models:
        if (model := next(iter(models), None)) is None:
            raise InputError(f"`#program {part}.` has no answer set; it should only derive", rules.script.name)
        for atom in sorted(model.symbols(shown=True)):
            arguments = atom.arguments
            found[f"{atom.name}/{len(arguments)}"].append(arguments)
    return found
