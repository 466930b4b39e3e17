"""One model of a pencil puzzle, with its facts, its text forms, its addresses and its shapes."""
