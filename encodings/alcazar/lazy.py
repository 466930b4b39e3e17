"""Two edges at every cell; stray loops are merged away, or cut off as they turn up.

To forbid every stray loop beforehand would take a clause for each set of cells. So the search goes round:

1. The SAT solver finds a cover: two edges at every cell. A cover falls into loops, and one loop is the answer.
2. Loops that run side by side are merged, without asking the solver.

       ┌─┐ ┌─┐      ┌─────┐
       │ │ │ │  =>  │     │
       └─┘ └─┘      └─────┘

3. For each loop that is left, `cut` below gives clauses that every tour keeps and this cover breaks. Back to 1.

After Ohashi, Soh and others, "SAT-Based CEGAR Method for the Hamiltonian Cycle Problem Enhanced by
Cut-Set Constraints", SAT 2025. This is not a whole CNF, so it cannot be exported.
"""

from solver import Formula


def build(cnf: Formula) -> None:
    def cut(from_dark: list[int], from_light: list[int]) -> list[list[int]]:
        """Takes the variables of the edges that lead out of a loop, by the colour of the cell that they leave."""
        if cnf.graph.bipartite:
            # A loop has as many dark cells as light ones, so the tour leaves them equally often, and at least once.
            return [from_dark, from_light]
        # No colours. The tour uses two of these edges at least: one is left, whichever is taken away. Where they
        # are many, it is cheaper to ask for just one.
        leaving = from_dark + from_light
        if 0 < len(leaving) <= 6:
            return [[other for other in leaving if other != edge] for edge in leaving]
        return [leaving]

    cnf.cut_lazily(merging=True, cut=cut)
