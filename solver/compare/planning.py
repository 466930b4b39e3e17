"""From files and configurations to the runs that are to be made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from solver.compare.config import Config, digest, parse_configs
from solver.compare.rows import Row
from solver.compare.runs import Run
from solver.compare.wording import CONFIGURABLE
from solver.core.encoding import Script, flattened
from solver.core.imports import deferred_imports
from solver.core.options import given
from solver.core.puzzle import Instance
from solver.errors import InputError
from solver.reading.load import from_bytes, read_puzzle
from solver.settings import Options
from solver.solving import catalogue
from solver.solving.plan import Plan, plan

with deferred_imports():
    from solver.engines.scripts import mentions


def planned(names: list[str], texts: list[str], seeds: Sequence[int], common: Options) -> tuple[list[Row], list[Run]]:
    """A row for each file that cannot be read, and the runs on the others."""
    if common.puzzle:  # a fault in the rules is not one of each puzzle's
        catalogue.puzzle_named(common.puzzle)
    unreadable, puzzles = [], []
    for name in names:
        try:
            data = read_puzzle(name)
            source = from_bytes(name, data, common.array)
            puzzles.append((catalogue.read(source, replace(common, constants={}), alone=False), data))
        except InputError as error:
            unreadable.append(Row(name, "reading", "error", message=str(error)))
    if not puzzles:
        return unreadable, []
    instances = [instance for instance, _ in puzzles]
    catalogue.refuse_unused(common, [instance.puzzle.options for instance in instances])
    configs = [_vetted(config, instances) for config in _configs(texts, common, instances)]
    pairs = ((puzzle, config) for puzzle in puzzles for config in configs if config.fault or config.fits(puzzle[0]))
    return unreadable, [run for puzzle, config in pairs for run in _runs(*puzzle, config, seeds)]


def _configs(texts: list[str], common: Options, instances: list[Instance]) -> list[Config]:
    engines = list(dict.fromkeys(name for instance in instances for name in instance.puzzle.engine_names))
    if not texts and set(given(common)) & set(CONFIGURABLE) - {"seed"}:
        texts, common = [common.engine], replace(common, engine="auto")
    parsed = (config for text in texts or engines for config in parse_configs(text, common, engines))
    configs = list({(config.name, config.definition): config for config in parsed}.values())
    [(name, times)] = Counter(config.name for config in configs).most_common(1)
    if times > 1:
        raise InputError(f"two configurations are called {name!r}")
    return configs


def _vetted(config: Config, instances: list[Instance]) -> Config:
    """A slip on the command line stops all at once. One in a file costs only that file its runs."""
    if config.fault or any(map(config.fits, instances)):
        return config
    if not isinstance(script := config.options.encoding, Script):
        raise InputError(
            f"the configuration {config.name!r} fits none of the puzzles; `solve encodings` lists the bundled encodings"
        )
    wanted = (atom for each in instances if each.puzzle.atoms for atom in each.puzzle.atoms.outputs)
    reason = f"this fits none of the puzzles, whose encodings must derive {' or '.join(dict.fromkeys(wanted))}"
    return config._replace(fault=InputError(reason, script.name))


def _runs(instance: Instance, data: bytes, config: Config, seeds: Sequence[int]) -> list[Run]:
    options, puzzle = config.options, instance.puzzle
    if options.constants:  # those of a rules file are part of the question
        instance = instance._replace(problem=puzzle.adjust(instance.problem, Options(constants=options.constants)))
    prepared: Plan | InputError | None = config.fault
    fingerprint = ""
    try:
        if not config.fault:
            fingerprint = config.fingerprint(None)
            if not config.command:
                prepared = plan(instance, options)
                fingerprint = config.fingerprint(prepared)
    except InputError as error:
        prepared = error
    row = Row(instance.file, config.name, "", puzzle=instance.kind, cells=instance.cells)._replace(
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
        puzzle_hash=digest(data + _how_read(instance, options).encode()),
        encoding_hash=fingerprint,
        definition=config.definition,
    )
    chosen = dict.fromkeys(seeds if options.seed is None and seeds else [options.seed])
    return [
        Run(row._replace(seed=seed), instance, config, prepared, data if config.command else b"") for seed in chosen
    ]


def _how_read(instance: Instance, options: Options) -> str:
    """All that makes the question, beside the file."""
    if rules := instance.puzzle.definition:
        scripts = flattened([rules])
        constants = [f"{name}={value}" for name, value in sorted(options.constants.items()) if mentions(scripts, name)]
        return "\0".join([*(script.text for script in scripts), *constants])
    how: tuple[Any, ...] = getattr(options.puzzle, "name", options.puzzle), options.array, options.water_level
    how += options.connectivity or 8, *(value for value in (options.water, options.ends) if value is not None)
    return repr(how)
