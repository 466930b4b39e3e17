"""`solve play`: its edits and files on their own, its screen through Textual's pilot, and the program in a terminal."""

import asyncio
import os
import select
import signal
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import INSTANCES, ROOT, classic

import solver
from solver.board.model import WAYS, Board, Layer, Mark, Tone
from solver.cli import main
from solver.core.encoding import RULE_PUZZLES
from solver.core.puzzle import PLAIN, Style
from solver.errors import InputError
from solver.play.app import PlayApp, rescue
from solver.play.canvas import LEFT, TOP, View
from solver.play.controls import Keys, Mouse, Pointer
from solver.play.document import Document
from solver.play.editor import Editor, Typing
from solver.play.game import Survey
from solver.play.session import Session
from solver.reading.load import load
from solver.settings import Options
from solver.solving.limits import Limits

LATIN_SQUARE = """
{ value(C,1..N) } = 1 :- cell(C), size(N,_).
:- clue(C,V), not value(C,V).
:- value((R,C),V), value((R,D),V), C < D.
:- value((R,C),V), value((S,C),V), R < S.
#show label(C,V) : value(C,V).
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("solver.solving.children.always_fork", True)  # as the command line does


def opened(text, name="level.txt", puzzle=None):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Document.open(name, Options(puzzle=puzzle))


def empty(height, width, puzzle=None):
    return Document.new(None, height, width, Options(puzzle=puzzle))


def level(number):
    return classic(number).read_text("utf-8").removeprefix("# alcazar\n")


def spots(board, layer):
    return {mark.spot for mark in board.marks if mark.layer == layer}


def with_wall(document):
    return document.saved.changed([Mark(Layer.WALL, (1, 2))])


def click(mouse, spot, other_button=False):
    mouse.press(Pointer(spot, spot), other_button)
    mouse.release()


class AtOnce:
    """Does a session's work in this process."""

    def start(self, topic, work, done, waiting=None):
        try:
            done(work())
        except InputError as error:
            done(error)

    def stop(self, topic):
        pass

    def is_at(self, topic):
        return False


def session_of(document, playing):
    session = Session(Editor(document.game, document.saved, playing), AtOnce(), lambda: None)
    session.follow()
    return session


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def board(self):
        return self.app.editor.board

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def settle(self):
        await self.pilot.pause(0.01)
        while self.app.session.background.busy:
            await asyncio.sleep(0.01)
        await self.pilot.pause(0.03)

    async def press(self, keys):
        for key in keys.split():
            await self.pilot.press(key)
            await self.settle()

    def place(self, spot):
        x, y, width, _ = self.app.canvas.view.region(spot)
        return LEFT + x + width // 2, TOP + y - self.app.canvas.scroll_offset.y

    async def drag(self, first, *others, button=1):
        await self.pilot.mouse_down(self.app.canvas, self.place(first), button=button)
        for spot in others:
            await self.pilot.hover(self.app.canvas, self.place(spot))
        await self.pilot.mouse_up(self.app.canvas, self.place([first, *others][-1]))
        await self.settle()

    click = drag


@asynccontextmanager
async def screen_of(document, playing=False, seconds=None):
    async with PlayApp(document, playing, Limits(seconds)).run_test(size=(80, 24)) as pilot:
        await pilot.pause(0.01)
        yield Player(pilot)


# Edits

EDITS = st.lists(
    st.tuples(st.sampled_from(["click", "side", "grow", "cross", "mode"]), st.integers(0, 8), st.integers(0, 8))
)


def edited(document, edits):
    editor = Editor(document.game, document.saved, playing=False)
    boards = [editor.board]
    for what, row, column in edits:
        if what == "click":
            editor.toggle(editor.layer_at((row, column)), (row, column))
        elif what == "side":
            editor.move(WAYS[row % 4])
            editor.mark_side(WAYS[column % 4])
        elif what == "grow":
            editor.grow(row % 3 - 1, column % 3 - 1)
        elif what == "cross" and editor.playing:
            editor.toggle(Layer.NOTE, (row, column))
        else:
            editor.playing = not editor.playing
        if editor.board != boards[-1]:
            boards.append(editor.board)
    return editor, boards


