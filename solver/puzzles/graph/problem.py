"""A graph with the names that its file gives the nodes. An answer is a mask over its edges."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from solver.core.arrays import Ints, Mask
from solver.core.words import counted
from solver.errors import InputError
from solver.settings import Options

MOST_NODES = 2_000_000


@dataclass(frozen=True, eq=False)
class Problem:
    names: Sequence[Hashable]  # nodes are places in this list
    edges: Ints  # each edge's two nodes; no edge comes twice, and none joins a node to itself
    fixed: Mask  # the edges that must be used
    ends: tuple[int, int] | None = None  # of the path that is wanted in place of a cycle
    terms: Sequence[str] | None = None  # the nodes as ASP terms, if that is how they were written

    @property
    def size(self) -> int:
        return len(self.names)


def build(names: Sequence[Hashable], pairs: Any, notes: list[str], fixed: Any = ()) -> Problem:
    """From pairs of places in `names`. Those in `fixed` are edges too. `notes` is told what is dropped."""
    if not names:
        raise InputError("this graph has no nodes")
    require_nodes(len(names))
    listed = np.concatenate([np.array(some, np.int32).reshape(-1, 2) for some in (pairs, fixed)])
    keys = listed.min(axis=1).astype(np.int64) * len(names) + listed.max(axis=1)
    proper = listed[:, 0] != listed[:, 1]
    firsts = np.sort(np.unique(keys, return_index=True)[1])
    firsts = firsts[proper[firsts]]
    if loops := int((~proper).sum()):
        notes.append(f"skipped {counted(loops, 'edge')} from a node to itself")
    if repeats := int(proper[: len(pairs)].sum() - (firsts < len(pairs)).sum()):
        notes.append(f"skipped {counted(repeats, 'repeated edge')}, as edges have no direction")
    return Problem(names, listed[firsts], np.isin(keys[firsts], keys[len(pairs) :]))


def from_named(pairs: Sequence[Sequence[Hashable]], notes: list[str], nodes: Sequence[Hashable] = ()) -> Problem:
    """Nodes that are all numbers are sorted. Others keep the order in which they first come."""
    names: list[Any] = list(dict.fromkeys([*nodes, *(name for pair in pairs for name in pair)]))
    if all(isinstance(name, int) for name in names):
        names.sort()
    place = {name: node for node, name in enumerate(names)}
    return build(names, [(place[one], place[other]) for one, other in pairs], notes)


def plain(name: Hashable) -> str:
    """A name as text. A pair has no spaces, so that it is one word."""
    return str(name).replace(" ", "") if isinstance(name, tuple) else str(name)


def require_nodes(size: int) -> None:
    if size > MOST_NODES:
        raise InputError(f"{size:,} nodes are too many: the limit for a graph is {MOST_NODES:,}")


def adjust(problem: Problem, options: Options) -> Problem:
    if options.ends is None:
        return problem
    start, finish = (_node_called(problem, name) for name in options.ends)
    if start == finish:
        raise InputError("--ends takes two different nodes; for a cycle, leave it out")
    return replace(problem, ends=(start, finish))


def _node_called(problem: Problem, name: Any) -> int:
    """The command line has only the text of a name."""
    if name in problem.names:
        return problem.names.index(name)
    texts = [plain(each) for each in problem.names]
    for text in str(name), str(name).replace(" ", ""):
        if text in texts:
            return texts.index(text)
    some = ", ".join(texts[:3])
    raise InputError(f"--ends: the graph has no node called {name}; its nodes have names such as {some}")
