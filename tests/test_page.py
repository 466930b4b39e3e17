"""The page as a file, and as it plays in real Chromium. The answers that are entered come from the solver."""

import json
import re
import shutil
import sys
from functools import cache
from html.parser import HTMLParser

import pytest
from support import INSTANCES, classic

import solver
from solver.board.model import Layer, beside
from solver.cli import main
from solver.output.book import Book
from solver.page import content

QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
DESKTOP = {"viewport": {"width": 960, "height": 600}}
HOSTILE = "</script><img src=x onerror=alert(1)>&$title<!--"
# Labels are a user's words, and a clue is any text.
OWN_RULES = """% Pairs: <b>label</b> each cell, unlike its right neighbour.
% Each cell has one label.
{ label(C,(1;12;"</script>")) } = 1 :- cell(C).
% A clue is the label of the cell below it.
:- clue((R,C),V), cell((R+1,C)), not label((R+1,C),V).
% Neighbours in a row differ.
:- label((R,C),V), label((R,C+1),V).
#show label/2.
"""
ANY_SHADING = """% Free: shade any cells but the first.
{ shaded(C) } :- cell(C).
% The first cell stays empty.
:- shaded((0,0)).
#show shaded/1.
"""
PUZZLES = {
    "slitherlink": "# slitherlink\n3 3\n3 2 2\n2 1 3\n1 3 2\n",
    "sudoku": "# sudoku\n1 . . 4\n3 4 1 2\n2 1 4 3\n4 3 2 .\n",
    "twofold": "# sudoku\n. . 3 4\n3 4 1 2\n. . 4 3\n4 3 2 1\n",
    "impossible": "# sudoku\n1 1 . .\n. . . .\n. . . .\n. . . .\n",
    "alcazar": classic(4),
    "hashi": "# hashi\n3 . 3\n. . .\n1 . 1\n",
    "hitori": "# hitori\n1 1 1\n2 3 4\n5 5 5\n",
    "starbattle": INSTANCES / "starbattle" / "small.txt",
}


def data_of(html):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1])


@cache
def answer(name):
    """What a player must draw."""
    result = solver.solve(PUZZLES[name])
    board = result.instance.puzzle.pencil.board(result.instance.problem, result.answer)
    return [mark for mark in sorted(board.drawing) if board.at(mark.spot).get(Layer.CLUE) != mark.text]


# The file


def test_commands_write_pages(tmp_path, capsys, monkeypatch):
    sudoku, out = tmp_path / "sudoku.txt", tmp_path / "out.html"
    sudoku.write_text(PUZZLES["sudoku"])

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


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    (folder / "pairs.lp").write_text(OWN_RULES)
    facts = f'size(2,2). cell((0..1,0..1)). clue((0,0),12). clue((1,1),"{HOSTILE}").'
    puzzle = solver.read(facts, puzzle=folder / "pairs.lp")
    Book([puzzle]).save(folder / "page.html", title=HOSTILE)
    return folder / "page.html"


def test_a_users_words_make_no_elements(hostile):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed(hostile.read_text("utf-8"))
    assert (tags.count("script"), {"img", "b"} & set(tags)) == (2, set())


# In a browser


