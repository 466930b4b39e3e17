import csv
import json
import os
import re
import shutil
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import oracles
import pytest
from distributed import LocalCluster
from support import INSTANCES, bundled, classic, cli, problem

import solver
from solver.compare import grade
from solver.core.encoding import RULE_PUZZLES
from solver.grading import submissions
from solver.grading.exam import Exam, cases_in_space, exam_of
from solver.grading.examinee import Examinee, Fault, quietly
from solver.grading.marking import mark, sought
from solver.grading.statements import edited, parts_of
from solver.rules.rules import bundled_rules
from solver.rules.trials import boards
from solver.settings import Options
from solver.solving import catalogue, encodings
from solver.solving.machine import cores

COLOURS, DIRECTED = (bundled("alcazar")[name].read_text("utf-8") for name in ("colours", "directed"))
NEIGHBOURING_ENDS = ":- end(C), end(D), edge(C,D)."
PUZZLES = list(dict.fromkeys(map(catalogue.puzzle_named, catalogue.PACKAGES)))
LATIN = """{ label(C,1..N) } = 1 :- cell(C), size(N,_).
% A clue stays.
:- clue(C,V), not label(C,V).
:- label((R,C),V), label((R,D),V), C < D.
% No number is twice in a column.
:- label((R,C),V), label((S,C),V), R < S.
#show label/2.
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def handed_in(**texts):
    """Writes `a_lp` as class/a.lp."""
    Path("class").mkdir(exist_ok=True)
    paths = [Path("class", ".".join(name.rsplit("_", 1))) for name in texts]
    for path, text in zip(paths, texts.values(), strict=True):
        path.write_text(text, "utf-8")
    return paths


def without(text, rule):
    assert rule in text
    return text.replace(rule, "")


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)
def test_every_bundled_encoding_is_right(puzzle):
    names = list(bundled(puzzle.name))
    grades = grade(names, puzzle=puzzle.name, random=8, time_limit=60, jobs=1)
    assert [(each.file, each.verdict) for each in grades] == [(name, "right") for name in names], str(grades)
    assert all(each.instances > 80 and f"{each.instances} instances" in each.reason for each in grades)


def searched_cases(exam):
    """Those of the first small space that has a solution. A whole exam is for the benchmarks."""
    for number in range(200):
        if exam.puzzle.cells(exam.space(number).problem([])) <= 16:
            cases = cases_in_space(exam, 2, Counter(), number)
            if any(case.solutions for case, _ in cases) and any(case.near_misses for case, _ in cases):
                return cases
    raise AssertionError("no space has a solution")


@pytest.mark.parametrize("name", RULE_PUZZLES[::2])  # the benchmark `deletions` grades them all
def test_a_rule_puzzle_is_graded_from_its_declarations(name):
    puzzle = catalogue.puzzle_named(name)
    exam, rules = Exam(puzzle, Options()), encodings.find(puzzle, "rules")
    cases = searched_cases(exam)
    for encoding in bundled(name):
        examinee = Examinee(submissions.read_one(encoding, [puzzle])[0], puzzle, {})
        assert [fault for case, _ in cases if isinstance(fault := examinee.outcome(case), Fault)] == []

    case, constraint = next((case, exam.constraints[number]) for case, number in cases if number is not None)
    [part] = (part for part in parts_of(rules) if part.text == constraint.text)
    with quietly():
        assert Examinee(edited(rules, {part: part.relaxed}), puzzle, {}).outcome(case).verdict == "too weak"

    for board in case.problem, *list(exam.trials.smaller(case.problem))[::5]:
        assert puzzle.atoms.facts(problem(exam.text(board), puzzle=name)) == puzzle.atoms.facts(board)


def test_an_x_between_two_cells_is_tried_like_any_other_clue():
    assert {"=", "x"} <= {mark.text for board in boards.tiny(bundled_rules("tango")) for mark in board.marks}


def test_the_solutions_of_boards_are_those_of_brute_force():
    trials = catalogue.puzzle_named("alcazar").trials()
    boards = [*trials.tiny(), *(board for board in islice(trials.random(Random(0), None, ()), 80) if board.size <= 16)]
    for board in boards:
        routes = [solver.puzzles.alcazar.check.walk(board, steps).tolist() for steps in trials.solutions(board)]
        paths = [[divmod(cell, board.cells.shape[1]) for cell in route] for route in routes]
        assert {oracles.steps(path, board.loop) for path in paths} == oracles.routes(board)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)
def test_a_counterexample_reads_back_as_it_was_tried(puzzle):
    exam, trials = Exam(puzzle, Options()), puzzle.trials()
    drawn = list(islice(trials.random(Random(1), None, ()), 8))
    for made in [*list(trials.tiny())[::9], *drawn, *islice(trials.smaller(drawn[0]), 12)]:
        words, options = trials.words(made).split(), {}
        for name in "puzzle", "connectivity", "ends":
            if f"--{name}" in words:
                first, *rest = words[words.index(f"--{name}") + 1 :]
                options[name] = {"puzzle": first, "connectivity": 4, "ends": [first, *rest]}[name]
        assert puzzle.atoms.facts(problem(exam.text(made), **options)) == puzzle.atoms.facts(made)


def test_a_class_gets_one_verdict_each_whatever_its_files_do():
    Path("solution.lp").write_text(COLOURS)
    handed_in(
        strict_lp=COLOURS + NEIGHBOURING_ENDS,
        lax_lp=without(COLOURS, ":- given(C,D), not step(C,D)."),
        misspelt_lp=DIRECTED.replace("\nstep(", "\nstpe("),
        unfinished_lp="step(",
        unsafe_lp=DIRECTED + "odd(X).",
        endless_lp=DIRECTED + "n(0). n(X+1) :- n(X).",
        peeking_lp='#include "../solution.lp".',
        configured_lp="% Options --configuration=solution.lp\n" + DIRECTED,
        beside_lp='#include "strict.lp".',
        program_py="open('ran', 'w')",
    )
    Path("class/linked.lp").symlink_to("../solution.lp")
    done = cli(
        "grade", "class", "missing.lp", "--random", 0, "--time-limit", 0.5, "--format", "json", "--csv", "marks.csv"
    )
    grades = {Path(each["file"]).stem: each for each in map(json.loads, done.stdout.splitlines())}
    assert (done.returncode, done.stderr) == (4, "")
    assert {name: each["verdict"] for name, each in grades.items()} == {
        "strict": "too strong",
        "beside": "too strong",
        "lax": "too weak",
        "endless": "slow",
        **dict.fromkeys(["misspelt", "unfinished", "unsafe", "peeking", "configured", "program", "missing"], "error"),
        "linked": "error",
    }
    assert not Path("ran").exists()
    assert "own folder" in grades["peeking"]["reason"]
    assert "may not name a file" in grades["configured"]["reason"]
    assert "is not kept" in grades["lax"]["reason"]
    assert grades["unfinished"]["reason"].count("syntax error") == 1
    blamed = [{"file": "class/strict.lp", "line": COLOURS.count("\n") + 1, "text": NEIGHBOURING_ENDS}]
    assert grades["strict"]["lines"] == grades["beside"]["lines"] == blamed

    smallest = grades["strict"]["counterexample"]
    assert problem(smallest).size == 2
    assert (solver.count(smallest).number, solver.count(smallest, encoding="class/strict.lp").number) == (1, 0)
    with Path("marks.csv").open(newline="", encoding="utf-8") as file:
        assert [row["verdict"] for row in csv.DictReader(file)] == [each["verdict"] for each in grades.values()]


def test_a_fault_that_no_tiny_instance_has_is_shrunk():
    boards, roofs = handed_in(
        board_lp=COLOURS + ":- #count { C : cell(C) } > 10.\n:- cell((99,99)).",
        roof_lp=bundled("roof")["erosion"].read_text("utf-8").replace("D+1) :- ", "D+1) :- D < 2, "),
    )
    board, roof = grade([boards, roofs], random=25, time_limit=60)
    assert (board.verdict, problem(board.counterexample).size, len(board.lines)) == ("too strong", 11, 1)
    assert (roof.verdict, roof.counterexample) == ("too weak", "*****\n" * 5)


def test_own_instances_limit_the_features_and_symmetry_may_be_broken():
    plain, one = handed_in(
        plain_lp=COLOURS + ":- loop. :- given(_,_). :- given_end(_).",
        one_lp=COLOURS
        + ":- #count { C,D : edge(C,D) } = 4, #count { C : door(C) } = 4, cell((1,1)), not step((0,0),(0,1)).",
    )
    done = cli("grade", plain, one, "--instances", classic(1), classic(2), "--random", 10, "--time-limit", 60)
    assert "plain.lp: right" in done.stdout
    assert "2 of your own" in done.stdout
    assert "one.lp: too strong" in done.stdout
    Path("open.txt").write_text("+ + +\n . . \n+ + +\n . . \n+-+-+\n")
    assert grade(one, instances="open.txt", satisfiability=True, random=0, time_limit=60).exit_code == 0
    assert grade(plain, puzzle="loop", satisfiability=True, random=0)[0].reason.startswith("it loses every solution")


def test_a_python_encoding_runs_on_trust_and_its_line_is_named():
    text = bundled("alcazar")["counter"].read_text("utf-8")
    wrong, _ = handed_in(
        wrong_py=text + "    print('noise')\n    cnf.add(1)\n", leaving_py="def build(cnf): raise SystemExit"
    )
    done = cli("grade", "--csv", wrong, "class/leaving.py", "--trust", "--random", 0)
    rows = list(csv.DictReader(done.stdout.splitlines(keepends=True)))
    assert [row["verdict"] for row in rows] == ["too strong", "error"]
    assert rows[0]["reason"].endswith(f"wrong.py:{text.count(chr(10)) + 2}")
    assert wrong.read_text("utf-8").startswith(text)


def test_ponds_may_be_named_in_any_way():
    reach = bundled("ponds")["reach"].read_text("utf-8")
    free = reach.partition("follower(C) :-")[0] + (
        "{ leads(D) : reaches(C,D) } = 1 :- water(C). pond(C,L) :- reaches(C,L), leads(L)."
    )
    paths = handed_in(free_lp=free, corners_lp=reach.replace(":- diagonal.", "."))
    Path("pond.txt").write_text("0 2\n3 0\n")
    [corners] = grade(paths[1], random=0)
    assert (corners.verdict, corners.options) == ("too weak", "--connectivity 4")
    assert grade(paths, instances="pond.txt", random=0, time_limit=60).exit_code == 0


def test_a_rules_file_has_its_clues_varied_and_travels_to_a_cluster(tmp_path, monkeypatch):
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        (tmp_path / "private").mkdir()
        monkeypatch.chdir(tmp_path / "private")  # the workers stay behind, where these names mean nothing
        Path("latin.lp").write_text(LATIN)
        Path("square.txt").write_text("1 2 3\n2 3 1\n3 . .\n")
        shutil.copy(INSTANCES / "graphs/dodecahedron.hcp", ".")
        handed_in(
            right_lp=LATIN.replace("C < D", "C != D"),
            lax_lp=without(LATIN, ":- label((R,C),V), label((S,C),V), R < S."),
            fitted_lp=LATIN + ":- label((0,0),2).",
        )
        shared = {"scheduler": cluster.scheduler_address, "time_limit": 60}
        fitted, lax, right = grade("class", puzzle="latin.lp", instances="square.txt", random=12, **shared)
        rows = solver.compare.compare(
            "square.txt", ["clingo", "pysat:class/right.lp"], puzzle="latin.lp", **shared
        ).rows
        rows += solver.compare.compare("dodecahedron.hcp", ["directed", "frontier"], **shared).rows
    assert [each.verdict for each in (fitted, lax, right)] == ["too strong", "too weak", "right"]
    assert [line["line"] for line in fitted.lines] == [8]
    assert "No number is twice in a column" in lax.reason
    assert [row.status for row in rows] == ["solved"] * 4


DOMINATING = """adj(X,Y;Y,X) :- edge(X,Y).
{ in(X) : node(X) } K :- bound(K).
dom(X) :- in(X).
dom(Y) :- in(X), adj(X,Y).
:- node(X), not dom(X).
r(X) :- X = #min { Y : in(Y) }.
r(Y) :- r(X), adj(X,Y), in(Y).
:- in(X), not r(X).
#show in/1.
"""
THREE_STEPS = DOMINATING.replace("r(Y) :- r(X),", "far(X,0) :- r(X). far(Y,N+1) :- far(X,N), N < 3,").replace(
    "not r(X)", "not far(X,_)"
)
COVER = "{ in(X) } :- node(X).\n:- edge(X,Y), not in(X), not in(Y).\n#show in/1.\n"
RING = "node(1..6). edge(1,2). edge(2,3). edge(3,4). edge(4,5). edge(5,6). edge(1,6). edge(2,5)."


def exercise(rules, instance):
    Path("rules.lp").write_text(rules)
    Path("instance.lp").write_text(instance)
    return {"puzzle": "rules.lp", "instances": "instance.lp", "time_limit": 60, "random": 12}


def test_blame_has_bindings_and_reaches_a_wrong_definition():
    options = exercise(DOMINATING, RING + "bound(3).")
    paths = handed_in(
        one_way_lp=DOMINATING.replace("in(X), adj", "in(X), edge"), lone_lp=without(DOMINATING, "dom(X) :- in(X).")
    )
    one_way, lone = grade(paths, **options)
    assert (one_way.verdict, lone.verdict) == ("too strong", "too strong")
    assert ([line["line"] for line in one_way.lines], one_way.bindings) == ([4, 5], {"X": "1"})
    assert "where X = 1, as no rule derives dom(1)" in one_way.reason
    assert one_way.counterexample.split()[-4:] == ["bound(1).", "node(1).", "node(2).", "edge(1,2)."]


def test_a_solver_finds_the_instance_on_which_two_programs_differ():
    exercise(DOMINATING, RING + "bound(3).")
    puzzle = catalogue.puzzle_named("rules.lp")
    exam = Exam(puzzle, Options(), spaces=list(range(12)))
    exam.own = [exam.case(problem("instance.lp", puzzle=puzzle), "instance.lp")]
    exam.features = exam.trials.features(exam.own[0].problem)
    unrolled, right = (
        Examinee(encodings.find(puzzle, path), puzzle, {}) for path in handed_in(a_lp=THREE_STEPS, b_lp=DOMINATING)
    )
    assert not isinstance(unrolled.outcome(exam.own[0]), Fault)
    fault = sought(unrolled, exam)
    assert (fault.verdict, len(fault.answers[0].atoms()) >= 5) == ("too strong", True)
    assert sought(right, exam) is None


def test_made_up_facts_are_as_regular_as_the_examples():
    rules = "{ in(I) } :- item(I). :- limit(L), #sum { W,I : in(I), weight(I,W) } > L. #show in/1."
    exercise(rules, "item(a;b;c;d). weight(a,30). weight(b,10). weight(c,20). weight(d,10). limit(45).")
    own = solver.read("instance.lp", puzzle="rules.lp").instance
    exam = exam_of(own.puzzle, [own], Options(), 20)
    assert len({case.problem.further for case in exam.made_up}) >= 20
    for case in exam.made_up:
        facts = " ".join(case.problem.further)
        assert re.findall(r"item.(\w)", facts) == re.findall(r"weight.(\w),[1-9]", facts)
        assert facts.count("limit") == 1


def test_costs_must_come_in_the_order_of_the_rules():
    options = exercise(COVER + "#minimize { 1,X : in(X) }.", RING)
    paths = handed_in(
        scaled_lp=COVER + "#maximize { 3@2,X : node(X), not in(X) }.",
        none_lp=COVER,
        merged_lp=COVER + "#minimize { 1 : in(X) }.",
        weighted_lp=COVER + "#minimize { X : in(X) }.",
        tie_broken_lp=COVER + "#minimize { 1@2,X : in(X); X@1 : in(X) }.",
    )
    paths[2].write_text(paths[2].read_text() + '\n#include "more.lp".')
    handed_in(more_lp="\n\n\n:~ in(1). [0]")
    grades = grade(paths, **options)
    assert [each.verdict for each in grades] == ["right", *["wrong costs"] * 4]
    assert "it has no objective" in grades[1].reason
    assert [line["text"] for line in grades[2].lines] == ["#minimize { 1 : in(X) }.", ":~ in(1). [0]"]
    grades = grade(paths[2::2], satisfiability=True, **options)
    assert [each.verdict for each in grades] == ["wrong costs", "right"]


def test_a_generator_gives_the_instances_and_an_idle_constraint_is_named():
    Path("rules.lp").write_text(COVER + ":- in(X), banned(X).")
    Path("paths.lp").write_text(
        "{ size(2..9) } = 1. node(1..N) :- size(N). { edge(X,X+1) } :- node(X), node(X+1). #show node/1. #show edge/2."
    )
    paths = handed_in(on_paths_lp=COVER.replace("edge(X,Y)", "edge(X,X+1), Y = X+1"), short_lp=COVER + ":- in(9).")
    grades = grade(paths, puzzle="rules.lp", generator="paths.lp", random=25, time_limit=60)
    assert [each.verdict for each in grades] == ["right", "too strong"]
    assert "node(9)." in grades[1].counterexample
    assert grades.untested == ["rules.lp:4"]
    assert "never mattered on any instance, and so went untested: rules.lp:4" in str(grades)


def test_one_adapter_serves_all_and_graphs_may_be_cycles_alone():
    cycles = """{ hc(X,Y) : arc(X,Y) } = 1 :- node(X). { hc(X,Y) : arc(X,Y) } = 1 :- node(Y).
    at(Y) :- hc(X,Y), X = #min { Z : node(Z) }. at(Y) :- at(X), hc(X,Y). :- node(X), not at(X). #show hc/2."""
    handed_in(a_lp=cycles, adapter_lp="node(X) :- cell(X). arc(X,Y;Y,X) :- edge(X,Y). step(X,Y) :- hc(X,Y).")
    options = {"puzzle": "graph", "adapter": "class/adapter.lp", "random": 10, "time_limit": 60}
    assert [(each.file, each.verdict) for each in grade("class", only="cycles", **options)] == [("class/a.lp", "right")]
    assert grade("class", only=["cycles", "paths"], **options).exit_code == 4
    with pytest.raises(solver.InputError, match="it has cycles"):
        grade("class", only="rings", **options)


