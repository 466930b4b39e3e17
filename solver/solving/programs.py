"""Logic files that are named with no --puzzle: are they a program to run, or constraints on a puzzle that is known?

solve encoding.lp instance.lp     one program, as for clingo
solve colouring.lp graph.col      rules, and their instance
solve board.txt more.lp           a board, and further constraints on its encoding
solve graph.lp more.lp            likewise, a Hamiltonian cycle
"""

import re
from collections.abc import Sequence

from clingo.ast import ASTType

from solver.core.encoding import Script, flattened
from solver.core.source import Source
from solver.engines.grounding import is_incremental, priorities
from solver.engines.scripts import having, mentions, read_program
from solver.engines.syntax import derived
from solver.reading.graphs import facts_of
from solver.rules.rules import Rules, program_of, rules_of
from solver.settings import Options
from solver.solving.encodings import language_of, script_of

# What the encodings of the bundled puzzles derive.
OUTPUTS = "step", "fence", "shaded", "label", "depth", "pond"
MORE_THAN_FACTS = re.compile(r"[:{|#]|\);")
GRAPH = re.compile(r"\b(edge|arc)\(")
GRID = re.compile(r"\b(cell|size)\(")
GUESSES = ASTType.Aggregate, ASTType.HeadAggregate, ASTType.Disjunction


def rules_among(source: Source, options: Options) -> Rules | None:
    """None if the source is a puzzle that is known."""
    further = [script_of(file) for file in options.constraints]
    if language_of(source.name) != ".lp":
        if options.encoding or not _guesses(further) or _constrains_a_puzzle(further):
            return None
        is_declared = _shows(further) or any("%@" in script.text for script in further)
        return rules_of(further) if is_declared or facts_of(source) else None

    instance, encoding = read_program(source.name, text=source.text), []
    if options.encoding is not None:
        if callable(options.encoding) or language_of(getattr(options.encoding, "name", options.encoding)) != ".lp":
            return None
        encoding = [script_of(options.encoding)]
    scripts = [*encoding, instance, *further]
    is_graph = GRAPH.search(instance.text) and not _guesses([instance]) and not _shows([instance])
    if is_graph and encoding and mentions(flattened(encoding), "step", as_predicate=True):
        return None
    if is_graph and (_constrains_a_puzzle(scripts) or not (_guesses(scripts) or _shows(scripts))):
        return None
    if not (encoding or _guesses(scripts) or _shows(scripts)) and GRID.search(instance.text):
        return None
    return program_of(sorted(scripts, key=lambda script: script not in encoding and not _with_rules([script])))


def _with_rules(scripts: Sequence[Script]) -> list[Script]:
    """The others may be long, and are not worth parsing."""
    return [script for script in flattened(scripts) if MORE_THAN_FACTS.search(re.sub(r"%.*", "", script.text))]


def _guesses(scripts: Sequence[Script]) -> bool:
    programs = _with_rules(scripts)
    chooses = any(rule.head.ast_type in GUESSES for rule in having(programs, ".", ASTType.Rule))
    return chooses or bool(priorities(programs)) or is_incremental(programs)


def _heads(scripts: Sequence[Script]) -> set[str]:
    return {signature.partition("/")[0] for script in _with_rules(scripts) for signature in derived(script)}


def _shows(scripts: Sequence[Script]) -> bool:
    """Whether they show something of their own, and not just more of an encoding's atoms."""
    names = {show.name for show in having(flattened(scripts), "#show", ASTType.ShowSignature)}
    return bool(names & (_heads(scripts) | {""}) or having(flattened(scripts), "#show", ASTType.ShowTerm))


def _constrains_a_puzzle(scripts: Sequence[Script]) -> bool:
    """Whether they read the answer of an encoding that is not among them."""
    programs, heads = _with_rules(scripts), _heads(scripts)
    facts = [script.text for script in flattened(scripts) if script not in programs]
    read = (name for name in OUTPUTS if name not in heads and mentions(programs, name, as_predicate=True))
    return any(all(f"{name}(" not in text for text in facts) for name in read)
