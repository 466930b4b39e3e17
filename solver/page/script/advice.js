// What the page says to the player: verdicts, hints and questions. A piece of advice has some of these fields:
//
//   words     its paragraphs
//   mood      "good", "bad" or "hinting"
//   place     the spots that it speaks of, which are kept in sight
//   wrong     marks to show in red, and `broken` the spots at which a rule fails
//   staged    a function that turns the drawing into the marks to show
//   lasts     a function that says whether it still applies to a drawing
//   next      what the Hint button now says and does, as a pair
//   choices   further such pairs, for buttons of their own

const SOLVED = { words: ["Solved!", "Every rule is kept."], mood: "good" };
const CHOOSE_A_CELL = { words: ["Choose a cell first."] };
const CANNOT_TELL = {
  words: [
    "Your marks may be right.",
    "They fit none of the solutions that this page knows, but it does not know them all.",
  ],
};

function howManySolutions({ solutions, knowsAll }) {
  if (!solutions.length) return { words: ["This puzzle has no solution."], mood: "bad" };
  if (knowsAll) return { words: [`This puzzle has ${counted(solutions.length, "solution")}.`, "Any of them counts."] };
  return {
    words: ["This puzzle has too many solutions to store.", "Yours may be right though it is never called solved."],
  };
}

// Checking

function check(game) {
  const { judge, drawing } = game;
  if (game.isSolved) return null;
  const fault = faultAdvice(game) ?? unfinishedAdvice(game);
  if (fault) return fault;
  if (judge.nearest(drawing).differing.length) return CANNOT_TELL;
  return { words: ["Right so far.", "It is not finished yet."], mood: "good" };
}

// How far some spots are from the nearest of some marks. A rule about the whole grid has no spots, and is furthest.
function remoteness(puzzle, spots, marks) {
  const across = puzzle.height * puzzle.stride;
  const between = (spot, mark) => distance(puzzle.pointOf(spot), puzzle.pointOf(mark.spot));
  return Math.min(2 * across, ...spots.map(spot => Math.min(across, ...marks.map(mark => between(spot, mark)))));
}

// A rule that a drawing breaks: if possible one that no further mark could mend, then the nearest to some marks,
// and then the one with the fewest spots.
function brokenRule({ judge, puzzle }, drawing, near, isFinished) {
  let rules = judge.brokenRules(drawing, false);
  if (!rules.length && isFinished) rules = judge.brokenRules(drawing, true);
  rules.sort((one, other) => one.spots.length - other.spots.length);
  return least(rules, rule => remoteness(puzzle, rule.spots, near));
}

// What is said unasked of a drawing that looks complete, but is no solution. It gives no wrong mark away.
function unfinishedAdvice(game) {
  const { judge, drawing } = game;
  if (game.isSolved || !judge.looksFinished(drawing)) return null;
  const rule = brokenRule(game, drawing, [], true);
  if (!rule) return judge.knowsAll ? { words: ["Not solved yet.", "Check shows what is wrong."], mood: "bad" } : null;
  return { words: ["Not solved yet.", `This rule is broken: ${rule.sentence}`], mood: "bad", broken: rule.spots };
}

// What stands in the way of a hint, if anything does.
function faultAdvice(game) {
  const { judge, puzzle, drawing } = game;
  if (!judge.solutions.length) return howManySolutions(judge);
  const wrong = judge.wrong(drawing);
  if (!wrong.length) return null;

  // The words begin with the mark that is nearest to a broken rule, as that is the easiest to see as wrong.
  const rule = brokenRule(game, drawing, wrong, judge.looksFinished(drawing));
  const plainest = least(wrong, mark => remoteness(puzzle, rule?.spots ?? [], [mark]));
  const [count, where] = [puzzle.asPlayerCounts(wrong).length, placeInWords(puzzle, plainest.spot)];
  let words = ["1 mark is wrong.", `It is ${where}.`];
  if (count > 1) words = [`${count} marks are wrong.`, `They are in red. One is ${where}.`];
  if (judge.solutions.length > 1 && judge.knowsAll) {
    words = ["No solution has all your marks.", `One has all but ${count}, in red, such as that ${where}.`];
  }
  if (rule) {
    words.push(`This rule is broken: ${rule.sentence}`);
  } else {
    const completed = puzzle.changed(judge.nearest(drawing).solution, [plainest]);
    const later = brokenRule(game, completed, [plainest], true);
    if (later) words.push(`If the rest were right, it would break this rule: ${later.sentence}`);
  }
  const broken = rule?.spots ?? [];
  const rubOut = () => game.move(puzzle.changed(game.drawing, [], wrong));
  return { words, wrong, broken, place: [plainest.spot, ...broken], mood: "bad", next: ["Rub out", rubOut] };
}

