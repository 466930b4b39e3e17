"""Options as words: on the command line, and in a configuration of `compare`."""

import argparse
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, NoReturn

from solver.core.options import described, flag
from solver.errors import InputError
from solver.settings import Options

OUR_FLAGS = {flag(Options, name) for name in described(Options)}
# argparse knows -1 and -1.5 for numbers, but would take these for options.
ODD_NEGATIVE_NUMBER = re.compile(r"-\d+\.|-[\d.]+[eE][-+]?\d+")


class Parser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._groups: dict[str, Any] = {"": self}

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")

    def parse_words(self, words: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
        """Return the arguments, and the words that no option took."""
        joined: list[str] = []
        for word in words:
            if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and ODD_NEGATIVE_NUMBER.fullmatch(word):
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        return self.parse_known_args(joined)

    def group(self, title: str) -> Any:
        """The options under one heading of the help."""
        if title not in self._groups:
            self._groups[title] = self.add_argument_group(title)
        return self._groups[title]

    def add_described(self, options: type, command: str, without: Collection[str] = ()) -> None:
        """Take those fields of a dataclass of options that apply to a command."""
        for name, option in described(options).items():
            if command not in option.commands or name in without:
                continue
            add = self.group(option.group).add_argument
            if name == "clingo_options":
                add("-t", "--threads", metavar="N", help="clingo's threads")
                add(
                    "--configuration",
                    metavar="NAME",
                    help="one of clingo's configurations; any other --option=value also goes to clingo",
                )
            elif option.parse:
                how: dict[str, Any] = {"action": "store_const", "const": True}
                if option.value:
                    how = {"type": _explaining(option.parse), "metavar": option.value}
                flags = option.flags or [flag(options, name)]
                add(*flags, dest=name, help=option.help, **how | (option.arguments or {}))


def _explaining(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """Wrap a parser of values, so that argparse shows its message and not one of its own."""

    def value(word: str) -> Any:
        try:
            return parse(word)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        except ValueError:
            raise argparse.ArgumentTypeError(f"cannot read {word!r}") from None

    return value


def keywords_of(options: type, arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in described(options) if (value := getattr(arguments, name, None)) is not None}


def options_of(arguments: argparse.Namespace, constraints: Sequence[str] = (), unknown: Sequence[str] = ()) -> Options:
    """Make the options from parsed arguments. The `unknown` words, which no option took, are passed on to clingo."""
    refuse_our_options(unknown)
    for word in unknown:
        _require_clingos(word, OUR_FLAGS | {"--stats", "--format", "--output", "--ascii", "--models"})
    named = {"--parallel-mode": "threads", "--configuration": "configuration"}
    passed = [f"{option}={value}" for option, name in named.items() if (value := getattr(arguments, name, None))]
    keywords = keywords_of(Options, arguments)
    keywords["constants"] = dict(keywords.get("constants", ()))
    return Options(**keywords, constraints=constraints, clingo_options=[*passed, *unknown])


def refuse_our_options(unknown: Sequence[str]) -> None:
    """Among the words that a command did not take, refuse any that is an option of another command."""
    for word in unknown:
        if (written := word.partition("=")[0]) in OUR_FLAGS:
            raise InputError(f"{written} does not apply to this command")


def _require_clingos(word: str, ours: Collection[str]) -> None:
    """Refuse an option that is not one of clingo's in full.

    It might be a slip in one of ours, which clingo would take.
    """
    from difflib import get_close_matches

    from solver.engines.clingo_options import full_name

    written = word.partition("=")[0]
    if written.startswith("--") and (name := full_name(word)) != written:
        near = get_close_matches(written, ours, 1, cutoff=0.75) or ([name] if name else [])
        raise InputError(f"there is no option {written}" + "".join(f"; did you mean {each}?" for each in near))