@pytest.fixture(scope="module")
def browser():
    if not (program := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        pytest.skip("no Chromium on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield started
        started.close()


@pytest.fixture(scope="module")
def collection(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "all.html"
    Book(map(solver.read, PUZZLES.values())).save(path)
    return path


class Player:
    """With a finger on a phone, or else with a mouse."""

    def __init__(self, browser, device):
        self.page = browser.new_context(**device, reduced_motion="reduce").new_page()
        self.page.set_default_timeout(20_000)
        self.touch = self.page.context.new_cdp_session(self.page) if device is PHONE else None
        self.faults = []
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("pageerror", self.faults.append)
        self.page.on("dialog", self.faults.append)
        self.page.on("request", lambda request: request.url.startswith("file:") or self.faults.append(request.url))

    def open(self, path, name=None):
        if self.page.url.startswith(path.as_uri()):
            self.use("#home")
        else:
            self.page.goto(path.as_uri())
        if name:
            self.use(f"article:nth-of-type({list(PUZZLES).index(name) + 1}) a")
        self.page.wait_for_selector(".open .board")
        script = "board => { const { a, e, f } = board.getScreenCTM(); return [50 * a, e, f] }"
        self.scale, self.left, self.top = self.page.eval_on_selector(".open .board", script)

    def point(self, spot):
        return self.left + self.scale * spot[1], self.top + self.scale * spot[0]

    def tap(self, spot):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.point(spot))

    def drag(self, *spots):
        points = [self.point(spot) for spot in spots]
        if self.touch:
            for index, (x, y) in enumerate(points):
                event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
                self.touch.send("Input.dispatchTouchEvent", event)
            self.touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def use(self, selector):
        (self.page.tap if self.touch else self.page.click)(selector, force=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    @property
    def words(self):
        return self.page.text_content("#words")

    def count(self, kind):
        return self.page.locator(f".open .drawn .{kind}").count()


@pytest.fixture(scope="module")
def desktop(browser):
    return Player(browser, DESKTOP)


@pytest.fixture
def sit_down(browser, desktop):
    """A new tab takes a second, so the desktop's is kept."""
    players = []

    def player(device):
        players.append(desktop if device is DESKTOP else Player(browser, device))
        return players[-1]

    yield player
    for each in players:
        each.page.evaluate("try { localStorage.clear() } catch {}")
        each.page.goto("about:blank")
        faults, each.faults[:] = list(each.faults), []
        assert faults == []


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
    return [spot[::-1] for spot in ((gap[1] + step * (gap[1] % 2), gap[0] + step * (gap[0] % 2)) for step in (-1, 1))]


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_each_type_of_answer_is_entered(sit_down, collection, device):
    player = sit_down(device)
    for name in "alcazar", "slitherlink", "hashi", "hitori", "starbattle", "sudoku":
        player.open(collection, name)
        assert player.page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
        if name in ("alcazar", "slitherlink"):
            player.drag(*path_of(answer(name)))
        for layer, spot, text, _ in answer(name) if name not in ("alcazar", "slitherlink") else ():
            assert player.words == ""
            if layer != Layer.STEP:
                player.tap(spot)
            if name == "sudoku":
                player.use(f"#pad button:text-is('{text}')")
        if name == "hashi":
            islands = solver.read(PUZZLES[name]).instance.problem.layer(Layer.CLUE)
            for _, spot, text, _ in answer(name):
                if beside(spot)[0] in [island.spot for island in islands]:
                    player.drag(*beside(spot))
                    if text == "2":
                        player.tap(spot)
        assert player.words.startswith("Solved"), name
    player.use("#undo")
    assert player.words == ""
    player.use("#redo")
    player.use("#home")
    player.page.reload()
    assert player.page.text_content("#tally") == "6 of 8 solved"


def test_the_keyboard_draws_and_types(sit_down, collection):
    player = sit_down(DESKTOP)
    arrows = {(-2, 0): "ArrowUp", (2, 0): "ArrowDown", (0, -2): "ArrowLeft", (0, 2): "ArrowRight"}
    player.open(collection, "alcazar")
    first, *rest = path = [spot for spot in path_of(answer("alcazar")) if 0 < spot[0] < 12 and 0 < spot[1] < 8]
    player.press(*["ArrowDown"] * (first[0] // 2), *["ArrowRight"] * (first[1] // 2))
    player.press(*(f"Shift+{arrows[c - a, d - b]}" for (a, b), (c, d) in zip(path, rest, strict=False)))
    assert player.words.startswith("Solved")  # without going through the doors

    player.open(collection, "sudoku")
    player.press("3")  # on a clue
    assert player.count("label") == 0
    player.press("ArrowRight", "Shift+Digit2", "n", "4", "n")
    assert player.page.text_content("#spoken").startswith("Row 1, column 2: pencil 2, pencil 4")
    player.press("4", "c")
    assert (player.count("pencil"), player.count("label"), player.count("mistaken")) == (0, 1, 1)
    assert player.words == "1 mark is wrong.It is in row 1, column 2."
    player.press("Control+z")
    player.page.reload()
    assert (player.count("pencil"), player.count("label")) == (2, 0)


def test_hints_fit_the_drawing_and_lead_to_the_solution(sit_down, collection):
    player = sit_down(DESKTOP)
    player.open(collection, "slitherlink")
    right = [mark.spot for mark in answer("slitherlink")]
    player.tap(right[0])
    player.page.mouse.click(*player.point(right[1]), button="right")
    player.press("h")
    assert (player.words.startswith("1 mark is wrong"), player.count("note.mistaken")) == (True, 1)
    player.press("h", "h")
    assert (player.words.startswith("Look at"), player.count("focus") > 0) == (True, True)
    player.press("Escape", "c")
    assert player.words.startswith("Right so far")
    for _ in range(24):
        before = player.count("fence") + player.count("note")
        player.press(*"hhhh")
        assert player.count("fence") + player.count("note") > before
        if player.words.startswith("Solved"):
            break
    assert (player.words[:6], player.count("fence")) == ("Solved", len(right))

    player.use("#restart")
    player.use("#tour")
    assert player.words.startswith("Step 1 of")
    player.page.press("#frame", "End")
    assert (player.words, player.count("fence")) == ("That is the solution.", len(right))
    player.press("Escape")
    assert player.count("fence") == 0


def test_no_right_answer_is_called_wrong(sit_down, collection, tmp_path, monkeypatch):
    player = sit_down(DESKTOP)
    player.open(collection, "twofold")
    assert player.words.startswith("This puzzle has 2 solutions")
    for digits, verdict in ("1221", "Solved"), ("2112", "Solved"), ("1212", "No solution has all your marks"):
        player.use("#restart")
        for spot, digit in zip([(1, 1), (1, 3), (5, 1), (5, 3)], digits, strict=True):
            player.tap(spot)
            player.press(digit)
        player.press("c")
        assert player.words.startswith(verdict)
    player.open(collection, "impossible")
    player.press("h")
    assert player.words == "This puzzle has no solution."

    (tmp_path / "free.lp").write_text(ANY_SHADING)
    monkeypatch.setattr(content, "MOST_SOLUTIONS", 2)
    solver.read("2 2\n. .\n. .\n", puzzle=tmp_path / "free.lp").save(tmp_path / "free.html")
    player.open(tmp_path / "free.html")
    verdicts = set()
    for spot in [(1, 3), (3, 1), (3, 3)]:  # three right answers
        player.tap(spot)
        player.press("c")
        verdicts.add(player.words.partition(".")[0])
    assert "Your marks may be right" in verdicts
    assert verdicts <= {"Your marks may be right", "Right so far", "Solved!Every rule is kept"}


def test_hints_that_end_early_say_so(sit_down, tmp_path, monkeypatch):
    monkeypatch.setattr(content, "MOST_EFFORT", -1)
    (tmp_path / "short.html").write_text(solver.hint(PUZZLES["slitherlink"], walkthrough=True).render("html"), "utf-8")
    player = sit_down(DESKTOP)
    player.open(tmp_path / "short.html")
    assert player.words.startswith("Step 1 of 1")
    player.press("ArrowRight")
    assert player.words.startswith("The hints end here.The rest took too long")
    player.use("#adopt")
    before = player.count("fence")
    player.press("h", "h", "c")
    assert (player.count("fence"), player.words[:12]) == (before + 1, "Right so far")


def test_own_rules_with_hostile_words_play_without_storage(sit_down, hostile):
    player = sit_down(PHONE)
    player.page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked') } })")
    player.open(hostile)
    assert player.page.title() == HOSTILE
    assert HOSTILE in player.page.text_content("#figures")
    player.press("1", "2", "ArrowRight", "1", "ArrowDown", "1", "ArrowLeft", "1", "2")
    assert player.words.startswith("Solved")
    assert player.page.is_visible("#unsaved")
