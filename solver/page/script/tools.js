// What the player has in hand, and what a tap or a drag does with it. All of it follows from the marks on offer.
// A tool is the name of a layer.

const MOST_KEYS = 16; // with more numbers than these, the pad has digits

class Tools {
  constructor(puzzle) {
    const { layers, labels } = puzzle;
    this.puzzle = puzzle;
    this.lines = ["step", "fence"].filter(layer => layers.has(layer));
    this.hasDots = [...puzzle.offered].some(mark => mark.layer === "note" && puzzle.isCell(mark.spot));
    // Symbols are tapped into a cell. Other labels are written into the chosen cell, with the pad or the keyboard.
    this.hasSymbols =
      labels.length > 0 && (labels.length <= 2 || (labels.length <= page.mostToCycle && labels[0].figure !== null));
    this.hasDigitPad = labels.length > MOST_KEYS && labels.every(label => /^\d+$/.test(label.text));
    this.all = [...["step", "fence", "shade", "label"].filter(layer => layers.has(layer)), "note"];
    this.inHand = this.all[0];
  }

  get isPencil() {
    return this.inHand === "note" && this.#notesArePencil;
  }

  get #notesArePencil() {
    return this.puzzle.layers.has("label") && !(this.hasDots && this.hasSymbols);
  }

  nameOf(tool) {
    if (tool === "fence") return this.lines.length > 1 ? "Border" : "Line";
    if (tool === "label") return this.hasSymbols ? "Place" : "Pen";
    if (tool !== "note") return { step: "Line", shade: "Shade" }[tool];
    if (this.#notesArePencil) return "Pencil";
    if (!this.lines.length) return "Dot";
    return this.hasDots ? "Note" : "Cross";
  }

  // The keys of the pad, in the form of labels.
  get keys() {
    if (this.hasDigitPad) return [..."1234567890"].map(digit => ({ text: digit, name: digit, figure: null }));
    return this.puzzle.labels.length > 1 ? this.puzzle.labels : [];
  }

  // The words by which the help picks the lines that apply to this puzzle.
  get topics() {
    const { layers, labels, hasBridges } = this.puzzle;
    const lines = hasBridges ? ["bridge"] : this.lines;
    const topics = { shade: layers.has("shade"), symbol: this.hasSymbols, number: labels.length && !this.hasSymbols };
    Object.assign(topics, { diagonal: labels.some(label => label.slope), corner: labels.some(label => label.corner) });
    return [...lines, ...Object.keys(topics).filter(topic => topics[topic])];
  }

  // The layers that taps on a cell go through. With a line in hand, a tap in the middle of a cell still shades it.
  cellLayers(tool = this.inHand) {
    const canShade = this.puzzle.layers.has("shade");
    if (tool === "note") return this.hasDots && (this.hasSymbols || canShade) ? ["note"] : [];
    if (tool !== "label" && canShade) return ["shade", "note"];
    return this.hasSymbols ? ["label", "note"] : [];
  }

  // The kind of line that a tool draws or crosses out, if the puzzle has lines.
  lineOf(tool = this.inHand) {
    return this.lines.includes(tool) ? tool : this.lines[0];
  }

  // The stroke that a drag makes once it has come from its start to a point. It is null if a drag draws nothing.
  stroke(tool, start, point) {
    const { puzzle } = this;
    const [inCells] = this.lines.includes(tool) ? [] : this.cellLayers(tool);
    if (inCells === "label" && puzzle.labels.some(label => label.slope))
      return new DiagonalStroke(puzzle, start, point);
    // A lone symbol, such as a lamp, does not come in rows. So a drag places just one, as a tap would.
    if (inCells === "label" && puzzle.labels.length === 1 && this.hasDots) return new SingleStroke(puzzle, start);
    if (inCells) return new CellStroke(puzzle, start, inCells);
    const line = this.lineOf(tool);
    if (!line || tool === "label") return null;
    const layer = tool === "note" ? "note" : line;
    if (line === "step" && puzzle.hasBridges) return new BridgeStroke(puzzle, start, layer);
    return new LineStroke(puzzle, start, point, line, layer);
  }

  // The drawing after a tap at a point.
  tap(drawing, tool, point) {
    const { puzzle } = this;
    const centre = cellNear(point);
    const [cell, offset] = [puzzle.spotOf(centre), minus(point, centre)];
    const [line, layers] = [this.lineOf(tool), this.cellLayers(tool)];
    const gap = line && !["shade", "label"].includes(tool) ? this.#gapMeant(cell, offset, layers) : undefined;
    if (gap !== undefined) return puzzle.cycled(drawing, gap, tool === "note" ? ["note"] : [line, "note"]);
    if (!puzzle.isCell(cell)) return drawing;

    // A tap towards a corner picks the symbol that fills that corner.
    const isTowards = ({ corner }) => corner?.every((sign, axis) => sign * offset[axis] > 0.3);
    const label = layers[0] === "label" && puzzle.labels.find(isTowards);
    const mark = label && puzzle.offers(cell, "label").find(each => each.text === label.text);
    return mark ? drawOrRubOut(puzzle, drawing, [mark]) : puzzle.cycled(drawing, cell, layers);
  }

  // The gap that a tap is meant for, unless it is meant for the cell.
  #gapMeant(cell, [down, right], layers) {
    const { puzzle } = this;
    const gaps = [cell + (down < 0 ? -1 : 1) * puzzle.stride, cell + (right < 0 ? -1 : 1)];
    if (Math.abs(right) > Math.abs(down)) gaps.reverse();
    const bridge = puzzle.clues.has(cell) ? undefined : gaps.find(gap => puzzle.span(gap).length > 1);
    const middle = layers.length || this.keys.length ? 0.6 : 0.25; // how far the cell's own part reaches
    return bridge ?? (Math.max(Math.abs(down), Math.abs(right)) > middle ? gaps[0] : undefined);
  }
}
