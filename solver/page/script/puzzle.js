// A puzzle as content.py describes it: its spots, and the marks that can be made on them.
//
// A spot is a number. A mark is an object that exists only once, so marks are compared by identity.
// A drawing is a Set of marks, and is never changed once it has been made.

const isAnswer = mark => page.answering.includes(mark.layer);
// A partial note rules out one label, or a second parallel line, and leaves the rest of its spot open.
const isPartial = mark => mark.layer === "note" && mark.text !== "";
// Two parallel lines include one.
const includes = (mark, text) => mark.text === text || (mark.layer === "step" && mark.text > text);
const denies = (note, mark) => note.layer === "note" && isAnswer(mark) && (!note.text || includes(mark, note.text));
const toggled = (drawing, marks) => {
  const result = new Set(drawing);
  for (const mark of marks) if (!result.delete(mark)) result.add(mark);
  return result;
};

// Whether a mark takes the place of another on its spot.
function displaces(mark, other) {
  if (isPartial(mark)) return other.layer === "pencil" && other.text === mark.text;
  if (isPartial(other) && ["step", "pencil"].includes(mark.layer)) return includes(mark, other.text);
  return page.rivals[mark.layer]?.includes(other.layer);
}

class Puzzle {
  #looks;
  #marksAt = new Map();
  #spans;

  constructor(data) {
    const { key, formerKey, height, width, stride, labels, printed, hues } = data;
    Object.assign(this, { key, formerKey, height, width, stride, labels, printed, hues });
    this.#looks = data.looks;
    this.#spans = new Map(data.spans.flatMap(gaps => gaps.map(gap => [gap, gaps])));
    const readGroups = groups =>
      groups.flatMap(([looks, spots]) => spots.flatMap(spot => looks.map(look => [spot, look])));
    const offered = this.read(readGroups(data.offered));
    this.read(readGroups(data.notes)); // the player cannot make these, but saved progress may have them
    this.offered = new Set(offered);
    this.layers = new Set(offered.map(mark => mark.layer));
    this.start = new Set(this.read(data.start));
    this.borders = this.read(data.borders);
    this.clues = new Map(printed.filter(([, layer]) => layer === "clue").map(([spot, , text]) => [spot, text]));
    this.sides = [-stride, 1, stride, -1]; // from a cell to the gaps round it
  }

  // Turns the data's pairs of a spot and a look into marks.
  read(pairs) {
    return pairs.map(([spot, look]) => {
      if (!this.#marksAt.has(spot)) this.#marksAt.set(spot, new Map());
      const marks = this.#marksAt.get(spot);
      const [layer, text, tone, name, shapes] = this.#looks[look];
      if (!marks.has(look)) marks.set(look, { spot, layer, text, tone, name, shapes });
      return marks.get(look);
    });
  }

  // Spots

  pointOf(spot) {
    const row = Math.floor((spot + 1) / this.stride);
    return [row, spot - row * this.stride];
  }

  // A point far beside the grid has no spot, as its number would lie in another row.
  spotOf([row, column]) {
    return column < -1 || column > 2 * this.width + 1 ? NaN : row * this.stride + column;
  }

  isCell(spot) {
    const [row, column] = this.pointOf(spot);
    return row % 2 === 1 && column % 2 === 1 && row < 2 * this.height && column < 2 * this.width;
  }

  // Whether some clue stands above the grid (axis 0) or to its left (axis 1).
  hasCluesBefore(axis) {
    return [...this.clues.keys()].some(spot => this.pointOf(spot)[axis] < 0);
  }

  // The gaps that are marked together with one, as those of a bridge are.
  span(spot) {
    return this.#spans.get(spot) ?? [spot];
  }

  get hasBridges() {
    return this.#spans.size > 0;
  }

  // Marks

  #known(spot) {
    return [...(this.#marksAt.get(spot)?.values() ?? [])];
  }

  at(spot, drawing) {
    return this.#known(spot).filter(mark => drawing.has(mark));
  }

  offers(spot, ...layers) {
    return layers.flatMap(layer => this.at(spot, this.offered).filter(mark => mark.layer === layer));
  }

  // The mark without a hint's tone that has this layer and text, if the spot can have one.
  plain(spot, layer, text) {
    return this.#known(spot).find(mark => mark.layer === layer && mark.text === text && !mark.tone);
  }

  // Of the marks that make up one bridge, only the first is kept.
  asPlayerCounts(marks) {
    return [...new Map(marks.map(mark => [`${this.span(mark.spot)[0]} ${mark.layer} ${mark.text}`, mark])).values()];
  }

  // Drawings

  // A drawing with some marks taken away, and others put in. A bridge always changes as a whole.
  changed(drawing, added, removed = []) {
    const whole = mark => this.span(mark.spot).flatMap(spot => this.plain(spot, mark.layer, mark.text) ?? []);
    const result = new Set(drawing);
    for (const mark of removed.flatMap(whole)) result.delete(mark);
    for (const mark of added.flatMap(whole)) {
      for (const other of this.at(mark.spot, result)) if (displaces(mark, other)) result.delete(other);
      result.add(mark);
    }
    return result;
  }

  // A drawing in which each of some spots has a mark like this one, in place of whatever it had of some layers.
  // Without a mark, the spots are only cleared.
  put(drawing, spots, layers, like) {
    const added = spots.flatMap(spot => this.offers(spot, like?.layer).filter(mark => mark.text === like.text));
    const cleared = like ? added.map(mark => mark.spot) : spots;
    const old = cleared.flatMap(spot => this.at(spot, drawing)).filter(mark => layers.includes(mark.layer));
    return this.changed(drawing, added, old);
  }

  // The marks of some layers that a spot offers, in the order in which taps go through them.
  cycleAt(spot, layers) {
    const order = mark => this.labels.findIndex(label => mark.layer === "label" && label.text === mark.text);
    return layers.flatMap(layer => this.offers(spot, layer).sort((one, other) => order(one) - order(other)));
  }

  // A drawing in which a spot has gone on to the next mark of its cycle. After the last, the spot is empty.
  cycled(drawing, spot, layers) {
    const cycle = this.cycleAt(spot, layers);
    return this.put(drawing, [spot], layers, cycle[cycle.findIndex(mark => drawing.has(mark)) + 1]);
  }

  // Whether a drawing already says all that a mark would say.
  says(drawing, mark) {
    return this.at(mark.spot, drawing).some(other =>
      mark.layer === "note"
        ? other === mark || other.layer === "label" || (other.layer === "note" && !other.text)
        : other.layer === mark.layer && includes(other, mark.text),
    );
  }
}
