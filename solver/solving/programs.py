"""Logic files that are named with no --puzzle: are they a program to run, or constraints on a puzzle that is known?

solve encoding.lp instance.lp     one program, as for clingo
solve colouring.lp graph.col      rules, and their instance
solve board.txt more.lp           a board, and further constraints on its encoding
solve graph.lp more.lp            likewise, a Hamiltonian cycle
"""

import re
from collections.abc import Iterable, Sequence

from clingo.ast import ASTType

from solver.core.encoding import Script, flattened
from solver.core.source import Source
from solver.engines.outline import Outline, outline_of
from solver.engines.scripts import having, read_program
from solver.reading.graphs import is_surely_a_graph
from solver.rules.rules import Rules, program_of, rules_of
from solver.settings import Options
from solver.solving.encodings import language_of, own_scripts, script_of

# What the encodings of the bundled puzzles derive.
OUTPUTS = "step", "fence", "shaded", "label", "depth", "pond"
GRAPH = {"edge", "arc", "node", "vertex", "vtx"}
MORE_THAN_FACTS = re.compile(r"[:{|#]|\);")
EDGES = re.compile(r"\b(edge|arc)\(")
GRID = re.compile(r"\bclue\(|\bcell\(\(|\bsize\(\d+, *\d")
GUESSES = ASTType.Aggregate, ASTType.HeadAggregate, ASTType.Disjunction


def rules_among(source: Source, options: Options) -> Rules | None:
    """The rules or the program that the files make up, or None if the source is a puzzle that is known."""
    encoding = [] if options.encoding is None else own_scripts(Options(encoding=options.encoding))[:1]
    if options.encoding is not None and not (encoding and language_of(encoding[0].name) == ".lp"):
        return None
    others = [*encoding, *map(script_of, options.constraints)]
    if source.is_logic:
        instance = read_program(source.name, text=source.text)
        # These may be the steps of a plan, which a graph does not have.
        has_steps = bool(re.search(r"\bstep\(", instance.text))
        is_graph = not has_steps and _is_a_graph(instance)
        if (is_graph and _seek_a_tour(others, bool(encoding))) or _is_a_grid(instance, others):
            return None
        scripts = [*encoding, instance, *others[len(encoding) :]]
        return program_of(sorted(scripts, key=lambda script: script not in encoding and not _with_rules([script])))
    if is_surely_a_graph(source):
        return None if _seek_a_tour(others, bool(encoding)) else rules_of(others)
    is_declared = _shows(others) or any("%@" in script.text for script in others)
    if not encoding and is_declared and _guesses(others) and not _read_underived(others, OUTPUTS):
        return rules_of(others)
    return None


def _is_a_graph(instance: Script) -> bool:
    """Whether a logic file only states a graph. It may work its edges out, but does nothing with them."""
    if not any(EDGES.search(script.text) for script in flattened([instance])):
        return False
    for rule in having(_with_rules([instance]), ":-", ASTType.Rule):
        if EDGES.search(" ".join(map(str, rule.body))) and re.split(r"\W", str(rule.head))[0] not in GRAPH:
            return False
    return not _guesses([instance]) and not _shows([instance])


def _seek_a_tour(others: Sequence[Script], with_encoding: bool) -> bool:
    """Whether some files speak of the steps of a Hamiltonian cycle, or only add constraints to a bundled encoding."""
    if with_encoding:
        return outline_of(*others).mentions("step", as_predicate=True)
    if _read_underived(others, ["step"]):
        return True
    return _heads(others) <= {"step", "given"} and not (_guesses(others) and _heads(others)) and not _shows(others)


def _is_a_grid(instance: Script, others: Sequence[Script]) -> bool:
    is_facts = ":-" not in instance.text and not _guesses([instance]) and not _shows([instance])
    return is_facts and bool(GRID.search(instance.text)) and (not others or _read_underived(others, OUTPUTS))


def _with_rules(scripts: Sequence[Script]) -> list[Script]:
    """The files that have more than facts. The others may be long, and are not worth parsing."""
    return [script for script in flattened(scripts) if MORE_THAN_FACTS.search(re.sub(r"%.*", "", script.text))]


def _guesses(scripts: Sequence[Script]) -> bool:
    programs = _with_rules(scripts)
    chooses = any(rule.head.ast_type in GUESSES for rule in having(programs, ".", ASTType.Rule))
    outline = Outline(programs)
    return chooses or bool(outline.priorities) or outline.is_incremental


def _heads(scripts: Sequence[Script]) -> set[str]:
    return {signature.partition("/")[0] for signature in Outline(_with_rules(scripts)).derived}


def _shows(scripts: Sequence[Script]) -> bool:
    """Whether some files show something of their own, and not just more of an encoding's atoms."""
    names = {show.name for show in having(flattened(scripts), "#show", ASTType.ShowSignature)}
    return bool(names & (_heads(scripts) | {""}) or outline_of(*scripts).shown_terms)


def _read_underived(scripts: Sequence[Script], names: Iterable[str]) -> bool:
    """Whether some files read one of these predicates without deriving it, as constraints on an encoding do."""
    return any(Outline(_with_rules(scripts)).mentions(name, as_predicate=True) for name in set(names) - _heads(scripts))
