"""The page as a file. test_page_in_browsers.py plays it."""

import json
import re
import sys
from html.parser import HTMLParser

import pytest
from players import HOSTILE, hostile_page
from support import INSTANCES, classic

import solver
from solver.cli import main
from solver.output.book import Book

SUDOKU = "# sudoku\n1 . . 4\n3 4 1 2\n2 1 4 3\n4 3 2 .\n"


def data_of(html):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1])


def test_commands_write_pages(tmp_path, capsys, monkeypatch):
    sudoku, out = tmp_path / "sudoku.txt", tmp_path / "out.html"
    sudoku.write_text(SUDOKU)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["solve", *map(str, words)])
        return main()

    def written(*words):
        out.unlink(missing_ok=True)
        assert run(*words, "-o", out) == 0
        return out.read_text("utf-8")

    alone = written("draw", sudoku)
    assert alone == solver.read(sudoku).render("html")
    both = written("draw", sudoku, classic(1), "--title", "Mixed & bound")
    assert ("<title>Mixed &amp; bound</title>" in both, len(data_of(both)["puzzles"])) == (True, 2)
    assert data_of(both)["puzzles"][0]["key"] == data_of(alone)["puzzles"][0]["key"]
    assert data_of(written("hint", "--all", sudoku))["atWalkthrough"]
    made = data_of(written("generate", "alcazar", "--size", "4", "--seed", "1", "--count", "2"))["puzzles"]
    assert [len(puzzle["solutions"]) for puzzle in made] == [1, 1]

    for words, message in [
        ([sudoku, "--paper", "a5"], "--paper applies only"),
        ([sudoku, INSTANCES / "roof" / "plus.txt"], "roof cannot be played"),
    ]:
        assert run("draw", *words, "-o", tmp_path / "refused.html") == 2
        assert message in capsys.readouterr().err
    assert not (tmp_path / "refused.html").exists()


def test_a_board_that_is_too_large_is_refused():
    with pytest.raises(solver.InputError, match="2,601 cells are too many for a page"):
        solver.read("# masyu\n" + (". " * 51 + "\n") * 51).render("html")


def test_a_users_words_make_no_elements(tmp_path):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed(text := hostile_page(tmp_path).read_text("utf-8"))
    assert (tags.count("script"), {"img", "b"} & set(tags), HOSTILE in text) == (2, set(), False)


def test_progress_is_kept_apart_for_other_rules_of_one_name_and_for_each_copy(tmp_path):
    def key(rules):
        (tmp_path / "mine.lp").write_text(f"{{ shaded(C) }} :- cell(C).\n{rules}\n#show shaded/1.\n")
        return data_of(solver.read("1 2\n. .\n", puzzle=tmp_path / "mine.lp").render("html"))["puzzles"][0]["key"]

    first = key(":- shaded((0,0)).")
    assert first == key("% The first cell stays empty.\n:-  shaded((0, 0)).") != key(":- shaded((0,1)).")
    copies = data_of(Book([solver.read(SUDOKU)] * 2).render("html"))["puzzles"]
    assert copies[0]["key"] != copies[1]["key"]