// Hints

function hint(game) {
  if (game.isSolved) return null;
  const { judge, puzzle, drawing } = game;
  const fault = faultAdvice(game);
  if (fault) return fault;
  const index = judge.hints.findIndex(each => judge.essential(each.marks).some(mark => !puzzle.says(drawing, mark)));
  if (index < 0) return markFromASolution(game);
  // The hint may rest on notes that came with earlier moves. Its pictures borrow those that the player lacks.
  const found = judge.hints[index];
  const earlier = judge.hints.slice(0, index).flatMap(each => each.marks);
  return hintSlide(
    game,
    found,
    earlier.filter(mark => found.uses.has(mark.spot) && !puzzle.says(drawing, mark)),
    0,
  );
}

// A hint's first slide says where to look, its last gives the move, and those between give the reasons.
function hintSlide(game, found, borrowed, index) {
  const { judge, puzzle } = game;
  const slide = found.slides[index];
  const slidesLeft = found.slides.length - 1 - index;
  const missing = (drawing, marks) => marks.filter(mark => !puzzle.says(drawing, mark));
  const makeTheMove = () => {
    const marks = missing(game.drawing, [...borrowed, ...found.marks]).filter(mark => !isPartial(mark));
    game.move(puzzle.changed(game.drawing, marks));
  };
  const goOn = () => game.advise(hintSlide(game, found, borrowed, index + 1));
  const aside = index === 0 && borrowed.length ? ["The notes in grey follow from what is there."] : [];
  return {
    ...slideAdvice(slide),
    words: [...(index && slidesLeft ? ["The reason"] : []), ...slide.words, ...aside],
    staged: drawing => staged(puzzle, puzzle.changed(drawing, missing(drawing, borrowed)), found, slide),
    lasts: drawing => missing(drawing, judge.essential(found.marks)).length > 0,
    next: slidesLeft
      ? [slidesLeft === 1 ? "Show the move" : index ? "Go on" : "Why?", goOn]
      : ["Make the move", makeTheMove],
  };
}

function slideAdvice(slide) {
  return { words: slide.words, regions: slide.regions, place: slide.place, mood: "hinting" };
}

// A drawing as a slide shows it. What the player has drawn of the move keeps its own ink.
// Notes against labels crowd the cells, so only those that the hint uses remain.
function staged(puzzle, drawing, found, slide) {
  const isDrawn = mark => isAnswer(mark) && drawing.has(puzzle.plain(mark.spot, mark.layer, mark.text));
  const marks = slide.marks.filter(mark => !isDrawn(mark));
  const covered = marks.flatMap(mark =>
    puzzle.at(mark.spot, drawing).filter(other => mark.tone && displaces(mark, other)),
  );
  const idle = [...drawing].filter(mark => isPartial(mark) && !found.uses.has(mark.spot));
  return new Set([...puzzle.changed(drawing, [], [...covered, ...idle]), ...marks]);
}

function whyHintsEnd(judge) {
  return judge.isUnique ? "The rest took too long to explain." : "No further mark was shown to be in every solution.";
}

// Past the last hint there is only a solution to copy from.
function markFromASolution(game) {
  const { judge, puzzle, drawing } = game;
  const { solution, differing } = judge.nearest(drawing);
  const mark = judge.essential(solution).find(each => !puzzle.says(drawing, each));
  if (differing.length || !mark) return CANNOT_TELL;
  return {
    words: ["The hints end here.", `${whyHintsEnd(judge)} You can take a mark from a solution that keeps yours.`],
    mood: "hinting",
    place: [mark.spot],
    next: ["Take a mark", () => game.move(puzzle.changed(game.drawing, [mark]))],
  };
}

// Starting again

function askToStartAgain(game) {
  const { judge, puzzle } = game;
  const keepRightMarks = () => {
    const wrong = judge.wrong(game.drawing);
    game.move(puzzle.changed(game.drawing, [], wrong));
    game.advise(rubbedOut(puzzle, wrong) ?? { words: ["No mark was found to be wrong."], mood: "good" });
  };
  return {
    words: ["Start again?", "Undo brings back whatever you rub out."],
    choices: [
      ["Rub out everything", () => game.move(new Set())],
      ["Keep what is right", keepRightMarks],
    ],
  };
}

function rubbedOut(puzzle, wrong) {
  const count = puzzle.asPlayerCounts(wrong).length;
  if (!count) return null;
  const words = `${counted(count, "wrong mark")} ${count > 1 ? "were" : "was"} rubbed out.`;
  return { words: [words, `Your other marks are kept. Undo brings ${count > 1 ? "them" : "it"} back.`] };
}
