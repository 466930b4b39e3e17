// Brings the screen into line with the state: the index, or the puzzle in play with its controls and its advice.

const games = [...document.querySelectorAll("article")].map((article, index) => new Game(page.puzzles[index], article));
const pageTitle = document.title;
let game = null; // the one in play
let indexScroll = 0; // how far the index was scrolled when it was left
let shownAdvice = null;

const currentAdvice = () => game.walkthrough?.frame ?? game.advice ?? (game.isSolved ? SOLVED : null);
const isMenuOpen = () => Boolean($("more").showPopover) && $("more").matches(":popover-open");

// The puzzle in play

function paint() {
  const { staged = drawing => drawing, wrong, broken } = currentAdvice() ?? {};
  const cursor = game.showsCursor && !game.walkthrough ? game.cursor : null;
  game.picture.paint(staged(gesture?.preview ?? game.drawing), { wrong, broken, cursor });
}

function show() {
  const advice = currentAdvice();
  paint();
  showProgress(game);
  showControls();
  if (advice === shownAdvice) return;
  shownAdvice = advice;
  showAdvice(advice);
  game.view.dwellOn(advice?.place ?? []);
}

function showControls() {
  const { walkthrough, progress, tools } = game;
  $("playing").hidden = $("tour").hidden = $("restart").hidden = Boolean(walkthrough);
  $("touring").hidden = !walkthrough;
  if (walkthrough) Object.assign($("frame"), { max: walkthrough.frames.length - 1, value: walkthrough.index });
  $("hint").textContent = game.advice?.next?.[0] ?? "Hint";
  $("pad").classList.toggle("pencil", tools.isPencil);
  $("unsaved").hidden = progress.isSaved;
  for (const button of $("tools").children) button.setAttribute("aria-pressed", button.value === tools.inHand);
  const idle = {
    undo: !progress.past.length,
    redo: !progress.future.length,
    restart: !game.drawing.size,
    earlier: walkthrough?.index === 0,
    later: walkthrough?.frame === walkthrough?.frames.at(-1),
  };
  for (const [id, isIdle] of Object.entries(idle)) $(id).setAttribute("aria-disabled", isIdle);
}

function showAdvice(advice) {
  const hadFocus = $("advice").contains(document.activeElement);
  const { words = [], choices = [], regions = {}, mood = "plain" } = advice ?? {};
  document.body.classList.toggle("advising", Boolean(advice?.place));
  $("advice").className = advice ? mood : "silent";
  $("words").replaceChildren(...words.map(text => paragraph(text, regions)));
  $("advice").scrollTop = 0;
  $("choices").replaceChildren(...choices.map(([label, onclick]) => html("button", label, { onclick })));
  $("close").hidden = !advice || advice !== game.advice;
  const following = [...games.slice(games.indexOf(game)), ...games];
  const unsolved = advice === SOLVED && following.find(each => !each.isSolved);
  $("next").hidden = !unsolved;
  $("next").href = `#${games.indexOf(unsolved) + 1}`;
  // The button that had the focus has gone.
  if (hadFocus) $("hint").focus({ preventScroll: true });
}

// A letter that names a region gets the region's colour. It follows a word, unlike the "A" that begins a sentence.
function paragraph(text, regions) {
  const element = html("p");
  text.split(/\b([A-Z])\b/).forEach((piece, index, pieces) => {
    const namesRegion = index % 2 === 1 && regions[piece] && /[a-zA-Z,] $/.test(pieces[index - 1]);
    if (!namesRegion) return element.append(piece);
    const letter = element.appendChild(html("span", piece, { className: "region" }));
    letter.style.setProperty("--region", `var(--${regions[piece]})`);
  });
  return element;
}

function announceCell() {
  if (game.cursor !== null) $("spoken").textContent = cellInWords(game.puzzle, game.drawing, game.cursor);
}

function takeTool(tool) {
  game.tools.inHand = tool;
  show();
}

