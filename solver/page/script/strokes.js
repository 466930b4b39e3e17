// What a drag draws. A stroke is told each point that the pointer reaches, and works out its effect afresh from the
// drawing as it was before. So dragging back always undoes an overshoot.
//
// One rule decides between drawing and rubbing out: a stroke rubs out only if all that it covers is drawn already.

// How far from the last node the pointer must be for the trail to follow it. A cell is 2 wide.
const REACH_ONWARD = 1.15;
const REACH_ASIDE = 1.65; // more, so that a wobble is no turn
const REACH_BACK = 1.1;
const REACH_DIAGONAL = 0.9;
const WAYS = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const DIAGONALS = [[-1, -1], [-1, 1], [1, 1], [1, -1]];

// The cells or corners that a pointer has passed, which are called nodes.
class Trail {
  constructor(first, ways) {
    Object.assign(this, { nodes: [first], ways });
  }

  // Each pair of successive nodes, as the spot between them and the way from one to the other.
  get links() {
    return this.nodes.slice(1).map((node, index) => {
      const way = minus(node, this.nodes[index]).map(Math.sign);
      return { between: minus(node, way), way };
    });
  }

  reach(point) {
    const [last, previous] = [this.nodes.at(-1), this.nodes.at(-2)];
    const heading = previous && minus(last, previous).map(Math.sign);
    const offset = minus(point, last);
    // How much further than it must the pointer has gone one way.
    const surplus = way => {
      if (way.every(Boolean))
        return Math.min(offset[0] * way[0], offset[1] * way[1]) - this.#diagonalReach(way, heading);
      const turn = heading ? along(way, heading) : 1;
      return along(offset, way) - { 1: REACH_ONWARD, 0: REACH_ASIDE, [-1]: REACH_BACK }[turn];
    };
    const way = least(this.ways, each => -surplus(each));
    if (surplus(way) <= 0) return;
    if (heading && distance(plus(last, way, 2), previous) === 0) this.nodes.pop();
    else this.nodes.push(plus(last, way, 2));
  }

  #diagonalReach(way, heading) {
    return heading && along(way, heading) < 0 ? 2.2 - REACH_DIAGONAL : REACH_DIAGONAL;
  }
}

// A drag that starts in the middle of a side or a diagonal takes that in, so it begins at the corner behind it.
function cornerBehind(start, point) {
  return cornerNear(plus(start, minus(start, point), 0.4 / distance(start, point)));
}

// Lines from cell to cell or from corner to corner, or the crosses that rule such lines out.
class LineStroke {
  constructor(puzzle, start, point, line, layer) {
    const first = line === "fence" ? cornerBehind(start, point) : cellNear(start);
    Object.assign(this, { puzzle, layer, trail: new Trail(first, WAYS) });
  }

  reach(point) {
    this.trail.reach(point);
    return this.trail.nodes.length > 1;
  }

  applyTo(drawing) {
    const { puzzle, layer } = this;
    const marks = this.trail.links.flatMap(({ between }) => puzzle.offers(puzzle.spotOf(between), layer));
    // A stroke of crosses passes over the lines that are there.
    const free = marks.filter(mark => layer !== "note" || !puzzle.at(mark.spot, drawing).some(isAnswer));
    return drawOrRubOut(puzzle, drawing, free);
  }
}

// Labels that are diagonals, each running the way that the pointer crossed its cell.
class DiagonalStroke {
  constructor(puzzle, start, point) {
    Object.assign(this, { puzzle, trail: new Trail(cornerBehind(start, point), DIAGONALS) });
  }

  reach(point) {
    this.trail.reach(point);
    return this.trail.nodes.length > 1;
  }

  applyTo(drawing) {
    const { puzzle } = this;
    const marks = this.trail.links.flatMap(({ between, way }) => {
      const label = puzzle.labels.find(each => each.slope === way[0] * way[1]);
      return puzzle.offers(puzzle.spotOf(between), "label").filter(mark => mark.text === label?.text);
    });
    return drawOrRubOut(puzzle, drawing, marks);
  }
}

