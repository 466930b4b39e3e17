"""An encoding and its instance as one plain program, in which all that forbids an answer set is a constraint.

The steps of an incremental program are unrolled. Classical negation, `#edge`, `p :- body, not p` and a head that is no
atom forbid without looking like it, and get constraints. Facts stay facts, so no more is grounded than for solving.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from clingo import Symbol
from clingo.ast import AST, ASTType, Sign, Transformer, Variable

from solver.core.encoding import STRING, Script
from solver.engines.scripts import statements
from solver.engines.syntax import (
    INERT,
    SHOWN,
    Constraint,
    body_text,
    filled,
    head_elements,
    is_atom,
    signature_of,
    variables_in,
)
from solver.rules.reasoning.switches import Switch

STEP = "__T"  # This prefix makes a variable of the t in `#program step(t)`.
NEGATED = "__not_"  # This prefix replaces the minus of classical negation.
MORE_THAN_FACTS = re.compile(r"[:{|;]|#program|\bnot\b|(?<![\w)])-\s*[a-z]")
NAME = re.compile(r"(?<![\w'#])_*[a-z][\w']*")

Bindings = dict[str, Symbol]
GroundConstraint = tuple[Constraint, Bindings]


class DerivingRule(NamedTuple):
    """One way to derive an atom: a rule, or an element of a choice or a disjunction."""

    source: Constraint
    arguments: list[str]  # These are the arguments of its head.
    body: list[str]
    chooses: bool


class PlainProgram:
    """The plain program, with an index of the rules that derive each predicate."""

    def __init__(self, scripts: Sequence[Script], step: int | None) -> None:
        """An incremental program is taken up to a `step`."""
        self.facts = "" if step is None else f"query({step}).\n"
        self._step, self._plain, self._edges = step, _Plain(), count()
        self._lines: list[tuple[str, Constraint]] = []
        for script in scripts:
            self._add(script)
        for name, arity in sorted(self._plain.negated):
            atom = function(name, [f"X{place}" for place in range(1, arity + 1)])
            self._add(Script("", f"% An atom and its classical negation cannot both hold.\n:- {atom}, -{atom}."))
        self.script = Script("<program>", "\n".join(text for text, _ in self._lines))

        self.rules: defaultdict[str, list[DerivingRule]] = defaultdict(list)  # The key is the signature of their heads.
        self.read: set[str] = set()  # These names occur in some body.
        self._needs: defaultdict[str, set[str]] = defaultdict(set)
        self._defining: defaultdict[str, set[int]] = defaultdict(set)  # This has the lines that define each name.
        for statement in statements(self.script):
            for rule in statement.unpool() if statement.ast_type == ASTType.Rule else ():
                self._index(rule, statement.location.begin.line)

    def source(self, line: int) -> Constraint:
        """The statement as the user wrote it."""
        return self._lines[line - 1][1]

    def written(self, switch: Switch) -> GroundConstraint:
        bindings = dict(zip(switch.constraint.variables, switch.atom.arguments, strict=True))
        return self.source(switch.constraint.line), bindings

    def below(self, name: str) -> set[str]:
        """The names that a predicate depends on. Its own is among them only if it is recursive."""
        found, fresh = set[str](), {name}
        while fresh := {other for each in fresh for other in self._needs.get(each, ())} - found:
            found |= fresh
        return found

    def loops(self) -> Iterator[tuple[list[Constraint], Script]]:
        """The rules of each recursion, the lowest first, and the part of the program that they rest on."""
        below = {name: self.below(name) for name in self._defining}
        for name in sorted((name for name in below if name in below[name]), key=lambda name: len(below[name])):
            loop = [other for other in below[name] if name in below.get(other, ())]
            if name == min(loop):
                texts = [self._lines[line - 1][0] for line in self._lines_of(below[name])]
                text = "\n".join(texts + [text for text, _ in self._lines if text.startswith("#external")])
                yield list(map(self.source, self._lines_of(loop))), Script("<loop>", text)

    def _lines_of(self, names: Iterable[str]) -> list[int]:
        return sorted({line for name in names for line in self._defining.get(name, ())})

    def _add(self, script: Script) -> None:
        if not MORE_THAN_FACTS.search(re.sub(rf"{STRING}|%(?!\*).*", "", script.text)):  # Facts are slow to take apart.
            self.facts += f"{script.text}\n"
            return
        part, parameter = "base", ""
        for statement in statements(script):
            kind = statement.ast_type
            if kind == ASTType.Program:
                part, parameter = statement.name, "".join(map(str, statement.parameters))
            elif kind == ASTType.Definition:
                self.facts += f"{statement}\n"
            elif kind not in INERT and (part == "base" or (part in ("step", "check") and self._step is not None)):
                steps = [f"{STEP}{parameter} = {int(part == 'step')}..{self._step}"] if parameter else []
                self._plain.parameter = parameter
                is_plain = not parameter and "-" not in str(statement)
                text = self._text(statement if is_plain else self._plain(statement), steps)
                if MORE_THAN_FACTS.search(text):
                    self._lines.append((text.replace("\n", " "), Constraint(script, statement, "")))
                else:
                    self.facts += f"{text}\n"

    def _text(self, statement: AST, steps: list[str]) -> str:
        if "body" not in statement.child_keys:
            return str(statement)
        literals = [*steps, *map(str, statement.body)]
        body = body_text(literals)
        match statement.ast_type:
            case ASTType.ShowTerm:
                return f"{SHOWN}({statement.term}) :- {body}."
            case ASTType.External:
                return f"#external {statement.atom} : {body}. [{statement.external_type}]"
            case ASTType.Edge:
                ends = f"{statement.node_u},{statement.node_v}"
                cut = f"__cut({next(self._edges)},{ends})"
                return f"{{ {cut} }} :- {body}. #edge ({ends}) : {body}; not {cut}. :- {body}; {cut}."
            case ASTType.Rule:
                return _rule_text(statement.head, literals)
        return ""

    def _index(self, rule: AST, line: int) -> None:
        body, head = list(map(str, rule.body)), rule.head
        chooses = head.ast_type != ASTType.Literal
        elements = head_elements(head)
        read = set(NAME.findall(" ".join([*body, *(str(each) for _, condition in elements for each in condition)])))
        self.read |= read
        atoms = [(literal.atom.symbol, condition) for literal, condition in elements if is_atom(literal, Sign.NoSign)]
        # An element's own variables must not bind their namesakes in the body's aggregates.
        primed = {name: f"{name}'" for name in variables_in(" ".join(body)) if name not in bound_in(rule.body)}
        for atom, condition in atoms:
            self._defining[atom.name].add(line)
            self._needs[atom.name] |= read | {other.name for other, _ in atoms if other.name != atom.name}
            arguments = [filled(str(each), primed) for each in atom.arguments]
            conditions = [filled(str(each), primed) for each in condition]
            if chooses or body:
                self.rules[signature_of(atom)].append(
                    DerivingRule(self.source(line), arguments, body + conditions, chooses)
                )


class _Plain(Transformer):
    """Rewrites a statement without its part's parameter, and without classical negation."""

    def __init__(self) -> None:
        self.parameter = ""
        self.negated: set[tuple[str, int]] = set()

    def visit_SymbolicTerm(self, term: AST) -> AST:
        return Variable(term.location, STEP + self.parameter) if str(term) == self.parameter else term

    def visit_SymbolicAtom(self, atom: AST) -> AST:
        return atom.update(symbol=self._renamed(self(atom.symbol), False))

    def _renamed(self, term: AST, is_negated: bool) -> AST:
        if term.ast_type == ASTType.Pool:
            return term.update(arguments=[self._renamed(each, is_negated) for each in term.arguments])
        if term.ast_type == ASTType.UnaryOperation:
            return self._renamed(term.argument, not is_negated)
        if is_negated:
            self.negated.add((term.name, len(term.arguments)))
        return term.update(name=NEGATED + term.name) if is_negated else term


