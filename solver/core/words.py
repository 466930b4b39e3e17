"""Small pieces of messages and of command lines."""

import re
import shlex
from collections.abc import Sequence


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def listed(things: Sequence[object], most: int = 8) -> str:
    """Names the first few things, and says how many more there are."""
    return ", ".join(map(str, things[:most])) + (f" and {len(things) - most:,} more" if len(things) > most else "")


def printable(text: str) -> str:
    """Escapes the control characters in a user's text, since a terminal would obey them."""
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


def split_words(command: str) -> list[str]:
    """Splits like a shell. A backslash escapes only a space or a quote, so that a Windows path stays whole."""
    return shlex.split(re.sub(r"""('[^']*')|\\(?![\s'"])""", lambda found: found[1] or r"\\", command))
