"""A player who uses a page as a person would, and reports what is on the screen."""

import json

from browsers import DESKTOP

import solver
from solver.output.book import Book

HOSTILE = "</script><img src=x onerror=alert(1)>&$title<!--"
# Labels are a user's words, and a clue is any text.
HOSTILE_RULES = """% Pairs: <b>label</b> each cell, unlike its right neighbour.
% Each cell has one label.
{ label(C,(1;12;"</script>")) } = 1 :- cell(C).
% A clue is the label of the cell below it.
:- clue((R,C),V), cell((R+1,C)), not label((R+1,C),V).
% Neighbours in a row differ.
:- label((R,C),V), label((R,C+1),V).
#show label/2.
"""
SIDES = ("left", min), ("top", min), ("right", max), ("bottom", max)
# Each drawn shape as its layer, its place in spots and its figure's text.
DRAWN = """[...document.querySelectorAll('.open .drawn use')].map(use => [
    use.classList[0], use.getAttribute('y') / 50, use.getAttribute('x') / 50,
    document.querySelector(use.getAttribute('href')).textContent,
])"""
SCALE_AND_ORIGIN = """(board => {
    const { left, top, width } = board.getBoundingClientRect(), box = board.viewBox.baseVal, scale = width / box.width;
    return [50 * scale, left - scale * box.x, top - scale * box.y];
})(document.querySelector('.open .board'))"""


def hostile_page(folder):
    (folder / "pairs.lp").write_text(HOSTILE_RULES)
    facts = f'size(2,2). cell((0..1,0..1)). clue((0,0),12). clue((1,1),"{HOSTILE}").'
    Book([solver.read(facts, puzzle=folder / "pairs.lp")]).save(folder / "hostile.html", title=HOSTILE)
    return folder / "hostile.html"


class Player:
    """On a phone it uses fingers, and else a mouse. A spot is a row and a column, and may have fractions."""

    def __init__(self, new_tab, size):
        self.tab, self.size = new_tab(size), size
        self.evaluate = self.tab.evaluate
        self._file, self._is_stale = None, False

    def load(self, path, number=None):
        address = path.as_uri() + (f"#{number}" if number else "")
        if self._file != path:
            self.tab.goto(address)
        elif self._is_stale:
            self.evaluate(f"history.replaceState(null, '', {json.dumps(address)})")
            self.tab.reload()
        else:
            self.evaluate(f"location.hash = '{number or ''}'")
        self._file, self._is_stale = path, False

    def open(self, path, number=None):
        """Opens a single puzzle, or one of a collection."""
        self.load(path, number)
        self.wait_until(f"document.querySelector('#puzzle-{number or 1}.open')")

    def forget(self):
        """Clears the storage. The next page is loaded afresh."""
        self.evaluate("(localStorage.clear(), sessionStorage.clear())")
        self._is_stale = True

    def wait_until(self, condition):
        waiting = (
            f"for (let tries = 0; tries < 2000 && !({condition}); tries++) await new Promise(go => setTimeout(go, 5))"
        )
        assert self.evaluate(f"(async () => {{ {waiting}; return Boolean({condition}) }})()"), condition

    # Acting

    def pixels(self, *spots):
        scale, left, top = self.evaluate(SCALE_AND_ORIGIN)
        return [(left + scale * column, top + scale * row) for row, column in spots]

    def stroke(self, *points):
        if self.size == DESKTOP:
            self.tab.mouse(points)
        else:
            self.tab.touch([[point] for point in points])

    def drag(self, *spots):
        self.stroke(*self.pixels(*spots))

    def tap(self, *spots):
        for spot in spots:
            self.drag(spot)

    def middle(self, selector):
        left, top, right, bottom = self.box(selector)
        return (left + right) / 2, (top + bottom) / 2

    def use(self, *selectors):
        """Taps the middle of each element, and waits for the click. So it fails for one that is out of reach."""
        for selector in selectors:
            self.evaluate("void addEventListener('click', event => window.clicked = event.target, { once: true })")
            self.evaluate(
                f"void (window.clicked = null, window.meant = document.querySelector({json.dumps(selector)}))"
            )
            self.stroke(self.middle(selector))
            self.wait_until("window.clicked && window.meant.contains(window.clicked)")

    def go_home(self):
        self.use("#home")
        self.wait_until("!document.querySelector('.open')")

    def use_menu(self, selector):
        self.use(*(["#menu"] if self.size != DESKTOP else []), selector)

    def press(self, *keys):
        for key in keys:
            self.tab.press(key)

    # Looking

    def all(self, selector, expression):
        """The value of an expression for each `element` that a selector finds."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(element => {expression})")

    def text(self, selector):
        return " ".join(self.all(selector, "element.textContent"))

    def box(self, selector):
        """The left, top, right and bottom of all that a selector finds."""
        boxes = self.all(selector, "element.getBoundingClientRect().toJSON()")
        return [pick(box[side] for box in boxes) for side, pick in SIDES]

    def sees(self, selector, within=None):
        """Whether all of it is on the screen, or inside another element."""
        left, top, right, bottom = self.box(selector)
        outer = self.box(within) if within else (0, 0, *self.size)
        return top < bottom and min(left - outer[0], top - outer[1], outer[2] - right, outer[3] - bottom) > -1

    @property
    def words(self):
        return self.text("#words p")

    @property
    def focus(self):
        return self.evaluate("document.activeElement.id || document.activeElement.className")

    def count(self, kind):
        return len(self.all(f".open .drawn .{kind}", "0"))

    def drawn(self, layer):
        """The spots at which the shapes of a layer begin. A line begins at its top or left end."""
        return {(row, column) for kind, row, column, _ in self.evaluate(DRAWN) if kind == layer}

    def written(self, layer):
        return sorted(text for kind, _, _, text in self.evaluate(DRAWN) if kind == layer)

    def saved(self):
        """The marks that the browser has stored for each puzzle, as [spot, layer, text]."""
        stored = self.evaluate("Object.entries(localStorage)")
        return [sorted(json.loads(text)["marks"]) for key, text in stored if key.startswith("solve progress")]
