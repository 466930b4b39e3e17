"""Large boards, on each engine."""

import inputs
from harness import SEEDS, by_walls, made, ours, peer, race


def encodings():
    default = {"colours": ours("--engine clingo")}
    rivals = {"bidirectional": ours("--encoding bidirectional"), "OR-Tools": peer("ortools_circuit")}
    race("clingo at 40 × 40", default | rivals, by_walls(inputs.loops, 40), time_limit=30)
    race("clingo at 100 × 100", default, by_walls(inputs.loops, 100) | by_walls(inputs.backbite, 100), time_limit=30)


def medium():
    race("300 × 300", {"auto": ours(), "pysat": ours("--engine pysat")}, by_walls(inputs.loops, 300), time_limit=30)
    others = [by_walls(maker, 300, SEEDS[:2]) for maker in (inputs.backbite, inputs.rooms, inputs.thin, inputs.crossed)]
    cases = {case: files for group in others for case, files in group.items()}
    race("90,000 cells, other shapes", {"auto": ours(), "pysat": ours("--engine pysat")}, cases, time_limit=15)


def large():
    cases = by_walls(inputs.loops, 316) | by_walls(inputs.loops, 1000)
    for maker in inputs.rooms, inputs.thin, inputs.crossed:
        cases |= by_walls(maker, 1000, SEEDS[:1])
    race("A million cells", {"auto": ours()}, cases)


def impossible():
    cases = {}
    for side in 12, 24, 60, 200:
        cases[f"solvable {side}², 30%"] = [made(inputs.loops, side, 0.3, seed) for seed in SEEDS]
        cases[f"mutilated {side}²"] = [made(inputs.mutilated, side)]
        cases[f"two rooms {side}²"] = [made(inputs.two_rooms, side)]
    race("Impossible by a colour count", {"auto": ours()}, cases)


SUITES = [encodings, medium, large, impossible]