def test_a_lemma_that_loses_a_solution_is_named():
    options = exercise(COVER, RING)
    Path("lemmas.lp").write_text("#program lemmas.\n:- edge(X,Y), edge(Y,Z), not in(Y), not in(Z).\n")
    assert grade("rules.lp", **options)[0].reason.startswith("its lemmas lost no solution")
    Path("lemmas.lp").write_text(Path("lemmas.lp").read_text() + ":- edge(X,Y), in(X), in(Y).\n")
    [wrong] = grade("lemmas.lp", **options)
    assert (wrong.verdict, [(line["file"], line["line"]) for line in wrong.lines]) == ("too strong", [("lemmas.lp", 3)])


@pytest.mark.parametrize("comment", ["", "% :- edge(X,Secret), not in(X).\n"])
def test_the_model_solution_is_never_quoted(comment):
    rules = f"{{ in(X) }} :- node(X).\n{comment}:- edge(X,Secret), not in(X), not in(Secret).\n#show in/1.\n"
    options = exercise(rules, RING)
    Path("lax.lp").write_text("{ in(X) } :- node(X).")
    Path("peeking.lp").write_text('#include "rules.lp". :- in(X), in(Y), X < Y. in(1) :- unknown.')
    grades = grade(["lax.lp", "peeking.lp"], **options)
    assert [each.verdict for each in grades] == ["too weak", "too strong"]
    assert "Secret" not in grades.render("json")


