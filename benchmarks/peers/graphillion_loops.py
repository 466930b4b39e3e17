"""Graphillion counts the loops of an open grid.

Usage: graphillion_loops.py SIDE
"""

import sys

from graphillion import GraphSet, tutorial

side = int(sys.argv[1])
# Row by row. In its default order of the edges, 12 × 12 already takes gigabytes.
GraphSet.set_universe(tutorial.grid(side - 1, side - 1), traversal="as-is")
print(GraphSet.cycles(is_hamilton=True).len())
