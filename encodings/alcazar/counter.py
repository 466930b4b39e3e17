"""A Chinese-remainder counter: each cell knows its position modulo a few small primes.

An arc adds one to every counter, except where it enters the root. So the length of a loop without the root
is a multiple of all the primes; with enough primes no such loop fits the board.
After Heule, "Chinese Remainder Encoding for Hamiltonian Cycles", SAT 2021.
"""

from solver import Formula

PRIMES = 2, 3, 5, 7, 11, 13, 17, 19, 23


def build(cnf: Formula) -> None:
    cnf.cover()
    size, arcs = cnf.graph.size, cnf.arcs()
    root = size - 1
    # In a bipartite graph, such as a grid, every loop is even without a counter.
    primes, shortest_stray_loop = (PRIMES[1:], 2) if cnf.graph.bipartite else (PRIMES, 1)
    for prime in primes:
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
