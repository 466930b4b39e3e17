"""Two edges at every cell; stray loops are merged away, or cut off as they turn up.

After Ohashi, Soh and others, "SAT-Based CEGAR Method for the Hamiltonian Cycle Problem Enhanced by
Cut-Set Constraints", SAT 2025. This is not a whole CNF, so it cannot be exported.
"""

from solver.alcazar.cnf.formula import Formula


def build(cnf: Formula) -> None:
    cnf.cut_lazily(merging=True)
