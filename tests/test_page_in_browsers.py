"""The page as it plays in real browsers, with real pointer events. The answers that are entered come from the solver.

They run in Chromium. For Firefox, set PAGE_BROWSER=firefox.
"""

import json
import os
import re
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import browsers
import pytest
from browsers import DESKTOP, PHONE
from players import HOSTILE, Player, hostile_page
from support import INSTANCES, classic

import solver
from solver.board.model import Layer, beside
from solver.output.book import Book
from solver.page import content

BROWSER = os.environ.get("PAGE_BROWSER", "chromium")
RELEASED = Path(__file__).parent / "released/0.3.0/page"
ANY_SHADING = "{ shaded(C) } :- cell(C).\n% The first cell stays empty.\n:- shaded((0,0)).\n#show shaded/1.\n"
PUZZLES = {
    "slitherlink": "# slitherlink\n3 3\n3 2 2\n2 1 3\n1 3 2\n",
    "sudoku": "# sudoku\n1 . . 4\n3 4 1 2\n2 1 4 3\n4 3 2 .\n",
    "twofold": "# sudoku\n. . 3 4\n3 4 1 2\n. . 4 3\n4 3 2 1\n",
    "impossible": "# sudoku\n1 1 . .\n. . . .\n. . . .\n. . . .\n",
    "alcazar": classic(1),
    "two doors": "# alcazar\n╔╩════╗\n╣▒ ▒ ▒║\n╠════ ║\n║▒ ▒ ▒║\n║ ════╣\n║▒ ▒ ▒╠\n╚═════╝\n",
    "hashi": "# hashi\n3 . . 3\n. . . .\n1 . . 1\n",
    "two bridges": "# hashi\n3 . 3\n. . .\n3 . 3\n",
    "hitori": "# hitori\n1 1 1\n2 3 4\n5 5 5\n",
    "akari": "# akari\n. . 1\n. . .\nx . .\n",
    "yinyang": "# yinyang\nw . .\n. . b\n",
    "shakashaka": "# shakashaka\n. . 1\n. . x\n",
    "fillomino": "# fillomino\n12 . . . 3 2\n. . . . . .\n. . . . . 1\n",
    **{kind: INSTANCES / kind / "small.txt" for kind in ("nonogram", "slant", "shikaku")},
}
NUMBERS = {name: number for number, name in enumerate(PUZZLES, 1)}
only_in_chromium = pytest.mark.skipif(BROWSER != "chromium", reason="it prints, or has the browser pretend something")


@pytest.fixture(scope="module")
def browser():
    """A function that opens a tab, and the players that it has seated. A new tab takes long, so they are kept."""
    with getattr(browsers, BROWSER)() as new_tab:
        yield new_tab, {}


@pytest.fixture
def sit_down(browser):
    new_tab, kept = browser
    players = []

    def player(size, tab=1):
        if (size, tab) not in kept:
            kept[size, tab] = Player(new_tab, size)
        players.append(kept[size, tab])
        players[-1].tab.activate()
        return players[-1]

    yield player
    for each in players:
        each.forget()
        faults, each.tab.faults[:] = list(each.tab.faults), []
        assert faults == []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


@pytest.fixture(scope="module")
def collection(folder):
    Book(map(solver.read, PUZZLES.values())).save(folder / "all.html")
    return folder / "all.html"


@pytest.fixture
def play(sit_down, collection):
    def player(name, size=PHONE, tab=1):
        found = sit_down(size, tab)
        found.open(collection, NUMBERS[name])
        return found

    return player


def save_without_hints(puzzles, path):
    with patch.object(content, "certain_hints", lambda *_: ()):
        Book(puzzles).save(path)
    return path