@given(EDITS)
@settings(max_examples=60)
def test_undo_and_redo_pass_through_every_board(edits):
    editor, boards = edited(empty(3, 3), edits)
    for board in reversed(boards[:-1]):
        assert (editor.history.undo(), editor.board) == (True, board)
    assert not editor.history.undo()
    for board in boards[1:]:
        assert (editor.history.redo(), editor.board) == (True, board)


def routes(board):
    """By brute force, and from the board alone: each solution as the set of its inner steps."""
    floor = {(r, c) for r in range(1, 2 * board.height, 2) for c in range(1, 2 * board.width, 2)}
    floor -= spots(board, Layer.BLOCK)

    def ways(cell):
        return [((cell[0] + r, cell[1] + c), (cell[0] + 2 * r, cell[1] + 2 * c)) for r, c in WAYS]

    doors = [cell for cell in floor for gap, other in ways(cell) if other not in floor and Layer.DOOR in board.at(gap)]
    found = set()

    def walk(path, gaps):
        onward = [(gap, cell) for gap, cell in ways(path[-1]) if cell in floor and Layer.WALL not in board.at(gap)]
        if len(path) == len(floor) and doors and path[-1] in doors and (len(path) > 1 or len(doors) > 1):
            found.add(gaps)
        if len(path) == len(floor) > 2 and not doors:
            found.update(gaps | {gap} for gap, cell in onward if cell == path[0])
        for gap, cell in onward:
            if cell not in path:
                walk([*path, cell], gaps | {gap})

    for start in doors or sorted(floor)[:1]:
        walk([start], frozenset())
    return found


@given(EDITS.filter(lambda edits: sum(what == "grow" for what, _, _ in edits) < 2))
@settings(max_examples=40)
def test_the_status_agrees_with_brute_force_after_each_edit(edits):
    document, latest = empty(3, 4), Survey("")
    for board in edited(document, edits)[1]:
        if len(spots(board, Layer.BLOCK)) < board.height * board.width:
            latest, known = document.game.survey(board, latest), routes(board)
            found = {frozenset(m.spot for m in marks if board.floors_beside(m.spot) == 2) for marks in latest.solutions}
            assert found <= known
            assert len(found) == min(len(known), 2)


@given(EDITS, st.sampled_from([(None, PLAIN), (None, Style(ascii=True)), ("masyu", PLAIN), ("slitherlink", PLAIN)]))
@settings(max_examples=80)
def test_what_is_written_reads_back(edits, form):
    puzzle, style = form
    document = empty(3, 3, puzzle)
    game, board = document.game, edited(document, edits)[0].board
    if len(spots(board, Layer.BLOCK)) < board.height * board.width:
        again = game.read(load(game.write(board, style)))
        assert game.instance(again).problem == game.instance(board.bare).problem
        if board.drawing:
            assert game.read_drawing(again, load(game.write_drawing(board, style))) == board.drawing


def test_a_cell_that_is_blocked_by_mistake_gets_its_walls_back():
    document = opened(level(4))
    editor = Editor(document.game, document.saved, playing=False)
    for _ in range(2):
        editor.toggle(Layer.BLOCK, (5, 5))
    assert editor.board == document.saved


def test_doors_move_with_the_edge_of_a_board():
    board = Board(2, 2, frozenset([Mark(Layer.DOOR, (4, 1)), Mark(Layer.DOOR, (3, 4)), Mark(Layer.DOOR, (0, 3))]))
    assert spots(board.resized(3, 4), Layer.DOOR) == {(6, 1), (3, 8), (0, 3)}
    assert spots(board.resized(1, 1), Layer.DOOR) == {(2, 1)}


def test_a_drag_keeps_to_its_line_stops_at_walls_and_takes_back_a_slip():
    document = empty(3, 4)
    editor = Editor(document.game, document.saved.changed([Mark(Layer.WALL, (1, 6))]), playing=True)
    mouse, view = Mouse(editor), View(editor.board)
    mouse.press(view.pointer(1, 1), other_button=False)
    for x, y in (3, 2), (7, 1), (6, 3), (6, 1), (14, 1):
        mouse.drag(view.pointer(x, y))
    mouse.release()
    assert spots(editor.board, Layer.STEP) == {(1, 2), (1, 4)}
    editor.history.undo()
    assert not editor.board.drawing


