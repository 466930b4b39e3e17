"""A graph with the names that its file gives the nodes, and the check of an answer, which is a mask over its edges."""

import json
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.words import counted, printable
from solver.errors import InputError, WrongAnswer
from solver.reading.graphs import Listing, require_nodes
from solver.settings import Options

OPTIONS = "ends", "start", "finish", "path", "directed"
BARE_WORD = re.compile(r"-?\w[\w.+-]*|\([\w,-]*\)")

Ends = tuple[int | None, int | None]  # a path's start and its finish; None leaves one open


@dataclass(frozen=True, eq=False)
class Problem:
    names: Sequence[Hashable]  # a node is an index into this list
    edges: Ints  # each edge's two nodes; no edge comes twice, and none joins a node to itself
    fixed: Mask  # the edges that must be used
    directed: bool = False
    ends: Ends | None = None  # if given, a path with these ends is wanted, and not a cycle
    terms: Sequence[str] | None = None  # the nodes as ASP terms, if that is how they were written
    further: str = ""  # other facts of its file, for encodings

    @property
    def size(self) -> int:
        return len(self.names)

    @property
    def given_ends(self) -> list[int]:
        return [end for end in self.ends or () if end is not None]

    @property
    def open_ends(self) -> int:
        return self.ends.count(None) if self.ends else 0


def build(listing: Listing, notes: list[str]) -> Problem:
    """Drops repeated edges and those from a node to itself, and says so in `notes`."""
    names, pairs, directed, fixed = listing
    if not names:
        raise InputError("this graph has no nodes")
    require_nodes(len(names))
    listed = np.concatenate([np.array(some, np.int32).reshape(-1, 2) for some in (pairs, fixed)])
    tails, heads = (listed if directed else np.sort(listed, axis=1)).T
    keys = tails.astype(np.int64) * len(names) + heads
    proper = tails != heads
    firsts = np.sort(np.unique(keys, return_index=True)[1])
    firsts = firsts[proper[firsts]]
    if loops := int((~proper).sum()):
        notes.append(f"skipped {counted(loops, 'edge')} from a node to itself")
    if repeats := int(proper[: len(pairs)].sum() - (firsts < len(pairs)).sum()):
        reason = "" if directed else ", as edges have no direction without --directed"
        notes.append(f"skipped {counted(repeats, 'repeated edge')}{reason}")
    return Problem(names, listed[firsts], np.isin(keys[firsts], keys[len(pairs) :]), directed)


def adjust(problem: Problem, options: Options) -> Problem:
    if options.directed and not problem.directed:
        raise InputError("--directed does not apply: this graph is known to have no direction")
    if options.directed is False and problem.directed:
        raise InputError("directed=False does not apply: this graph is known to be directed")
    named = options.start, options.finish
    if options.ends is not None and named != (None, None):
        raise InputError("--ends gives both the start and the finish, so leave out --start and --finish")
    start, finish = (None if name is None else _node_called(problem, name) for name in options.ends or named)
    if start is None and finish is None:
        return replace(problem, ends=(None, None)) if options.path or options.ends else problem
    if start == finish:
        raise InputError("a path has two different ends; for a cycle, give neither")
    return replace(problem, ends=(start, finish))


def _node_called(problem: Problem, name: Any) -> int:
    """Finds a node by its name, or by the text of its name, which is all that the command line has."""
    if name in problem.names:
        return problem.names.index(name)
    texts = [plain(each) for each in problem.names]
    for text in str(name), str(name).replace(" ", ""):
        if text in texts:
            return texts.index(text)
    some = ", ".join(map(word, problem.names[:3]))
    raise InputError(f"the graph has no node called {word(name)}; its nodes have names such as {some}")


def plain(name: Hashable) -> str:
    """A name as text. A pair has no spaces, so that it is one word."""
    return printable(str(name).replace(" ", "") if isinstance(name, tuple) else str(name))


def word(name: Hashable) -> str:
    """A name as one word. One with spaces or other marks stands in quotes."""
    text = plain(name)
    return text if BARE_WORD.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def check(problem: Problem, used: Mask) -> None:
    """Shares no logic with the engines."""
    walk(problem, used)


def walk(problem: Problem, used: Mask) -> list[int]:
    """The nodes in order. Where there is a choice, it sets out from the earlier node, and towards the earlier one."""
    names = problem.names
    for one, other in problem.edges[problem.fixed & ~used].tolist():
        raise WrongAnswer(f"the fixed edge from {word(names[one])} to {word(names[other])} is not used")
    onward: list[list[int]] = [[] for _ in names]
    for one, other in problem.edges[used].tolist():
        onward[one].append(other)
        if not problem.directed:
            onward[other].append(one)
    order, seen = [_start(problem, used, onward)], bytearray(problem.size)
    seen[order[0]] = True
    while unseen := [node for node in onward[order[-1]] if not seen[node]]:
        order.append(min(unseen))
        seen[order[-1]] = True
    if len(order) < problem.size:
        raise WrongAnswer(f"node {word(names[seen.index(False)])} lies on a separate loop")
    return order


def _start(problem: Problem, used: Mask, onward: list[list[int]]) -> int:
    """Where the walk begins, if the steps at every node are in order."""
    if problem.ends and problem.size == 1:
        return 0
    steps = np.bincount(problem.edges[used].ravel(), minlength=problem.size).tolist()
    given = problem.given_ends
    tips = given + [node for node, number in enumerate(steps) if number == 1 and node not in given][: problem.open_ends]
    for node, number in enumerate(steps):
        if number != (wanted := 1 if node in tips else 2):
            raise WrongAnswer(
                f"node {word(problem.names[node])} has {counted(number, 'step')}, but should have {wanted}"
            )
        if problem.directed and number == 2 and len(onward[node]) != 1:
            raise WrongAnswer(f"both steps at node {word(problem.names[node])} lead {'out' if onward[node] else 'in'}")
    if not problem.ends:
        return 0
    start, finish = problem.ends
    if not tips:
        raise WrongAnswer("the steps make closed loops, but a path is wanted")
    for node in [start] if start is not None else tips:
        if node != finish and onward[node]:
            return node
    raise WrongAnswer("the path runs the wrong way")
