"""From bytes to a grid, in the forms that people keep grids in.

Every line of a file is accounted for: as grid, as a header that is checked against the grid, or as prose that cannot
be data. `page.py` keeps that account, `load.py` makes a `Source`, and `grids.py` picks the reader for its numbers.
"""
