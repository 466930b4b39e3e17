"""From bytes to a grid, in the forms that people keep grids in.

Every line of a file is accounted for: as grid, as a header that is checked against the grid, or as prose that cannot
be data. `load.py` makes a `Source`, and `page.py` keeps that account. What is left becomes `tokens.py`'s rows of
clues, `characters.py`'s array of glyphs, or `numeric.py`'s array of numbers.
"""
