"""Roofs and ponds."""

import inputs
from harness import SEEDS, made, ours, peer, race
from terrains import FORMS, terrain


def fixpoints():
    cases = {}
    for side in 158, 500:
        cases[f"roof {side}², solid"] = [made(inputs.roof, side, 1, SEEDS[0])]
        cases[f"roof {side}², wings"] = [made(inputs.roof, side, 0.65, SEEDS[0])]
        cases[f"ponds {side}², all water"] = [made(inputs.ponds, side, 1, SEEDS[0])]
        cases[f"ponds {side}², 45% water"] = [made(inputs.ponds, side, 0.45, SEEDS[0])]
        cases[f"ponds {side}², snake"] = [made(inputs.snake, side)]
    race("Roofs and ponds on clingo", {"clingo": ours("--engine clingo"), "numpy": ours("--engine numpy")}, cases)


def arrays():
    roofs = {name: [made(inputs.roof, 1500, density, SEEDS[0])] for name, density in (("wings", 0.65), ("solid", 1))}
    race("Roofs of 1500 × 1500", {"auto": ours(), "scipy script": peer("scipy_roof")}, roofs, repeats=5)


def readers():
    programs = {"auto": ours("--format sizes"), "scipy script": peer("scipy_ponds")}
    race("Ponds of 4000 × 4000", programs, {form: [terrain(form)] for form in FORMS}, repeats=3)


SUITES = [fixpoints, arrays, readers]
