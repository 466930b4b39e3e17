"""How wide a graph the frontier engine takes."""

MOST_WIDTH = 40  # nodes on a frontier
MOST_WATCHED = 21  # nodes whose degrees one move compares
MOST_WAYS = 8_000_000  # into one table; about 1 GB
TRIAL_WAYS = 1_000_000  # into one table, where more than MOST_WAYS are expected
MOST_KEPT_WAYS = 100_000_000  # into all tables, when they are kept to read tours from; up to 3 GB


class TooWide(Exception):
    """The frontier has more nodes or states than allowed. That says nothing about the graph's tours."""
