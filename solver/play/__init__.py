"""`solve play`. Only `screen/` knows Textual, and only `models/` knows the puzzles. Between them goes a `Sheet`."""
