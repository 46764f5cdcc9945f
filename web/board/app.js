// Joins the parts of the page, and decides what runs for the position on the board.
import { div, fill, html, isForForm, span } from "#shared/dom.js";
import { emptyGame, GameTree } from "#shared/tree.js";
import { Viewer } from "#shared/viewer.js";
import { Analysis } from "./analysis.js";
import { Catalogue } from "./catalogue.js";
import { editDetails } from "./details.js";
import { askForPosition } from "./editor.js";
import { ExerciseList } from "./exercise-list.js";
import { ExerciseSearch } from "./exercise-search.js";
import { Files } from "./files.js";
import { GameList } from "./game-list.js";
import { MoveInput } from "./input.js";
import { Library, MY_GAMES } from "./library.js";
import { Links } from "./links.js";
import { askForNewGame, START } from "./new-game.js";
import { OpeningTree } from "./opening-tree.js";
import { Play } from "./play.js";
import { offerFiles } from "./saving.js";
import { Refusal, Service } from "./service.js";
import { Shelf } from "./shelf.js";
import { signOf, Squares } from "./squares.js";
import { announcement, describe } from "./status.js";
import { atStart } from "./store.js";
import { text } from "./text.js";
import { Tools } from "./tools.js";
import { Trainer } from "./trainer.js";
import { button, ignoreStrayClicks, keepEditing, labelledButton, toast } from "./widgets.js";
import { Workspace } from "./workspace.js";

const service = new Service();
const viewer = new Viewer(new GameTree(emptyGame(START)));
const play = new Play(viewer, service);
const library = new Library();
const catalogue = new Catalogue(library, service);
const workspace = new Workspace(viewer, play, library, catalogue);
const tools = new Tools(viewer, service, workspace);
const analysis = new Analysis(viewer, service, workspace.preferences, (steps) => tools.follow(steps));
const links = new Links(service, workspace);
const list = new GameList(library, catalogue, workspace);
const files = new Files({ service, library, catalogue, workspace, list, links });
const openingTree = new OpeningTree(viewer, { service, library, catalogue, workspace, list }, (steps) =>
  tools.follow(steps),
);
const shelf = new Shelf(library, workspace, { list: () => list.open(), details: () => editDetails(viewer, play.isOn) });
const input = new MoveInput(viewer.board, (step, animate) => {
  if (play.isOn) play.move(step, animate);
  else tools.follow([step], animate);
});
const squares = new Squares(viewer, input, announce);
const trainer = new Trainer(service, announce);
const exerciseSearch = new ExerciseSearch({ service, library, catalogue });
const exerciseList = new ExerciseList(trainer, exerciseSearch, { library, catalogue, workspace });
const status = div("status");
const announcer = html("div", { class: "announcer", "aria-live": "polite", "aria-atomic": "true" });
const offline = html("div", { class: "offline", role: "alert", hidden: true }, [text.offline]);
const notKept = html("div", { class: "not-kept", role: "alert", hidden: true }, [text.notKept]);

/** @param {string} message */
function announce(message) {
  if (announcer.textContent !== message) announcer.textContent = message;
}

const viewerInSight = () => (trainer.isOpen ? trainer.viewer : viewer);

const isAtExercises = () => trainer.isOpen || exerciseSearch.isRunning;

/** Exercises take the engine, and solving them takes the board's place. */
function onExercisesToggle() {
  if (isAtExercises()) {
    workspace.keepClocks();
    play.suspend();
  }
  const [shown, hidden] = trainer.isOpen ? [trainer.viewer, viewer] : [viewer, trainer.viewer];
  // Two boards in one page would share the names of their gradients.
  hidden.element.replaceWith(shown.element);
  viewer.refresh();
}

let latestStudy = 0;

/** Has the engine score the moves of the opening tree, if that is open, and then analyse. */
async function study() {
  const turn = ++latestStudy;
  openingTree.update();
  openingTree.stop();
  const isIdle = play.isOn || tools.isReviewing || isAtExercises() || document.hidden || !service.isConnected;
  if (isIdle || openingTree.isOpen) analysis.stop();
  if (isIdle) return;
  try {
    if (openingTree.isOpen) await openingTree.show(workspace.preferences.isEngineOn);
  } finally {
    if (turn === latestStudy) analysis.start();
  }
}

/** For a change to the collections that leaves the position as it is. */
function updateTree() {
  if (openingTree.isOpen) study();
  else openingTree.update();
}

let latestShow = 0;

async function onShow() {
  const [show, { tree, node }] = [++latestShow, viewer];
  workspace.keep();
  input.offer(null);
  for (const part of [tools, play, files, squares]) part.update();
  shelf.update(tools.isReviewing);
  analysis.element.hidden = tools.element.hidden = play.isOn;
  viewer.element.classList.toggle("playing", play.isOn);
  study();
  if (!service.isConnected) return;
  const standing = await service.ask("position", { line: tree.line(node) });
  if (show !== latestShow) return;
  fill(status, describe(viewer, standing, play));
  if (!trainer.isOpen) announce(announcement(viewer, status));
  const isUsersMove = node === tree.end && play.isUsersTurn && !standing.ending;
  input.offer((play.isOn ? isUsersMove : !tools.isReviewing && !play.isTooLate) ? standing : null);
}