def test_clicks_number_the_cells_in_pairs():
    document = empty(1, 4, "numberlink")
    editor = Editor(document.game, document.saved, playing=False)
    mouse = Mouse(editor)
    for column in 0, 3, 1, 0, 2:
        click(mouse, (1, 2 * column + 1))
    assert editor.board.clues == {(0, 1): "2", (0, 2): "1", (0, 3): "1"}


DOTS = """%@ clues 1..9 w b x
%@ blocks clues across
%@ only clues 1..9
%@ only across w b
{ shaded(C) } :- cell(C).
#show shaded/1.
"""


def test_a_block_gets_only_the_clues_that_it_may_have():
    Path("dots.lp").write_text(DOTS)
    document = empty(1, 2, "dots.lp")
    editor = Editor(document.game, document.saved, playing=False)
    mouse = Mouse(editor)
    for spot, wrong, expected in ((1, 1), "w", "1 to 9"), ((1, 1), "x", "1 to 9"), ((1, 2), "3", "w, b"):
        editor.cursor = spot
        with pytest.raises(InputError, match=f"is no clue here; expected {expected}$"):
            Typing(editor, Layer.CLUE).add(wrong)
    for spot in (1, 2), (1, 2), (1, 1):
        click(mouse, spot)
    click(mouse, (1, 3), other_button=True)
    Typing(editor, Layer.CLUE).add("3")
    assert editor.board.marks == {Mark(Layer.CLUE, (1, 2), "b"), Mark(Layer.CLUE, (1, 3), "3")}
    document.save(editor.board, "level.txt")
    assert Document.open("level.txt", Options(puzzle="dots.lp")).saved == editor.board


def test_a_letter_that_spells_a_clue_is_typed_though_it_is_a_command():
    Path("words.lp").write_text("%@ clues sun v\n{ shaded(C) } :- cell(C).\n")
    session = session_of(empty(1, 2, "words.lp"), playing=False)
    keys = Keys(session, Mock())
    for key in "s", "u", "n", "right", "v":
        keys.press(key, key if len(key) == 1 else None)
    assert (session.editor.board.clues, session.showing_answer) == ({(0, 0): "sun", (0, 1): "v"}, False)
    keys.press("u", "u")
    assert session.editor.board.clues == {(0, 0): "sun"}


def test_rules_with_doors_are_played_and_saved_like_any_others():
    Path("mine.lp").write_text((ROOT / "encodings/alcazar/rules.lp").read_text("utf-8"), "utf-8")
    document = opened("+   +---+\n| .   .  \n+---+---+\n", puzzle="mine.lp")
    session = session_of(document, playing=True)
    for gap in (1, 2), (0, 1):
        session.editor.toggle(Layer.STEP, gap)
    session.follow()
    document.save(session.editor.board, "level.txt")
    assert (session.solved, Document.open("level.txt", Options(puzzle="mine.lp")).saved) == (True, session.editor.board)


def test_a_path_that_forks_through_two_doors_is_not_solved():
    session = session_of(opened("+   +---+\n  .   .  \n+---+---+\n"), playing=True)
    for gap, solved in ((1, 2), True), ((0, 1), True), ((1, 0), False):
        session.editor.toggle(Layer.STEP, gap)
        session.follow()
        assert session.solved == solved


# Files


@pytest.mark.parametrize(
    ("above", "below", "newline"),
    [("Level 4\n", "", "\n"), ("12 - 3\n", "Set in March\n", "\r\n")],
)
def test_a_title_and_a_caption_outlive_an_edit(above, below, newline):
    document = opened((above + level(4) + below).replace("\n", newline))
    board = with_wall(document)
    assert (document.needs_name(board), document.save(board, "level.txt")) == (False, ["level.txt"])
    heading, rows = document.game.write(board, PLAIN).split("\n", 1)
    assert Path("level.txt").read_bytes().decode() == (f"{heading}\n" + above + rows + below).replace("\n", newline)
    assert solver.read("level.txt").instance.problem.inner_walls[1, 2]