@pytest.mark.parametrize(
    "text",
    [
        "#script (python)\nopen('ran', 'w')\n#end.",
        '#include "helper.lp".',
        "x(@open(ran)).",
        ":~ x. [@exit@1]",
        "% Options --configuration rules.lp",
        "% Options --conf=rules.lp",
        "% Options --tester=--configuration=rules.lp",
        "% Options --heuristic=Vmtf --tester --configuration=rules.lp",
    ],
)
def test_a_submission_runs_nothing_and_opens_nothing(text):
    handed_in(helper_lp="#script (python)\nopen('ran', 'w')\n#end.")
    fine, path = handed_in(
        fine_lp=DIRECTED + ":~ x. [1@n]\n% Options --configuration trendy --no-init-moms", a_lp=DIRECTED + text
    )
    puzzles = [catalogue.puzzle_named("alcazar")]
    assert submissions.read_one(str(fine), puzzles)
    with pytest.raises(solver.InputError, match=r"may not (have a #script|name a file)"):
        submissions.read_one(str(path), puzzles)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux has it")
def test_the_number_of_jobs_follows_the_cores_that_may_be_used():
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, [min(allowed)])
        assert cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["colours", "--connectivity", 4], "does not apply"),
        (["reach", "--water-level", 1], "there are none"),
        (["colours", "--instances", classic(1), INSTANCES / "roof/u.txt"], "several puzzles"),
        (["class/a.lp", "-o", "class/a.lp"], "will not be overwritten"),
        ([], "give the encodings"),
    ],
)
def test_bad_usage_is_refused(words, message):
    handed_in(a_lp=COLOURS)
    done = cli("grade", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


COLOURING = "{ col(X,1..k) } = 1 :- node(X). :- edge(X,Y), col(X,C), col(Y,C). #show col/2."


def test_an_encoding_must_show_its_answer_and_follow_the_models_constants():
    options = exercise(f"#const k=3. {COLOURING}", "node(1..3). edge(1,2). edge(2,3).") | {"random": 0}
    paths = handed_in(
        counts_on_the_model_lp=COLOURING,
        shows_nothing_lp=COLOURING.replace("col/2", "col/1"),
        three_colours_lp=COLOURING.replace("1..k", "1..3"),
    )
    grades = grade(paths, **options)
    assert [each.verdict for each in grades] == ["right", "error", "too strong"]
    assert "hide col/2" in grades[1].reason
    assert "#const k=4." in grades[2].counterexample
    assert grade(paths[2], constants={"k": 3}, **options)[0].verdict == "right"


def test_a_bound_that_only_large_instances_pass_is_found():
    exercise(f"#const k=3. {COLOURING}", "node(1..3). edge(1,2). edge(2,3).")
    own = solver.read("instance.lp", puzzle="rules.lp").instance
    exam = exam_of(own.puzzle, [own], Options(), random=0)
    paths = handed_in(a_lp=COLOURING + ":- col(_,C), C > 10.", b_lp=COLOURING.replace("node(X)", "node(X), X <= 20"))
    examinees = [Examinee(submissions.read_one(str(path), [own.puzzle])[0], own.puzzle, {}) for path in paths]
    assert [next(each.faults(exam.stretched)).verdict for each in examinees] == ["too strong", "too weak"]


def test_large_weights_are_tried_but_slowness_on_them_is_no_fault():
    packing = "{ in(I) } :- weight(I,_). :- limit(L), #sum { W,I : in(I), weight(I,W) } > L. #show in/1."
    options = exercise(packing, "item(1..3). weight(1,5). weight(2,7). weight(3,9). limit(13).")
    own = solver.read(options["instances"], puzzle="rules.lp").instance
    exam = exam_of(own.puzzle, [own], Options(time_limit=0.2), random=0)
    paths = handed_in(
        small_lp=packing + ":- in(I), weight(I,W), W > 50.", slow_lp=packing + "n(1..L*L*L) :- limit(L), L > 150."
    )
    small, slow = (Examinee(submissions.read_one(str(path), [own.puzzle])[0], own.puzzle, {}) for path in paths)
    assert next(small.faults(exam.stretched)).verdict == "too strong"
    slow = mark((slow, exam), lambda *_: None)
    assert slow.verdict == "right"
    assert "too slow for the last" in slow.reason
