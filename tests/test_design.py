"""The shape of the code: a puzzle can be added from outside, and imports point down."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from itertools import permutations

import pytest
from support import ROOT, classic

import solver
from solver.compare import compare
from solver.solving import plan

LAYERS = [
    "errors core settings",
    "reading",
    "engines",
    "board",
    "output",
    "tours scan",
    "rules page",
    "puzzles",
    "solving debugging",
    "api compare grading",
    "public",
    "",
    "play",
    "cli __main__",
]
QUEENS = """% One queen in each row, and none attacks another.
{ queen(R,1..N) } = 1 :- size(N), R = 1..N.
:- queen(R,C), queen(S,D), R < S, |C-D| = (0; S-R).
"""


def safe(columns):
    return all(
        abs(one - other) not in (0, gap)
        for row, one in enumerate(columns)
        for gap, other in enumerate(columns[row + 1 :], 1)
    )


def check(size, columns):
    if len(columns) != size or not safe(columns):
        raise solver.WrongAnswer("two queens attack each other")


@pytest.fixture
def queens(tmp_path):
    (tmp_path / "plain.lp").write_text(QUEENS)
    return solver.Puzzle(
        name="queens",
        parse=lambda source, options: int(source.text),
        engines=[
            solver.Engine("trial", lambda size, job: filter(safe, permutations(range(1, size + 1)))),
            *solver.logic_engines("plain"),
        ],
        check=check,
        text=lambda size, columns, style: "".join(
            f"{'Q':.>{column}}".ljust(size, ".") + "\n" for column in columns or ()
        ),
        atoms=solver.Atoms(
            facts=lambda size: f"size({size}).",
            inputs=["size/1"],
            outputs=["queen/2"],
            read=lambda size, atoms: tuple(int(column) for _, column in sorted(re.findall(r"(\d),(\d)", atoms))),
            write=lambda size, columns: "".join(f"queen({row},{column})." for row, column in enumerate(columns, 1)),
        ),
        folder=tmp_path,
        draw=lambda size, columns, axes: axes.plot(columns, "o", color="#123456"),
        fields={"columns": lambda size, columns: columns},
    )


def test_a_puzzle_from_outside_is_solved_counted_drawn_and_compared(queens, tmp_path):
    result = solver.solve("4", puzzle=queens, cross_check=True)
    assert (str(result), result.columns, result.cross_checked) == (".Q..\n...Q\nQ...\n..Q.", (2, 4, 1, 3), "clingo")
    assert solver.solve("3", puzzle=queens, engine="clingo").status == "impossible"
    assert solver.count("6", puzzle=queens, engine="clingo", cross_check=True).number == 4
    assert "#123456" in result.render("svg")

    (tmp_path / "5.txt").write_text("5")
    (tmp_path / "lax.lp").write_text("queen(1..N,1) :- size(N).")
    rows = compare(tmp_path / "5.txt", ["trial", "clingo", str(tmp_path / "lax.lp")], puzzle=queens).rows
    assert [(row.puzzle, row.status) for row in rows] == [("queens", "solved")] * 2 + [("queens", "wrong")]


def imports():
    """For each module, those of ours that it imports, deferred or not."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "solver").rglob("*.py")
    }
    found = {}
    for module, path in paths.items():
        code = re.sub(r"if TYPE_CHECKING:\n(    .*\n)+", "if False: pass\n", path.read_text("utf-8"))
        nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom)]
        names = {f"{node.module}.{alias.name}" for node in nodes for alias in node.names}
        found[module] = {name if name in paths else name.rpartition(".")[0] for name in names} & set(paths)
    return found


def test_imports_point_down_and_make_no_cycle():
    def layer(module):
        package = [*module.split("."), ""][1]
        return next(depth for depth, names in enumerate(LAYERS) if package in names.split(" "))

    graph = imports()
    assert [(module, other) for module in graph for other in graph[module] if layer(other) > layer(module)] == []
    graphlib.TopologicalSorter(graph).prepare()


def test_a_job_is_planned_once(monkeypatch):
    chosen, choose = [], plan._choose
    monkeypatch.setattr(plan, "_choose", lambda *arguments: chosen.append(arguments) or choose(*arguments))
    assert (solver.solve(classic(1)).status, len(chosen)) == ("solved", 1)


def test_a_small_board_loads_no_large_library():
    program = f"import sys, solver.cli; solver.solve({str(classic(1))!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "pysat" in loaded
    assert not {"scipy", "clingo", "matplotlib", "solver.reading.rows"} & set(loaded)


def sources():
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in (ROOT / "solver").rglob("*.py")}


def test_no_two_classes_share_a_name():
    names = Counter(name for text in sources().values() for name in re.findall(r"(?m)^class (\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_its_own_package_and_the_catalogue_name_alcazar():
    naming = [path for path, text in sources().items() if "alcazar" in text.lower() and "/puzzles/" not in path]
    assert naming == ["solver/solving/catalogue.py"]