def test_a_file_in_ascii_keeps_its_form_and_its_comments():
    document = opened("# one\n+---+---+\n  .   . |\n# two\n+   +   +\n  .   . |\n+---+---+\n# three\n")
    document.save(with_wall(document), "level.txt")
    assert (
        Path("level.txt").read_text()
        == "# alcazar\n# one\n# two\n+---+---+\n  . | . |\n+   +   +\n  .   . |\n+---+---+\n# three\n"
    )


def test_a_grid_keeps_its_title_but_not_its_old_size():
    document = opened("Monday's puzzle\n2 2\n3 -\n- 3\n", puzzle="slitherlink")
    document.save(document.saved.resized(2, 3), "level.txt")
    assert Path("level.txt").read_text() == "# slitherlink\nMonday's puzzle\n2 3\n3 . .\n. 3 .\n"


@pytest.mark.parametrize(
    "text",
    ["https://puzz.link/p?simpleloop/4/3/0o0\n", "2 2\n- -\n- -\n", b"Ch\xe2teau\n+---+---+\n  .   .\n+---+---+\n"],
)
def test_a_file_that_an_edit_would_cost_something_is_saved_under_another_name(text):
    document = opened(text)
    board = with_wall(document)
    assert (document.needs_name(board), document.suggestion(board)) == (True, "level-edited.txt")
    assert not document.needs_name(document.saved.changed([Mark(Layer.STEP, (1, 2))]))


def test_playing_leaves_the_puzzle_as_it_is_and_goes_on_later():
    document = opened(level(4))
    board = document.saved.changed([Mark(Layer.STEP, (1, 2))])
    assert document.save(board, "level.txt") == ["level.txt.play"]
    assert Path("level.txt").read_text("utf-8") == level(4)
    assert solver.read("level.txt.play").instance.problem.drawn.sum() == 1
    for name in "level.txt", "level.txt.play":
        assert Document.open(name, Options()).saved == board
    document.save(board.bare, "level.txt")
    assert not Path("level.txt.play").exists()


def test_a_path_in_the_file_stays_there_and_counts_for_the_status():
    document = opened(str(solver.solve("4 4\n----\n----\n----\n----")))
    assert document.game.survey(document.saved, Survey("")).words == "One solution"
    document.save(document.saved, "copy.txt")
    assert solver.count("copy.txt").number == 1


def test_a_drawing_of_another_board_is_neither_shown_nor_lost():
    Path("level.txt.play").write_text(level(1), "utf-8")
    document = opened(level(4))
    assert "of another board" in document.remarks[0]
    assert document.in_the_way(document.saved.changed([Mark(Layer.STEP, (1, 2))]), "level.txt") == ["level.txt.play"]
    document.save(with_wall(document), "level.txt")
    assert Path("level.txt.play").read_text("utf-8") == level(1)


def test_a_file_that_has_changed_since_it_was_opened_is_in_the_way():
    document = opened(level(4))
    assert document.in_the_way(with_wall(document), "level.txt") == []
    Path("level.txt").write_text(level(1), "utf-8")
    assert document.in_the_way(with_wall(document), "level.txt") == ["level.txt"]


@pytest.mark.parametrize(
    ("name", "why"), [("a.svg", "as text"), (".", "no ordinary file"), ("no/a.txt", "cannot write")]
)
def test_a_save_that_fails_changes_nothing(name, why):
    document = empty(2, 2)
    with pytest.raises(InputError, match=why):
        document.save(with_wall(document), name)
    assert (document.name, document.saved.marks, list(Path().iterdir())) == (None, frozenset(), [])


def test_a_rescue_replaces_no_file_and_finds_a_place_if_the_folder_is_gone(tmp_path, monkeypatch):
    document = opened(level(4))
    assert [document.rescue(with_wall(document)).name for _ in range(2)] == ["level-rescued.txt", "level-rescued-2.txt"]
    assert "level-rescued.txt has work" in Document.open("level.txt", Options()).remarks[0]
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    document.name = "gone/level.txt"
    assert Document.open(str(document.rescue(with_wall(document))), Options()).saved == with_wall(document)


