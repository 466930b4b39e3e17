// Plays the puzzles that content.py describes. A spot is a number, a mark is an object that exists once,
// and a drawing is a Set of marks that is never changed after it has been shown.

const SPOT = 50; // units of the picture
const ANSWERING = ["shade", "fence", "step", "label"];
const LAYERS = ["tint", "shade", "focus", "border", "fence", "step", "label", "pencil", "note", "numeral"];
// What gives way when a mark is put on its spot.
const RIVALS = {
  step: ["step", "note"],
  fence: ["note"],
  shade: ["note"],
  label: ["label", "note", "pencil"],
  note: [...ANSWERING, "note", "pencil"],
  pencil: ["label", "note"],
};
const MOST_SYMBOLS = 6; // that a tap goes through
const MOST_KEYS = 16; // more numbers than these are typed digit by digit
const PAUSE = 1200; // milliseconds, after which a digit begins a new number

const $ = id => document.getElementById(id);
const isAnswer = mark => ANSWERING.includes(mark.layer);
const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
// A note against one label, or against a second line.
const isPartial = mark => mark.layer === "note" && mark.text !== "";
// Two parallel lines include one.
const includes = (mark, text) => mark.text === text || (mark.layer === "step" && mark.text > text);
const denies = (note, mark) => note.layer === "note" && isAnswer(mark) && (!note.text || includes(mark, note.text));

function displaces(mark, other) {
  if (isPartial(mark)) return other.layer === "pencil" && other.text === mark.text;
  if (isPartial(other) && ["step", "pencil"].includes(mark.layer)) return includes(mark, other.text);
  return RIVALS[mark.layer]?.includes(other.layer);
}

function html(name, text = "") {
  return Object.assign(document.createElement(name), { textContent: text });
}

