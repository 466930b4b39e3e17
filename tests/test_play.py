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

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import INSTANCES, ROOT, classic, cli

import solver
from solver.board.model import WAYS, Board, Layer, Mark
from solver.errors import InputError
from solver.play.document import Document
from solver.play.editor import Editor
from solver.play.models import model_for
from solver.play.screen.app import PlayApp
from solver.play.screen.canvas import LEFT, TOP
from solver.play.screen.mouse import Mouse
from solver.play.screen.run import rescue
from solver.play.survey import Survey, survey
from solver.reading.load import load
from solver.settings import Options
from solver.solving.limits import Limits

RULE_PUZZLES = "slitherlink", "masyu", "yajilin", "numberlink", "nurikabe", "hitori", "zip"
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


def opened(text, name="level.txt", puzzle=None):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Document.open(name, Options(puzzle=puzzle))


def empty(height, width, puzzle=None):
    return Document.new(None, height, width, Options(puzzle=puzzle))


def level(number):
    return classic(number).read_text("utf-8")


def spots(sheet, layer):
    return {mark.spot for mark in sheet.marks if mark.layer == layer}


def with_wall(document):
    return document.saved.changed([Mark(Layer.WALL, (1, 2))])


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def sheet(self):
        return self.app.editor.sheet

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
        return LEFT + 2 * spot[1], TOP + spot[0] - self.app.canvas.scroll_offset.y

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

EDITS = st.lists(st.tuples(st.sampled_from(["click", "side", "grow", "mode"]), st.integers(0, 8), st.integers(0, 8)))


def edited(document, edits):
    editor = Editor(document.model, document.saved, playing=False)
    sheets = [editor.sheet]
    for what, row, column in edits:
        if what == "click":
            editor.toggle(editor.layer_at((row, column)), (row, column))
        elif what == "side":
            editor.move(WAYS[row % 4])
            editor.mark_side(WAYS[column % 4])
        elif what == "grow":
            editor.grow(row % 3 - 1, column % 3 - 1)
        else:
            editor.playing = not editor.playing
        if editor.sheet != sheets[-1]:
            sheets.append(editor.sheet)
    return editor, sheets


@given(EDITS)
@settings(max_examples=60)
def test_undo_and_redo_pass_through_every_sheet(edits):
    editor, sheets = edited(empty(3, 3), edits)
    for sheet in reversed(sheets[:-1]):
        assert (editor.history.undo(), editor.sheet) == (True, sheet)
    assert not editor.history.undo()
    for sheet in sheets[1:]:
        assert (editor.history.redo(), editor.sheet) == (True, sheet)


def routes(sheet):
    """By brute force, and from the sheet alone: each solution as the set of its inner steps."""
    floor = {(r, c) for r in range(1, 2 * sheet.height, 2) for c in range(1, 2 * sheet.width, 2)}
    floor -= spots(sheet, Layer.BLOCK)

    def ways(cell):
        return [((cell[0] + r, cell[1] + c), (cell[0] + 2 * r, cell[1] + 2 * c)) for r, c in WAYS]

    doors = [cell for cell in floor for gap, other in ways(cell) if other not in floor and Layer.DOOR in sheet.at(gap)]
    found = set()

    def walk(path, gaps):
        onward = [(gap, cell) for gap, cell in ways(path[-1]) if cell in floor and Layer.WALL not in sheet.at(gap)]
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
    for sheet in edited(document, edits)[1]:
        if len(spots(sheet, Layer.BLOCK)) < sheet.height * sheet.width:
            latest, known = survey(document.model, sheet, latest), routes(sheet)
            found = {frozenset(m.spot for m in marks if sheet.floors_beside(m.spot) == 2) for marks in latest.solutions}
            assert found <= known
            assert len(found) == min(len(known), 2)


@given(EDITS, st.sampled_from([(None, "a.txt"), (None, "a.az"), ("masyu", "a.txt"), ("slitherlink", "a.txt")]))
@settings(max_examples=80)
def test_what_is_written_reads_back(edits, form):
    puzzle, name = form
    document = empty(3, 3, puzzle)
    model, sheet = document.model, edited(document, edits)[0].sheet
    if len(spots(sheet, Layer.BLOCK)) < sheet.height * sheet.width:
        again = model.read(load(model.write(sheet, name)))
        assert model.instance(again).problem == model.instance(sheet.bare).problem
        if sheet.drawing:
            assert model.read_drawing(again, load(model.write_drawing(sheet, name))) == sheet.drawing


