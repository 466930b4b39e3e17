"""Saves a proof and the CNF that it refutes. The user names only the first, so the second must replace nothing."""

from itertools import count
from pathlib import Path

from solver.core.job import Proof
from solver.errors import InputError
from solver.output import files
from solver.settings import Options
from solver.solving.plan import Plan


def protect_inputs(planned: Plan) -> None:
    job = planned.job
    assert job.options.proof
    if Path(job.options.proof).suffix.lower() == ".cnf":
        raise InputError("a proof needs a name that does not end in .cnf, such as board.drat")
    files.require_writable(job.options.proof, [*planned.instance.files, *job.files])


def save(refutation: Proof, options: Options) -> str:
    """Write the two files, and return a sentence that names them."""
    assert options.proof
    proof = Path(options.proof)
    names = (proof.with_suffix(f".{number}.cnf" if number else ".cnf") for number in count())
    cnf = next(name for name in names if not (name.exists() or name.is_symlink()) or _belongs(name, proof))
    formula = refutation.cnf.encode()
    files.write(cnf, _stamp(proof, formula) + formula)
    files.write(proof, refutation.drat)
    return f"{proof} refutes {cnf}"


def _stamp(proof: Path, formula: bytes) -> bytes:
    from hashlib import sha256  # It is slow to load.

    return f"c The formula that {proof.name!a} refutes. {sha256(formula).hexdigest()[:16]}\n".encode()


def _belongs(cnf: Path, proof: Path) -> bool:
    """Whether a file came with an earlier proof of this name, and has not been changed since."""
    if not cnf.is_file():
        return False
    with cnf.open("rb") as file:
        first_line = file.readline(1000)
        return first_line.startswith(b"c The formula") and first_line == _stamp(proof, file.read())