function svg(name, attributes) {
  const element = document.createElementNS($("figures").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// ---- A puzzle: its marks, what is known of its solutions, and the player's drawing ----

class Puzzle {
  constructor(data, article) {
    Object.assign(this, data, { article, board: article.querySelector(".board"), spots: new Map() });
    const read = marks => marks.map(([spot, look]) => this.mark(spot, look));
    const offered = read(
      data.offered.flatMap(([looks, spots]) => spots.flatMap(spot => looks.map(look => [spot, look]))),
    );
    this.offered = new Set(offered);
    this.layers = new Set(offered.map(mark => mark.layer));
    this.hasDots = offered.some(mark => mark.layer === "note" && this.isCell(mark.spot));
    this.symbols = this.labels.length <= 2 || (this.labels.length <= MOST_SYMBOLS && this.labels[0][2] !== null);
    this.clues = new Map(data.printed.filter(each => each[1] === "clue").map(([spot, , text]) => [spot, text]));
    this.borders = read(data.borders);
    this.hints = data.hints.map(hint => ({
      ...hint,
      marks: read(hint.marks),
      stages: hint.stages.map(([words, marks]) => ({ words, marks: read(marks) })),
    }));
    this.solutions = data.solutions.map(read).map((marks, index, [first]) => {
      const solution = new Set(index ? first : []);
      for (const mark of marks) if (!solution.delete(mark)) solution.add(mark);
      return solution;
    });
    this.isUnique = this.knowsAll && this.solutions.length === 1;
    this.ways = { ArrowUp: -this.stride, ArrowRight: 1, ArrowDown: this.stride, ArrowLeft: -1 };
    this.drawing = new Set(read(data.start));
    Object.assign(this, { past: [], future: [], cursor: this.stride + 1 });
    this.load();
  }

  mark(spot, look) {
    if (!this.spots.has(spot)) this.spots.set(spot, new Map());
    const marks = this.spots.get(spot),
      [layer, text, tone, name, shapes] = this.looks[look];
    if (!marks.has(look)) marks.set(look, { spot, layer, text, tone, name, shapes });
    return marks.get(look);
  }

  place(spot) {
    const row = Math.floor((spot + 1) / this.stride);
    return [row, spot - row * this.stride];
  }

  isCell(spot) {
    const [row, column] = this.place(spot);
    return row % 2 === 1 && column % 2 === 1 && row < 2 * this.height && column < 2 * this.width;
  }

  at(spot, among = this.drawing) {
    return [...(this.spots.get(spot)?.values() ?? [])].filter(mark => among.has(mark));
  }

  offers(spot, ...layers) {
    return layers.flatMap(layer => this.at(spot, this.offered).filter(mark => mark.layer === layer));
  }

  // A drawing with some marks taken away, and others put in.
  changed(drawing, added, removed = []) {
    const result = new Set(drawing);
    for (const mark of removed) result.delete(mark);
    for (const mark of added) {
      for (const other of this.at(mark.spot, result)) if (displaces(mark, other)) result.delete(other);
      result.add(mark);
    }
    return result;
  }

  // Whether a drawing says all that a mark would.
  knows(mark, drawing = this.drawing) {
    return this.at(mark.spot, drawing).some(other =>
      mark.layer === "note"
        ? other === mark || other.layer === "label" || (other.layer === "note" && !other.text)
        : other.layer === mark.layer && includes(other, mark.text),
    );
  }

  // What must be drawn. A path that ends beside a door need not go through it.
  essential(marks) {
    return [...marks].filter(mark => isAnswer(mark) && !this.doors.includes(mark.spot));
  }

  isSolvedBy(drawing) {
    const drawn = [...drawing].filter(isAnswer);
    return this.solutions.some(
      solution => drawn.every(mark => solution.has(mark)) && this.essential(solution).every(mark => drawing.has(mark)),
    );
  }

  // The stored solution that is nearest to the drawing, with the marks that it does not keep.
  nearest() {
    const against = solution =>
      [...this.drawing].filter(mark =>
        isAnswer(mark)
          ? !this.knows(mark, solution)
          : this.at(mark.spot, solution).some(other => denies(mark, other)) && !this.twinDoors.includes(mark.spot),
      );
    const cases = this.solutions.map(solution => ({ solution, differing: against(solution) }));
    return cases.sort((one, other) => one.differing.length - other.differing.length)[0];
  }

  // Marks that must go. Where the page lacks some solutions, only what the hints have proved can show that.
  wrong() {
    const { differing } = this.nearest();
    if (this.knowsAll) return differing;
    const proved = new Set(this.hints.flatMap(hint => hint.marks));
    return differing.filter(mark =>
      this.at(mark.spot, proved).some(
        other => denies(mark, other) || denies(other, mark) || (mark.layer === "label" && other.layer === "label"),
      ),
    );
  }

  // The first hint that draws something new, or else the earliest of the hints that it rests on. Notes that came
  // with a move which the player has made, and labels that plainly do not fit, are only lent to its picture.
  nextHint() {
    const news = hint => hint.marks.filter(mark => !this.knows(mark));
    let index = this.hints.findIndex(hint => this.essential(news(hint)).length);
    if (index < 0) return null;
    const needed = new Set(this.hints[index].uses);
    for (let earlier = index - 1; earlier >= 0; earlier--) {
      const hint = this.hints[earlier];
      if (this.essential(hint.marks).length || !news(hint).some(mark => needed.has(mark.spot))) continue;
      if (!(hint.routine && hint.marks.every(isPartial))) index = earlier;
      for (const spot of hint.uses) needed.add(spot);
    }
    const hint = this.hints[index],
      moves = this.essential(hint.marks).length > 0;
    const lent = this.hints
      .slice(0, index)
      .flatMap(news)
      .filter(mark => hint.uses.includes(mark.spot));
    const kept = [...lent.filter(mark => !isPartial(mark)), ...news(hint).filter(mark => !(moves && isPartial(mark)))];
    return { ...hint, lent, kept };
  }

  // Progress is stored by what marks say, so it outlasts writing the page again.
  load() {
    try {
      const saved = JSON.parse(localStorage.getItem(`solve ${this.key}`));
      const find = ([spot, layer, text]) =>
        [...(this.spots.get(spot)?.values() ?? [])].find(
          mark => mark.layer === layer && mark.text === text && !mark.tone,
        );
      if (saved) this.drawing = new Set(saved.map(find).filter(Boolean));
    } catch {
      // Storage is blocked, or holds something else.
    }
  }

  save() {
    try {
      localStorage.setItem(
        `solve ${this.key}`,
        JSON.stringify([...this.drawing].map(mark => [mark.spot, mark.layer, mark.text])),
      );
    } catch {
      $("unsaved").hidden = false;
    }
  }

  // ---- Its picture ----

  paint(marks = this.drawing, wrong = []) {
    const groups = [[], [], [], []],
      hues = this.huesOf(marks);
    const all = [...marks, ...this.bordersOf(marks)].sort(
      (one, other) => LAYERS.indexOf(one.layer) - LAYERS.indexOf(other.layer),
    );
    for (const mark of all) {
      const [row, column] = this.place(mark.spot);
      mark.elements ??= mark.shapes.map(([, figure, x, y]) =>
        svg("use", { href: `#f${figure}`, x: SPOT * column + x, y: SPOT * row + y }),
      );
      mark.elements.forEach((element, index) => {
        element.setAttribute("class", `${mark.layer} ${wrong.includes(mark) ? "mistaken" : (hues.get(mark) ?? "")}`);
        groups[mark.shapes[index][0]].push(element);
      });
      if (wrong.includes(mark))
        groups[3].push(
          svg("circle", { class: "ring", cx: SPOT * column, cy: SPOT * row, r: this.isCell(mark.spot) ? 56 : 28 }),
        );
    }
    const [row, column] = this.place(this.cursor);
    groups[3].push(
      svg("rect", { class: "cursor", x: SPOT * column - 46, y: SPOT * row - 46, width: 92, height: 92, rx: 6 }),
    );
    this.board.querySelectorAll(".drawn").forEach((group, depth) => group.replaceChildren(...groups[depth]));
  }

  // A path has the hue of the first clue that it reaches.
  huesOf(marks) {
    const found = new Map();
    for (const [start, hue] of this.hues) {
      const reached = [start];
      for (const cell of reached) {
        for (const way of Object.values(this.ways)) {
          const step = this.at(cell + way, marks).find(mark => mark.layer === "step" && !found.has(mark));
          if (!step) continue;
          found.set(step, hue);
          reached.push(cell + 2 * way);
        }
      }
    }
    return found;
  }

  // Where labels stand for regions, a line parts different ones.
  bordersOf(marks) {
    const text = cell => this.at(cell, marks).find(mark => mark.layer === "label")?.text ?? this.clues.get(cell);
    return this.borders.filter(({ spot }) => {
      const way = this.place(spot)[0] % 2 ? 1 : this.stride,
        one = text(spot - way),
        other = text(spot + way);
      return one && other && one !== other;
    });
  }

  // The cell at the cursor, for a screen reader.
  spoken() {
    const [row, column] = this.place(this.cursor),
      { stride, cursor } = this;
    const places = {
      "": cursor,
      above: cursor - stride,
      right: cursor + 1,
      below: cursor + stride,
      left: cursor - 1,
      "at top left": cursor - stride - 1,
      "at top right": cursor - stride + 1,
      "at bottom left": cursor + stride - 1,
      "at bottom right": cursor + stride + 1,
      "above the column": column - stride,
      "below the column": (2 * this.height + 1) * stride + column,
      "left of the row": row * stride - 1,
      "right of the row": row * stride + 2 * this.width + 1,
    };
    const nouns = { label: "", step: "line", given: "given line", note: "note: no" };
    const said = Object.entries(places).flatMap(([where, spot]) =>
      [
        ...this.printed.filter(each => each[0] === spot).map(([, layer, , name]) => ({ layer, name })),
        ...this.at(spot),
      ].map(({ layer, name }) => [nouns[layer] ?? layer, name, where].filter(Boolean).join(" ")),
    );
    return `Row ${(row + 1) / 2}, column ${(column + 1) / 2}: ${said.join(", ") || "empty"}`;
  }
}

// ---- What is on the screen ----

const page = JSON.parse($("data").textContent);
const puzzles = [...document.querySelectorAll("article")].map(
  (article, index) => new Puzzle(page.puzzles[index], article),
);
const heading = document.title;
let puzzle; // in play
let tool; // a layer
let advice = null; // { words, chain, mood, marks, wrong }, and what the Hint button is to do: { action, act }
let frames = null; // of the walkthrough, while it is shown
let gesture = null; // a pointer that is down
let typed = null; // the latest label, which another digit may extend

function show() {
  const solved = puzzle.isSolvedBy(puzzle.drawing),
    frame = frames?.[$("frame").value];
  const told =
    frame ?? advice ?? (solved && !gesture ? { words: ["Solved!", "Every rule is kept."], mood: "good" } : {});
  puzzle.paint(told.marks, told.wrong);
  showProgress(puzzle);
  document.body.classList.toggle("advising", Boolean(told.marks));
  document.body.classList.toggle("touring", Boolean(frames));
  $("playing").hidden = $("tour").hidden = $("restart").hidden = Boolean(frames);
  $("touring").hidden = !frames;

  const chain = html("ol"),
    words = (told.words ?? []).map(sentence => html("p", sentence));
  chain.append(...(told.chain ?? []).map(line => html("li", line)));
  if (chain.children.length) words.push(chain);
  if (words.map(each => each.textContent).join("") !== $("words").textContent) $("words").replaceChildren(...words);
  if (told.words) $("advice").className = told.mood ?? "";
  else $("advice").removeAttribute("class");
  $("close").hidden = told !== advice;
  const unsolved = [...puzzles.slice(puzzles.indexOf(puzzle)), ...puzzles].find(each => !each.isSolvedBy(each.drawing));
  $("next").hidden = !(solved && unsolved && !frames);
  $("next").href = `#${puzzles.indexOf(unsolved) + 1}`;

  $("hint").textContent = advice?.action ?? "Hint";
  $("pad").classList.toggle("pencil", tool === "note");
  for (const button of $("tools").children) button.setAttribute("aria-pressed", button.value === tool);
  const idle = {
    undo: !puzzle.past.length,
    redo: !puzzle.future.length,
    restart: !puzzle.drawing.size,
    earlier: frame === frames?.[0],
    later: frame === frames?.at(-1),
  };
  for (const [id, isIdle] of Object.entries(idle)) $(id).setAttribute("aria-disabled", isIdle);
}

function showProgress(each) {
  const solved = each.isSolvedBy(each.drawing);
  each.article.classList.toggle("solved", solved);
  each.article.querySelector(".progress").textContent = solved ? "✓ Solved" : each.drawing.size ? "Started" : "";
}

// The address says which puzzle is in play. A collection without one shows its index.
function open() {
  const before = puzzle;
  puzzle = puzzles.length > 1 ? puzzles[location.hash.slice(1) - 1] : puzzles[0];
  advice = frames = gesture = typed = null;
  document.body.classList.toggle("playing", Boolean(puzzle));
  document.title =
    puzzle && puzzles.length > 1 ? `${puzzle.article.querySelector("h2").textContent} · ${heading}` : heading;
  for (const each of puzzles) {
    const active = { tabindex: 0, role: "application", "aria-label": "The grid. Arrow keys move from cell to cell." };
    for (const [name, value] of Object.entries(active)) {
      if (each === puzzle) each.board.setAttribute(name, value);
      else each.board.removeAttribute(name);
    }
    each.board.setAttribute("aria-hidden", each !== puzzle);
    each.board.classList.remove("pointing");
    each.article.classList.toggle("open", each === puzzle);
    each.article.classList.remove("cheering");
    each.paint();
    showProgress(each);
  }
  if (puzzle && puzzles.length > 1) $("home").href = "#";
  else $("home").removeAttribute("href");
  if (!puzzle) {
    $("tally").textContent = `${document.querySelectorAll("article.solved").length} of ${puzzles.length} solved`;
    before?.article.querySelector("a").focus();
    return;
  }
  layOutControls();
  scrollTo(0, 0);
  if (!puzzle.isUnique) advice = { words: howManySolutions() };
  show();
}

function layOutControls() {
  const { layers, labels, symbols, board } = puzzle,
    hasLines = layers.has("step") || layers.has("fence");
  const writes = layers.has("label") && !symbols,
    isPencil = layers.has("label") && !(puzzle.hasDots && symbols);
  const names = {
    step: "Line",
    fence: layers.has("step") ? "Fence" : "Line",
    shade: "Shade",
    label: symbols ? "Place" : "Pen",
    note: isPencil ? "Pencil" : !hasLines ? "Dot" : puzzle.hasDots ? "Note" : "Cross",
  };
  const tools = Object.keys(names).filter(layer => layers.has(layer) || layer === "note");
  tool = tools[0];
  $("tools").replaceChildren(
    ...tools.map(value => Object.assign(html("button", names[value]), { value, onclick: () => take(value) })),
  );

  const isLong = labels.length > MOST_KEYS && labels.every(([text]) => /^\d+$/.test(text));
  const keys = isLong ? [..."1234567890"].map(digit => [digit, digit, null]) : labels.length > 1 ? labels : [];
  const buttons = keys.map(([text, name, figure]) => {
    const button = html("button", figure === null ? text : "");
    if (figure !== null)
      button.appendChild(svg("svg", { viewBox: "-50 -50 100 100" })).append(svg("use", { href: `#f${figure}` }));
    return Object.assign(button, { ariaLabel: name, onclick: () => (isLong ? type : write)(text, tool === "note") });
  });
  if (buttons.length) buttons.push(Object.assign(html("button", "⌫"), { ariaLabel: "Clear the cell", onclick: clear }));
  $("pad").replaceChildren(...buttons);
  $("pad").style.setProperty("--keys", Math.ceil(buttons.length / Math.ceil(buttons.length / 11)) || 1);

  board.style.setProperty("--across", board.viewBox.baseVal.width / (2 * SPOT));
  board.classList.toggle("dragged", !writes || tools.length > 2);
  $("task").textContent = puzzle.article.querySelector(".task").textContent;
  const kinds = [...layers, layers.has("label") && (symbols ? "symbol" : "number")];
  for (const item of document.querySelectorAll("[data-for]"))
    item.hidden = !item.dataset.for.split(" ").some(kind => kinds.includes(kind));
}

function take(layer) {
  tool = layer;
  show();
}

// ---- Edits ----

// The changes since `before` are undone as one.
function commit(drawing, before = puzzle.drawing) {
  puzzle.drawing = drawing;
  typed = null;
  if (drawing.size !== before.size || [...drawing].some(mark => !before.has(mark))) {
    puzzle.past.push(before);
    puzzle.future = [];
    puzzle.article.classList.toggle("cheering", puzzle.isSolvedBy(drawing) && !puzzle.isSolvedBy(before));
    advice = null;
    puzzle.save();
  }
  show();
}

function travel(from, to) {
  if (!from.length) return;
  to.push(puzzle.drawing);
  puzzle.drawing = from.pop();
  advice = typed = null;
  puzzle.save();
  show();
}

// Parallel lines run straight on from one clue to the next.
function span(spot) {
  if (!puzzle.offers(spot, "step")[0]?.text) return [spot];
  const gaps = [spot],
    along = puzzle.place(spot)[0] % 2 ? 1 : puzzle.stride;
  for (const way of [along, -along]) {
    for (let gap = spot; !puzzle.clues.has(gap + way); gaps.push((gap += 2 * way))) {
      if (!puzzle.offers(gap + 2 * way, "step").length) return [spot];
    }
  }
  return gaps;
}

// The drawing with a mark like this one on a spot, or without one with none of these layers there.
function put(spot, layers, like) {
  const spots = span(spot);
  const added = like
    ? spots.flatMap(each => puzzle.offers(each, like.layer).filter(mark => mark.text === like.text))
    : [];
  const old = spots.flatMap(each => puzzle.at(each)).filter(mark => layers.includes(mark.layer));
  return puzzle.changed(puzzle.drawing, added, like && !added.length ? [] : old);
}

// The mark that comes next on a spot, in a cycle through those of some layers and through nothing.
function following(spot, layers) {
  const order = mark => puzzle.labels.findIndex(([text]) => mark.layer === "label" && text === mark.text);
  const cycle = layers.flatMap(layer => puzzle.offers(spot, layer).sort((one, other) => order(one) - order(other)));
  return cycle[cycle.findIndex(mark => puzzle.drawing.has(mark)) + 1];
}

// What a tool goes through in a cell. With a line in hand, a tap there still shades it.
function cellLayers(using) {
  if (using === "note") return puzzle.hasDots && (puzzle.symbols || puzzle.layers.has("shade")) ? ["note"] : [];
  if (using !== "label" && puzzle.layers.has("shade")) return ["shade", "note"];
  return puzzle.layers.has("label") && puzzle.symbols ? ["label", "note"] : [];
}

function lineOf(using) {
  return [using, "step", "fence"].find(layer => ["step", "fence"].includes(layer) && puzzle.layers.has(layer));
}

function cycle(spot, layers) {
  commit(put(spot, layers, following(spot, layers)));
}

// A pencil mark that is there already is rubbed out, and so is a label.
function write(text, inPencil) {
  const mark = puzzle.offers(puzzle.cursor, inPencil ? "pencil" : "label").find(each => each.text === text);
  puzzle.board.classList.add("pointing");
  if (mark)
    commit(
      puzzle.drawing.has(mark) ? puzzle.changed(puzzle.drawing, [], [mark]) : puzzle.changed(puzzle.drawing, [mark]),
    );
}

// A character extends the one before it, if some label begins so. Says whether it was of use.
function type(character, inPencil) {
  const begins = text =>
    puzzle.labels.some(([label, , figure]) => (figure === null ? label.startsWith(text) : label === text));
  const goesOn =
    typed?.spot === puzzle.cursor && performance.now() - typed.time < PAUSE && begins(typed.text + character);
  if (!goesOn && !begins(character)) return false;
  const text = goesOn ? typed.text + character : character;
  if (goesOn && puzzle.past.length > typed.moves) puzzle.drawing = puzzle.past.pop();
  const moves = puzzle.past.length;
  write(text, inPencil);
  typed = { text, moves, spot: puzzle.cursor, time: performance.now() };
  return true;
}

function clear() {
  commit(puzzle.changed(puzzle.drawing, [], puzzle.at(puzzle.cursor)));
}

// ---- Mouse and touch. A point is a row and a column of the lattice, with fractions. ----

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(puzzle.board.getScreenCTM().inverse());
  return [y / SPOT, x / SPOT];
}

// Cells have the parity 1, and corners 0.
const nodeNear = (point, parity) => point.map(value => 2 * Math.round((value - parity) / 2) + parity);
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const spotOf = ([row, column]) => (column < -1 || column > 2 * puzzle.width + 1 ? NaN : row * puzzle.stride + column);

function press(event) {
  if (event.currentTarget !== puzzle?.board || frames) return;
  if (gesture) return cancel(); // a second finger zooms
  puzzle.board.setPointerCapture(event.pointerId);
  gesture = {
    start: pointOf(event),
    before: puzzle.drawing,
    using: event.button === 2 ? "note" : tool,
    trail: [],
    met: new Set(),
  };
}

function drag(event) {
  if (!gesture) return;
  const point = pointOf(event),
    { start, trail, using } = gesture,
    moved = distance(start, point);
  const paints = cellLayers(using).length && !["step", "fence"].includes(using),
    line = paints ? null : lineOf(using);
  if (!(paints || line) || (!trail.length && moved < 0.7)) return;
  const parity = line === "fence" ? 0 : 1,
    node = nodeNear(point, parity);
  if (!trail.length) {
    // A drag that starts in the middle of a line takes that line in.
    const behind = start.map((value, axis) => value - ((line === "fence" ? 0.4 : 0) * (point[axis] - value)) / moved);
    trail.push(nodeNear(behind, parity));
  }
  if (distance(point, node) > 1.05) return; // between four nodes it is not clear which is meant
  for (let last; distance((last = trail.at(-1)), node) > 0;) {
    const down = node[0] - last[0],
      right = node[1] - last[1];
    const way = Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)];
    const onward = [last[0] + 2 * way[0], last[1] + 2 * way[1]];
    if (line) dragLine(using === "note" ? "note" : line, spotOf([last[0] + way[0], last[1] + way[1]]), onward);
    else dragCells(cellLayers(using), onward);
    gesture.isDrag = true;
    puzzle.paint();
  }
}