@pytest.fixture(scope="module")
def large(folder):
    """A Nonogram of 25 x 25 with nine shaded cells, and some smaller puzzles."""
    lists = ["1 1 1" if index in (0, 2, 4) else "0" for index in range(25)]
    nonogram = "# nonogram\n25 25\n" + "\n".join(lists * 2) + "\n"
    puzzles = nonogram, classic(7), PUZZLES["sudoku"], PUZZLES["hitori"]
    return save_without_hints(map(solver.read, puzzles), folder / "large.html")


def answer(name):
    """What a player must draw."""
    result = solver.solve(PUZZLES[name])
    board = result.instance.puzzle.pencil.board(result.instance.problem, result.answer)
    return [mark for mark in sorted(board.drawing) if board.at(mark.spot).get(Layer.CLUE) != mark.text]


def path_of(marks):
    """The nodes of a path or a loop, in order."""
    ends = [set(beside(spot) if layer == Layer.STEP else _corners(spot)) for layer, spot, *_ in marks]
    nodes = sorted(node for pair in ends for node in pair)
    path = [min(nodes, key=nodes.count)]
    while pair := next((pair for pair in ends if path[-1] in pair), None):
        ends.remove(pair)
        path += pair - {path[-1]}
    return path


def _corners(gap):
    row, column = gap
    return [(row + step * (row % 2), column + step * (column % 2)) for step in (-1, 1)]


def key(text):
    return f"#pad button[aria-label='{text}']"


def cells(row, *columns):
    return {(row, column) for column in columns}


# Playing to the end


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_each_type_of_answer_is_entered(play, size):
    for name in "alcazar", "slitherlink":
        (player := play(name, size)).drag(*path_of(answer(name)))
        assert player.words.startswith("Solved"), name
    play("hashi", size).drag((5, 1), (1, 1), (1, 7), (5, 7))
    player.tap((1, 4))
    assert player.words.startswith("Solved")
    play("hitori", size).tap(*(mark.spot for mark in answer("hitori")))
    assert player.words.startswith("Solved")
    play("sudoku", size)
    for _, spot, text, _ in answer("sudoku"):
        assert player.words == ""
        player.tap(spot)
        player.use(key(text))
    assert player.words.startswith("Solved")
    player.go_home()
    player.tab.reload()
    assert player.text("#tally") == f"5 of {len(PUZZLES)} solved"


def test_the_keyboard_draws_and_types(play):
    player = play("two doors", DESKTOP)
    ways = "Right", "Right", "Down", "Left", "Left", "Down", "Right", "Right"
    player.press("ArrowDown", *(f"Shift+Arrow{way}" for way in ways))
    assert player.words.startswith("Solved")  # without going through the doors

    play("sudoku", DESKTOP).press("ArrowRight", "3")  # on a clue
    assert player.count("label") == 0
    player.press("ArrowRight", "Shift+Digit2", "n", "4", "n")
    assert player.text("#spoken").startswith("Row 1, column 2: pencil 2, pencil 4")
    player.press("4")
    assert (player.written("pencil"), player.written("label")) == ([], ["4"])


@only_in_chromium
def test_own_rules_with_hostile_words_play_without_storage(browser, tmp_path):
    player = Player(browser[0], DESKTOP)
    player.tab.page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error('no') } })")
    player.open(hostile_page(tmp_path))
    assert (player.evaluate("document.title"), HOSTILE in player.text("#figures")) == (HOSTILE, True)
    player.press("ArrowUp", "1", "2", "ArrowRight", "1", "ArrowDown", "1", "ArrowLeft", "1", "2")
    assert (player.words[:6], player.sees("#unsaved"), player.tab.faults) == ("Solved", True, [])
    player.tab.close()


# Keeping work


