"""Simple Loop as puzz.link has it: an address, or a `pzprv3` file. A board may be huge, so both go into arrays."""

import numpy as np

from solver.board import address, pzprv3
from solver.board.declarations import Declarations
from solver.core.source import Source
from solver.puzzles.alcazar.board import ArrayBoard
from solver.reading.doors import require_size

SIMPLE_LOOP = Declarations("loop", address_names=("simpleloop",), sections=("clues", "steps"))

is_file = pzprv3.recognises


def is_address(source: Source) -> bool:
    return address.find(source) is not None


def read_address(source: Source) -> ArrayBoard:
    found = address.find(source)
    assert found
    height, width, stream = address.opened(found, SIMPLE_LOOP)
    require_size(height, width)
    blocked = stream.bits(height * width) if stream.rest.strip("/.") else np.zeros(height * width, bool)
    address.close(stream, height, width)
    if sum(bool(line.text) for line in source.lines) > 1:
        source.skipped.append("the text round the address")
    return ArrayBoard.build(~blocked.reshape(height, width))


def read_file(source: Source) -> ArrayBoard:
    file = pzprv3.opened(source, SIMPLE_LOOP)
    height, width = file.height, file.width
    require_size(height, width)
    cells = np.reshape(file.take(height, width, "[.*#]", "., * or #"), (height, width)) == "."
    drawn = np.zeros((2 * height + 1, 2 * width + 1), bool)
    if file.lines:
        across, down = file.take_lines()
        for gaps, tokens in (drawn[1::2, 2:-1:2], across), (drawn[2:-1:2, 1::2], down):
            gaps[:] = np.array(tokens, str).reshape(gaps.shape) == "1"
        if "-1" in across + down:
            source.skipped.append("the crosses")
    file.close()
    return ArrayBoard.build(cells, drawn=drawn)
