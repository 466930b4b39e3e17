// The window through which a board is seen. The board zooms and scrolls inside it, so the controls stay in reach.
// A zoom is the size of a cell, in pixels.

const LEGIBLE_CELL = 19; // a board that would have smaller cells opens zoomed in
const OPENING_CELL = 24; // and it then has cells of this size
const LARGEST_CELL = 96;
const MOST_PINNED = 0.55; // of the window; clues outside the grid stay in sight if they take no more than this

class View {
  #puzzle;
  #window;
  #board;
  #box; // the picture's extent, in its own units
  #chosen = null; // the zoom that the player has chosen, or null for the whole board
  #place = []; // the spots that the advice speaks of
  #pinned = []; // for each axis that has clues before the grid, the strip that keeps them in sight

  constructor(puzzle, article) {
    this.#puzzle = puzzle;
    this.#window = article.querySelector(".window");
    this.#board = article.querySelector(".board");
    this.#box = this.#board.viewBox.baseVal;
    this.cell = 0;
    this.#window.onscroll = () => this.#movePinned();
    new ResizeObserver(() => this.#window.closest(".open") && this.#layOut()).observe(this.#window);
  }

  open() {
    this.#chosen = null;
    this.#place = [];
    this.#layOut();
    if (this.cell < LEGIBLE_CELL) {
      // Long lists of clues get smaller cells, so that they can stay in sight and still leave room for the grid.
      const roomy = axis => (0.8 * MOST_PINNED * this.#size[axis]) / this.#margin(axis, 1);
      this.#chosen = Math.max(LEGIBLE_CELL, Math.min(OPENING_CELL, roomy(0), roomy(1)));
    }
    this.#layOut();
    this.#window.scrollTo(0, 0);
  }

  close() {
    for (const strip of this.#pinned) strip?.remove();
    this.#pinned = [];
  }

  get isZoomed() {
    return this.cell > this.#wholeCell + 0.5;
  }

  // The point of the board at some coordinates of the screen.
  pointAt({ clientX, clientY }) {
    const { left, top, width } = this.#board.getBoundingClientRect();
    const scale = this.#box.width / width;
    return [(this.#box.y + scale * (clientY - top)) / SPOT, (this.#box.x + scale * (clientX - left)) / SPOT];
  }

  // Whether some coordinates of the screen are on a scroll bar, or on clues that cover the grid.
  hides({ clientX, clientY }) {
    const { left, top } = this.#window.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const covers = axis => this.#scrolled[axis] > 0 && [y, x][axis] < this.#pinnedDepth(axis, this.cell);
    return x > this.#window.clientWidth || y > this.#window.clientHeight || covers(0) || covers(1);
  }

  // Zooms, and scrolls so that a point of the board comes to lie at some coordinates of the screen.
  zoomTo(cell, at = this.#middle, point = this.pointAt(at)) {
    this.#chosen = cell > this.#wholeCell + 0.5 ? Math.min(cell, LARGEST_CELL) : null;
    this.#place = [];
    this.#layOut();
    const [down, right] = minus(point, this.pointAt(at));
    this.#window.scrollBy((right * this.cell) / 2, (down * this.cell) / 2);
    this.#movePinned();
  }

  // Keeps some spots in sight, at a zoom that shows them all, until this is called with others.
  dwellOn(spots) {
    this.#place = spots;
    this.#layOut();
  }

  // Scrolls as little as brings some spots into sight.
  scrollTo(spots) {
    const [ranges, board] = [this.#rangesOf(spots), this.#board.getBoundingClientRect()];
    const { left, top } = this.#window.getBoundingClientRect();
    const [down, right] = ranges.map(([first, last], axis) => {
      const origin = [board.top - top, board.left - left][axis] + this.#margin(axis, this.cell);
      const before = origin + first * this.cell - this.#pinnedDepth(axis, this.cell);
      const beyond = origin + last * this.cell - this.#size[axis];
      return before < 0 ? before : Math.max(0, Math.min(beyond, before));
    });
    this.#window.scrollBy(right, down);
    this.#movePinned();
  }

  #layOut() {
    // A zoomed board asks for a taller window, so this comes before the window is measured.
    document.body.classList.toggle("enlarged", this.#chosen !== null);
    let cell = this.#chosen ?? 0;
    if (this.#place.length) cell = Math.min(Math.max(cell, LEGIBLE_CELL), this.#cellThatShows(this.#place));
    this.cell = Math.max(cell, this.#wholeCell);
    this.#window.style.setProperty("--cell", `${this.cell}px`);
    document.body.classList.toggle("zoomed", this.isZoomed);
    $("smaller").setAttribute("aria-disabled", !this.isZoomed);
    $("larger").setAttribute("aria-disabled", this.cell >= LARGEST_CELL);
    this.#pin();
    if (this.#place.length) this.scrollTo(this.#place);
  }

  // Lengths. Each pair has the height first, as a point does.

  get #size() {
    return [this.#window.clientHeight, this.#window.clientWidth];
  }

  get #scrolled() {
    return [this.#window.scrollTop, this.#window.scrollLeft];
  }

  get #middle() {
    const { left, top, width, height } = this.#window.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  get #wholeCell() {
    const { width, height } = this.#window.getBoundingClientRect();
    return Math.min(LARGEST_CELL, 2 * SPOT * Math.min(width / this.#box.width, height / this.#box.height));
  }

  // The pixels between the picture's top or left edge and the grid.
  #margin(axis, cell) {
    return (-[this.#box.y, this.#box.x][axis] * cell) / (2 * SPOT);
  }

  #pinnedDepth(axis, cell) {
    const depth = this.#puzzle.hasCluesBefore(axis) ? this.#margin(axis, cell) : 0;
    return depth <= MOST_PINNED * this.#size[axis] ? depth : 0;
  }

  // For each axis, where some spots begin and end, in cells and with a little room round them.
  #rangesOf(spots) {
    const points = spots.map(spot => this.#puzzle.pointOf(spot));
    return [0, 1].map(axis => {
      const values = points.map(point => point[axis] / 2);
      const first = Math.min(...values);
      return [first < 0 ? -this.#margin(axis, 1) : first - 0.75, Math.max(...values) + 0.75];
    });
  }

  #cellThatShows(spots) {
    const cells = this.#rangesOf(spots).map(([first, last], axis) => {
      const clues = first > 0 && this.#puzzle.hasCluesBefore(axis) ? this.#margin(axis, 1) : 0;
      return this.#size[axis] / (last - first + clues);
    });
    return Math.min(...cells);
  }

  // Copies the clues above and left of the grid into strips that lie over the board and follow its scrolling.
  #pin() {
    this.close();
    if (!this.isZoomed) return;
    const { x, y, width, height } = this.#box;
    const shapes = [...this.#board.querySelectorAll("use")].filter(use => !use.closest(".numbers"));
    this.#pinned = [0, 1].map(axis => {
      if (!this.#pinnedDepth(axis, this.cell)) return null;
      const strip = this.#board.appendChild(svg("g", { class: "pinned" }));
      strip.append(svg("rect", { x, y, width: axis ? -x - 4 : width, height: axis ? height : -y - 4 }));
      strip.append(...shapes.filter(use => use.getAttribute("yx"[axis]) < 0).map(use => use.cloneNode()));
      return strip;
    });
    // Where both strips cross, a blank corner hides the clues that have scrolled out of sight.
    if (this.#pinned.every(Boolean)) {
      this.#pinned.push(this.#board.appendChild(svg("rect", { class: "pinned", x, y, width: -x - 4, height: -y - 4 })));
    }
    this.#movePinned();
  }

  #movePinned() {
    const [down, right] = this.#scrolled.map(pixels => (2 * SPOT * pixels) / this.cell);
    const shifts = [`0 ${down}`, `${right} 0`, `${right} ${down}`];
    this.#pinned.forEach((strip, index) => strip?.setAttribute("transform", `translate(${shifts[index]})`));
  }
}