// It draws, or rubs out if its first line was there already. Each pass adds one to parallel lines.
function dragLine(layer, gap, onward) {
  const { trail, met } = gesture,
    [mark] = puzzle.offers(gap, layer);
  if (mark?.text) {
    if (!met.has(gap)) puzzle.drawing = put(gap, [layer], following(gap, [layer]));
    for (const each of span(gap)) met.add(each);
  } else if (mark && gesture.draws && trail.length > 1 && distance(trail.at(-2), onward) === 0) {
    if (!gesture.before.has(mark)) puzzle.drawing = put(gap, [layer]); // going back takes a slip away
    trail.pop();
    return;
  } else if (mark) {
    gesture.draws ??= !puzzle.drawing.has(mark);
    puzzle.drawing = put(gap, [layer], gesture.draws && mark);
  }
  trail.push(onward);
}

// All cells get what a tap would put in the first. Where there is one symbol, it is dots that come in rows.
function dragCells(layers, onward) {
  const isSparse = layers[0] === "label" && puzzle.labels.length === 1 && puzzle.hasDots;
  if (isSparse) layers = ["note"];
  for (const spot of [gesture.trail.at(-1), onward].map(spotOf)) {
    if (!puzzle.isCell(spot) || !puzzle.offers(spot, ...layers).length) continue;
    if (layers[0] === "note" && puzzle.at(spot).some(isAnswer)) continue;
    gesture.brush ??= { like: following(spot, layers) };
    puzzle.drawing = put(spot, layers, gesture.brush.like);
  }
  gesture.trail.push(onward);
}