/** @param {boolean} isConnected */
function onConnection(isConnected) {
  offline.hidden = isConnected;
  catalogue.forget();
  viewer.refresh();
  trainer.viewer.refresh();
  if (!isConnected) return play.pause();
  play.proceed();
  if (!links.isWaiting) exerciseList.resume();
  links.followAddress();
}

/** Takes in what other tabs have done to the games. */
async function catchUp() {
  // A review ends in a change to the version that it was begun on, so both are kept.
  await (tools.isReviewing ? library.refresh() : workspace.refresh());
  shelf.update(tools.isReviewing);
  updateTree();
}

/** @param {string} fen */
async function usePosition(fen) {
  await service.ask("position", { line: { start: fen, moves: [] } });
  workspace.add(atStart(emptyGame(fen), viewerInSight().board.flipped));
}

function newGame() {
  askForNewGame(viewerInSight(), workspace.preferences, (snapshot) => {
    workspace.add(snapshot);
    play.resume();
  });
}

function buildPage() {
  const menu = html("nav", {}, [
    labelledButton("play", text.newGame, newGame),
    labelledButton("graph", text.newAnalysis, () => workspace.addBlank(MY_GAMES)),
    labelledButton("target", text.exercises, () => exerciseList.open()),
    labelledButton("edit", text.setUp, () => askForPosition(viewerInSight(), usePosition)),
    labelledButton("list", text.games, () => list.open()),
    labelledButton("open", text.open, () => files.askForFile()),
    labelledButton("save", text.save, () => offerFiles(viewerInSight(), { service, library, catalogue, workspace })),
    labelledButton("link", text.share, () => links.share(viewerInSight())),
  ]);
  viewer.board.element.after(squares.element);
  viewer.side.prepend(status, analysis.element, openingTree.element);
  viewer.side.lastElementChild?.before(play.element, tools.element);
  viewer.info.prepend(shelf.element);
  const firstSteps = [
    button(text.playEngine, newGame, "button primary"),
    button(text.solveExercises, () => exerciseList.open(null)),
  ];
  viewer.info.append(div("welcome card padded", [text.welcome, ...firstSteps]));
  const header = html("header", {}, [span("brand", "shashki"), menu]);
  document.body.append(header, offline, notKept, files.notice, viewer.element, announcer);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (isForForm(event) || event.altKey || event.defaultPrevented) return;
  const [sign, isCommand] = [signOf(event), event.ctrlKey || event.metaKey];
  const isTravel = isCommand && !trainer.isOpen && (sign === "z" || sign === "y");
  const isStep = !isCommand && !play.isRunning && (sign === "n" || sign === "p");
  if (isTravel) workspace.travel(sign === "y" || event.shiftKey ? "redo" : "undo");
  else if (isStep) (trainer.isOpen ? trainer : workspace).step(sign === "n" ? 1 : -1);
  else return;
  event.preventDefault();
}

/** A phone may close a hidden page with no further word. */
function onHide() {
  keepEditing();
  workspace.keepClocks();
}

function listen() {
  viewer.onShow = onShow;
  play.onResume = () => workspace.keepClocks();
  workspace.onReplace = () => service.stop();
  workspace.onTurn = () => trainer.close();
  trainer.onToggle = exerciseSearch.onToggle = onExercisesToggle;
  trainer.onList = () => exerciseList.open();
  trainer.onAnalyse = (snapshot) => workspace.add(snapshot, MY_GAMES);
  files.offerExercises = (collection) => exerciseList.offer(collection);
  openingTree.onChange = study;
  library.onFilesChange = updateTree;
  library.database.onForeignWrite = catchUp;
  library.database.onWritten = () => (notKept.hidden = !library.database.hasRefused);
  ignoreStrayClicks();
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    if (service.isConnected) toast(text.failed(event.reason.message));
  });
  addEventListener("pagehide", onHide);
  addEventListener("beforeunload", (event) => library.database.hasRefused && event.preventDefault());
  addEventListener("hashchange", () => links.followAddress());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) onHide();
    else catchUp().then(() => library.database.retry());
    if (!play.isOn) viewer.refresh();
  });
  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (pasted && !isForForm(event)) files.paste(pasted);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    files.open(file);
  });
}

async function start() {
  const wasPlaying = await workspace.start();
  buildPage();
  listen();
  notKept.hidden = !library.database.hasRefused;
  viewer.refresh();
  // A link is not to take a game from the tab in which it is being played.
  if (wasPlaying && !links.isWaiting) play.resume();
  service.connect(onConnection);
}

start();