def test_of_a_file_with_several_puzzles_one_is_played_by_its_line():
    Path("many.sdm").write_text("".join(f"{digit}{'0' * 80}\n" for digit in "12"))
    with pytest.raises(InputError, match=r"as in many\.sdm:1"):
        Document.open("many.sdm", Options(puzzle="sudoku"))
    document = Document.open("many.sdm:2", Options(puzzle="sudoku"))
    assert (document.saved.clues, document.name) == ({(0, 0): "2"}, None)


def test_a_number_without_its_partner_is_saved_and_opened():
    document = empty(2, 3, "numberlink")
    board = document.saved.changed([Mark(Layer.CLUE, (1, 1), "1")])
    document.save(board, "a.txt")
    assert Document.open("a.txt", Options()).saved == board


def test_a_picture_is_opened_to_be_mended_and_is_never_saved_over():
    zip_ = solver.read(INSTANCES / "zip/small.txt")
    zip_.save("shot.jpg", "png")
    before, document = Path("shot.jpg").read_bytes(), Document.open("shot.jpg", Options(puzzle="zip"))
    assert (document.saved, document.name) == (zip_.instance.problem, None)
    assert document.suggestion(document.saved) == "shot.txt"
    with pytest.raises(InputError, match="will not be overwritten"):
        document.save(with_wall(document), "shot.jpg")
    assert Path("shot.jpg").read_bytes() == before


# Every puzzle


@pytest.mark.parametrize("puzzle", RULE_PUZZLES)
def test_every_puzzle_is_entered_and_solved_with_the_mouse_and_the_keys(puzzle):
    given = Document.open(str(INSTANCES / puzzle / "small.txt"), Options(puzzle=puzzle)).saved
    document = Document.new(None, given.height, given.width, Options(puzzle=puzzle, constants=given.constants))
    session = Session(editor := Editor(document.game, document.saved, False), AtOnce(), lambda: None)
    keys, mouse = Keys(session, Mock()), Mouse(editor)

    def write(mark):
        click(mouse, mark.spot)
        keys.interrupt()
        for character in mark.text:
            keys.press("space" if character == " " else character, character)

    for mark in sorted(given.marks):
        if mark.layer == Layer.CLUE:
            write(mark)
        else:
            assert editor.line == mark.layer
            click(mouse, mark.spot)
    assert editor.board == given

    session.follow()
    keys.press("tab", None)
    [solution] = session.survey.solutions
    for mark in sorted(document.game.essentials(given, solution)):
        assert not session.solved or mark in editor.board.marks
        if mark.layer == Layer.LABEL and not editor.symbols:
            write(mark)
        for _ in range(4):
            if mark not in editor.board.marks:
                click(mouse, mark.spot)
        session.follow()
    assert session.solved
    document.save(editor.board, "a.txt")
    assert Document.open("a.txt", Options()).saved == editor.board


@pytest.mark.parametrize(("puzzle", "stops"), [("skyscrapers", 9 + 12), ("nonogram", 9 + 6), ("slant", 16)])
def test_the_arrows_reach_every_place_for_a_clue(puzzle, stops):
    document = empty(3, 3, puzzle)
    editor = Editor(document.game, document.saved, playing=False)
    reached = [editor.cursor]
    for spot in reached:
        for way in WAYS:
            editor.cursor = spot
            editor.move(way)
            reached += [editor.cursor] * (editor.cursor not in reached)
    assert len(reached) == stops


def test_clues_on_edges_are_entered_in_the_users_own_puzzle():
    Path("dots.lp").write_text("%@ blocks clues across down\n%@ clues 1.. w b\n" + LATIN_SQUARE)
    session = session_of(document := empty(2, 2, "dots.lp"), playing=False)
    keys = Keys(session, Mock())
    for key in "1", "right", "w", "right", "down", "b":
        keys.press(key, key if len(key) == 1 else None)
    document.save(session.editor.board, "a.txt")
    clues = {Mark(Layer.CLUE, spot, text) for spot, text in {(1, 1): "1", (1, 2): "w", (2, 3): "b"}.items()}
    assert Document.open("a.txt", Options(puzzle="dots.lp")).saved.marks == clues