function release() {
  if (!gesture) return;
  const { start, before, using, isDrag } = gesture;
  gesture = null;
  if (isDrag) return commit(puzzle.drawing, before);
  const centre = nodeNear(start, 1),
    cell = spotOf(centre),
    line = lineOf(using),
    layers = cellLayers(using);
  const down = start[0] - centre[0],
    right = start[1] - centre[1];
  const gaps = [cell + (down < 0 ? -1 : 1) * puzzle.stride, cell + (right < 0 ? -1 : 1)];
  if (Math.abs(right) > Math.abs(down)) gaps.reverse();
  const passing = !puzzle.clues.has(cell) && gaps.find(gap => span(gap).length > 1);
  const offCentre = Math.max(Math.abs(down), Math.abs(right)),
    hasPad = $("pad").children.length > 0;
  if (puzzle.isCell(cell)) puzzle.cursor = cell;
  puzzle.board.classList.toggle("pointing", hasPad);
  const isOnSide = passing || offCentre > (layers.length || hasPad ? 0.6 : 0.25);
  if (line && isOnSide && !["shade", "label"].includes(using)) {
    cycle(passing || gaps[0], using === "note" ? ["note"] : [line, "note"]);
  } else {
    cycle(cell, puzzle.isCell(cell) ? layers : []);
  }
}

