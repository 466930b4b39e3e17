"""What a user can ask for. The command line, the Python API and `compare` all fill in one `Options`."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver.errors import InputError


class Script(NamedTuple):
    """A file of an encoding, already read, so that it can be hashed or sent to another machine."""

    name: str
    text: str
    includes: tuple["Script", ...] = ()


FileName = str | os.PathLike[str]
EncodingChoice = FileName | Script | Callable[[Any], object]


@dataclass(frozen=True)
class Options:
    puzzle: str | None = None
    engine: str = "auto"
    encoding: EncodingChoice | None = None
    constraints: Sequence[FileName | Script] = ()
    constants: Mapping[str, str | int] = field(default_factory=dict)
    clingo_options: Sequence[str] = ()
    sat_solver: str | None = None
    seed: int | None = None
    proof: FileName | None = None
    cross_check: bool = False
    time_limit: float | None = None
    array: str | None = None
    water_level: float | None = None
    connectivity: int = 8
    pitch: float = 45
    cell_size: float = 1

    def __post_init__(self) -> None:
        for holds, rule in (
            (self.time_limit is None or self.time_limit >= 0, "the time limit cannot be negative; 0 means none"),
            (self.seed is None or 0 <= self.seed < 2**32, "the seed must be from 0 to 4294967295"),
            (self.water_level is None or math.isfinite(self.water_level), "the water level must be a number"),
            (self.connectivity in (4, 8), "the connectivity must be 4 or 8"),
            (0 < self.pitch < 90, "the pitch must be between 0 and 90 degrees"),
            (0 < self.cell_size < 1e9, "the cell size must be above 0 and below a billion"),
        ):
            if not holds:
                raise InputError(rule)
