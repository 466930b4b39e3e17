"""A Chinese-remainder counter: each cell knows its position modulo a few small primes.

An arc adds one to every counter, except where it enters the root. So the length of a loop without the root
is a multiple of all the primes, and of 2, as in any grid; with enough primes no such loop fits the board.
After Heule, "Chinese Remainder Encoding for Hamiltonian Cycles", SAT 2021.
"""

from solver.alcazar.cnf.formula import Formula

PRIMES = 3, 5, 7, 11, 13, 17, 19, 23


def build(cnf: Formula) -> None:
    cnf.cover()
    size, arcs = cnf.graph.size, cnf.arcs()
    root, shortest_stray_loop = size - 1, 2
    for prime in PRIMES:
        if shortest_stray_loop >= size:
            break
        shortest_stray_loop *= prime
        remainder = [[cnf.new() for _ in range(prime)] for _ in range(size)]
        cnf.add(remainder[root][0])
        for node in range(size):
            cnf.exactly(1, remainder[node])
        for tail, head, arc in arcs:
            if head != root:
                for value in range(prime):
                    cnf.add(-arc, -remainder[tail][value], remainder[head][(value + 1) % prime])
