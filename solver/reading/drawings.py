"""The titles, the size line and the captions round a grid that is drawn in characters."""

from collections.abc import Callable

from solver.core.source import WORD, Source
from solver.errors import InputError
from solver.reading.page import Page
from solver.reading.sizes import Size, numbers_in, take_size


def frame(source: Source, is_row: Callable[[str], object]) -> tuple[Page, Size | None]:
    """What is left when these are taken off. `is_row` says whether a line could be a row, with a slip or not."""
    page = Page(source)
    titles = page.take_above(lambda line: not is_row(line) and not numbers_in(line))
    size = take_size(page)
    titles += page.take_above(lambda line: not is_row(line))
    captions = page.take_below(lambda line: not is_row(line) and _is_caption(line))
    if not page:
        raise InputError("there is no grid in this text", line=1, column=1)
    if size and len(size.numbers) == 1:  # as likely the puzzle's number
        titles, size = [*titles, str(size.numbers[0])], None
    page.name_prose(titles, "title")
    page.name_prose(captions, "caption")
    return page, size


def _is_caption(line: str) -> bool:
    """Below a grid only words are safe: anything else may be a row that is cut short."""
    return bool(WORD.search(line))
