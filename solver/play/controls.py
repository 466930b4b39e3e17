"""The keys and the mouse. One table says what the keys do and fills their list on the screen, so the two agree."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from solver.board.model import WAYS, Layer, Spot, is_cell, is_gap, moved
from solver.errors import InputError
from solver.play.editor import Drag, Editor, Typing
from solver.play.session import Session

Action = Callable[[], object]

ARROWS = "up", "right", "down", "left"
LINE_WORDS = {Layer.WALL: "wall", Layer.BORDER: "room border", Layer.STEP: "draw, erase", Layer.FENCE: "side line"}


class KeyHelp(NamedTuple):
    label: str
    does: str
    actions: Mapping[str, Action] = {}  # by Textual's name for a key, or by its character
    clickable: bool = False


class ScreenCommands(Protocol):
    def save(self, ask_name: bool = False) -> None: ...
    def leave(self) -> None: ...
    def prompt(self, typing: Typing) -> None: ...
    def scroll_advice(self, pages: int) -> None: ...


class Keys:
    def __init__(self, session: Session, window: ScreenCommands) -> None:
        self.session, self.editor, self.window = session, session.editor, window
        self._typing: Typing | None = None

    def press(self, key: str, character: str | None) -> bool:
        """Say whether the key means anything here. A letter that spells a clue is typed, even if it is a command."""
        actions = {name: action for entry in self.entries() for name, action in entry.actions.items()}
        action, writing = actions.get(key) or actions.get(character or ""), self.editor.writing
        typed = character if character and character.isprintable() else ""
        typing = (self._typing or Typing(self.editor, writing)) if writing and typed else None
        if action and not (typing and typing.has_use_for(typed)):
            self.interrupt()
            action()
            return True
        if not typing:
            return False
        self._typing = typing
        try:
            typing.add(typed)
        except InputError as error:
            self.session.say(str(error))
        return True

    def interrupt(self) -> None:
        """End the clue that is being typed, so that the next character starts a new one."""
        self._typing = None

    def entries(self) -> Iterator[KeyHelp]:
        editor, session = self.editor, self.session
        yield _command("Tab", "edit" if editor.playing else "play", self._switch, "tab")
        yield KeyHelp("arrows", "move", _by_way(editor.move, ARROWS))
        yield from self._lines()
        yield from self._cells()
        if editor.playing:
            yield _command("h", "more help" if session.has_more else "hint", session.hint, "h")
            yield _command("c", "check", partial(session.ask, "check"), "c")
            yield _command("o", "start over", partial(editor.redraw, frozenset()), "o")
        else:
            yield KeyHelp("[ ]", "width", {"[": partial(editor.grow, 0, -1), "]": partial(editor.grow, 0, 1)})
            yield KeyHelp("{ }", "height", {"{": partial(editor.grow, -1, 0), "}": partial(editor.grow, 1, 0)})
        yield _command("y", "explain why", session.explain, "y")
        yield _command("v", "hide answer" if session.showing_answer else "view answer", session.toggle_answer, "v")
        yield _command("u", "undo", editor.history.undo, "u", "ctrl+z")
        yield _command("r", "redo", editor.history.redo, "r", "ctrl+y")
        yield _command("Esc", "hide advice", session.hush, "escape")
        pages = {"pageup": partial(self.window.scroll_advice, -1), "pagedown": partial(self.window.scroll_advice, 1)}
        yield KeyHelp("PgUp/Dn", "more advice", pages)
        yield _command("Ctrl-S", "save", self.window.save, "ctrl+s")
        yield _command("Ctrl-O", "save as", partial(self.window.save, ask_name=True), "ctrl+o")
        yield _command("q", "quit", self.window.leave, "q")

    def _lines(self) -> Iterator[KeyHelp]:
        editor = self.editor
        if not editor.line:
            return
        does = "wall, door" if editor.game.has_doors and not editor.playing else LINE_WORDS[editor.line]
        sides = _by_way(editor.mark_side, [f"shift+{arrow}" for arrow in ARROWS])
        if editor.writing:  # the letters may be clues
            yield KeyHelp("⇧arrows", does, sides)
        else:
            yield KeyHelp("w a s d", does, sides | _by_way(editor.mark_side, "wdsa"))
        if editor.playing:
            yield KeyHelp("W A S D", "cross out", _by_way(self._cross, "WDSA"))
        if len(editor.pens) > 1:
            yield _command("p", f"to {editor.pens[1]}s", editor.pens.reverse, "p")

    def _cells(self) -> Iterator[KeyHelp]:
        editor = self.editor
        if editor.board.takes_list(editor.cursor):
            yield KeyHelp("Space", "next number")
        elif editor.fill:
            toggle = partial(editor.toggle, editor.fill, editor.cursor)
            does = "shade" if editor.playing else editor.game.block_name
            yield KeyHelp("Space", does, dict.fromkeys(["space"] if editor.playing else ["space", "x"], toggle))
        elif editor.playing and editor.writing and editor.symbols:
            yield KeyHelp("Space", "next symbol", {"space": editor.cycle})
        if editor.playing and (editor.fill or editor.writing):
            yield KeyHelp("x", "stays empty", {"x": partial(editor.toggle, Layer.NOTE, editor.cursor)})
        if editor.writing:
            typing = Typing(editor, editor.writing)
            few = " ".join(editor.symbols if editor.playing else editor.allowed_clues.few)
            if not (editor.playing and any(len(symbol) > 1 for symbol in editor.symbols)):
                does = "pencil in" if editor.writing == Layer.PENCIL else f"type {typing.noun}"
                yield KeyHelp(few if 0 < len(few) < 8 else "0 … 9", does)
            yield KeyHelp("Enter", f"any {typing.noun}", {"enter": partial(self.window.prompt, typing)})
            yield KeyHelp("Del", "clear", dict.fromkeys(["delete", "backspace"], partial(typing.enter, "")))
        if editor.writing and editor.playing:
            yield _command(".", "back to pen" if editor.pencilling else "pencil", self._swap_pencil, "full_stop")

    def _switch(self) -> None:
        self.editor.playing = not self.editor.playing
        self.session.showing_answer = False
        self.session.hush()

    def _swap_pencil(self) -> None:
        self.editor.pencilling = not self.editor.pencilling

    def _cross(self, way: Spot) -> None:
        self.editor.toggle(Layer.NOTE, moved(self.editor.cursor, way))


class Pointer(NamedTuple):
    """Where the mouse is. An upright gap is one character wide, so a click just beside it may be meant for it."""

    spot: Spot
    leaning: Spot  # that gap if the mouse is beside one, and else the same spot


class Mouse:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self._pressed: Spot | None = None
        self._other_button = False
        self._drag: Drag | None = None

    @property
    def is_down(self) -> bool:
        return self._pressed is not None

    def entries(self) -> Iterator[KeyHelp]:
        editor = self.editor
        on_cell = ("symbol" if editor.playing else "clue") if self._cycles else self._painted
        yield KeyHelp("click", "/".join(filter(None, (editor.line, on_cell))) or "go there")
        if dragged := editor.line or self._painted:
            yield KeyHelp("drag", f"{dragged}s" if editor.line else dragged)
        if editor.playing:
            yield KeyHelp("right", "stays empty")
        elif editor.writing and editor.fill:
            yield KeyHelp("right", editor.game.block_name)

    @property
    def _cycles(self) -> bool:
        editor = self.editor
        if editor.playing:
            return bool(editor.writing and editor.symbols and not editor.fill)
        return bool(editor.writing) and editor.game.after_click(editor.board, editor.cursor) is not None

    @property
    def _painted(self) -> Layer | None:
        """The layer that the left button puts over a cell. Where clues are typed, it only chooses the cell."""
        return self.editor.fill if self.editor.playing or not self.editor.writing else None

    def target(self, pointer: Pointer) -> Spot:
        editor = self.editor
        if editor.writing == Layer.CLUE and not editor.may_stop_at((1, 1)):
            return pointer.leaning
        cells_matter = editor.writing or editor.fill == Layer.SHADE or pointer.spot[0] % 2 == 0
        return pointer.spot if cells_matter else pointer.leaning

    def press(self, pointer: Pointer, other_button: bool) -> None:
        editor, spot = self.editor, self.target(pointer)
        self._pressed, self._other_button = spot, other_button
        paint = self._layer_at(spot) if is_cell(spot) else None
        if other_button or editor.line is None or paint == Layer.BLOCK:
            self._drag = Drag(editor, paint, spot) if paint else None
        else:
            self._drag = Drag(editor, editor.line, pointer.spot if editor.line == Layer.STEP else pointer.leaning)

    def drag(self, pointer: Pointer) -> None:
        if self._drag:
            self._drag.reach(pointer.leaning if self._drag.on_corners else pointer.spot)

    def release(self) -> None:
        editor, spot, self._pressed = self.editor, self._pressed, None
        if spot is None or (self._drag and self._drag.drawing is not None):
            return
        editor.cursor = spot
        writes = editor.cursor == spot and (is_cell(spot) or editor.game.takes_clue(editor.board, spot))
        if writes and self._cycles and not self._other_button:
            editor.cycle()
        elif is_cell(spot) or (is_gap(spot) and not writes):
            editor.toggle(self._layer_at(spot), spot)

    def _layer_at(self, spot: Spot) -> Layer | None:
        if self._other_button:
            return Layer.NOTE if self.editor.playing else self.editor.layer_at(spot)
        return self._painted if is_cell(spot) else self.editor.layer_at(spot)


def _command(label: str, does: str, action: Action, *keys: str) -> KeyHelp:
    return KeyHelp(label, does, dict.fromkeys(keys, action), clickable=True)


def _by_way(action: Callable[[Spot], None], keys: Sequence[str]) -> dict[str, Action]:
    return {key: partial(action, way) for key, way in zip(keys, WAYS, strict=True)}
