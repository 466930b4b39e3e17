"""The keys. One table says what they do and fills the list on the screen, so the two cannot differ."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from solver.board.model import WAYS, Layer, Spot, moved
from solver.errors import InputError
from solver.play.gestures import Typing
from solver.play.session import Session

Action = Callable[[], object]

ARROWS = "up", "right", "down", "left"
LINE_WORDS = {Layer.WALL: "wall", Layer.STEP: "draw, rub out", Layer.FENCE: "line at a side"}


class Entry(NamedTuple):
    label: str
    does: str
    actions: Mapping[str, Action] = {}  # by Textual's name for a key, or by its character
    clickable: bool = False


class Window(Protocol):
    def save(self) -> None: ...
    def save_as(self) -> None: ...
    def leave(self) -> None: ...
    def prompt(self, typing: Typing) -> None: ...
    def scroll_advice(self, pages: int) -> None: ...


class Keys:
    def __init__(self, session: Session, window: Window) -> None:
        self.session, self.editor, self.window = session, session.editor, window
        self._typing: Typing | None = None

    def press(self, key: str, character: str | None) -> bool:
        """Whether the key means anything here."""
        actions = {name: action for entry in self.entries() for name, action in entry.actions.items()}
        if action := actions.get(key) or actions.get(character or ""):
            self.interrupt()
            action()
            return True
        if not (self.editor.writing and character and character.isprintable()):
            return False
        self._typing = self._typing or Typing(self.editor, self.editor.writing)
        try:
            self._typing.add(character)
        except InputError as error:
            self.session.say(str(error))
        return True

    def interrupt(self) -> None:
        """The next character starts a new clue."""
        self._typing = None

    def entries(self) -> Iterator[Entry]:
        editor, session = self.editor, self.session
        yield _command("Tab", "edit" if editor.playing else "play", self._switch, "tab")
        yield Entry("arrows", "move", _by_way(editor.move, ARROWS))
        yield from self._marking()
        if editor.playing:
            yield _command("h", "hint", partial(session.ask, "hint"), "h")
            yield _command("c", "check", partial(session.ask, "check"), "c")
            yield _command("o", "start over", partial(editor.redraw, frozenset()), "o")
        else:
            yield Entry("[ ]", "width", {"[": partial(editor.grow, 0, -1), "]": partial(editor.grow, 0, 1)})
            yield Entry("{ }", "height", {"{": partial(editor.grow, -1, 0), "}": partial(editor.grow, 1, 0)})
        yield _command("y", "explain why", session.explain, "y")
        yield _command("v", "hide answer" if session.showing_answer else "view answer", session.toggle_answer, "v")
        yield _command("u", "undo", editor.history.undo, "u", "ctrl+z")
        yield _command("r", "redo", editor.history.redo, "r", "ctrl+y")
        yield _command("Esc", "hide advice", session.hush, "escape")
        pages = {"pageup": partial(self.window.scroll_advice, -1), "pagedown": partial(self.window.scroll_advice, 1)}
        yield Entry("PgUp/Dn", "scroll advice", pages)
        yield _command("Ctrl-S", "save", self.window.save, "ctrl+s")
        yield _command("Ctrl-O", "save as", self.window.save_as, "ctrl+o")
        yield _command("q", "quit", self.window.leave, "q")

    def _marking(self) -> Iterator[Entry]:
        editor = self.editor
        if editor.line:
            does = (
                "wall or door" if Layer.DOOR in editor.model.layers and not editor.playing else LINE_WORDS[editor.line]
            )
            sides = _by_way(editor.mark_side, [f"shift+{arrow}" for arrow in ARROWS])
            if editor.writing:  # the letters may be clues
                yield Entry("⇧arrows", does, sides)
            else:
                yield Entry("w a s d", does, sides | _by_way(editor.mark_side, "wdsa"))
        if editor.line and editor.note:
            yield Entry("W A S D", "cross a side", _by_way(self._cross, "WDSA"))
        if editor.playing and len(editor.pens) > 1:
            yield _command("p", f"draw {editor.pens[1]}s", editor.pens.reverse, "p")
        if editor.fill:
            keys = ["space"] if editor.playing else ["space", "x"]
            toggle = partial(editor.toggle, editor.fill, editor.cursor)
            yield Entry("Space", f"{editor.fill} the cell", dict.fromkeys(keys, toggle))
        if editor.fill and editor.note:
            yield Entry("x", "dot the cell", {"x": partial(editor.toggle, editor.note, editor.cursor)})
        if editor.writing:
            typing = Typing(editor, editor.writing)
            few = "" if editor.playing else " ".join(editor.model.few_clues)
            yield Entry(few if 0 < len(few) < 8 else "0 … 9", f"type a {editor.writing}")
            yield Entry("Enter", f"any {editor.writing}", {"enter": partial(self.window.prompt, typing)})
            yield Entry("Del", "clear the cell", dict.fromkeys(["delete", "backspace"], partial(typing.enter, "")))

    def _switch(self) -> None:
        self.editor.playing = not self.editor.playing
        self.session.showing_answer = False
        self.session.hush()

    def _cross(self, way: Spot) -> None:
        self.editor.toggle(self.editor.note, moved(self.editor.cursor, way))

    def mouse_entries(self) -> Iterator[Entry]:
        editor = self.editor
        on_cell = editor.fill
        if editor.writing == Layer.CLUE:
            on_cell = None if editor.model.after_click(editor.sheet, "") is None else Layer.CLUE
        yield Entry("click", ", ".join(filter(None, (editor.line, on_cell))) or "choose a cell")
        if dragged := editor.line or (editor.fill if editor.playing else None):
            yield Entry("drag", f"{dragged}s" if editor.line else dragged)
        if editor.note:
            yield Entry("right", "stays empty")
        elif editor.writing and editor.fill:
            yield Entry("right", editor.fill)


def _command(label: str, does: str, action: Action, *keys: str) -> Entry:
    return Entry(label, does, dict.fromkeys(keys, action), clickable=True)


def _by_way(action: Callable[[Spot], None], keys: Sequence[str]) -> dict[str, Action]:
    return {key: partial(action, way) for key, way in zip(keys, WAYS, strict=True)}
