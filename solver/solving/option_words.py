"""The options that make up `Options`, as words: on the command line, and in a configuration of `compare`."""

import argparse
import math
from collections.abc import Sequence
from dataclasses import fields
from typing import NoReturn

from solver.errors import InputError
from solver.settings import Options
from solver.solving.catalogue import PACKAGES


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def add_input_options(parser: Parser) -> None:
    add = parser.add_argument_group("the puzzle").add_argument
    add("--puzzle", type=str.lower, choices=PACKAGES, help="by default, recognised from the content")
    add("--water-level", type=float, metavar="H", help="ponds: at or below H is water (default: exactly 0 is)")
    add("--connectivity", type=int, choices=(4, 8), help="ponds: 4 joins sides only, 8 corners too (default)")
    add("--array", metavar="NAME", help="which array of an .npz file to read")
    add("--pitch", type=pitch, help="roof: in degrees (default 45), or as rise:run such as 6:12")
    add("--cell-size", type=float, metavar="LENGTH", help="roof: the side of a cell (default 1)")


def add_engine_options(parser: Parser) -> None:
    add = parser.add_argument_group("the engine", "Any other --option=value goes to clingo.").add_argument
    add("--engine", type=str.lower, help="auto (the default), clingo, pysat, flow or numpy")
    add("--encoding", metavar="NAME|FILE", help="a bundled encoding, or your own .lp or .py file")
    add("--sat-solver", metavar="NAME", help="cadical195 (the default), cadical153, glucose4, glucose42 or minisat22")
    add("--seed", type=int, metavar="N", help="vary the search")
    add("-c", "--const", action="append", type=constant, metavar="NAME=VALUE", help="set a constant of the encoding")
    add("-t", "--threads", metavar="N", help="clingo's threads")
    add("--configuration", metavar="NAME", help="one of clingo's, such as trendy; replaces the encoding's options")


def settings_from(
    arguments: argparse.Namespace, constraints: Sequence[str] = (), unknown: Sequence[str] = ()
) -> Options:
    given = {
        field.name: value for field in fields(Options) if (value := getattr(arguments, field.name, None)) is not None
    }
    passed = {
        "--parallel-mode": getattr(arguments, "threads", None),
        "--configuration": getattr(arguments, "configuration", None),
    }
    clingo_options = [*(f"{option}={value}" for option, value in passed.items() if value), *unknown]
    constants = dict(getattr(arguments, "const", None) or ())
    return Options(**given, constraints=tuple(constraints), constants=constants, clingo_options=clingo_options)


def constant(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (name and value):
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, but found {text!r}")
    return name.strip(), value


def pitch(text: str) -> float:
    rise, _, run = text.replace("/", ":").partition(":")
    return math.degrees(math.atan2(float(rise), float(run))) if run else float(rise)
