"""Large boards, on each engine."""

import inputs
from harness import SEEDS, by_walls, made, ours, peer, race


def encodings():
    default = {"colours": ours("--engine clingo")}
    rivals = {"bidirectional": ours("--encoding bidirectional"), "OR-Tools": peer("ortools_circuit")}
    race("clingo at 40 × 40", default | rivals, by_walls(inputs.loops, 40), time_limit=30)
    cases = by_walls(inputs.loops, 100) | by_walls(inputs.backbite, 100)
    cases["house 64², rooms of 4"] = [made(inputs.house, 64, 4, seed) for seed in SEEDS]
    race("clingo at 100 × 100", default, cases, time_limit=30)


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


def hard():
    cases = {}
    for side, walls in (48, 0), (96, 0), (96, 0.2), (600, 0):
        cases[f"theta {side}², {walls:.0%}"] = [made(inputs.theta, side, walls, seed) for seed in SEEDS]
    for side, room in (128, 4), (192, 6), (384, 4), (384, 6):
        cases[f"house {side}², rooms of {room}"] = [made(inputs.house, side, room, seed) for seed in SEEDS]
    for rows, bands, answer in (60, 21, "no loop"), (62, 21, "a loop"), (200, 69, "no loop"), (202, 69, "a loop"):
        cases[f"honeycomb {rows} × {3 * bands}, {answer}"] = [made(inputs.honeycomb, rows, bands)]
    cases["honeycomb 32 × 27 beside a hall, no loop"] = [made(inputs.honeycomb, 32, 9, 20)]
    race("Hard boards", {"auto": ours()}, cases, time_limit=10)


def choice():
    cases = {f"loops {side}², 30%": [made(inputs.loops, side, 0.3, SEEDS[0])] for side in (12, 60, 100)}
    cases["crossed 300², 30%"] = [made(inputs.crossed, 300, 0.3, SEEDS[0])]
    cases["mutilated 200²"] = [made(inputs.mutilated, 200)]
    cases |= {f"two rooms {side}²": [made(inputs.two_rooms, side)] for side in (60, 200)}
    cases["theta 30²"] = [made(inputs.theta, 30, 0, SEEDS[0])]
    engines = {engine: ours(f"--engine {engine}") for engine in ("auto", "pysat", "flow")}
    race("auto against single engines", engines, cases, time_limit=3, repeats=5)


SUITES = [encodings, medium, large, impossible, hard, choice]