def test_a_cell_that_is_blocked_by_mistake_gets_its_walls_back():
    document = opened(level(4))
    editor = Editor(document.model, document.saved, playing=False)
    for _ in range(2):
        editor.toggle(Layer.BLOCK, (5, 5))
    assert editor.sheet == document.saved


def test_doors_move_with_the_edge_of_a_board():
    sheet = Board(2, 2, frozenset([Mark(Layer.DOOR, (4, 1)), Mark(Layer.DOOR, (3, 4)), Mark(Layer.DOOR, (0, 3))]))
    assert spots(sheet.resized(3, 4), Layer.DOOR) == {(6, 1), (3, 8), (0, 3)}
    assert spots(sheet.resized(1, 1), Layer.DOOR) == {(2, 1)}


def test_a_drag_keeps_to_its_line_stops_at_walls_and_takes_back_a_slip():
    editor = Editor(model_for(Options()), Board(3, 4, frozenset([Mark(Layer.WALL, (1, 6))])), playing=True)
    mouse = Mouse(editor)
    mouse.press(1, 1, other_button=False)
    for x, y in (3, 2), (7, 1), (6, 3), (6, 1), (14, 1):
        mouse.drag(x, y)
    mouse.release()
    assert spots(editor.sheet, Layer.STEP) == {(1, 2), (1, 4)}
    editor.history.undo()
    assert not editor.sheet.drawing


def test_clicks_number_the_cells_in_pairs():
    document = empty(1, 4, "numberlink")
    editor = Editor(document.model, document.saved, playing=False)
    mouse = Mouse(editor)
    for column in 0, 3, 1, 0, 2:
        mouse.press(4 * column + 2, 1, other_button=False)
        mouse.release()
    assert document.model.write(editor.sheet, "") == "1 4\n. 2 1 1\n"


# Files


@pytest.mark.parametrize(
    ("above", "below", "newline"),
    [("Level 4\n\n", "", "\n"), ("12 - 3\n", "\nSet in March\n", "\r\n"), ("Tower\n```\n", "```\n", "\n")],
)
def test_a_title_and_a_caption_outlive_an_edit(above, below, newline):
    document = opened((above + level(4) + below).replace("\n", newline))
    sheet = with_wall(document)
    assert (document.needs_name(sheet), document.save(sheet, "level.txt")) == (False, ["level.txt"])
    board = document.model.write(sheet, "level.txt")
    assert Path("level.txt").read_bytes().decode() == (above + board + below).replace("\n", newline)
    assert solver.read("level.txt").instance.problem.inner_walls[1, 2]


def test_a_file_in_ascii_keeps_its_form_and_its_comments():
    document = opened("# one\n+---+---+\n  .   . |\n# two\n+   +   +\n  .   . |\n+---+---+\n# three\n")
    document.save(with_wall(document), "level.txt")
    assert (
        Path("level.txt").read_text()
        == "# one\n# two\n+---+---+\n  . | . |\n+   +   +\n  .   . |\n+---+---+\n# three\n"
    )


def test_a_grid_keeps_its_title_but_not_its_old_size():
    document = opened("Monday's puzzle\n2 2\n3 -\n- 3\n", puzzle="slitherlink")
    document.save(document.saved.resized(2, 3), "level.txt")
    assert Path("level.txt").read_text() == "Monday's puzzle\n2 3\n3 . .\n. 3 .\n"


@pytest.mark.parametrize(
    "text",
    ["https://puzz.link/p?simpleloop/4/3/0o0\n", "2 2\n- -\n- -\n", b"Ch\xe2teau\n+---+---+\n  .   .\n+---+---+\n"],
)
def test_a_file_that_an_edit_would_cost_something_is_saved_under_another_name(text):
    document = opened(text)
    sheet = with_wall(document)
    assert (document.needs_name(sheet), document.suggestion(sheet)) == (True, "level-edited.txt")
    assert not document.needs_name(document.saved.changed([Mark(Layer.STEP, (1, 2))]))


