// Draws marks into a puzzle's SVG, which has an empty group for them at each depth, and describes a cell in words.

class Picture {
  #puzzle;
  #groups;
  #standIns;
  #elements = new Map(); // of each mark that has been drawn
  #artwork; // the shapes that the rules derive from the marks, such as the light of a lamp
  #program;

  constructor(puzzle, board, artwork) {
    this.#puzzle = puzzle;
    this.#groups = [...board.querySelectorAll(".drawn")];
    this.#artwork = artwork;
  }

  // Wrong marks are red and have a ring, and the spots at which a rule is broken are tinted.
  paint(marks, { wrong = [], broken = [], cursor = null } = {}) {
    const puzzle = this.#puzzle;
    const depths = this.#groups.map(() => []);
    for (const [depth, element] of this.#derivedShapes(marks)) depths[depth].push(element);

    const [hues, mistaken] = [this.#hues(marks), new Set(wrong)];
    const height = mark => page.layerOrder.indexOf(mark.layer); // a border is not listed, so it lies lowest
    for (const mark of [...marks, ...this.#borders(marks)].sort((one, other) => height(one) - height(other))) {
      this.#elementsOf(mark).forEach((element, index) => {
        element.setAttribute("class", `${mark.layer} ${mistaken.has(mark) ? "mistaken" : (hues.get(mark) ?? "")}`);
        depths[mark.shapes[index][0]].push(element);
      });
    }

    const top = depths.at(-1);
    for (const spot of broken) top.push(this.#square("broken", spot, puzzle.isCell(spot) ? 1 : 0.7));
    for (const mark of puzzle.asPlayerCounts(wrong)) {
      const gaps = puzzle.span(mark.spot);
      const [row, column] = puzzle.pointOf(gaps[Math.floor(gaps.length / 2)]);
      const radius = puzzle.isCell(mark.spot) ? 1.12 : 0.56;
      top.push(svg("circle", { class: "ring", cx: SPOT * column, cy: SPOT * row, r: SPOT * radius }));
    }
    // The cursor lies under the signs on edges and corners, which it would otherwise cross out.
    if (cursor !== null) depths.at(-2).push(this.#square("cursor", cursor, 0.92));
    this.#groups.forEach((group, depth) => group.replaceChildren(...depths[depth]));
  }

  // A blank print hides the drawn groups. Their stand-ins have the shapes that the rules derive from no marks at all.
  prepareBlank() {
    const shapes = this.#derivedShapes(new Set());
    this.#standIns ??= this.#groups.map(group =>
      group.insertAdjacentElement("afterend", svg("g", { class: "undrawn" })),
    );
    this.#standIns.forEach((standIn, depth) =>
      standIn.replaceChildren(...shapes.filter(([at]) => at === depth).map(([, element]) => element)),
    );
  }

  #square(kind, spot, reach) {
    const [y, x] = this.#puzzle.pointOf(spot).map(value => SPOT * (value - reach));
    return svg("rect", { class: kind, x, y, width: 2 * SPOT * reach, height: 2 * SPOT * reach, rx: 6 });
  }

  #elementsOf(mark) {
    if (!this.#elements.has(mark)) {
      const [row, column] = this.#puzzle.pointOf(mark.spot);
      const use = ([, figure, x, y]) => svg("use", { href: `#f${figure}`, x: SPOT * column + x, y: SPOT * row + y });
      this.#elements.set(mark, mark.shapes.map(use));
    }
    return this.#elements.get(mark);
  }

  #derivedShapes(drawn) {
    if (!this.#artwork) return [];
    const { program, marks, atoms, shapes } = this.#artwork;
    const given = this.#puzzle.read(marks);
    this.#program ??= new Program(program);
    const certain = this.#program.certain(atoms.filter((_, index) => drawn.has(given[index])));
    return shapes
      .filter(([atom]) => certain.has(atom))
      .map(([, depth, figure, x, y]) => [depth, svg("use", { class: "derived", href: `#f${figure}`, x, y })]);
  }

  // A path has the hue of the first clue that it reaches.
  #hues(marks) {
    const hues = new Map();
    for (const [start, hue] of this.#puzzle.hues) {
      const reached = [start];
      for (const cell of reached) {
        for (const side of this.#puzzle.sides) {
          const step = this.#puzzle.at(cell + side, marks).find(mark => mark.layer === "step" && !hues.has(mark));
          if (!step) continue;
          hues.set(step, hue);
          reached.push(cell + 2 * side);
        }
      }
    }
    return hues;
  }

  // Where labels stand for regions, a border parts cells with different labels.
  #borders(marks) {
    const puzzle = this.#puzzle;
    const text = cell => puzzle.at(cell, marks).find(mark => mark.layer === "label")?.text ?? puzzle.clues.get(cell);
    return puzzle.borders.filter(({ spot }) => {
      const way = puzzle.pointOf(spot)[0] % 2 ? 1 : puzzle.stride;
      const [one, other] = [text(spot - way), text(spot + way)];
      return one && other && one !== other;
    });
  }
}

// Where a spot is, such as "in row 2, column 3". A gap lies beside a cell.
function placeInWords(puzzle, spot) {
  const [row, column] = puzzle.pointOf(spot).map(value => Math.max(1, Math.ceil(value / 2)));
  return `${puzzle.isCell(spot) ? "in" : "beside"} row ${row}, column ${column}`;
}

// All that is in a cell and round it, for a screen reader.
function cellInWords(puzzle, drawing, cell) {
  const { stride } = puzzle;
  const [row, column] = puzzle.pointOf(cell);
  const places = {
    "": cell,
    above: cell - stride,
    right: cell + 1,
    below: cell + stride,
    left: cell - 1,
    "at top left": cell - stride - 1,
    "at top right": cell - stride + 1,
    "at bottom left": cell + stride - 1,
    "at bottom right": cell + stride + 1,
    "above the column": column - stride,
    "below the column": (2 * puzzle.height + 1) * stride + column,
    "left of the row": row * stride - 1,
    "right of the row": row * stride + 2 * puzzle.width + 1,
  };
  const nouns = { label: "", step: "line", fence: "line", given: "given line", note: "note: no" };
  const said = Object.entries(places).flatMap(([where, spot]) => {
    const printed = puzzle.printed.filter(each => each[0] === spot).map(([, layer, , name]) => ({ layer, name }));
    return [...printed, ...puzzle.at(spot, drawing)].map(({ layer, name }) =>
      [nouns[layer] ?? layer, name, where].filter(Boolean).join(" "),
    );
  });
  return `Row ${(row + 1) / 2}, column ${(column + 1) / 2}: ${said.join(", ") || "empty"}`;
}
