"""`solve play`. A `Game` knows the puzzle and an `Editor` changes its board. Only the screen knows Textual."""
