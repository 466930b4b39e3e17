"""From bytes to a grid, in the forms that people keep grids in.

Every line of a file is accounted for: as grid, as a header that is checked against the grid, or as prose that cannot
be data. `load.py` makes a `Source`, and `page.py` keeps that account. Which lines could be rows is said by `layout.py`
where cells are parted, by `characters.py` where each is a character, and by `lattice.py` where they have walls. The
rows then become `tokens.py`'s clues, an array of glyphs, or `values.py`'s array of numbers.
"""