function cancel() {
  if (!gesture) return;
  puzzle.drawing = gesture.before;
  gesture = null;
  show();
}

// ---- The keyboard ----

function markSide(way) {
  const gap = puzzle.cursor + way,
    line = lineOf(tool),
    layer = tool === "note" ? "note" : line;
  const [mark] = puzzle.offers(gap, layer);
  // The cursor follows a path as it is drawn or rubbed out.
  if (mark?.layer === "step" && !mark.text && puzzle.isCell(gap + way)) puzzle.cursor = gap + way;
  if (line) cycle(gap, [layer]);
}

// Says whether the key was of use. Those that edit leave buttons their own keys.
function onKey({ key, code, shiftKey, ctrlKey, metaKey, altKey, target }) {
  const way = puzzle.ways[key],
    letter = key.toLowerCase(),
    tools = [...$("tools").children];
  const click = id => {
    actions[id]?.();
    return id in actions;
  };
  if (altKey || gesture) return false;
  if (frames) return click({ ArrowLeft: "earlier", ArrowRight: "later", Escape: "leave" }[key]);
  if (ctrlKey || metaKey) return click({ z: shiftKey ? "redo" : "undo", y: "redo" }[letter]);
  if (way) {
    puzzle.board.focus({ preventScroll: true });
    puzzle.board.classList.add("pointing");
    if (shiftKey) markSide(way);
    else if (puzzle.isCell(puzzle.cursor + 2 * way)) puzzle.cursor += 2 * way;
    show();
  } else if ([" ", "Enter"].includes(key) && target === puzzle.board) {
    puzzle.board.classList.add("pointing");
    cycle(puzzle.cursor, cellLayers(tool));
  } else if (["Backspace", "Delete"].includes(key)) {
    clear();
  } else {
    // On some keyboards it takes Shift to get a digit at all.
    const shifted = shiftKey && !/\d/.test(key) && /^Digit(\d)$/.exec(code)?.[1];
    if ((key.length === 1 && type(key, tool === "note")) || (shifted && type(shifted, true))) return true;
    if (letter === "n") take(tools[(tools.findIndex(button => button.value === tool) + 1) % tools.length].value);
    else return click({ h: "hint", c: "check", u: "undo", r: "redo", escape: "close" }[letter]);
  }
  return true;
}