def test_playing_leaves_the_puzzle_as_it_is_and_goes_on_later():
    document = opened(level(4))
    sheet = document.saved.changed([Mark(Layer.STEP, (1, 2))])
    assert document.save(sheet, "level.txt") == ["level.txt.play"]
    assert Path("level.txt").read_text("utf-8") == level(4)
    assert solver.read("level.txt.play").instance.problem.drawn.sum() == 1
    for name in "level.txt", "level.txt.play":
        assert Document.open(name, Options()).saved == sheet
    document.save(sheet.bare, "level.txt")
    assert not Path("level.txt.play").exists()


def test_a_path_in_the_file_stays_there_and_counts_for_the_status():
    document = opened(str(solver.solve("4 4\n----\n----\n----\n----")))
    assert survey(document.model, document.saved, Survey("")).words == "One solution"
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


def test_a_number_without_its_partner_is_saved_and_opened():
    document = empty(2, 3, "numberlink")
    sheet = document.saved.changed([Mark(Layer.CLUE, (1, 1), "1")])
    document.save(sheet, "a.txt")
    assert Document.open("a.txt", Options(puzzle="numberlink")).saved == sheet


# Hints


@pytest.mark.parametrize("puzzle", RULE_PUZZLES)
def test_a_hint_ends_a_rule_puzzle_and_a_check_finds_a_wrong_mark(puzzle):
    document = Document.open(str(INSTANCES / puzzle / "small.txt"), Options(puzzle=puzzle))
    model, bare = document.model, document.saved
    [solution] = model.solutions(bare, 2)
    last = max(solution)
    nearly = bare.changed(solution - {last})
    assert not model.is_solved(nearly)
    assert model.advise("hint", nearly).drawing == solution
    assert model.is_solved(bare.changed(solution))
    assert model.advise("check", nearly.changed([Mark(Layer.NOTE, last.spot)])).marked == {last.spot}


def test_a_board_is_checked_and_explained():
    document = opened(level(4))
    right, wrong = (document.saved.changed([Mark(Layer.STEP, gap)]) for gap in ((1, 2), (3, 2)))
    assert document.model.advise("check", right).marked == frozenset()
    assert (3, 2) in document.model.advise("check", wrong).marked
    document = empty(3, 4)
    one, other = document.model.solutions(document.saved, 3)
    reply = document.model.advise("explain", document.saved)
    assert (reply.sketch, reply.marked) == (one & other, {mark.spot for mark in one ^ other})


def test_a_hint_claims_nothing_of_solutions_that_it_has_not_seen():
    document = empty(4, 4, "slitherlink")
    reply = document.model.advise("hint", document.saved)
    assert (reply.drawing, "too many" in reply.words) == (None, True)


# The screen


@in_a_loop
async def test_a_level_is_typed_in_and_saved():
    async with screen_of(empty(2, 3)) as player:
        await player.settle()
        assert "One solution   loop 3 × 2" in player.screen
        await player.press("a")
        assert "No solution   alcazar" in player.screen
        await player.press("] } right right right down down d ctrl+s enter")
        assert "No solution" not in player.screen
        assert "Saved puzzle.txt" in player.screen
        assert solver.count("puzzle.txt").number == len(routes(player.sheet)) > 1
        assert player.screen.count("?") == 1 + len(player.app.session.survey.differences) > 1
        await player.press("q")
    assert player.app.settled


@in_a_loop
async def test_the_mouse_edits_and_draws():
    async with screen_of(empty(3, 4)) as player:
        await player.click((0, 1))
        await player.click((5, 7))
        await player.drag((2, 0), (2, 4), (4, 4))
        kinds = {layer: spots(player.sheet, layer) for layer in (Layer.DOOR, Layer.BLOCK, Layer.WALL)}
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
        assert ("━" in player.screen, player.sheet.drawing) == (True, frozenset())
        for _ in range(12):
            if not player.app.session.solved:
                await player.press("h")
        assert "Solved!" in player.screen
        await player.press("o u")
        assert "Solved!" in player.screen


@in_a_loop
async def test_a_hint_shows_its_reasoning_on_the_board_as_it_was():
    async with screen_of(opened(level(4)), playing=True) as player:
        await player.press("h")
        hinted = player.sheet
        await player.press("y")
        sketch = player.app.canvas.view.sheet
        assert (spots(sketch, Layer.STEP), player.sheet) == (set(), hinted)
        assert len(spots(sketch, Layer.LABEL)) > 1
        assert "1. the cell at row" in player.screen
        await player.press("escape")
        assert player.app.canvas.view.sheet == hinted


