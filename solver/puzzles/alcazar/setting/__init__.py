"""Where the walls of a new board go."""