def test_pencil_marks_are_toggled_saved_and_replaced_by_a_label():
    session = session_of(document := opened("1 . . .\n. . 2 .\n. 3 . .\n. . . 4", puzzle="sudoku"), playing=True)
    keys, editor = Keys(session, Mock()), session.editor
    for key in "right", "full_stop", "2", "4", "3", "4":
        keys.press(key, key if len(key) == 1 else None)
    assert editor.board.drawing == {Mark(Layer.PENCIL, (1, 3), text) for text in "23"}
    document.save(editor.board, "level.txt")
    assert Document.open("level.txt", Options(puzzle="sudoku")).saved == editor.board
    for key in "full_stop", "3", "2":
        keys.press(key, key if len(key) == 1 else None)
    assert editor.board.drawing == {Mark(Layer.LABEL, (1, 3), "2")}


def test_a_hint_comes_in_stages_and_a_check_finds_a_wrong_mark():
    session = session_of(opened(level(4)), playing=True)
    pages = []
    for _ in range(3):
        assert not session.editor.board.drawing
        session.hint()
        pages.append(session.page)
    assert len({page.words for page in pages if page.words and spots(page.board, Layer.FOCUS)}) == 3
    drawn = spots(session.editor.board, Layer.STEP)
    assert set() < drawn <= {mark.spot for mark in session.survey.solutions[0]}
    session.explain()
    assert session.page == pages[1]

    session.editor.toggle(Layer.NOTE, min(drawn))
    session.follow()
    session.ask("check")
    assert [mark.spot for mark in session.shown.marks if mark.tone == Tone.WRONG] == [min(drawn)]
    session.explain()
    assert "one solution" in session.page.words


def test_a_puzzle_with_several_solutions_is_solved_by_any():
    session = session_of(empty(4, 4), playing=True)
    loops = routes(session.editor.board)
    assert len(loops) == 6
    for gaps in loops:
        for drawn, solved in (gaps, True), (sorted(gaps)[1:], False):
            session.editor.redraw(frozenset(Mark(Layer.STEP, gap) for gap in drawn))
            session.follow()
            assert session.solved == solved


# The screen


@in_a_loop
async def test_a_level_is_typed_in_and_saved():
    async with screen_of(empty(2, 3)) as player:
        await player.settle()
        assert ("One solution" in player.screen, "loop 3 × 2" in player.screen) == (True, True)
        await player.press("a")
        assert ("No solution" in player.screen, "alcazar 3 × 2" in player.screen) == (True, True)
        await player.press("] } right right right down down d ctrl+s enter")
        assert "No solution" not in player.screen
        assert "Saved puzzle.txt" in player.screen
        assert solver.count("puzzle.txt").number == len(routes(player.board)) > 1
        assert player.screen.count("?") == 1 + len(player.app.session.survey.differences) > 1
        await player.press("q")
    assert player.app.settled


@in_a_loop
async def test_the_mouse_edits_and_draws():
    async with screen_of(empty(3, 4)) as player:
        await player.click((0, 1))
        await player.click((5, 7))
        await player.drag((2, 0), (2, 4), (4, 4))
        kinds = {layer: spots(player.board, layer) for layer in (Layer.DOOR, Layer.BLOCK, Layer.WALL)}
        assert kinds == {Layer.DOOR: {(0, 1)}, Layer.BLOCK: {(5, 7)}, Layer.WALL: {(2, 1), (2, 3), (3, 4)}}
        await player.press("u u u tab")
        await player.drag((1, 1), (1, 7), (5, 7), (5, 5), (3, 5), (3, 3), (5, 3), (5, 1), (1, 1))
        assert "Solved!" in player.screen
        await player.click((1, 2))
        assert "Solved!" not in player.screen


