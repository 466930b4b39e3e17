"""Roofs and ponds."""

import inputs
from harness import SEEDS, made, ours, peer, race
from terrains import FORMS, terrain


def fixpoints():
    cases = {
        "roof 500²": [made(inputs.roof, 500, 0.65, SEEDS[0])],
        "ponds 500²": [made(inputs.ponds, 500, 0.45, SEEDS[0])],
    }
    race("Roofs and ponds on clingo", {"clingo": ours("--engine clingo"), "numpy": ours("--engine numpy")}, cases)


def arrays():
    roofs = {"roof 1500²": [made(inputs.roof, 1500, 0.65, SEEDS[0])]}
    race("Roofs of 1500 × 1500", {"auto": ours(), "scipy script": peer("scipy_roof")}, roofs, repeats=5)


def readers():
    programs = {"auto": ours("--format sizes"), "scipy script": peer("scipy_ponds")}
    race("Ponds of 4000 × 4000", programs, {form: [terrain(form)] for form in FORMS}, repeats=3)


SUITES = [fixpoints, arrays, readers]
