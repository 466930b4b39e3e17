"""Works out the runs that are to be made from the files and the configurations."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from solver.board.model import Board
from solver.compare.configs import CONFIGURABLE, MOST_COMBINATIONS, Config, digest, parse_configs, split, values_in
from solver.compare.outside import Race
from solver.compare.rows import PROGRAMS, Row
from solver.compare.runs import Run
from solver.core.encoding import LOGIC_SUFFIXES, Script
from solver.core.options import given
from solver.core.puzzle import Instance, Puzzle
from solver.core.source import Source
from solver.engines.outline import outline_of
from solver.errors import InputError
from solver.reading.load import from_bytes, read_puzzle
from solver.rules.record import puzzle_of
from solver.rules.rules import program_of
from solver.settings import Options
from solver.solving import catalogue, many
from solver.solving.plan import Plan, plan

SERIES = re.compile(r"(-?\d{1,9})\.\.(-?\d{1,9})(?::([1-9]\d{0,8}))?")
Constants = Mapping[str, Any]


@dataclass(frozen=True)
class Subject:
    """What the configurations are run on: a file, some constants, or both."""

    file: str = ""
    data: bytes = b""
    source: Source | None = None
    instance: Instance | None = None  # This is set if the file can be read as a puzzle.
    fault: InputError | None = None  # This says why it cannot.
    varied: Constants = field(default_factory=dict)

    @property
    def name(self) -> str:
        constants = (f"{name}={value}" for name, value in self.varied.items())
        return " ".join(filter(None, [self.file, *constants])) or "(none)"

    @property
    def is_program(self) -> bool:
        """Whether the file has been read as a whole logic program, and not as the instance of a puzzle."""
        pencil = self.instance and not self.instance.cells and self.instance.puzzle.pencil
        return bool(pencil and pencil.rules().shown.verbatim)

    def has_constant(self, name: str) -> bool:
        """Whether the file uses a constant, as in `node(1..n).` It may be too long to parse, so it is searched."""
        text = self.source.text if self.source and Path(self.file).suffix.lower() in LOGIC_SUFFIXES else ""
        return bool(re.search(rf"(?m)^[^%\n]*(?<![\w'\"]){re.escape(name)}(?![\w'(])", text))

    def read_as(self, puzzle: Any, options: Options) -> Instance:
        assert self.source
        own = {name: value for name, value in options.constants.items() if self.has_constant(name)}
        overrides = "".join(f"\n#const {name}={value}. [override]" for name, value in own.items())
        source = replace(self.source, text=self.source.text + overrides, notes=[])
        return many.read(source, replace(options, puzzle=puzzle, constants={}), alone=False)


def planned(
    files: list[str], varied: Constants, texts: list[str], seeds: Sequence[int], common: Options
) -> tuple[list[Row], list[Run]]:
    """Return a row for each file that cannot be read, and the runs on the other files."""
    common = many.with_rules_read(common)  # A fault in a rules file is not to be reported for each puzzle.
    if not (files or common.puzzle is None or _is_for_any_program(common)):
        raise InputError("give puzzle files or folders; only a logic program needs none")
    subjects = [subject for file in files or [""] for subject in _subjects(file, _series(varied), common)]
    if instances := [subject.instance for subject in subjects if subject.instance]:
        catalogue.refuse_unused(common, [instance.puzzle.options for instance in instances])
    configs = _configs(texts, common, subjects)
    # Then a logic program among the files is an instance for those encodings.
    if any(config.program for config in configs):
        subjects = [replace(subject, instance=None) if subject.is_program else subject for subject in subjects]
    configs = [_vetted(config, subjects, common) for config in configs]
    unread, runs = {}, []
    for subject in subjects:
        own = list(_runs(subject, configs, seeds))
        if subject.fault and not own:
            unread[subject.file] = Row(subject.file, "reading", "error", message=str(subject.fault))
        runs += own
    return list(unread.values()), runs


def _series(varied: Constants) -> list[dict[str, str]]:
    """List each combination of the varied values. 10..50:20 stands for 10,30,50."""
    choices = []
    for name, listed in varied.items():
        values: list[Any] = []
        for value in values_in(str(listed)) if isinstance(listed, str | int) else listed:
            found = SERIES.fullmatch(str(value))
            values += (
                range(int(found[1]), int(found[2]) + 1, int(found[3] or 1))[: MOST_COMBINATIONS + 1]
                if found
                else [value]
            )
        if not values or "" in values:
            raise InputError(f"--vary {name}: expected values such as 8,12,20 or 8..20 or, in steps of four, 8..20:4")
        choices.append(list(dict.fromkeys(map(str, values))))
    if prod(map(len, choices)) > MOST_COMBINATIONS:
        raise InputError(f"--vary makes more instances than the limit of {MOST_COMBINATIONS:,}")
    return [dict(zip(varied, values, strict=True)) for values in product(*choices)]


def _subjects(file: str, series: list[dict[str, str]], common: Options) -> list[Subject]:
    """Make a subject of each puzzle in a file, for each combination of the varied constants."""
    if not file:
        puzzle = common.puzzle and catalogue.puzzle_named(common.puzzle)
        bare = (Subject(varied=varied) for varied in series)
        return [replace(subject, instance=_bare(subject.name, puzzle)) if puzzle else subject for subject in bare]
    try:
        data = read_puzzle(file)
        parts = list(catalogue.puzzles_in(from_bytes(file, data, common.array), common))
    except InputError as error:
        return [Subject(file, fault=error, varied=varied) for varied in series]
    unread = (
        Subject(part.label, part.text.encode() if part.line else data, part, varied=varied)
        for part, varied in product(parts, series)
    )
    return [_with_instance(subject, common) for subject in unread]


def _with_instance(subject: Subject, common: Options) -> Subject:
    try:
        return replace(subject, instance=subject.read_as(common.puzzle, replace(common, constants=subject.varied)))
    except InputError as error:
        return replace(subject, fault=error)


def _is_for_any_program(options: Options) -> bool:
    return catalogue.puzzle_named(options.puzzle).takes_any_program


def _bare(name: str, puzzle: Puzzle[Any, Any]) -> Instance:
    assert puzzle.pencil
    return Instance(name, puzzle, Board(declared=puzzle.pencil.rules().declared))


# Configurations


def _configs(texts: list[str], common: Options, subjects: list[Subject]) -> list[Config]:
    """A constant that is given for all runs becomes part of those configurations that have it."""
    samples = {subject.instance and subject.instance.puzzle: subject for subject in subjects}.values()
    puzzles = [sample.instance.puzzle for sample in samples if sample.instance]
    engines = list(dict.fromkeys(name for puzzle in puzzles for name in puzzle.engine_names))
    if not texts and set(given(common)) & set(CONFIGURABLE) - {"seed", "constants"}:
        texts, common = [common.engine], replace(common, engine="auto")
    if not texts and common.constants:
        texts = ["auto"]
    names, varied, parsed = list(common.constants), subjects[0].varied, []
    unused = [name for name in (*names, *varied) if not any(subject.has_constant(name) for subject in subjects)]
    known = [*engines, "clingo", "pysat"]
    for text in texts or engines:
        plain = parse_configs(text, replace(common, constants={}), known)
        pairs = list(product(plain, samples))
        lacking = [name for name in unused if not any(_takes_constant(each, sample, name) for each, sample in pairs)]
        shared = {name: common.constants[name] for name in names if name not in lacking and not plain[0].command}
        parsed.append((lacking, parse_configs(text, replace(common, constants=shared), known)))
    configs = list({(each.name, each.definition): each for _, several in parsed for each in several}.values())
    for name in unused if engines or texts else ():
        if all(name in lacking for lacking, _ in parsed) and not any(config.fault for config in configs):
            raise InputError(f"no configuration has a constant called {name}")
    if twice := [name for name, times in Counter(config.name for config in configs).items() if times > 1]:
        raise InputError(f"two configurations are called {twice[0]!r}")
    if both := [name for name in varied if name in names or any(name in each.options.constants for each in configs)]:
        raise InputError(f"the constant {both[0]} is varied, and cannot be set with -c too")
    return configs


def _takes_constant(config: Config, subject: Subject, name: str) -> bool:
    if config.command:
        return f"{{{name}}}" in config.command
    scripts = [] if config.fault else config.scripts
    if instance := subject.instance:
        scripts += instance.puzzle.scripts
        with suppress(InputError):  # its runs will report that
            if encoding := plan(instance, replace(config.options, constants={name: 0})).job.encoding:
                scripts += [encoding.script] if encoding.language == ".lp" else []
    return outline_of(*(script for script in scripts if not script.name.endswith(".py"))).has_constant(name)


def _vetted(config: Config, subjects: list[Subject], common: Options) -> Config:
    """A slip on the command line stops all at once. One in a file costs only that file its runs."""
    instances = [subject.instance for subject in subjects if subject.instance]
    if config.fault or config.command or any(map(config.fits, instances)):
        return config
    if config.program and (not common.puzzle or _is_for_any_program(common)):
        try:
            alone = config._replace(rules=puzzle_of(program_of([config.program])))
        except InputError as error:
            return config._replace(fault=error)
        if any(_takes_any_program(subject, alone) for subject in subjects):
            return alone
    if not instances and any(subject.fault for subject in subjects):  # The faults of the files will be reported.
        return config
    if not instances:
        raise InputError(f"the configuration {config.name!r} needs an encoding, or rules that are given with --puzzle")
    if not isinstance(script := config.options.encoding, Script):
        raise InputError(
            f"the configuration {config.name!r} fits none of the puzzles; `solve encodings` lists the bundled encodings"
        )
    wanted = (atom for each in instances if each.puzzle.atoms for atom in each.puzzle.atoms.outputs)
    reason = f"this fits none of the puzzles, whose encodings must derive {' or '.join(dict.fromkeys(wanted))}"
    return config._replace(fault=InputError(reason, script.name))


def _takes_any_program(subject: Subject, config: Config) -> bool:
    """Whether any logic program can run on a subject: true of facts, graphs and rule puzzles, but not of a terrain."""
    if not subject.file or (subject.instance and subject.instance.puzzle.takes_any_program):
        return True
    if Path(subject.file).suffix.lower() in LOGIC_SUFFIXES:
        return bool(subject.source)
    with suppress(InputError):
        return bool(subject.source and subject.read_as(config.rules, Options()).problem.further)
    return False


# Runs


def _runs(subject: Subject, configs: list[Config], seeds: Sequence[int]) -> Iterator[Run]:
    alone = [config for config in configs if config.rules and _takes_any_program(subject, config)]
    for config in configs:
        if config.rules:
            fits = config in alone
        elif config.fault or config.command:
            fits = bool(subject.instance or alone)
        else:
            fits = bool(subject.instance and config.fits(subject.instance))
        if not fits:
            continue
        run = _run(subject, config, alone)
        chosen = dict.fromkeys(seeds if config.options.seed is None and seeds else [config.options.seed])
        yield from (run._replace(row=run.row._replace(seed=seed)) for seed in chosen)


def _run(subject: Subject, config: Config, alone: list[Config]) -> Run:
    options, instance = config.options, subject.instance
    # The kind of puzzle that the file was taken for says nothing about this program's answer.
    if config.command and alone and not options.puzzle:
        instance = None
    row = Row(
        subject.name,
        config.name,
        "",
        puzzle=subject.instance.kind if subject.instance and not subject.is_program else PROGRAMS,
        cells=subject.instance and subject.instance.cells,
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
        puzzle_hash=digest(subject.data + _how_read(subject, options, alone).encode()),
        definition=config.definition,
        checked=bool(instance and not config.rules),
    )
    if config.fault:
        return Run(row, config, config.fault)
    try:
        row = row._replace(encoding_hash=config.fingerprint(None))
        if config.command:
            return Run(row, config, _race(subject, config.command, instance))
        prepared = _plan(subject, config)
        return Run(row._replace(encoding_hash=config.fingerprint(prepared)), config, prepared)
    except InputError as error:
        return Run(row, config, error)


def _race(subject: Subject, command: str, instance: Instance | None) -> Race:
    words = split(command)
    for name, value in subject.varied.items():
        words = [word.replace(f"{{{name}}}", value) for word in words]
    return Race(words, subject.file, subject.data, instance and _adjusted(instance, subject.varied))


def _plan(subject: Subject, config: Config) -> Plan:
    options = replace(config.options, constants={**config.options.constants, **subject.varied})
    instance, stated = subject.instance, subject.instance and subject.instance.puzzle.takes_any_program
    if any(map(subject.has_constant, options.constants)) or (config.rules and subject.file and not stated):
        instance = subject.read_as(options.puzzle or config.rules, options)
    if config.rules:
        instance = _adjusted(instance, options.constants) if instance else _bare(subject.name, config.rules)
        instance = instance._replace(puzzle=config.rules)
    assert instance
    instance = _adjusted(instance, options.constants)
    # A constant that only the instance or only the rules have would be refused as one that the encoding lacks.
    theirs = {name: value for name, value in options.constants.items() if _is_for_engine(subject, config, name)}
    return plan(instance, replace(options, constants=theirs))


def _is_for_engine(subject: Subject, config: Config, name: str) -> bool:
    if name in config.own_constants and not subject.has_constant(name):
        return True
    return outline_of(*config.scripts).has_constant(name) if config.rules else _takes_constant(config, subject, name)


def _adjusted(instance: Instance, constants: Constants) -> Instance:
    """Put the constants of a rules file into the problem, so that the check sees them too."""
    return instance._replace(problem=instance.puzzle.adjust(instance.problem, Options(constants=constants)))


def _how_read(subject: Subject, options: Options, alone: list[Config]) -> str:
    """Describe all that decides the question of a run, beside its file. This goes into the hash of the puzzle.

    A constant counts if the file or the rules have it. Without rules, it counts if every program has it.
    """
    rules = subject.instance.puzzle.scripts if subject.instance else []
    groups = [rules] if rules else [config.scripts for config in alone]
    constants = [
        f"{name}={value}"
        for name, value in sorted(options.constants.items())
        if subject.has_constant(name) or (groups and all(outline_of(*scripts).has_constant(name) for scripts in groups))
    ]
    if rules:  # The word "costs" keeps a saved row that has no cost from settling a run with an objective.
        return "\0".join(
            [*(script.text for script in rules), *constants, *["costs"] * bool(outline_of(*rules).priorities)]
        )
    how: tuple[Any, ...] = getattr(options.puzzle, "name", options.puzzle), options.array, options.water_level
    how += options.connectivity or 8, *(value for value in (options.water, options.ends) if value is not None)
    route = [(name, value) for name, value in given(options).items() if name in ("start", "finish", "path", "directed")]
    return repr((*how, *route, *constants))
