"""Reads the encodings that are to be graded, and tells which puzzle each is for."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from clingo.ast import AST, ASTType, Transformer

from solver.core.encoding import BESIDE_RULES, BUNDLED, LANGUAGES, Encoding, Script, flattened
from solver.core.puzzle import Puzzle
from solver.engines.outline import outline_of
from solver.engines.scripts import having, own_options, read_program, statements
from solver.errors import InputError, SolveError
from solver.grading.examinee import Examinee
from solver.grading.statements import derives, shown_signatures
from solver.settings import FileName, Options
from solver.solving import catalogue, encodings, limits

Puzzles = Sequence[Puzzle[Any, Any]]
LEAST_SECONDS_TO_READ = 10  # Reading a file gets at least this long, however short the limit for an instance is.
# These options of clingo's only steer its search, and take no file. They must be written in full.
HARMLESS = (
    "acyc-prop", "backprop", "berk-huang", "block-restarts", "contraction", "counter-bump", "counter-restarts",
    "del-cfl", "del-estimate", "del-glue", "del-grow", "del-init", "del-max", "del-on-restart", "deletion", "dom-mod",
    "eq", "eq-dfs", "forget-on-step", "gamma", "heuristic", "init-moms", "init-watches", "local-restarts", "lookahead",
    "lookback", "loops", "nant", "opt-heuristic", "opt-strategy", "opt-usc-shrink", "otfs", "partial-check", "project",
    "rand-freq", "rand-prob", "reset-restarts", "restart-on-model", "restarts", "reverse-arcs", "sat-prepro",
    "save-progress", "score-other", "score-res", "seed", "shuffle", "sign-def", "sign-fix", "solve-limit", "strengthen",
    "trans-ext", "update-act", "update-lbd", "update-mode", "vsids-acids", "vsids-progress",
)  # fmt: skip
CONFIGURATIONS = "auto", "frumpy", "jumpy", "tweety", "handy", "crafty", "trendy", "many"


def names_in(paths: Sequence[FileName]) -> list[str]:
    names = []
    for path in paths:
        if not Path(path).is_dir():
            names.append(os.fspath(path))
            continue
        found = [file for file in sorted(Path(path).rglob("[!.]*")) if encodings.language_of(file) and file.is_file()]
        found = [file for file in found if file.stem not in BESIDE_RULES or not file.with_stem("rules").exists()]
        if not found:
            raise InputError(f"this folder has no encodings ({' '.join(LANGUAGES)})", os.fspath(path))
        names += map(str, found)
    if not names:
        raise InputError("give the encodings to grade: .lp files, or a folder of them")
    return list(dict.fromkeys(names))


def read_all(
    names: list[str], stated: Puzzle[Any, Any] | None, adapter: Script | None, trust: bool, options: Options
) -> dict[str, Examinee | SolveError]:
    """Read each submission, or find why it cannot be read. Even parsing a stranger's file is done under the limits."""
    known = [stated] if stated else list(dict.fromkeys(map(catalogue.puzzle_named, catalogue.NAMES)))
    puzzles = [puzzle for puzzle in known if puzzle.trials]
    allowed = limits.Limits.of(options).at_least(LEAST_SECONDS_TO_READ)._replace(processor_time=True)
    read = limits.each(lambda name: [read_one(name, puzzles, adapter, trust)], names, allowed)
    return {
        name: found if isinstance(found, SolveError) else Examinee(found[0], puzzles[found[1]], options.constants)
        for name, found in read
    }


def read_one(name: str, puzzles: Puzzles, adapter: Script | None = None, trust: bool = False) -> tuple[Encoding, int]:
    """Return the encoding and the index of its puzzle. A worker would send back only a copy of the puzzle itself."""
    language, adapters = encodings.language_of(name), (adapter,) if adapter else ()
    if language == ".lp":
        script = _program(Path(name))
        _require_harmless(script)
        encoding = Encoding(name, language, script._replace(includes=script.includes + adapters))
        puzzle = _the_one(_best_fitting(encoding, puzzles), encoding.script)
        _require_shown(script, adapters, puzzle)
        return encoding._replace(script=_with_models_constants(encoding.script, puzzle)), puzzles.index(puzzle)
    if language and not trust:
        raise InputError("a .py encoding is a program, and could do anything; give --trust to run it", name)
    if language:
        fitting = [puzzle for puzzle in puzzles if any(engine.language == language for engine in puzzle.engines)]
        reason = f"{puzzles[0].name} has no encodings in Python"
    else:
        fitting = [puzzle for puzzle in puzzles if name in encodings.bundled(puzzle)]
        reason = "this is neither a .lp or .py file nor a bundled encoding"
    if not fitting:
        raise InputError(reason, name)
    puzzle = _the_one(fitting, Script(name, ""))
    encoding = encodings.find(puzzle, name)
    if adapter and encoding.language != ".lp":
        raise InputError("an adapter is a logic program, and goes only with another", name)
    script = _program(puzzle.encodings_folder / "rules.lp") if name == "rules" else encoding.script
    return encoding._replace(script=script._replace(includes=script.includes + adapters)), puzzles.index(puzzle)


