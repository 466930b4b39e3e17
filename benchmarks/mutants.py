"""Small changes to an encoding: each statement dropped, and each altered in one place."""

from contextlib import suppress
from random import Random

from solver.engines.grounding import ground
from solver.errors import InputError
from solver.grading.statements import alterations, edited, parts_of


def mutants(encoding, files):
    """Each part that stands in one of some files, what it becomes, and the encoding with that change."""
    for part in parts_of(encoding):
        if part.file not in files:
            continue
        yield part, "dropped", edited(encoding, {part: "pass" if encoding.language == ".py" else ""})
        changes = list(alterations(part))
        Random(part.text).shuffle(changes)
        for text in changes:
            if _runs(mutant := edited(encoding, {part: text})):
                yield part, " ".join(text.split()), mutant
                break


def _runs(encoding):
    """A mutant with an unsafe variable would be too easy to catch."""
    with suppress(InputError):
        if encoding.language == ".lp":
            ground(encoding.script, "")
        return True
    return False