// Shades, symbols or dots. All cells get what the first one has, or else the tool's own mark.
// Where clues count along rows and columns, the stroke keeps to one row or column.
class CellStroke {
  constructor(puzzle, start, layer) {
    const isStraight = puzzle.hasCluesBefore(0) || puzzle.hasCluesBefore(1);
    Object.assign(this, { puzzle, start, layer, isStraight, trail: new Trail(cellNear(start), WAYS) });
  }

  reach(point) {
    const [first] = this.trail.nodes;
    if (this.isStraight) {
      const way = mainWay(minus(point, this.start));
      const length = 1 + along(minus(cellNear(point), first), way) / 2;
      this.trail.nodes = Array.from({ length }, (_, index) => plus(first, way, 2 * index));
    } else {
      this.trail.reach(point);
    }
    return this.trail.nodes.length > 1;
  }

  applyTo(drawing) {
    const { puzzle, layer } = this;
    const spots = this.trail.nodes.map(node => puzzle.spotOf(node));
    // A stroke of dots passes over the cells that are filled.
    const cells = spots.filter(spot => layer !== "note" || !puzzle.at(spot, drawing).some(isAnswer));
    const held = puzzle.at(spots[0], drawing).find(mark => mark.layer === layer)?.text ?? puzzle.clues.get(spots[0]);
    const choices = cells.flatMap(cell => puzzle.cycleAt(cell, [layer]));
    const brush = choices.find(mark => mark.text === held) ?? choices[0];
    const marks = choices.filter(mark => mark.text === brush.text);
    return spots.length > 1 ? drawOrRubOut(puzzle, drawing, marks) : puzzle.changed(drawing, marks);
  }
}

// One symbol, in the cell where the drag began.
class SingleStroke {
  constructor(puzzle, start) {
    Object.assign(this, { puzzle, cell: puzzle.spotOf(cellNear(start)) });
  }

  reach() {
    return true;
  }

  applyTo(drawing) {
    return drawOrRubOut(this.puzzle, drawing, this.puzzle.offers(this.cell, "label"));
  }
}

// Each pass from one clue to the next adds a parallel line. However the drag sags on the way, it stays on its bridge.
class BridgeStroke {
  constructor(puzzle, start, layer) {
    Object.assign(this, { puzzle, start, layer, passed: [cellNear(start)], way: null });
  }

  reach(point) {
    const { puzzle, passed } = this;
    const from = passed.at(-1);
    const offset = minus(point, passed.length > 1 ? from : this.start);
    if (Math.hypot(...offset) < REACH_BACK) {
      this.way = null;
      return false;
    }
    // The way is settled once the pointer is well under way, and then lasts until it comes back.
    if (!this.way || Math.hypot(...offset) < 2) this.way = mainWay(offset);
    const gaps = puzzle.span(puzzle.spotOf(plus(from, this.way))).map(gap => puzzle.pointOf(gap));
    const end = plus(
      least(gaps, gap => -along(gap, this.way)),
      this.way,
    );
    if (distance(point, end) < 0.8) {
      if (this.#isGoingBack()) passed.pop();
      else passed.push(end);
      this.way = null;
    }
    return true;
  }

  #isGoingBack() {
    const [last, previous] = [this.passed.at(-1), this.passed.at(-2)];
    return Boolean(previous) && along(minus(last, previous), this.way) < 0;
  }

  applyTo(drawing) {
    const { puzzle, passed, layer } = this;
    const gaps = passed.slice(1).map((end, index) => plus(passed[index], mainWay(minus(end, passed[index]))));
    if (this.way && !this.#isGoingBack()) gaps.push(plus(passed.at(-1), this.way));
    return gaps.reduce((result, gap) => puzzle.cycled(result, puzzle.spotOf(gap), [layer]), drawing);
  }
}

function drawOrRubOut(puzzle, drawing, marks) {
  return marks.every(mark => drawing.has(mark)) ? puzzle.changed(drawing, [], marks) : puzzle.changed(drawing, marks);
}