@in_a_loop
async def test_the_keys_are_listed_and_a_large_board_scrolls_with_the_cursor():
    async with screen_of(empty(18, 12)) as player:
        await player.settle()
        keys = player.app.keys
        assert all(
            f"{entry.label:<8}{entry.does}" in player.screen for entry in [*keys.entries(), *keys.mouse_entries()]
        )
        player.app.editor.cursor = 33, 1
        await player.press("down")
        assert "\n 18 ║" in player.screen
        await player.click((36, 3))
        assert spots(player.sheet, Layer.DOOR) == {(36, 3)}
        await player.pilot.click(player.app.key_list, (9, [entry.does for entry in keys.entries()].index("undo")))
        await player.settle()
        assert not player.sheet.marks


@in_a_loop
async def test_only_what_has_changed_is_drawn_again_and_nothing_is_missed():
    async with screen_of(opened(level(4))) as player:
        for keys in "right down x", "a u u ]", "[ tab d d s", "h", "v":
            await player.press(keys)
            shown = player.app.screen._compositor.render_strips()
            player.app.canvas._drawn.clear()
            player.app.canvas.refresh()
            await player.settle()
            assert [list(strip) for strip in player.app.screen._compositor.render_strips()] == list(map(list, shown))


@in_a_loop
async def test_clues_are_typed_clicked_and_refused():
    async with screen_of(empty(3, 3, "yajilin")) as player:
        await player.press("1 2 w right k")
        assert player.sheet.marks == {Mark(Layer.CLUE, (1, 1), "12w")}
        assert ("12←" in player.screen, "'k' is no clue" in player.screen) == (True, True)
    async with screen_of(empty(3, 3, "masyu")) as player:
        for spot in (3, 3), (3, 3), (1, 1):
            await player.click(spot)
        await player.click((5, 5), button=3)
        assert player.app.document.model.write(player.sheet, "") == "3 3\nw . .\n. b .\n. . x\n"


@in_a_loop
async def test_the_users_own_rules_are_played_through_their_labels():
    Path("latin.lp").write_text(LATIN_SQUARE)
    async with screen_of(opened("2 2\n1 -\n- -\n", puzzle="latin.lp"), playing=True) as player:
        await player.press("7 right 2 down 2 c")
        assert "Rub out 1 mark: 2 at row 2, column 2" in player.screen
        await player.press("backspace 1 h")
        assert "Solved!" in player.screen
        await player.press("ctrl+s")
    assert Document.open("level.txt", Options(puzzle="latin.lp")).saved == player.sheet


@in_a_loop
async def test_the_screen_goes_on_while_a_solver_holds_the_gil_and_stale_work_is_ended(monkeypatch):
    document, others = empty(2, 2), set(psutil.Process().children())
    monkeypatch.setattr(document.model, "solutions", lambda sheet, most: [] if sheet.marks else [sum(range(10**10))])
    async with screen_of(document) as player:
        while "Solving… " not in player.screen or not (busy := set(psutil.Process().children()) - others):
            await player.pilot.pause(0.02)
        await player.press("d")
        assert "No solution" in player.screen
        while any(process.is_running() for process in busy):
            await player.pilot.pause(0.02)
    async with screen_of(document, seconds=0.1) as player:
        await player.settle()
        assert ("Unknown" in player.screen, "time limit of 0.1 s" in player.screen) == (True, True)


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
    assert Document.open("puzzle-rescued.txt", Options()).saved == player.sheet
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
def test_what_cannot_be_played_is_refused(words, message):
    done = cli("play", *words, env={"PYTHONPATH": str(ROOT)})
    assert (done.returncode, message in done.stderr) == (2, True)


def test_without_textual_the_message_says_how_to_install_it():
    program = "import sys; sys.modules['textual'] = None; from solver.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", program, "play"], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, 'pip install ".[play]"' in done.stderr) == (2, True)


@pytest.mark.parametrize(("start_method", "ending"), [("fork", "closed"), ("spawn", "terminated")])
def test_in_a_real_terminal_it_solves_and_keeps_work_when_it_is_cut_off(start_method, ending):
    pty = pytest.importorskip("pty")
    program = (
        "import fcntl, termios, multiprocessing, solver.cli; fcntl.ioctl(0, termios.TIOCSCTTY);"
        f"multiprocessing.set_start_method({start_method!r}); solver.cli.program()"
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
