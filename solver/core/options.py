"""How an option is described. One description serves the command line, Python and `compare`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, fields
from functools import cache
from typing import Any, NamedTuple

from solver.errors import InputError


class Option(NamedTuple):
    commands: Sequence[str]  # These commands take the option.
    help: str
    value: str = ""  # The help calls its value this. A switch has no value.
    default: Any = None
    # This reads the value from its word. It is None if the command line gives the value in another way.
    parse: Callable[[str], Any] | None = str
    flags: Sequence[str] = ()  # By default, the flag is the field's name with dashes.
    holds: Callable[[Any], bool] = lambda value: True
    demand: str = ""  # This is the message for a value of which `holds` is false.
    arguments: dict[str, Any] | None = None  # These are any further keywords for argparse.
    group: str = ""  # The help lists the option under this heading.


def option(commands: Sequence[str], help: str, value: str = "", default: Any = None, **details: Any) -> Any:
    """Make a field for a dataclass of options."""
    return field(
        default_factory=lambda: default, metadata={"option": Option(commands, help, value, default, **details)}
    )


def described(options: Any) -> Mapping[str, Option]:
    """The description of each field of a dataclass of options, or of an instance of one."""
    return _described(options if isinstance(options, type) else type(options))


@cache
def _described(options: type) -> Mapping[str, Option]:
    return {each.name: each.metadata["option"] for each in fields(options)}


def flag(options: Any, name: str) -> str:
    """What the command line calls an option."""
    return (described(options)[name].flags or ["--" + name.replace("_", "-")])[0]


def given(options: Any) -> dict[str, Any]:
    """The options that do not have their default."""
    values = vars(options)
    return {
        name: value
        for name, description in described(options).items()
        if (value := values[name]) is not None and value not in (description.default, [], {})
    }


def validate(options: Any) -> None:
    """Refuse bad values. numpy's numbers, and words as the command line has them, are turned into plain values."""
    for name, description in described(options).items():
        if (value := getattr(options, name)) is None:
            continue
        if hasattr(value, "tolist"):
            value = value.tolist()
        try:
            if isinstance(value, str) and description.demand and description.parse:
                value = description.parse(value)
            holds = description.holds(value)
        except (TypeError, ValueError):
            holds = False
        if not holds:
            raise InputError(description.demand)
        object.__setattr__(options, name, value)


def refuse_others(options: Any, command: str) -> None:
    descriptions = described(options)
    for name in given(options):
        if command not in descriptions[name].commands:
            raise InputError(f"{name} does not apply to {command}, only to {', '.join(descriptions[name].commands)}")