def _rule_text(head: AST, body: list[str]) -> str:
    """Write a rule. One that can derive nothing becomes a constraint."""
    if head.ast_type == ASTType.Literal and not is_atom(head, Sign.NoSign):
        opposite = head.update(sign=Sign.NoSign if head.sign == Sign.Negation else Sign.Negation)
        return f":- {'; '.join([*body, str(opposite)])}."
    if f"not {head}" in body and not re.search(r";|\.\.", str(head)):
        return f":- {'; '.join(body)}."
    return f"{head} :- {'; '.join(body)}." if body else f"{head}."


def as_written(text: str) -> str:
    """Turn a text about the plain program into one about the user's, by taking out the names that were brought in."""
    return re.sub(rf"{SHOWN}\((\S*)\)", r"\1", text).replace(NEGATED, "-").replace(STEP, "")


def function(name: str, arguments: Sequence[str]) -> str:
    return f"{name}({','.join(arguments)})" if arguments else name


def bound_in(body: Iterable[AST]) -> list[str]:
    """The global variables of a body, which are those outside its aggregates."""
    plain = (str(literal) for literal in body if literal.ast_type == ASTType.Literal)
    return variables_in(" ".join(re.sub(r"\{.*\}", "", re.sub(STRING, "", text)) for text in plain))
