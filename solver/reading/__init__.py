"""From bytes to a grid or a graph, in the forms that people keep them in.

Every line of a file is accounted for: as grid, as a header that is checked against the grid, or as prose that cannot
be data. `load.py` makes a `Source`, and `page.py` keeps that account. `rows.py` is the one path from there to the rows
of a grid, whatever they hold. They then become `tokens.py`'s clues, `characters.py`'s glyphs or `values.py`'s numbers.
Only a drawing with walls has other lines than rows, and goes by `lattice.py`.
"""
