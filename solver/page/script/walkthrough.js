// All the hints in order, as frames to leaf through. A frame is a piece of advice with two further fields:
// the `marks` that it shows, and the `drawing` that a player would have after it.

class Walkthrough {
  constructor(game) {
    const { judge, puzzle } = game;
    this.game = game;
    this.frames = [];
    let drawing = new Set();
    let start;
    judge.hints.forEach((each, index) => {
      const [before, count] = [drawing, `Step ${index + 1} of ${judge.hints.length}.`];
      drawing = puzzle.changed(before, each.marks);
      if (judge.essential(each.marks).some(mark => !puzzle.says(game.drawing, mark))) start ??= this.frames.length;
      // Where to look goes without saying here, and so does a reason that the move's slide tells again.
      for (const slide of each.slides.slice(1).filter(({ isRetold }) => !isRetold)) {
        const isMove = slide === each.slides.at(-1);
        this.frames.push({
          ...slideAdvice(slide),
          words: isMove ? [`${count} ${slide.words[0]}`, ...slide.words.slice(1)] : [count, ...slide.words],
          staged: () => staged(puzzle, before, each, slide),
          drawing: isMove ? drawing : before,
        });
      }
    });
    this.frames.push(...this.#ending(drawing));
    this.index = start ?? 0; // the first step that the player has not drawn
  }

  #ending(drawing) {
    const { judge } = this.game;
    const [solution] = judge.solutions;
    const showing = marks => ({ staged: () => marks, drawing: marks });
    if (!solution) return [{ ...howManySolutions(judge), ...showing(drawing) }];
    const end = { words: [judge.isUnique ? "That is the solution." : "That is one solution."], mood: "good" };
    if (judge.isSolved(drawing)) return [{ ...end, ...showing(new Set([...drawing].filter(isAnswer))) }];
    const words = ["The hints end here.", `${whyHintsEnd(judge)} The next step shows a whole solution.`];
    return [
      { words, ...showing(drawing) },
      { ...end, ...showing(new Set(judge.essential(solution))) },
    ];
  }

  get frame() {
    return this.frames[this.index];
  }

  turnTo(index) {
    this.index = Math.max(0, Math.min(index, this.frames.length - 1));
    show();
  }

  // Adds what this frame has drawn to the player's marks. Of those, only the wrong ones go.
  playFromHere() {
    const { game } = this;
    const { judge, puzzle, drawing } = game;
    const shown = [...this.frame.drawing].filter(mark => !isPartial(mark) && !puzzle.says(drawing, mark));
    const joined = puzzle.changed(drawing, shown);
    const isWhole = judge.isSolved(this.frame.drawing);
    const wrong = isWhole ? judge.differing(joined, this.frame.drawing) : judge.wrong(joined);
    const result = puzzle.changed(
      joined,
      [],
      wrong.filter(mark => !judge.doors.has(mark.spot) || !isWhole),
    );
    const lost = [...drawing].filter(mark => mark.layer !== "pencil" && !isPartial(mark) && !puzzle.says(result, mark));
    game.move(result);
    if (lost.length && !game.isSolved) game.advise(rubbedOut(puzzle, lost));
  }
}
