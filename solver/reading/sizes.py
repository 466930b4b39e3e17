"""Only until its users have moved to `page.py`."""

from solver.reading.page import Page, Size, numbers_in

__all__ = ["Size", "numbers_in", "take_size"]

take_size = Page.take_size