// ---- Advice ----

function howManySolutions() {
  const { solutions, knowsAll } = puzzle;
  if (!solutions.length) return ["This puzzle has no solution."];
  if (knowsAll) return [`This puzzle has ${counted(solutions.length, "solution")}.`, "Any of them counts."];
  return ["This puzzle has too many solutions to store.", "Yours may be right though it is never called solved."];
}

function advise(found) {
  advice = found;
  show();
  if (!matchMedia("(pointer: coarse)").matches) $("advice").scrollIntoView({ block: "nearest" });
}

// What stands in the way of a hint, if anything does.
function obstacle() {
  if (!puzzle.solutions.length) return { words: howManySolutions(), mood: "bad" };
  const wrong = puzzle.wrong();
  if (!wrong.length) return null;
  const [row, column] = puzzle.place(wrong[0].spot).map(value => Math.max(1, Math.ceil(value / 2)));
  const where = `${puzzle.isCell(wrong[0].spot) ? "in" : "beside"} row ${row}, column ${column}`;
  const words =
    puzzle.solutions.length > 1 && puzzle.knowsAll
      ? ["No solution has all your marks.", `One has all but ${wrong.length}, in red, such as that ${where}.`]
      : [
          `${counted(wrong.length, "mark")} ${wrong.length > 1 ? "are" : "is"} wrong.`,
          `${wrong.length > 1 ? "They are in red. The first" : "It"} is ${where}.`,
        ];
  return {
    words,
    wrong,
    marks: puzzle.drawing,
    mood: "bad",
    action: "Rub out",
    act: () => commit(puzzle.changed(puzzle.drawing, [], wrong)),
  };
}