def test_the_progress_that_version_0_3_saved_opens_whole(sit_down, tmp_path):
    stored = json.loads((RELEASED / "storage.json").read_text("utf-8"))
    own = {"pairs.txt": RELEASED / "pairs.lp"}
    puzzles = [solver.read(RELEASED / name, puzzle=own.get(name)) for name in stored]
    collection = save_without_hints(puzzles, tmp_path / "all.html")
    single = save_without_hints(puzzles[:1], tmp_path / "one.html")
    player = sit_down(DESKTOP)
    for path, records in (collection, stored.values()), (single, [stored["alcazar.txt"]]):
        player.load(path)
        player.evaluate("localStorage.clear()")
        player.evaluate(f"{json.dumps(list(records))}.forEach(({{ key, value }}) => localStorage.setItem(key, value))")
        player.tab.reload()
        for number in range(1, len(records) + 1):  # a move and its undoing make the page save all that it has read
            player.open(path, number)
            player.evaluate(
                "(document.querySelector('#restart').click(), document.querySelector('#choices button').click())"
            )
            player.press("u")
        assert sorted(player.saved()) == sorted(sorted(json.loads(record["value"])) for record in records)


def test_two_tabs_stay_in_step(play):
    second = play("sudoku", DESKTOP, tab=2)
    second.tap((7, 7))
    first = play("sudoku", DESKTOP)
    for spot, digit in ((1, 3), "2"), ((1, 5), "3"):
        first.tap(spot)
        first.press(digit)
    second.tab.activate()
    second.wait_until("document.querySelectorAll('.open .drawn .label').length === 2")
    second.press("1")
    first.wait_until("document.querySelector('.open.solved')")
    second.press("u", "u")  # the other tab's move too
    first.wait_until("document.querySelectorAll('.open .drawn .label').length === 1")


def test_a_drag_keeps_what_another_tab_has_saved_meanwhile(play):
    player = play("hitori", DESKTOP)
    player.tap((1, 1))
    saved = json.dumps(player.evaluate("Object.entries(localStorage)[0]"))
    player.press("u")
    player.evaluate(f"addEventListener('pointerup', () => localStorage.setItem(...{saved}), {{ capture: true }})")
    player.drag((5, 3), (5, 5))
    assert player.drawn("shade") == {(1, 1), (5, 3), (5, 5)}


def test_starting_again_asks_and_undo_outlasts_a_reload(play):
    player = play("hitori")
    player.tap((1, 1), (3, 3))  # a right mark and a wrong one
    player.use_menu("#restart")
    assert (player.words[:12], len(player.drawn("shade"))) == ("Start again?", 2)
    player.use("#choices button:last-child")
    assert (player.words[:27], player.drawn("shade")) == ("1 wrong mark was rubbed out", {(1, 1)})
    player.use_menu("#restart")
    player.use("#choices button:first-child")
    player.tab.reload()
    assert player.count("shade") == 0
    player.use("#undo", "#undo")
    player.tab.reload()
    assert player.drawn("shade") == {(1, 1), (3, 3)}
    player.use("#redo")
    assert player.drawn("shade") == {(1, 1)}


def test_playing_on_from_the_walkthrough_keeps_the_right_marks(play):
    player = play("sudoku", DESKTOP)
    for _, spot, text, _ in answer("sudoku"):  # each cell in turn has the player's only mark
        player.tap(spot)
        player.press(text)
        player.use("#tour", "#adopt")
        assert (spot in player.drawn("label"), player.count("label")) == (True, 2)
        player.press("u", "u")
    player.press("2")  # which is wrong
    player.use("#tour", "#adopt")
    assert (player.words[:27], player.count("label")) == ("1 wrong mark was rubbed out", 1)


# Verdicts


def test_a_path_that_forks_through_two_doors_is_not_solved(play):
    player = play("two doors")
    player.drag((-0.6, 1), (1, 1), (1, 5), (3, 5), (3, 1), (5, 1), (5, 6.6))
    assert player.words.startswith("Solved")
    player.tap((1, 0))
    assert player.words.startswith("Not solved")
    player.use("#check")
    assert player.words.startswith("1 mark is wrong")


