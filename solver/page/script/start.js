// What each button does, and the start of the page.

const ZOOM_STEP = 1.4;
// The storage of this tab remembers that the walkthrough was left, so that a reload does not open it again.
const WALKTHROUGH_LEFT = `solve walkthrough left ${games[0].puzzle.key}`;

const actions = {
  undo: () => game.undo(),
  redo: () => game.redo(),
  check: () => game.advise(check(game)),
  hint: () => (game.advice?.next ? game.advice.next[1]() : game.advise(hint(game))),
  close: () => game.advise(null),
  larger: () => game.view.zoomTo(game.view.cell * ZOOM_STEP),
  smaller: () => game.view.zoomTo(game.view.cell / ZOOM_STEP),
  restart() {
    closeMenu();
    if (!game.drawing.size) return;
    game.advise(askToStartAgain(game));
    $("choices").lastChild.focus({ preventScroll: true });
  },
  tour() {
    closeMenu();
    game.walkthrough = new Walkthrough(game);
    game.advise(null);
    $("later").focus({ preventScroll: true });
  },
  earlier: () => game.walkthrough.turnTo(game.walkthrough.index - 1),
  later: () => game.walkthrough.turnTo(game.walkthrough.index + 1),
  leave() {
    game.walkthrough = null;
    store("sessionStorage", WALKTHROUGH_LEFT, "yes");
    show();
    $("hint").focus({ preventScroll: true });
  },
  adopt() {
    const { walkthrough } = game;
    actions.leave();
    walkthrough.playFromHere();
  },
};

// Does what a button does, and says whether there is such a button.
function act(id) {
  actions[id]?.();
  return id in actions;
}

// Some browsers print long after they were asked to, so the choice holds until the next key or touch.
function printPage(isBlank) {
  closeMenu();
  if (isBlank) for (const each of games) each.picture.prepareBlank();
  document.body.classList.toggle("blank", isBlank);
  print();
}

for (const id of Object.keys(actions)) $(id).onclick = () => act(id);
for (const button of document.querySelectorAll(".print")) button.onclick = () => printPage(button.value === "blank");
$("frame").oninput = () => game.walkthrough.turnTo($("frame").valueAsNumber);
listenToPointers();
listenToKeys();
for (const use of ["keydown", "pointerdown"]) addEventListener(use, () => document.body.classList.remove("blank"));
addEventListener("hashchange", followAddress);
// A tab that was asleep may have missed the news of a change to the storage.
for (const news of ["storage", "pageshow", "visibilitychange"]) addEventListener(news, catchUp);

document.body.classList.add("scripted");
games.forEach(showCard);
followAddress();
if (page.atWalkthrough && !stored("sessionStorage", WALKTHROUGH_LEFT)) actions.tour();