@in_a_loop
async def test_hints_solve_a_board_and_the_answer_is_only_shown():
    async with screen_of(opened(level(1)), playing=True) as player:
        await player.press("v")
        assert ("━" in player.screen, player.board.drawing) == (True, frozenset())
        for _ in range(40):
            if not player.app.session.solved:
                await player.press("h")
        assert "Solved!" in player.screen
        await player.press("o u")
        assert "Solved!" in player.screen


@in_a_loop
async def test_a_board_of_8_by_11_fits_80_by_24_with_each_stage_of_its_hint():
    async with screen_of(opened(str(solver.generate("loop", 8, 11))), playing=True) as player:
        for key in "hyh":
            await player.press(key)
            lines = player.screen.split("\n")
            assert (lines[1][LEFT], lines[22][:3], lines[23][LEFT], player.app.canvas.max_scroll_x) == (
                "╔",
                " 11",
                "╚",
                0,
            )
            side = " ".join(word for line in lines for word in line[player.app.side.region.x :].split())
            assert " ".join(player.app.session.page.words.split()) in side


@in_a_loop
async def test_the_keys_are_listed_and_a_large_board_scrolls_with_the_cursor():
    async with screen_of(empty(18, 8)) as player:
        await player.settle()
        keys = player.app.keys
        assert all(
            f"{entry.label:<8}{entry.does}" in player.screen for entry in [*keys.entries(), *player.app.mouse.entries()]
        )
        player.app.editor.cursor = 33, 1
        await player.press("down")
        assert "\n 18 ║" in player.screen
        await player.click((36, 3))
        assert spots(player.board, Layer.DOOR) == {(36, 3)}
        [(y, line)] = [(y, line) for y, line in enumerate(player.screen.split("\n")) if "undo" in line]
        await player.pilot.click(offset=(line.index("undo"), y))
        await player.settle()
        assert not player.board.marks


@in_a_loop
async def test_only_what_has_changed_is_drawn_again_and_nothing_is_missed():
    async with screen_of(opened(level(4))) as player:
        for keys in "right down x", "a u u ]", "[ tab d d s", "h", "v":
            await player.press(keys)
            shown = player.app.screen._compositor.render_strips()
            player.app.canvas.refresh()
            await player.settle()
            assert [list(strip) for strip in player.app.screen._compositor.render_strips()] == list(map(list, shown))


@in_a_loop
async def test_a_large_board_looks_the_same_if_only_what_can_be_seen_is_set(monkeypatch):
    document = opened(str(solver.generate("loop", 40, 40, walls=0.5)))
    async with screen_of(document) as player:
        player.app.editor.cursor = 51, 55
        await player.press("down")
        screens = []
        for most in 10**6, 0:
            monkeypatch.setattr("solver.play.canvas.MOST_MARKS_LAID_OUT", most)
            await player.press("escape")
            screens.append((player.screen, len(player.app.canvas.view.board.marks)))
        assert (screens[0][0], screens[0][1] > 2 * screens[1][1]) == (screens[1][0], True)


@in_a_loop
async def test_clues_are_typed_clicked_and_refused():
    async with screen_of(empty(3, 3, "yajilin")) as player:
        await player.press("1 2 w right k")
        assert player.board.marks == {Mark(Layer.CLUE, (1, 1), "12w")}
        assert ("12←" in player.screen, "'k' is no clue" in player.screen) == (True, True)
    async with screen_of(empty(3, 3, "masyu")) as player:
        for spot in (3, 3), (3, 3), (1, 1):
            await player.click(spot)
        await player.click((5, 5), button=3)
        assert player.app.document.game.write(player.board, PLAIN) == "# masyu\n3 3\nw . .\n. b .\n. . x\n"


@in_a_loop
async def test_the_users_own_rules_are_played_through_their_labels():
    Path("latin.lp").write_text(LATIN_SQUARE)
    async with screen_of(opened("2 2\n1 -\n- -\n", puzzle="latin.lp"), playing=True) as player:
        await player.press("7 right 2 down 2 c")
        assert "Off track" in player.screen
        await player.press("backspace 1 left 2")
        assert "Solved!" in player.screen
        await player.press("ctrl+s")
    assert Document.open("level.txt", Options(puzzle="latin.lp")).saved == player.board