def test_a_full_grid_that_is_wrong_says_so_and_check_names_the_rule(play):
    player = play("sudoku", DESKTOP)
    player.tap((7, 7))
    player.press("4", "c")
    assert re.fullmatch(r"1 mark is wrong. It is in row 4, column 4. This rule is broken: .* once .*", player.words)
    player.press("1")
    for spot, digit in ((1, 3), "3"), ((1, 5), "2"):
        assert player.words == ""
        player.tap(spot)
        player.press(digit)
    assert re.fullmatch(r"Not solved yet. This rule is broken: .* once .*", player.words)
    assert (player.count("mistaken"), player.count("broken") > 0) == (0, True)

    play("akari", DESKTOP).tap((1, 1), (1, 3))
    player.press("c")
    assert "This rule is broken: No lamp" in player.words
    play("hitori", DESKTOP).tap((1, 3), (3, 1), *[(1, 1), (5, 5)] * 2)  # it takes recursion to see two dots parted
    player.press("c")
    assert re.search("This rule is broken: .*(connect|one piece)", player.words)
    play("slitherlink", DESKTOP).drag((0, 0), (0, 6), (6, 6), (6, 0), (0, 0))
    assert player.words.startswith("Not solved yet. This rule is broken: A number counts")


def test_no_right_answer_is_called_wrong(play, tmp_path, monkeypatch):
    player = play("twofold", DESKTOP)
    assert player.words.startswith("This puzzle has 2 solutions")
    for digits, verdict in ("1221", "Solved"), ("2112", "Solved"), ("1212", "No solution has all your marks"):
        for spot, digit in zip([(1, 1), (1, 3), (5, 1), (5, 3)], digits, strict=True):
            player.tap(spot)
            player.press("Delete", digit)
        player.press("c")
        assert player.words.startswith(verdict)
    play("impossible", DESKTOP).press("h")
    assert player.words == "This puzzle has no solution."

    (tmp_path / "free.lp").write_text(ANY_SHADING)
    monkeypatch.setattr(content, "MOST_SOLUTIONS_STORED", 2)
    solver.read("2 2\n. .\n. .\n", puzzle=tmp_path / "free.lp").save(tmp_path / "free.html")
    player.open(tmp_path / "free.html")
    verdicts = set()
    for spot in [(1, 3), (3, 1), (3, 3)]:  # three right answers
        player.tap(spot)
        player.press("c")
        verdicts.add(player.words.partition(".")[0])
    assert "Your marks may be right" in verdicts
    assert verdicts <= {"Your marks may be right", "Right so far", "Solved! Every rule is kept"}


# Marking


def test_a_pinch_zooms_and_draws_nothing_wherever_the_other_finger_is(play):
    player = play("slitherlink")
    player.drag((0, 0), (0, 2))
    for other in player.pixels((3, 3))[0], player.middle("#task"), player.middle(".open h2"):
        (x, y), width = player.pixels((0, 0))[0], player.all(".open .board", "element.clientWidth")
        apart = [(x + part * (x - other[0]), y + part * (y - other[1])) for part in (-0.6, -0.4, -0.2, 0)]
        player.tab.touch([[apart[0]], [apart[1]], *([finger, other] for finger in apart[1:])])
        assert (player.drawn("fence"), player.all(".open .board", "element.clientWidth") > width) == ({(0, 0)}, True)
        player.tab.reload()
    other, (x, y) = player.middle("#task"), player.pixels((6, 2))[0]  # now the finger beside the board comes first
    player.tab.touch([[other], *([other, (x, y - way)] for way in (0, 40, 80))])
    assert (player.drawn("fence"), player.sees("#moving")) == ({(0, 0)}, True)


