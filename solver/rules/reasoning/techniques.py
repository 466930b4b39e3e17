"""Reads a puzzle's techniques: the patterns that its players know, written as rules over a half-played position.

    % Naked single: {C} can hold no number but {N}.
    rule_in(2, label(C,N)) :- open(label(C,N)), #count { M : could(label(C,M)) } = 1.

The comment gives the name and the sentence, and the head gives the rank and the conclusion. To look for one technique,
only the rules that it depends on are grounded, so easy positions never pay for hard patterns.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from clingo.ast import AST, ASTType

from solver.core.encoding import BUNDLED, STRING, Script, flattened
from solver.engines.scripts import having, read_program
from solver.engines.syntax import SHOWN, in_parts, split, variables_in
from solver.errors import InputError
from solver.rules.rules import Rules

LEVELS = {"easy": 3, "medium": 6, "hard": 9}  # the highest rank of each
HIGHEST_ROUTINE_RANK = 2  # a player takes steps up to this rank without thinking
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")  # a term in a sentence
DRAW = "rule_in"  # the head that concludes that a mark is right
CONCLUSION = re.compile(rf"({DRAW}|rule_out)\((\w+),")
MISSPELT_CONCLUSION = re.compile(rf"({DRAW}|rule_out)\(|(drawn|ruled_out)\(\d+,")
# These belong to the position. What the rules of the puzzle mean by them is hidden from techniques.
RESERVED = {"mark/1", "drawn/1", "ruled_out/1", "could/1", "open/1", "named/1", "region/2", "item/2"}
# A conclusion may name a line from either end.
TURNED_LINES = {"step(D,C)": "step(C,D)", "step(D,C,N)": "step(C,D,N)", "fence(D,C)": "fence(C,D)"}
# What a position reads about an open mark: whole matches, or for speed only the conclusions.
SIEVE_HEADS = {"matches": 'Number,Verb,{},"|",Terms', "conclusions": "Verb,{}"}
TOKEN = re.compile(rf"{STRING}|#\w+|[\w']+|[(),;]")


class Technique(NamedTuple):
    name: str
    rank: int
    sentence: str  # with terms in braces
    file: str
    line: int

    @property
    def level(self) -> str:
        return next(level for level, highest in LEVELS.items() if self.rank <= highest)


class Clause(NamedTuple):
    """One rule as text, with the signatures of the predicates that it defines and reads."""

    text: str
    defines: frozenset[str]
    reads: frozenset[str]
    file: str = ""
    line: int = 0


class Repertoire:
    """All the techniques of one puzzle, and the rules that they are built on."""

    def __init__(self, rules: Rules) -> None:
        self.techniques: list[Technique] = []
        self.clauses: list[Clause] = []
        self.directives = ""  # constants and #defined, which every grounding needs
        self.choices = ""  # the puzzle's rules without their constraints, which tell what marks there are
        scripts = flattened([rules.extended])
        if any("techniques" in script.text for script in scripts):
            self._read_techniques(scripts)
        if self.techniques:
            scripts.append(_position_rules())
            self._read_techniques(scripts[-1:])
            self._read_base(scripts)
        self.ranks = sorted({technique.rank for technique in self.techniques})
        self._add_sieves()
        self._defining = defaultdict(list)
        for number, clause in enumerate(self.clauses):
            for signature in clause.defines:
                self._defining[signature].append(number)
        self._changing = self._predicates_that_change()
        self.groundwork_for = cache(self._groundwork_for)
        self.needed_for = cache(self._needed_for)
        self.needed_to_describe = cache(self._needed_to_describe)
        self.reading_named = _reading(self.clauses, {"named/1"})

    def _read_techniques(self, scripts: Iterable[Script]) -> None:
        for script in scripts:
            last_line = None  # of the conclusion before, whose comment the next line may share
            for statement in in_parts(script, ("techniques", "conventions")):
                if statement.ast_type != ASTType.Rule:
                    continue
                text, (begin, end) = str(statement), statement.location
                if not (conclusion := CONCLUSION.match(text)):
                    if MISSPELT_CONCLUSION.match(text):
                        expected = f"a technique concludes {DRAW}(Rank, Mark) or rule_out(Rank, Mark)"
                        raise InputError(expected, script.name, begin.line, begin.column)
                    self.clauses.append(_clause(text, script.name, begin.line))
                    continue
                if begin.line - 1 != last_line:
                    self.techniques.append(_technique(script, begin.line, conclusion[2]))
                elif conclusion[2] != str(self.techniques[-1].rank):
                    raise InputError("the rules under one sentence must have one rank", script.name, begin.line, 1)
                self._add_conclusion(conclusion[1], text[conclusion.end() :], begin.line)
                last_line = end.line

    def _add_conclusion(self, verb: str, rest: str, line: int) -> None:
        """All instances of a rule that fill its sentence alike are one match, so the head gets those terms."""
        number, technique = len(self.techniques) - 1, self.techniques[-1]
        terms = "".join(f"{term}," for term in PLACEHOLDER.findall(technique.sentence))
        if unknown := [name for name in variables_in(terms) if name not in variables_in(rest)]:
            raise InputError(
                f"the sentence has the variable {unknown[0]}, which the rule lacks", technique.file, line, 1
            )
        found = f"__found_{technique.rank}({number},{verb},({terms}),{rest}"
        self.clauses.append(_clause(found, technique.file, line)._replace(defines=frozenset([f"technique {number}"])))

    def _add_sieves(self) -> None:
        """A conclusion counts if its mark is open. Asking that directly spares grounding open/1."""
        reads = frozenset(["mark/1", "drawn/1", "ruled_out/1"])
        spellings = {"Mark": "Mark"}
        spellings |= {turned: line for turned, line in TURNED_LINES.items() if line.partition("(")[0] in self.choices}
        for rank, (goal, head) in product(self.ranks, SIEVE_HEADS.items()):
            text = "".join(
                f"__{goal}_{rank}({head.format(mark)}) :- __found_{rank}(Number,Verb,Terms,M), M = {written}, "
                f"mark({mark}), not drawn({mark}), not ruled_out({mark})."
                for written, mark in spellings.items()
            )
            self.clauses.append(Clause(text, frozenset([f"{goal} {rank}"]), reads))

    def _read_base(self, scripts: list[Script]) -> None:
        """Techniques may use whatever the puzzle's own rules derive from the grid alone, before any choice."""
        clauses, chosen = [], set(RESERVED)
        self.directives += "".join(map(str, having(scripts, "#defined", ASTType.Defined)))
        for script in scripts:
            for statement in in_parts(script, ("base",)):
                kind = statement.ast_type
                if kind == ASTType.Definition:
                    self.directives += str(statement)
                elif kind in (ASTType.Rule, ASTType.ShowTerm) and (text := _unconstrained(statement)):
                    self.choices += text
                    clauses.append(_clause(text, script.name, statement.location.begin.line))
                    if kind == ASTType.Rule and statement.head.ast_type != ASTType.Literal:
                        chosen |= _chosen_by(statement)
        undecided = _reading(clauses, chosen)
        chosen.update(signature for number in undecided for signature in clauses[number].defines)
        chosen.add(f"{SHOWN}/1")
        undecided |= _reading(clauses, chosen)
        self.clauses += (
            clause for number, clause in enumerate(clauses) if number not in undecided and not clause.defines & chosen
        )

    def _predicates_that_change(self) -> set[str]:
        """Those that are derived anew for each position. All others are groundwork."""
        changing = RESERVED - {"mark/1"} | {f"technique {number}" for number in range(len(self.techniques))}
        return changing.union(*(self.clauses[number].defines for number in _reading(self.clauses, changing)))

    def _groundwork_for(self, signature: str) -> frozenset[int]:
        """The numbers of the clauses that a predicate of the groundwork depends on. Any other predicate has none."""
        return frozenset() if signature in self._changing else self._closure(self._defining[signature], False)

    def _needed_for(self, goal: str) -> frozenset[int]:
        """The numbers of the clauses, beyond the groundwork, that a predicate, a sieve or a technique depends on."""
        return self._closure(self._defining[goal])

    def _needed_to_describe(self, names: tuple[str, ...]) -> frozenset[int]:
        """Likewise for a region or list whose term has these leading names."""

        def could_describe(clause: Clause) -> bool:
            own, is_pool = leading_names(clause.text)[1:], ";" in clause.text.partition(":-")[0]
            return is_pool or own == names[: len(own)]

        describing = [*self._defining["region/2"], *self._defining["item/2"]]
        return self._closure(number for number in describing if could_describe(self.clauses[number]))

    def _closure(self, numbers: Iterable[int], changing: bool = True) -> frozenset[int]:
        needed, waiting = set(), list(numbers)
        while waiting:
            if (number := waiting.pop()) not in needed:
                needed.add(number)
                reads = (each for each in self.clauses[number].reads if (each in self._changing) == changing)
                waiting += (other for signature in reads for other in self._defining[signature])
        return frozenset(needed)

    def of_rank(self, rank: int) -> list[int]:
        """The numbers of its techniques, in the order of their file."""
        return [number for number, technique in enumerate(self.techniques) if technique.rank == rank]

    def defining(self, goal: str) -> list[int]:
        return self._defining[goal]

    @property
    def at_a_glance(self) -> Technique:
        """Stands for the rules that rule marks out at a glance, if one of them turns out to be wrong."""
        clause = next(clause for clause in self.clauses if "ruled_out/1" in clause.defines)
        return Technique("ruled_out", 0, "", clause.file, clause.line)

    def as_script(self) -> Script:
        """All clauses, each on its line of its file, so that clingo's messages point there."""
        lines = defaultdict[str, dict[int, str]](dict)
        for text, _, _, file, line in self.clauses:
            lines[file][line or 1] = f"{lines[file].get(line or 1, '')}{text} "
        files = (
            Script(file, "\n".join(texts.get(line, "") for line in range(1, max(texts) + 1)))
            for file, texts in lines.items()
        )
        return Script("techniques", self.directives, tuple(files))