@in_a_loop
async def test_the_screen_goes_on_while_a_solver_holds_the_gil_and_stale_work_is_ended(monkeypatch):
    document, others = empty(2, 2), set(psutil.Process().children())
    survey = document.game.survey
    monkeypatch.setattr(
        document.game, "survey", lambda board, was: survey(board, was) if board.marks else sum(range(10**10))
    )
    async with screen_of(document) as player:
        while "Solving… " not in player.screen or not (busy := set(psutil.Process().children()) - others):
            await player.pilot.pause(0.02)
        await player.press("d")
        assert "No solution" in player.screen
        while any(process.is_running() for process in busy):
            await player.pilot.pause(0.02)
    async with screen_of(document, seconds=0.1) as player:
        await player.settle()
        assert ("Unknown" in player.screen, "time limit of 0.1 s" in player.app.session.page.words) == (True, True)


@in_a_loop
async def test_no_way_to_quit_loses_work():
    Path("taken.txt").write_text("mine")
    async with screen_of(empty(2, 2)) as player:
        await player.press("d")
        for key in "q", "ctrl+q", "ctrl+c":
            await player.press(key)
            assert "The puzzle is not saved" in player.screen
            await player.press("escape")
        await player.press("q s [ slash ] enter")
        assert "Not saved. [/]" in player.screen
        await player.press("t a k e n full_stop t x t enter")
        assert "replace what is now in taken.txt" in player.screen
        await player.press("enter")
        await player.pilot.press("ctrl+c")
    assert rescue(player.app) == "your unsaved work is in puzzle-rescued.txt"
    assert Document.open("puzzle-rescued.txt", Options()).saved == player.board
    assert Path("taken.txt").read_text() == "mine"


# The command


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.txt"], "add --size"),
        ([classic(1), "--size", "3x3"], "this file exists"),
        (["--size", "3x300"], "from 1 to 200"),
        ([INSTANCES / "ponds/classic.txt"], "ponds cannot be played"),
        ([classic(1)], "needs a terminal"),
    ],
)
def test_what_cannot_be_played_is_refused(words, message, monkeypatch, capfd):
    monkeypatch.setattr(sys, "argv", ["solve", "play", *map(str, words)])
    assert (main(), message in capfd.readouterr().err) == (2, True)


def test_without_textual_the_message_says_how_to_install_it():
    program = "import sys; sys.modules['textual'] = None; from solver.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", program, "play"], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, 'pip install ".[play]"' in done.stderr) == (2, True)


@pytest.mark.parametrize(("start_method", "ending"), [("fork", "closed"), ("spawn", "terminated")])
def test_in_a_real_terminal_it_solves_and_keeps_work_when_it_is_cut_off(start_method, ending):
    pty = pytest.importorskip("pty")
    program = (
        "import fcntl, termios, multiprocessing, solver.cli; fcntl.ioctl(0, termios.TIOCSCTTY);"
        f"multiprocessing.set_start_method({start_method!r}); exit(solver.cli.main())"
    )
    terminal, inside = pty.openpty()
    environment = os.environ | {
        "PYTHONPATH": str(ROOT),
        "PYTHONUTF8": "1",
        "TERM": "xterm",
        "COLUMNS": "80",
        "LINES": "24",
    }
    command = [sys.executable, "-c", program, "play", "--size", "2x2"]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], inside)

    def wait_for(words):
        seen = b""
        while words not in seen:
            assert select.select([terminal], [], [], 40)[0]
            seen += os.read(terminal, 65536)

    process = subprocess.Popen(command, env=environment, start_new_session=True, **streams)
    try:
        os.close(inside)
        wait_for(b"One solution")
        os.write(terminal, b"d")
        wait_for(b"No solution")
        if ending == "terminated":
            process.send_signal(signal.SIGTERM)
            wait_for(b"puzzle-rescued.txt")
        os.close(terminal)
        process.wait(40)
    finally:
        process.kill()
    assert spots(Document.open("puzzle-rescued.txt", Options()).saved, Layer.WALL) == {(1, 2)}