def test_a_large_board_opens_legible_with_its_clues_and_controls_in_sight(sit_down, large):
    player = sit_down(PHONE)
    player.open(large, 1)
    [(left, _), (right, _)] = player.pixels((1, 1), (1, 3))
    assert (right - left >= 22, all(map(player.sees, ["#hint", "#tools", "#smaller", "#moving"]))) == (True, True)
    player.tab.touch([[(250, 300)], *([(250 - way, 300 - way), (300 - way, 350 - way)] for way in (0, 30, 60))])
    assert player.evaluate(
        "['scrollLeft', 'scrollTop'].every(way => document.querySelector('.open .window')[way] > 50)"
    )
    strips = player.all(".pinned > rect", "element.getBoundingClientRect().toJSON()")
    window = player.box(".open .window")
    assert (strips[0]["top"], strips[1]["left"]) == pytest.approx((window[1], window[0]), abs=1)
    player.tap((21, 21))
    assert player.drawn("shade") == {(21, 21)}
    player.use("#smaller", "#smaller")
    assert player.sees(".open .board", within=".open .window")


def test_a_drag_of_shades_goes_on_keeps_its_row_and_comes_back(play):
    player = play("nonogram")
    player.drag((1, 1), (1, 5))
    player.drag((1, 5), (1, 9))  # from the run's last cell
    player.drag((5, 1), (5, 4), (7.2, 7), (5, 13), (6.4, 7))  # it wobbles, overshoots and comes back
    assert (player.drawn("shade"), player.count("note")) == (cells(1, 1, 3, 5, 7, 9) | cells(5, 1, 3, 5, 7), 0)
    player.drag((1, 3), (1, 7))
    assert player.drawn("shade") == cells(1, 1, 9) | cells(5, 1, 3, 5, 7)

    play("hitori").drag((1, 1), (2.4, 2), (1, 3), (1, 5), (5, 5), (3, 5))  # with no clues outside, it may turn
    assert player.drawn("shade") == cells(1, 1, 3, 5) | {(3, 5)}


def test_a_line_rubs_out_only_if_all_of_it_was_drawn(play):
    player = play("shikaku")
    player.drag((2, 0), (2, 4))
    player.drag((2, 3.2), (2, 6))  # from near the end
    player.drag((2, 2), (2, 4), (3.3, 4.2), (2.2, 4), (2, 4), (4, 4))  # along the shared border, and then on
    assert (player.drawn("fence"), player.count("fence")) == (cells(2, 0, 2, 4), 4)
    player.drag((2, 0), (2, 6), (2, 4))
    assert (player.drawn("fence"), player.count("fence")) == ({(2, 4)}, 2)


def test_a_diagonal_runs_the_way_that_it_is_dragged(play):
    player = play("slant")
    player.drag((0.2, 0.2), (1.8, 1.8))
    player.drag((3, 3), (5, 5))
    player.drag((2, 4), (0, 6))
    stride = json.loads(player.text("#data"))["puzzles"][NUMBERS["slant"] - 1]["stride"]
    drawn = {divmod(spot, stride): text for spot, _, text in player.saved()[0]}
    assert drawn == {(1, 1): "\\", (3, 3): "\\", (5, 5): "\\", (1, 5): "/"}


def test_a_bridge_is_one_mark(play):
    player = play("hashi")
    player.drag((1, 1), (1.8, 3), (3.2, 4), (3, 6), (2.8, 7))  # it sags
    assert player.drawn("step") == cells(1, 1, 3, 5)
    player.drag((5, 1), (5, 7))
    player.use("#check")
    assert (player.words[:15], player.count("ring")) == ("1 mark is wrong", 1)

    player = play("two bridges", DESKTOP)
    player.evaluate("localStorage.clear()")
    while not player.words.startswith("Solved"):
        player.evaluate("Array.from({ length: 2 }, () => document.querySelector('#hint').click())")
        lines = [[text for spot, layer, text in marks if layer == "step"] for marks in player.saved()]
        assert all(texts.count(text) % 2 == 0 for texts in lines for text in texts)  # each bridge has two halves


