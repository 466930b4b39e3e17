// Judges a drawing: the stored solutions tell which marks are wrong, and the ground rules tell which rule is broken.

class Judge {
  #rules;
  #program;

  constructor(puzzle, data) {
    const [first = [], ...differences] = data.solutions.map(marks => puzzle.read(marks));
    this.puzzle = puzzle;
    this.solutions = data.solutions.length ? [[], ...differences].map(marks => toggled(first, marks)) : [];
    this.knowsAll = data.knowsAll;
    this.isUnique = data.knowsAll && this.solutions.length === 1;
    this.doors = new Set(data.doors);
    this.twinDoors = data.twinDoors;
    this.hints = data.hints.map(hint => ({
      marks: puzzle.read(hint.marks),
      uses: new Set(hint.uses),
      slides: hint.slides.map(slide => ({ ...slide, marks: puzzle.read(slide.marks) })),
    }));
    this.#rules = data.rules;
  }

  // Those of some marks that a player has to draw. A path that ends beside a door need not go through it.
  essential(marks) {
    return [...marks].filter(mark => isAnswer(mark) && !this.doors.has(mark.spot));
  }

  isSolved(drawing) {
    const drawn = [...drawing].filter(isAnswer);
    const isDrawn = solution =>
      drawn.every(mark => solution.has(mark)) && this.essential(solution).every(mark => drawing.has(mark));
    return !this.#forks(drawing).length && this.solutions.some(isDrawn);
  }

  // A path goes through only one door of a cell. These are the steps through its further doors.
  #forks(drawing) {
    const steps = doors => doors.flatMap(door => this.puzzle.at(door, drawing)).filter(isAnswer);
    return this.twinDoors.flatMap(doors => steps(doors).slice(1));
  }

  // The marks of a drawing that a solution does not keep.
  differing(drawing, solution) {
    const { puzzle } = this;
    const forks = this.#forks(drawing);
    const isCrossed = door => puzzle.at(door, drawing).some(mark => mark.layer === "note");
    const leavesADoor = note => this.twinDoors.some(doors => doors.includes(note.spot) && !doors.every(isCrossed));
    return [...drawing].filter(mark =>
      isAnswer(mark)
        ? !puzzle.says(solution, mark) || forks.includes(mark)
        : puzzle.at(mark.spot, solution).some(other => denies(mark, other)) && !leavesADoor(mark),
    );
  }

  // The stored solution that keeps most of a drawing, and the marks that it does not keep.
  nearest(drawing) {
    const cases = this.solutions.map(solution => ({ solution, differing: this.differing(drawing, solution) }));
    return least(cases, each => each.differing.length);
  }

  // The marks that must go. If the page lacks some solutions, only what the hints have proved can show that.
  wrong(drawing) {
    const differing = this.nearest(drawing)?.differing ?? [];
    if (this.knowsAll) return differing;
    const proved = new Set(this.hints.flatMap(hint => hint.marks));
    const clash = (one, other) =>
      denies(one, other) || denies(other, one) || (one.layer === "label" && other.layer === "label");
    const forks = this.#forks(drawing);
    return differing.filter(
      mark => forks.includes(mark) || this.puzzle.at(mark.spot, proved).some(other => clash(mark, other)),
    );
  }

  // Whether a player might take a drawing for complete: it has as much as a solution, or leaves no place open,
  // or its lines have closed into loops.
  looksFinished(drawing) {
    if (!this.solutions.length) return false;
    const { puzzle } = this;
    const lines = mark => (mark.layer === "step" && Number(mark.text)) || 1;
    const amount = marks => puzzle.asPlayerCounts(this.essential(marks)).reduce((sum, mark) => sum + lines(mark), 0);
    const [drawn, needed] = [amount(drawing), amount(this.nearest(drawing).solution)];
    if (!drawn) return false;
    if (drawn >= needed || (2 * drawn >= needed && this.#isAllLoops(drawing))) return true;
    const decided = new Set(
      [...drawing].filter(mark => mark.layer !== "pencil" && !isPartial(mark)).map(mark => mark.spot),
    );
    return this.essential(puzzle.offered).every(mark => decided.has(mark.spot));
  }

  #isAllLoops(drawing) {
    const linesAt = new Map();
    for (const { layer, spot, text } of drawing) {
      if (!["step", "fence"].includes(layer) || text) continue;
      const partsColumns = this.puzzle.pointOf(spot)[0] % 2 === 1;
      const way = partsColumns === (layer === "step") ? 1 : this.puzzle.stride;
      for (const end of [spot - way, spot + way]) linesAt.set(end, (linesAt.get(end) ?? 0) + 1);
    }
    return linesAt.size > 0 && [...linesAt.values()].every(lines => lines === 2);
  }

  // The rules that a drawing breaks, each as a sentence with its spots. Unless the drawing is taken as finished,
  // a rule counts only if no further marks could mend it.
  brokenRules(drawing, isFinished) {
    if (!this.#rules) return [];
    const { puzzle } = this;
    const { program, marks, atoms, given, constraints, sentences } = this.#rules;
    const [facts, open] = [[...given], []];
    const isShutOut = mark =>
      puzzle.at(mark.spot, drawing).some(other => denies(other, mark) || other.layer === mark.layer);
    puzzle.read(marks).forEach((mark, index) => {
      if (drawing.has(mark)) facts.push(atoms[index]);
      else if (this.doors.has(mark.spot) || !(isFinished || isShutOut(mark))) open.push(atoms[index]);
    });
    this.#program ??= new Program(program);
    const certain = this.#program.certain(facts, open);
    return constraints
      .filter(([atom]) => certain.has(atom))
      .map(([, sentence, ...spots]) => ({ sentence: sentences[sentence], spots }));
  }
}