repertoire_of = lru_cache(64)(Repertoire)


def leading_names(term: str) -> tuple[str, ...]:
    """The functions with which a term begins. Those of cells(core(I)) are cells and core."""
    found = re.match(r"(?:[a-z]\w*\()+", term)
    return tuple(found[0].split("(")[:-1]) if found else ()


@cache
def _position_rules() -> Script:
    return read_program(BUNDLED / "common" / "position.lp")


def _technique(script: Script, line: int, rank: str) -> Technique:
    above, comment = script.text.split("\n")[: line - 1], list[str]()
    while above and above[-1].lstrip().startswith("%"):
        comment.insert(0, above.pop().lstrip("% \t").rstrip())
    name, colon, sentence = " ".join(comment).partition(": ")
    if not colon or "{" in name:
        raise InputError("a technique needs a comment above it, as in `% Name: sentence.`", script.name, line, 1)
    if not (rank.isdecimal() and 1 <= int(rank) <= LEVELS["hard"]):
        raise InputError(f"a technique's rank is a number from 1 to 9, but this is {rank}", script.name, line, 1)
    return Technique(name, int(rank), sentence, script.name, line)


def _unconstrained(statement: AST) -> str:
    """A rule without its bounds. Nothing is left of a constraint."""
    text = str(statement)
    if text.startswith("#false"):
        return ""
    return split(statement)[0] if "{" in text.partition(":-")[0] or text.startswith("#show") else text