function check() {
  if (puzzle.isSolvedBy(puzzle.drawing)) return advise(null);
  advise(
    obstacle() ??
      (puzzle.nearest().differing.length
        ? cannotTell()
        : { words: ["Right so far.", "It is not finished yet."], mood: "good" }),
  );
}

function cannotTell() {
  return {
    words: [
      "Your marks may be right.",
      "They fit none of the solutions that this page knows, but it does not know them all.",
    ],
  };
}

// A drawing as one stage of a hint shows it. Notes against labels crowd the cells, so only those in use remain.
function staged(drawing, hint, stage) {
  const { marks } = hint.stages[stage],
    toned = marks.filter(mark => mark.tone);
  const idle = [...drawing].filter(mark => isPartial(mark) && !hint.uses.includes(mark.spot));
  const hidden = toned.flatMap(mark => puzzle.at(mark.spot, drawing).filter(other => displaces(mark, other)));
  return new Set([...puzzle.changed(drawing, [], [...hidden, ...idle]), ...marks]);
}

function hint() {
  if (advice?.act) return advice.act();
  if (puzzle.isSolvedBy(puzzle.drawing)) return advise(null);
  if (obstacle()) return advise(obstacle());
  const found = puzzle.nextHint();
  if (found) tell(found, 0);
  else advise(reveal());
}