function layOutControls() {
  const { tools, article } = game;
  const toolButton = value => html("button", tools.nameOf(value), { value, onclick: () => takeTool(value) });
  $("tools").replaceChildren(...tools.all.map(toolButton));

  const keys = tools.keys.map(padKey);
  if (keys.length) keys.push(html("button", "⌫", { ariaLabel: "Clear the cell", onclick: () => game.clearCell() }));
  $("pad").replaceChildren(...keys);
  $("pad").style.setProperty("--keys", Math.ceil(keys.length / Math.ceil(keys.length / 11)) || 1);

  article.querySelector("header").append($("zoom"));
  $("task").textContent = $("rules").textContent = article.querySelector(".task").textContent;
  for (const example of $("examples").children) example.hidden = example.dataset.example !== article.dataset.example;
  for (const line of document.querySelectorAll("[data-for]")) {
    line.hidden = !line.dataset.for.split(" ").some(topic => tools.topics.includes(topic));
  }
}

function padKey({ text, name, figure }) {
  const { tools } = game;
  const onclick = () => (tools.hasDigitPad ? game.type(text, tools.isPencil) : game.write(text, tools.isPencil));
  const button = html("button", figure === null ? text : "", { ariaLabel: name, onclick });
  if (figure !== null) {
    const icon = button.appendChild(svg("svg", { viewBox: `${-SPOT} ${-SPOT} ${2 * SPOT} ${2 * SPOT}` }));
    icon.append(svg("use", { href: `#f${figure}` }));
  }
  return button;
}

// The index

function showProgress({ article, drawing, isSolved }) {
  article.classList.toggle("solved", isSolved);
  article.querySelector(".progress").textContent = isSolved ? "✓ Solved" : drawing.size ? "Started" : "";
}

function showCard(each) {
  each.picture.paint(each.drawing);
  showProgress(each);
  $("tally").textContent = `${document.querySelectorAll("article.solved").length} of ${games.length} solved`;
}

// Takes over what the player has done in other tabs.
function catchUp() {
  for (const each of games.filter(({ progress }) => progress.refresh())) {
    showCard(each);
    if (each !== game) continue;
    game.review();
    show();
  }
}

// The address says which puzzle is in play. A collection whose address names none shows its index.
function followAddress() {
  const before = game;
  if (before) putAway();
  else indexScroll = scrollY;
  game = games.length > 1 ? (games[location.hash.slice(1) - 1] ?? null) : games[0];
  document.body.classList.toggle("playing", Boolean(game));
  if (game) return bringOut();
  document.title = pageTitle;
  $("home").removeAttribute("href");
  if (!before) return;
  scrollTo(0, indexScroll);
  before.article.scrollIntoView({ block: "nearest" });
  before.article.querySelector("a").focus({ preventScroll: true });
}

const GRID_ATTRIBUTES = {
  tabindex: 0,
  role: "application",
  "aria-label": "The grid. Arrow keys move from cell to cell.",
};

function bringOut() {
  const { article, judge } = game;
  article.classList.add("open");
  for (const [name, value] of Object.entries(GRID_ATTRIBUTES)) game.window.setAttribute(name, value);
  layOutControls();
  if (games.length > 1) {
    document.title = `${article.querySelector("h2").textContent} · ${pageTitle}`;
    $("home").href = "#";
    article.querySelector("a").tabIndex = -1; // it leads nowhere now
  }
  scrollTo(0, 0);
  showControls();
  game.view.open();
  game.advise(judge.isUnique || game.isSolved ? unfinishedAdvice(game) : howManySolutions(judge));
  if (games.length > 1) game.window.focus({ preventScroll: true });
}

function putAway() {
  const { article } = game;
  gesture = shownAdvice = null;
  closeMenu();
  showAdvice(null);
  game.reset();
  game.view.close();
  article.classList.remove("open", "cheering");
  article.querySelector("a")?.removeAttribute("tabindex");
  for (const name of Object.keys(GRID_ATTRIBUTES)) game.window.removeAttribute(name);
  showCard(game);
}

function closeMenu() {
  if (isMenuOpen()) $("more").hidePopover();
}
