// Mouse, pen and fingers. One pointer on the board taps or draws. Two fingers zoom and move it, even if only one of
// them is on the board.

const LEAST_DRAG = 0.7; // spots that a pointer must travel before it may be a drag
const MOST_SLIP = 2; // spots that it may travel and still be a tap
const SAMPLING = 0.2; // spots between the points that a stroke is told of, however fast the pointer is
const DOUBLE_TAP = { milliseconds: 450, pixels: 30 };
const [MAIN_BUTTON, OTHER_BUTTON] = [0, 2];

const fingers = new Map(); // the latest event of each finger that is down anywhere on the page
let gesture = null; // a Press or a Pinch
let openingClick = null; // the click that has opened a puzzle

// One pointer that is down on the board.
class Press {
  #stroke;
  #isDrag = false;
  #furthest = 0;

  constructor(event) {
    this.id = event.pointerId;
    this.tool = event.button === OTHER_BUTTON ? "note" : game.tools.inHand;
    this.start = this.last = game.view.pointAt(event);
    this.before = game.drawing;
  }

  get preview() {
    return this.#isDrag ? this.#stroke.applyTo(this.before) : this.before;
  }

  move(event) {
    const point = game.view.pointAt(event);
    this.#furthest = Math.max(this.#furthest, distance(this.start, point));
    if (this.#furthest < LEAST_DRAG) return;
    if (this.#stroke === undefined)
      this.#stroke = game.walkthrough ? null : game.tools.stroke(this.tool, this.start, point);
    if (!this.#stroke) return this.#pan(event);
    const samples = Math.ceil(distance(this.last, point) / SAMPLING);
    for (let sample = 1; sample <= samples; sample++) {
      if (this.#stroke.reach(plus(this.last, minus(point, this.last), sample / samples))) this.#isDrag = true;
    }
    this.last = point;
    paint();
  }

  // Where a drag draws nothing, it moves a zoomed board.
  #pan(event) {
    if (!game.view.isZoomed) return;
    this.#furthest = Infinity;
    game.view.zoomTo(game.view.cell, event, this.start);
  }

  finish() {
    if (this.#isDrag) return game.move(this.preview, this.before);
    if (this.#furthest > MOST_SLIP || game.walkthrough) return;
    const cell = game.puzzle.spotOf(cellNear(this.start));
    if (game.puzzle.isCell(cell)) game.choose(cell, game.tools.keys.length > 0);
    game.move(game.tools.tap(game.drawing, this.tool, this.start));
    announceCell();
  }
}

// Two fingers hold the point of the board that is between them.
class Pinch {
  constructor() {
    const { middle, spread } = Pinch.#measure();
    this.point = game.view.pointAt(middle);
    this.cellPerPixel = game.view.cell / spread;
  }

  move() {
    const { middle, spread } = Pinch.#measure();
    game.view.zoomTo(this.cellPerPixel * spread, middle, this.point);
  }

  static #measure() {
    const [one, other] = fingers.values();
    return {
      middle: { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 },
      spread: Math.max(1, pixelsBetween(one, other)),
    };
  }
}

const pixelsBetween = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
// If the browser has magnified the whole page, the board may fill the screen. A pinch must then be left to the browser,
// or there would be no way back.
const isMagnified = () => visualViewport.scale > 1.01;
const isOnBoard = event => Boolean(game?.window.contains(event.target));

// The second half of a double tap on a card would land on the puzzle that the first half has opened.
function repeatsOpeningClick(event) {
  if (!openingClick || event === openingClick) return false;
  const isSoon = event.timeStamp - openingClick.timeStamp < DOUBLE_TAP.milliseconds;
  return isSoon && pixelsBetween(event, openingClick) < DOUBLE_TAP.pixels;
}

function pointerDown(event) {
  if (event.pointerType === "touch") {
    if (event.isPrimary) fingers.clear(); // the browser may have kept the end of an earlier touch to itself
    fingers.set(event.pointerId, event);
  }
  if (!game) return;
  if (event.pointerType === "touch" && fingers.size > 1) {
    // Whatever the first finger has drawn is dropped.
    const holdsBoard = Boolean(gesture) || [...fingers.values()].some(isOnBoard);
    gesture = holdsBoard && !isMagnified() ? new Pinch() : null;
    paint();
  } else if (isOnBoard(event) && [MAIN_BUTTON, OTHER_BUTTON].includes(event.button)) {
    if (game.view.hides(event) || repeatsOpeningClick(event)) return;
    catchUp();
    game.window.setPointerCapture(event.pointerId);
    gesture = new Press(event);
  }
}

function pointerMove(event) {
  if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
  if (gesture instanceof Pinch ? fingers.has(event.pointerId) : gesture?.id === event.pointerId) gesture.move(event);
}

function pointerEnd(event) {
  const wasFinger = fingers.delete(event.pointerId);
  if (gesture instanceof Pinch) {
    if (wasFinger) gesture = fingers.size > 1 ? new Pinch() : null;
  } else if (gesture?.id === event.pointerId) {
    const press = gesture;
    gesture = null;
    if (event.type === "pointerup") press.finish();
    paint();
  }
}

function listenToPointers() {
  addEventListener("pointerdown", pointerDown);
  addEventListener("pointermove", pointerMove);
  addEventListener("pointerup", pointerEnd);
  addEventListener("pointercancel", pointerEnd);
  visualViewport.addEventListener("resize", () => document.body.classList.toggle("magnified", isMagnified()));
  addEventListener("contextmenu", event => isOnBoard(event) && event.preventDefault());

  const onClick = event => {
    if (repeatsOpeningClick(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail && event.target.closest("article:not(.open) a, #next")) {
      openingClick = event;
    }
  };
  addEventListener("click", onClick, { capture: true });

  // Otherwise the browser may take a finger beside the board for scrolling, or a quick stroke for a fling.
  addEventListener("touchmove", event => gesture && event.cancelable && event.preventDefault(), { passive: false });

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  const onWheel = event => {
    if (!event.ctrlKey || !isOnBoard(event)) return;
    event.preventDefault();
    game.view.zoomTo(game.view.cell * Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), event);
  };
  addEventListener("wheel", onWheel, { passive: false });
}
