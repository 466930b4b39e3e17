"""Large boards, on each engine."""

import inputs
from harness import SEEDS, made, ours, peer, race


def walled(side, *families, seeds=SEEDS):
    """Each family is a maker of boards, and its share of walls."""
    return {
        f"{maker.__name__} {side}², {walls:.0%}": [made(maker, side, walls, seed) for seed in seeds]
        for maker, walls in families
    }


def encodings():
    default = {"colours": ours("--engine clingo")}
    rivals = {"bidirectional": ours("--encoding bidirectional"), "OR-Tools": peer("ortools_circuit")}
    race("clingo at 40 × 40", default | rivals, walled(40, (inputs.loops, 0.3), (inputs.loops, 0.5)), time_limit=10)
    race("clingo at 100 × 100", default, walled(100, (inputs.loops, 0.1), (inputs.backbite, 0.3)), time_limit=30)


def large():
    cases = walled(300, (inputs.loops, 0.3), (inputs.rooms, 0.5))
    race("90,000 cells", {"auto": ours(), "pysat": ours("--engine pysat")}, cases, time_limit=10)
    families = (inputs.loops, 0.3), (inputs.rooms, 0.1), (inputs.thin, 0.3), (inputs.crossed, 0.1)
    race("A million cells", {"auto": ours()}, walled(1000, *families, seeds=SEEDS[:2]))


def hard():
    cases = {
        "mutilated 200², impossible": [made(inputs.mutilated, 200)],
        "two rooms 200², impossible": [made(inputs.two_rooms, 200)],
        "theta 600²": [made(inputs.theta, 600, 0, seed) for seed in SEEDS],
        "house 384², rooms of 4": [made(inputs.house, 384, 4, seed) for seed in SEEDS],
        "honeycomb 202 × 207": [made(inputs.honeycomb, 202, 69)],
        "honeycomb 32 × 27 beside a hall, impossible": [made(inputs.honeycomb, 32, 9, 20)],
    }
    race("Hard boards", {"auto": ours()}, cases, time_limit=10)


SUITES = [encodings, large, hard]
