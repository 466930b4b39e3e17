import os
import re
import subprocess
import sys
from pathlib import Path

from support import ROOT, classic

import solver
from solver.compare import report


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_tutorial_runs(tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for block in blocks("docs/tutorial.md", "sh"):
        done = subprocess.run(["bash", "-ec", block], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == (4 if "exit code 4" in block else 0), done.stderr
    assert len(report(tmp_path / "runs.csv").rows) == 16
    assert (tmp_path / "gain.png").read_bytes().startswith(b"\x89PNG")


def test_the_python_examples_run(tmp_path, monkeypatch):
    (tmp_path / "instances").symlink_to(ROOT / "instances")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks("docs/python.md", "python"):
        exec(block, names)
    assert names["result"].status == "solved"
    assert (tmp_path / "route.svg").exists()


def test_the_readme_shows_true_output():
    readme = (ROOT / "README.md").read_text("utf-8")
    explained = str(solver.explain(classic(8))).splitlines()
    assert all(line in readme for line in [*str(solver.solve(classic(4))).splitlines(), *explained[32:34]])
    assert str(solver.hint(ROOT / "instances/kakuro/small.txt")) in readme


def test_links_lead_somewhere():
    for page in ROOT / "README.md", *(ROOT / "docs").glob("*.md"):
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)


def test_the_tutorial_quotes_the_lecture_s_encoding_and_its_output():
    [quoted] = blocks("docs/tutorial.md", "prolog")
    assert set(quoted.splitlines()) <= set((ROOT / "encodings/alcazar/lecture.lp").read_text("utf-8").splitlines())
    board = blocks("docs/tutorial.md", "sh")[0].partition("'END'\n")[2].partition("END")[0]
    printed = solver.solve(board, encoding="lecture").render("text", solver.Style(ascii=True))
    assert printed in (ROOT / "docs/tutorial.md").read_text("utf-8")
