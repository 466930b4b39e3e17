"""The examples in the manual of rule puzzles do what it says."""

import re

import pytest
from support import ROOT, cli


@pytest.mark.parametrize("page", ["rules.md", "puzzles.md"])
def test_each_command_prints_what_the_page_shows(page, tmp_path):
    """A block under a line that ends in `NAME`: joins that file. In any other, `$` marks a command above its output."""
    blocks = re.findall(r"(?s)(?:`([\w.]+)`:\n\n)?```\w*\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))
    commands = 0
    for name, block in blocks:
        if name:
            with (tmp_path / name).open("a", encoding="utf-8") as file:
                file.write(block)
        for command, expected in re.findall(r"(?m)^\$ solve (.*)\n((?:(?!\$).*\n)*)", block):
            done = cli(*command.split(), cwd=tmp_path)
            assert (done.stderr if done.returncode else done.stdout) == expected, command
            commands += 1
    assert commands