def _require_shown(submitted: Script, adapters: Sequence[Script], puzzle: Puzzle[Any, Any]) -> None:
    """Refuse an encoding that hides its answer.

    Grading would see the answer all the same, but stock clingo would not.
    """
    assert puzzle.atoms
    scripts = flattened([submitted])
    if not (directives := having([submitted], "#show", ASTType.ShowSignature)):
        return
    shown = {*outline_of(submitted, *adapters).shown_predicates, *shown_signatures(scripts)}
    answer = [atom for atom in puzzle.atoms.outputs if derives(scripts, atom)]
    hidden = [atom for atom in answer if atom not in shown]
    # Rules that show nothing in particular show all that they derive, and an encoding may hide some of that.
    is_all_asked_for = not puzzle.scripts or outline_of(*puzzle.scripts).shown_predicates
    if hidden and "" not in shown and (is_all_asked_for or hidden == answer):
        _, line, column = directives[0].location.begin
        message = f"its #show statements hide {' and '.join(hidden)}, so clingo would not print the answer"
        raise InputError(message, submitted.name, line, column)


def _with_models_constants(script: Script, puzzle: Puzzle[Any, Any]) -> Script:
    """Add the constants of the rules that an encoding does not define.

    It may count on them, as it does on the facts.
    """
    own, model = outline_of(script), outline_of(*puzzle.scripts)
    missing = {name: value for name, value in model.constants.items() if name not in own.constants}
    if not any(map(own.mentions, missing)):
        return script
    definitions = "".join(f"#const {name}={value}.\n" for name, value in missing.items())
    return script._replace(includes=(*script.includes, Script("<constants>", definitions)))


def _program(path: Path) -> Script:
    """Read a submission. A rules.lp and the lemmas.lp beside it are graded together, whichever of them is named."""
    pair = [path.with_stem(stem) for stem in ("rules", "lemmas")]
    files = pair if path in pair and all(file.is_file() for file in pair) else [path]
    for file in files:
        if not file.resolve().is_relative_to(path.parent.resolve()):
            raise InputError("this is a link to a file outside its own folder, and is not followed", str(file))
    first, *lemmas = (read_program(file, [path.parent, BUNDLED]) for file in files)
    return first._replace(includes=(*first.includes, *lemmas))


def _require_harmless(submitted: Script) -> None:
    """Refuse scripts, and options that name files. The calling program may have let clingo run Python, for us too."""
    calls = _Calls()
    for script in flattened([submitted]):
        for statement in statements(script):
            if "@" in str(statement):
                calls(statement)
            if statement.ast_type == ASTType.Script or calls.number:
                _, line, column = statement.location.begin
                raise InputError("a submission may not have a #script or call one with @", script.name, line, column)
        for option in re.split(r" (?=-)", " ".join(own_options(script))):
            name, *values = re.split(r"[= ]", option)
            steers = name.startswith("--") and name[2:].removeprefix("no-") in HARMLESS and len(values) < 2
            if option and not (steers or (name == "--configuration" and " ".join(values) in CONFIGURATIONS)):
                reason = "a submission's options may not name a file; only those that steer the search are allowed"
                raise InputError(f"{option}: {reason}", script.name)


class _Calls(Transformer):
    """Counts the calls of external functions, which are written with @."""

    number = 0

    def visit_Function(self, term: AST) -> AST:
        self.number += term.external
        return term.update(**self.visit_children(term))


def _best_fitting(encoding: Encoding, puzzles: Puzzles) -> Puzzles:
    """Of the puzzles whose answer an encoding derives, keep those whose facts it makes most use of."""
    scripts, uses = flattened([encoding.script]), {}
    at_home = [
        puzzle for puzzle in puzzles if Path(encoding.name).resolve().parent == puzzle.encodings_folder.resolve()
    ]
    puzzles = at_home or puzzles
    outputs = list(dict.fromkeys(atom for puzzle in puzzles if puzzle.atoms for atom in puzzle.atoms.outputs))
    derived = {atom for atom in outputs if derives(scripts, atom)}
    for puzzle in puzzles:
        if puzzle.atoms and (not puzzle.atoms.outputs or derived.intersection(puzzle.atoms.outputs)):
            inputs = (atom.split("/") for atom in puzzle.atoms.inputs)
            uses[puzzle] = sum(outline_of(*scripts).mentions(name, as_predicate=arity != "0") for name, arity in inputs)
    if not uses:
        wanted = " or ".join(outputs) if len(puzzles) == 1 else f"an answer, such as {outputs[0]}"
        raise InputError(f"no rule derives {wanted}; is a name misspelt?", encoding.name)
    return [puzzle for puzzle in uses if uses[puzzle] == max(uses.values())]


def _the_one(fitting: Puzzles, script: Script) -> Puzzle[Any, Any]:
    """Choose among the puzzles that fit an encoding, by the names in its path or its comments.

    Puzzles that share a folder of encodings, as boards and graphs do, count as one, and the first of them is meant.
    """
    words = re.findall(r"[a-z]+", f"{script.name} {script.text}".lower())
    folders = {puzzle.encodings_folder for puzzle in fitting}
    named = [puzzle for puzzle in fitting if puzzle.name in words] if len(folders) > 1 else []
    fitting = named or fitting
    if len({puzzle.encodings_folder for puzzle in fitting}) > 1:
        choices = ", ".join(puzzle.name for puzzle in fitting)
        raise InputError(f"this could be for any of {choices}; say which with --puzzle", script.name)
    return fitting[0]