def _chosen_by(rule: AST) -> set[str]:
    literals = (getattr(element, "literal", None) or element.condition.literal for element in rule.head.elements)
    return {signature for literal in literals for signature in _signatures(str(literal))}


def _clause(text: str, file: str, line: int) -> Clause:
    head, _, body = re.sub(STRING, '""', text).partition(":-")
    if "{" in head:  # what a choice defines is told by its syntax tree
        return Clause(text, frozenset(), frozenset(_signatures(f"{head} {body}")), file, line)
    return Clause(text, frozenset(_signatures(head)), frozenset(_signatures(body)), file, line)


def _signatures(text: str) -> Iterator[str]:
    """Those of the names that stand outside all brackets: every predicate, and a few terms, which do no harm.

    To walk the syntax tree instead would take longer than to give a hint.
    """
    depth, name, arity = 0, "", 0
    for token in TOKEN.findall(text):
        if token == "(":
            depth += 1
            arity += depth == 1
        elif token == ")":
            depth -= 1
        elif depth == 1 and token == ",":
            arity += 1
        elif depth == 1 and token == ";" and name:  # p(1;2,3) is both p/1 and p/2
            yield f"{name}/{arity}"
            arity = 1
        elif depth == 0:
            if name:
                yield f"{name}/{arity}"
            name, arity = token if token.lstrip("_")[:1].islower() else "", 0
    if name:
        yield f"{name}/{arity}"


def _reading(clauses: list[Clause], signatures: Iterable[str]) -> set[int]:
    """The numbers of the clauses that depend on some predicates."""
    reached, found = set(signatures), set[int]()
    while more := {number for number, clause in enumerate(clauses) if clause.reads & reached} - found:
        found |= more
        reached.update(signature for number in more for signature in clauses[number].defines)
    return found
