"""OR-Tools' AddCircuit with its default portfolio. Reading and drawing are ours, so only the search differs.

Usage: ortools_circuit.py [--unique] FILE...
"""

import sys

import numpy as np
from ortools.sat.python import cp_model

import solver
from solver.puzzles.alcazar.board import PASSAGE
from solver.puzzles.alcazar.text import board_text


def solutions(board):
    model, arcs, steps = cp_model.CpModel(), [], {}
    node = {tuple(cell): number for number, cell in enumerate(np.argwhere(board.cells).tolist())}
    outside = len(node)

    def join(one, other):
        forth, back = model.new_bool_var(""), model.new_bool_var("")
        arcs.extend([(one, other, forth), (other, one, back)])
        return forth, back

    for gap in np.flatnonzero(board.plan == PASSAGE).tolist():
        steps[gap] = join(*(node[cell] for cell in board.beside(gap)))
    for cell in np.argwhere(board.doors).tolist():
        join(node[tuple(cell)], outside)
    if len({tail for tail, _, _ in arcs}) < outside + (not board.loop):
        return  # AddCircuit would ignore a node without arcs
    model.add_circuit(arcs)
    search = cp_model.CpSolver()
    while search.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        used = [gap for gap, pair in steps.items() if any(map(search.boolean_value, pair))]
        yield board.mask(used)
        model.add(sum(arc for gap in used for arc in steps[gap]) < len(used))


def main(*names):
    impossible = False
    for name in names[names[0] == "--unique" :]:
        board = solver.read(name).instance.problem
        found = solutions(board)
        if (steps := next(found, None)) is None:
            impossible = True
        elif names[0] == "--unique":
            print("1" if next(found, None) is None else "2+")
        else:
            print(board_text(board, steps, solver.Style()), end="")
    return int(impossible)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
