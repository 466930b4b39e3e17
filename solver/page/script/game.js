// One puzzle of the page, with all that belongs to playing it. Every change to the drawing goes through here.

const TYPING_PAUSE = 1200; // milliseconds, after which a digit begins a new number

class Game {
  #typed = null; // the latest label, which another character may extend

  constructor(data, article) {
    this.article = article;
    this.window = article.querySelector(".window");
    this.puzzle = new Puzzle(data);
    this.judge = new Judge(this.puzzle, data);
    this.progress = new Progress(this.puzzle);
    this.picture = new Picture(this.puzzle, article.querySelector(".board"), data.artwork);
    this.view = new View(this.puzzle, article);
    this.tools = new Tools(this.puzzle);
    this.reset();
  }

  reset() {
    this.cursor = null; // the chosen cell
    this.showsCursor = false; // it is hidden where taps alone do everything
    this.advice = null; // see advice.js
    this.walkthrough = null;
  }

  get drawing() {
    return this.progress.drawing;
  }

  get isSolved() {
    return this.judge.isSolved(this.drawing);
  }

  advise(advice) {
    this.advice = advice;
    show();
  }

  // Makes one move, which leads from the drawing that the player saw to a new one.
  move(drawing, before = this.drawing) {
    const wasSolved = this.isSolved;
    this.#typed = null;
    if (this.progress.record(before, drawing)) {
      this.article.classList.toggle("cheering", this.isSolved && !wasSolved);
      this.review();
    }
    show();
  }

  undo() {
    this.progress.undo();
    this.review();
    show();
  }

  redo() {
    this.progress.redo();
    this.review();
    show();
  }

  // After a change to the drawing, a hint stays until its move is complete. Any other advice is out of date.
  review() {
    this.#typed = null;
    if (!this.advice?.lasts?.(this.drawing)) this.advice = unfinishedAdvice(this);
  }

  choose(cell, showsCursor = true) {
    if (this.advice === CHOOSE_A_CELL) this.advice = null;
    Object.assign(this, { cursor: cell, showsCursor });
  }

  // Writing at the cursor

  #hasCursor() {
    if (this.cursor === null && !this.advice?.lasts) this.advise(CHOOSE_A_CELL);
    this.showsCursor = true;
    return this.cursor !== null;
  }

  // A pencil mark or a number that is there already is rubbed out. A symbol stays, since the tap that chose the cell
  // may have put it there.
  write(text, inPencil) {
    if (!this.#hasCursor()) return;
    const { puzzle, drawing, cursor } = this;
    if (inPencil && puzzle.at(cursor, drawing).some(mark => mark.layer === "label")) return;
    const marks = puzzle.offers(cursor, inPencil ? "pencil" : "label").filter(mark => mark.text === text);
    const stays = this.tools.hasSymbols && !inPencil;
    this.move(stays ? puzzle.changed(drawing, marks) : drawOrRubOut(puzzle, drawing, marks));
  }

  // Writes a character, and says whether it was of use. It extends the one before it if some label begins so.
  // But pencil marks come in rows, so there 1 and 2 are two marks.
  type(character, inPencil) {
    const { labels } = this.puzzle;
    const begins = text =>
      labels.some(label => (label.figure === null ? label.text.startsWith(text) : label.text === text));
    const typed = this.#typed;
    const goesOn =
      typed?.cell === this.cursor &&
      typed.inPencil === inPencil &&
      performance.now() - typed.time < TYPING_PAUSE &&
      !(inPencil && labels.some(label => label.text === typed.text)) &&
      begins(typed.text + character);
    if (!goesOn && !begins(character)) return false;
    if (goesOn && typed.wasAMove) this.progress.undo(); // so that the whole label is one move
    const [text, before] = [goesOn ? typed.text + character : character, this.drawing];
    this.write(text, inPencil);
    this.#typed = { text, inPencil, cell: this.cursor, wasAMove: this.drawing !== before, time: performance.now() };
    return true;
  }

  clearCell() {
    if (this.#hasCursor()) this.move(this.puzzle.changed(this.drawing, [], this.puzzle.at(this.cursor, this.drawing)));
  }
}