def test_a_lamp_is_placed_by_a_drag_and_lights_its_cells(play):
    player = play("akari")
    player.drag((1, 1), (1, 3))
    assert (player.drawn("label"), player.count("note")) == ({(1, 1)}, 0)
    assert player.drawn("derived") - {(1, 1)} == {(1, 3), (3, 1)}
    player.tap((1, 1))
    assert player.count("derived") == 0


def test_a_key_writes_into_the_chosen_cell_and_no_other(play):
    player = play("yinyang")
    player.tap((1, 3))
    player.use("#pad button:first-child")
    assert player.drawn("label") == {(1, 3)}
    play("shakashaka").tap((1.6, 1.6))
    assert player.text("#spoken").startswith("Row 1, column 1: triangle se")

    play("fillomino").use(key("2"))
    assert (player.words, player.count("label")) == ("Choose a cell first.", 0)
    player.tap((3, 3))
    player.press("n", "1", "2", "3", "n")
    player.tap((3, 5))
    player.press("1", "2")
    assert (player.written("pencil"), player.written("label")) == (["1", "2", "3"], ["12"])


# Hints


def test_hints_fit_the_drawing_and_lead_to_the_solution(play):
    player = play("slitherlink", DESKTOP)
    right = [mark.spot for mark in answer("slitherlink")]
    player.tap(right[0])
    player.tab.mouse(player.pixels(right[1]), button="right")
    player.press("h")
    assert (player.words[:15], player.count("note.mistaken")) == ("1 mark is wrong", 1)
    player.press("h", "h")
    assert player.words.startswith("Look at")
    player.press("Escape", "c")
    assert player.words.startswith("Right so far")
    player.evaluate("Array.from({ length: 150 }, () => document.querySelector('#hint').click())")
    assert (player.words[:6], player.count("fence")) == ("Solved", len(right))


def test_a_hint_stays_until_its_whole_move_is_drawn(play):
    player = play("alcazar", DESKTOP)
    data = json.loads(player.text("#data"))["puzzles"][NUMBERS["alcazar"] - 1]

    def steps_of(hint):
        spots = (spot for spot, look in hint["marks"] if data["looks"][look][0] == "step")
        return [divmod(spot, data["stride"]) for spot in spots if spot not in data["doors"]]

    moves = list(map(steps_of, data["hints"]))
    *others, last = several = next(steps for steps in moves if len(steps) > 1)
    player.tap(*(step for steps in moves[: moves.index(several)] for step in steps))
    player.press("h", "h")
    words = player.words
    player.tap(*others)
    assert player.words == words != ""
    player.tap(last)
    assert player.words == ""


def test_on_a_phone_the_words_and_their_place_are_seen_together(play):
    player = play("nonogram")
    player.use_menu("#tour")
    for _ in range(4):
        player.evaluate("new Promise(requestAnimationFrame)")
        assert (player.sees("#words"), player.sees("#words", within="#advice"), player.sees("#later")) == (True,) * 3
        assert player.sees(".open .drawn use", within=".open .window")
        player.use("#later")


def test_a_walkthrough_that_ends_early_says_so_and_stays_closed_once_left(sit_down, tmp_path, monkeypatch):
    hints = content.certain_hints
    monkeypatch.setattr(content, "certain_hints", lambda *given: [next(hints(*given))])
    (tmp_path / "short.html").write_text(solver.hint(PUZZLES["slitherlink"], walkthrough=True).render("html"), "utf-8")
    player = sit_down(DESKTOP)
    player.open(tmp_path / "short.html")
    assert player.words.startswith("Step 1 of 1")
    player.press(*["ArrowRight"] * 9)
    assert player.words == "That is the solution."
    player.press("ArrowLeft")
    assert player.words.startswith("The hints end here. The rest took too long")
    player.use("#adopt")
    player.tab.reload()
    before = player.count("fence")
    player.press("h", "h", "c")
    assert (player.count("fence"), player.words[:12]) == (before + 1, "Right so far")


# Looks and focus


