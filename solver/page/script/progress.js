// The player's drawing and its history. Both are kept in the browser's storage, which all tabs share.
//
// A mark is stored by what it says, as [spot, layer, text], so progress outlasts writing the page again.
// A move is the list of the marks that it added or removed.

const MOST_MOVES_STORED = 200; // of each puzzle, for Undo and again for Redo

// Storage may be blocked or full, and the page then plays without it.
function stored(storage, key) {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

function store(storage, key, text) {
  try {
    window[storage].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

class Progress {
  #puzzle;
  #key;
  #seen = null; // the stored text that this tab has last read or written

  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.#key = `solve progress ${puzzle.key}`;
    Object.assign(this, { drawing: puzzle.start, past: [], future: [], isSaved: true });
    // The pages of version 0.3.0 stored the marks alone. They hold until the first move is made here.
    const former = stored("localStorage", `solve ${puzzle.formerKey}`);
    if (former) this.#load(`{"marks": ${former}, "past": [], "future": []}`);
    this.refresh();
  }

  // Takes over what another tab has stored, and says whether there was any.
  refresh() {
    const text = stored("localStorage", this.#key);
    if (text === null || text === this.#seen) return false;
    this.#seen = text;
    this.#load(text);
    return true;
  }

  // Makes the change from one drawing to another as a move, on top of whatever other tabs have done meanwhile.
  // Says whether that changed anything.
  record(before, after) {
    this.refresh();
    const added = [...after].filter(mark => !before.has(mark));
    const removed = [...before].filter(mark => !after.has(mark));
    const result = this.#puzzle.changed(this.drawing, added, removed);
    const move = [...toggled(result, this.drawing)];
    if (!move.length) return false;
    this.drawing = result;
    this.past.push(move);
    this.future = [];
    this.#save();
    return true;
  }

  undo() {
    this.refresh();
    this.#replay(this.past, this.future);
  }

  redo() {
    this.refresh();
    this.#replay(this.future, this.past);
  }

  #replay(from, to) {
    if (!from.length) return;
    to.push(from.pop());
    this.drawing = toggled(this.drawing, to.at(-1));
    this.#save();
  }

  #load(text) {
    const read = list => list.flatMap(([spot, layer, label]) => this.#puzzle.plain(spot, layer, label) ?? []);
    try {
      const { marks, past, future } = JSON.parse(text);
      Object.assign(this, { drawing: new Set(read(marks)), past: past.map(read), future: future.map(read) });
    } catch {
      // Something other than a page wrote this text.
    }
  }

  #save() {
    const written = marks => [...marks].map(mark => [mark.spot, mark.layer, mark.text]);
    const latest = moves => moves.slice(-MOST_MOVES_STORED).map(written);
    const text = JSON.stringify({ marks: written(this.drawing), past: latest(this.past), future: latest(this.future) });
    this.isSaved = store("localStorage", this.#key, text);
    if (this.isSaved) this.#seen = text;
  }
}