function tell(found, stage) {
  const drawing = puzzle.changed(puzzle.drawing, found.lent),
    [where, why, move] = found.stages.map(each => each.words);
  const lent = found.lent.length ? ["The notes in grey follow from what is there."] : [];
  advise({
    words: [
      [where, ...lent],
      ["The reason", why],
      [move, why],
    ][stage],
    chain: stage === 1 ? found.chain : [],
    marks: staged(drawing, found, stage),
    mood: "hinting",
    action: ["Why?", "Show the move", "Make the move"][stage],
    act: () => (stage < 2 ? tell(found, stage + 1) : commit(puzzle.changed(puzzle.drawing, found.kept))),
  });
}

function whyHintsEnd() {
  if (puzzle.isUnique) return "The rest took too long to explain.";
  return "No further mark was shown to be in every solution.";
}

// Past the last hint there is only a solution to copy from.
function reveal() {
  const { solution, differing } = puzzle.nearest(),
    mark = puzzle.essential(solution).find(each => !puzzle.knows(each));
  if (differing.length || !mark) return cannotTell();
  return {
    words: ["The hints end here.", `${whyHintsEnd()} You can take a mark from a solution that keeps yours.`],
    mood: "hinting",
    action: "Take a mark",
    act: () => commit(puzzle.changed(puzzle.drawing, [mark])),
  };
}

// The walkthrough opens at the first hint that the player has not drawn. A supposition has a frame of its own.
function tour() {
  let drawing = new Set(),
    start;
  frames = [];
  puzzle.hints.forEach((each, index) => {
    const [, why, move] = each.stages.map(stage => stage.words),
      count = `Step ${index + 1} of ${puzzle.hints.length}.`;
    const after = puzzle.changed(drawing, each.marks),
      mood = "hinting";
    if (puzzle.drawing.size && puzzle.essential(each.marks).some(mark => !puzzle.knows(mark))) start ??= frames.length;
    if (each.chain.length)
      frames.push({ words: [count, why], chain: each.chain, marks: staged(drawing, each, 1), drawing, mood });
    frames.push({ words: [`${count} ${move}`, why], marks: staged(drawing, each, 2), drawing: after, mood });
    drawing = after;
  });
  const [solution] = puzzle.solutions,
    end = { words: [puzzle.isUnique ? "That is the solution." : "That is one solution."], mood: "good" };
  if (!solution) {
    frames.push({ words: howManySolutions(), drawing, mood: "bad" });
  } else if (puzzle.isSolvedBy(drawing)) {
    frames.push({ ...end, marks: new Set([...drawing].filter(isAnswer)), drawing });
  } else {
    const words = ["The hints end here.", `${whyHintsEnd()} The next step shows a whole solution.`];
    frames.push({ words, marks: drawing, drawing }, { ...end, marks: solution, drawing: solution });
  }
  $("frame").max = frames.length - 1;
  $("frame").value = start ?? 0;
  advice = null;
  show();
  $("later").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function leave(drawing) {
  frames = null;
  commit(drawing);
  $("hint").focus({ preventScroll: true });
}

function turn(steps) {
  $("frame").stepUp(steps);
  show();
}

// ---- Wiring ----

const actions = {
  check,
  hint,
  tour,
  undo: () => travel(puzzle.past, puzzle.future),
  redo: () => travel(puzzle.future, puzzle.past),
  restart: () => commit(new Set()),
  close: () => advise(null),
  print: () => print(),
  earlier: () => turn(-1),
  later: () => turn(1),
  leave: () => leave(puzzle.drawing),
  adopt: () => leave(new Set([...frames[$("frame").value].drawing].filter(mark => !isPartial(mark)))),
};
for (const [id, action] of Object.entries(actions)) $(id).onclick = action;
$("frame").oninput = show;
for (const { board } of puzzles) {
  Object.assign(board, {
    onpointerdown: press,
    onpointermove: drag,
    onpointerup: release,
    onlostpointercapture: cancel,
  });
  // Or the browser takes a quick stroke for a fling, and spends the next tap on stopping it.
  board.addEventListener("touchmove", event => gesture?.trail.length && event.cancelable && event.preventDefault());
  board.oncontextmenu = () => !puzzle;
  board.addEventListener("focus", () => board.matches(":focus-visible") && board.classList.add("pointing"));
}
addEventListener("keydown", event => {
  if (!puzzle || !onKey(event)) return;
  event.preventDefault();
  if (!advice && !frames) $("spoken").textContent = puzzle.spoken();
});
addEventListener("hashchange", open);
open();
if (page.atWalkthrough) tour();