@only_in_chromium
def test_in_the_dark_a_shaded_cell_is_darker_than_an_empty_one_and_a_tap_leaves_no_frame(play):
    player = play("hitori")
    player.tap((1, 1))
    [inks] = player.all(
        ":root", "['--page', '--shade', '--paper'].map(ink => getComputedStyle(element).getPropertyValue(ink))"
    )
    assert all(one < other for one, other in pairwise(sum(bytes.fromhex(ink.strip("# "))) for ink in inks))
    assert player.all(".open .numbers", "getComputedStyle(element).visibility") == ["hidden"]
    assert player.all(".open .window, .open .board", "getComputedStyle(element).outlineStyle") == ["none", "none"]


def test_the_cell_is_announced_and_the_focus_is_kept_while_advice_comes_and_goes(play):
    player = play("sudoku", DESKTOP)
    player.press("h", "ArrowDown", "ArrowDown")
    assert (player.words[:7], player.text("#spoken")[:23]) == ("Look at", "Row 2, column 1: clue 3")
    player.use("#close")
    assert (player.words, player.focus) == ("", "hint")


def test_the_index_keeps_its_place_and_has_one_stop_for_each_card(sit_down, collection):
    player = sit_down(PHONE)
    player.load(collection)
    player.evaluate("document.querySelector('article a').focus()")
    player.press("Tab", "Tab")
    assert player.evaluate("document.activeElement.hash") == "#3"

    card = f"#puzzle-{NUMBERS['hitori']}"
    player.evaluate(f"scrollBy(0, document.querySelector('{card}').getBoundingClientRect().top - 100)")
    scrolled, point = player.evaluate("scrollY"), player.middle(card)
    # A double tap, whose second half comes when the puzzle is open.
    player.evaluate("void addEventListener('click', event => window.opened = event.timeStamp, { once: true })")
    player.evaluate("void addEventListener('pointerdown', event => window.again = event.timeStamp)")
    player.stroke(point)
    player.wait_until("document.querySelector('.open')")
    player.stroke(point)
    assert player.count("shade") == 0 or player.evaluate("again - opened") > 450  # a busy machine taps slowly
    player.evaluate("history.back()")
    player.wait_until(f"!document.querySelector('.open') && Math.abs(scrollY - {scrolled}) < 1")
    assert scrolled > 500


# Print


def sheets(player, **options):
    return len(re.findall(rb"/Type /Page\b", player.tab.page.pdf(format="A4", **options)))


@only_in_chromium
def test_each_puzzle_is_printed_whole_and_large_enough(sit_down, large):
    player = sit_down(DESKTOP)
    player.open(large, 2)
    assert (sheets(player), sheets(player, landscape=True)) == (1, 1)
    player.go_home()
    player.tab.page.set_viewport_size({"width": 680, "height": 1009})  # A4 inside its margins
    player.tab.page.emulate_media(media="print")
    cell = "element.getScreenCTM().a * 100 * 25.4 / 96"
    millimetres, boxes = player.all("article .board", cell), player.all("article", "element.offsetTop")
    player.tab.page.emulate_media(media="screen")
    player.tab.page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
    assert (min(millimetres) > 6, len(set(boxes)) < len(boxes)) == (True, True)  # small ones stand side by side


@only_in_chromium
def test_the_index_is_printed_blank_or_with_the_marks(play):
    player = play("hitori", DESKTOP)
    player.tap((1, 1))
    player.go_home()
    player.evaluate("void (scrollTo(0, 0), window.print = () => (window.printed = true))")
    for choice, shows_marks in ("blank", False), ("marked", True):
        player.use(f"#printing [value={choice}]")
        player.tab.page.emulate_media(media="print")
        seen = player.all(".drawn .shade", "element.getBoundingClientRect().width > 0")[0]
        player.tab.page.emulate_media(media="screen")
        assert (seen, player.evaluate("printed")) == (shows_marks, True)
