// The keyboard. A key that stands for a button does just what the button does.

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]; // in the order of a puzzle's `sides`
const ZOOM_KEYS = { "+": "larger", "=": "larger", "-": "smaller" };
const PLAYING_KEYS = { h: "hint", c: "check", u: "undo", r: "redo", escape: "close", ...ZOOM_KEYS };
const WALKTHROUGH_KEYS = { ArrowLeft: "earlier", ArrowRight: "later", Escape: "leave", ...ZOOM_KEYS };

// Says whether the key was of use.
function useKey(event) {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const letter = key.toLowerCase();
  if (altKey || gesture || isMenuOpen()) return false;
  if (ctrlKey || metaKey) return !game.walkthrough && act({ z: shiftKey ? "redo" : "undo", y: "redo" }[letter]);
  if (game.walkthrough) return act(WALKTHROUGH_KEYS[key]);
  if (editWithKey(event)) {
    announceCell();
    return true;
  }
  if (letter !== "n") return act(PLAYING_KEYS[letter]);
  const { all, inHand } = game.tools;
  takeTool(all[(all.indexOf(inHand) + 1) % all.length]);
  return true;
}

// Says whether the key has moved the cursor or changed the cell. Space and Enter are left to a button that has focus.
function editWithKey({ key, code, shiftKey, target }) {
  const { puzzle, tools } = game;
  if (ARROWS.includes(key)) {
    followArrow(puzzle.sides[ARROWS.indexOf(key)], shiftKey);
  } else if ([" ", "Enter"].includes(key) && target === game.window) {
    if (game.cursor !== null) game.move(puzzle.cycled(game.drawing, game.cursor, tools.cellLayers()));
    showCursor();
  } else if (["Backspace", "Delete"].includes(key)) {
    game.clearCell();
  } else {
    // On some keyboards it takes Shift to get a digit at all, so only a digit's other character means pencil.
    const shifted = shiftKey && !/\d/.test(key) && /^Digit(\d)$/.exec(code)?.[1];
    return (key.length === 1 && game.type(key, tools.isPencil)) || Boolean(shifted && game.type(shifted, true));
  }
  return true;
}

// The first arrow only chooses a cell. After that, an arrow moves the cursor, or with Shift marks that side.
function followArrow(side, marksSide) {
  const { puzzle, tools, cursor } = game;
  if (cursor !== null) {
    const layer = tools.inHand === "note" ? "note" : tools.lineOf();
    const [mark] = puzzle.offers(cursor + side, layer);
    // The cursor follows a path as it is drawn or rubbed out.
    const moves = !marksSide || (mark?.layer === "step" && !mark.text);
    if (moves && puzzle.isCell(cursor + 2 * side)) game.choose(cursor + 2 * side);
    if (marksSide && mark) game.move(puzzle.cycled(game.drawing, cursor + side, [layer]));
  }
  showCursor();
  game.window.focus({ preventScroll: true });
}

function showCursor() {
  game.choose(game.cursor ?? game.puzzle.spotOf([1, 1]));
  show();
  game.view.scrollTo([game.cursor]);
}

function listenToKeys() {
  addEventListener("keydown", event => game && useKey(event) && event.preventDefault());
  // Someone who comes to the board with Tab sees the cursor there, in place of a frame.
  addEventListener("keyup", event => {
    if (event.key !== "Tab" || event.target !== game?.window || game.walkthrough) return;
    showCursor();
    announceCell();
  });
}
