"""Picks single `#program` parts out of a rules file and its setting, and runs those that only derive."""

import re
from collections import defaultdict
from collections.abc import Sequence

from clingo import Symbol

from solver.core.encoding import Script, flattened
from solver.engines.grounding import ground
from solver.engines.outline import outline_of
from solver.errors import InputError
from solver.rules.rules import Rules

PART = re.compile(r"#program\s+(\w+)\s*\.")
RESULTS = "fits/1", "fits/2", "stays/1", "fewest/1", "printed/2", "refused/1"  # what the deriving parts may tell us

Derived = dict[str, list[Sequence[Symbol]]]  # for each of the RESULTS, the arguments of its atoms, in order


def has_part(rules: Rules, name: str) -> bool:
    return (name, 0) in outline_of(rules.extended).parts


def words_in(rules: Rules, part: str) -> set[str]:
    """All the words in a part's text. The predicates that it reads are among them."""
    words = set()
    for script in flattened([rules.extended]):
        _, *pieces = PART.split(script.text)
        for name, text in zip(pieces[::2], pieces[1::2], strict=True):
            if name == part:
                words.update(re.findall(r"\w+", text))
    return words


def only(script: Script, *parts: str) -> Script:
    """These parts as the base program, and the others switched off. Every line stays where it is, for errors."""

    def renamed(name: str) -> str:
        return "#program base." if name in parts else "#program unused."

    text = PART.sub(lambda found: renamed(found[1]), script.text)
    includes = tuple(only(each, *parts) for each in script.includes)
    return Script(script.name, text if "base" in parts else renamed("base") + text, includes)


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
