// The board on which exercises are solved. It stands in for the other one, whose game stays as it is.
import { div, fill, html, span } from "#shared/dom.js";
import { icon, iconButton } from "#shared/icons.js";
import { emptyGame, GameTree } from "#shared/tree.js";
import { Viewer } from "#shared/viewer.js";
import { Attempt } from "./attempt.js";
import { MoveInput } from "./input.js";
import { START } from "./new-game.js";
import { isSolved, markSolved, setBookmark } from "./solved.js";
import { Squares } from "./squares.js";
import { announcement } from "./status.js";
import { text } from "./text.js";
import { labelledButton, toast } from "./widgets.js";

/** @import { ExerciseView } from "#messages" */
/** @import { TreeNode } from "#shared/tree.js" */
/** @import { Service } from "./service.js" */
/** @import { Snapshot } from "./store.js" */
/** @typedef {{ collection: string | null, name: string, exercises: ExerciseView[] }} ExerciseSet */

const HARDEST_GRADE = 5;

/** @param {number} grade */
export function stars(grade) {
  const attributes = { class: "stars", role: "img", title: text.grade(grade), "aria-label": text.grade(grade) };
  return html("span", attributes, ["★".repeat(grade), span("unlit", "★".repeat(HARDEST_GRADE - grade))]);
}

export class Trainer {
  /** Called when it has opened or closed. */
  onToggle = () => {};
  /** Called for the list of exercises. */
  onList = () => {};
  /** Called to take the moves to the other board. @type {(snapshot: Snapshot) => unknown} */
  onAnalyse = () => {};
  viewer = new Viewer(new GameTree(emptyGame(START)));
  /** @type {ExerciseSet} */
  set = { collection: null, name: "", exercises: [] };
  #index = 0;
  /** @type {Attempt | null} */
  #attempt = null;
  #latestShow = 0;
  /** The position whose piece has been given away. @type {TreeNode | null} */
  #hinted = null;
  #input = new MoveInput(this.viewer.board, (step, animate) => this.#attempt?.move(step, animate));
  #status = div("status");
  #name = span("name", "");
  #number = html("input", {
    type: "number",
    min: 1,
    "aria-label": text.exerciseNumber,
    change: () => this.#show(this.#number.valueAsNumber - 1),
  });
  #count = span("muted place", "");
  #buttons = {
    hint: labelledButton("hint", text.hint, () => this.#hint()),
    solution: labelledButton("eye", text.solution, () => this.#attempt?.giveUp()),
    retry: labelledButton("undo", text.tryAgain, () => this.#retry()),
    analyse: labelledButton("graph", text.analyse, () => this.#analyse()),
    next: labelledButton("play", text.nextUnsolved, () => this.#showUnsolved()),
  };
  #turners = {
    previous: iconButton("previous", text.previousExercise, () => this.step(-1)),
    next: iconButton("next", text.nextExercise, () => this.step(1)),
  };
  #squares;
  #service;
  #announce;

  /** @param {Service} service @param {(message: string) => void} announce */
  constructor(service, announce) {
    const { viewer } = this;
    this.#service = service;
    this.#announce = announce;
    this.#squares = new Squares(viewer, this.#input, announce);
    viewer.onShow = () => this.#onShow();
    viewer.element.classList.add("playing", "trainer");
    viewer.board.element.after(this.#squares.element);
    viewer.side.prepend(this.#status);
    viewer.side.lastElementChild?.before(div("play", Object.values(this.#buttons)));
    const leave = iconButton("close", text.leaveExercises, () => this.close());
    viewer.info.prepend(
      div("shelf card", [
        html("button", { class: "plain title", click: () => this.onList() }, [icon("target"), this.#name]),
        div("turner", [this.#turners.previous, this.#number, this.#count, this.#turners.next, leave]),
      ]),
    );
  }

  get isOpen() {
    return this.#attempt !== null;
  }

  /** @param {ExerciseSet} set @param {number} index */
  open(set, index) {
    this.set = set;
    this.#show(index);
    this.onToggle();
  }

  close() {
    setBookmark(null);
    if (!this.#attempt) return;
    this.#attempt = null;
    this.onToggle();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.#show(this.#index + direction);
  }

  /** @param {number} index */
  #show(index) {
    const { collection, name, exercises } = this.set;
    const exercise = exercises[index];
    if (exercise) this.#index = index;
    this.#number.value = String(this.#index + 1);
    if (!exercise) return;
    this.#name.textContent = name;
    this.#count.textContent = `/ ${exercises.length}`;
    this.#turners.previous.disabled = index === 0;
    this.#turners.next.disabled = index + 1 === exercises.length;
    setBookmark({ collection, fen: exercise.game.start });
    this.#attempt = new Attempt(exercise, this.viewer, this.#service);
    this.#attempt.onSolved = () => markSolved(exercise) || toast(text.solvedNotKept);
    this.#attempt.begin();
  }

  #showUnsolved() {
    const { exercises } = this.set;
    const others = exercises.map((_, offset) => (this.#index + offset) % exercises.length).slice(1);
    const index = others.find((index) => !isSolved(exercises[index]));
    if (index === undefined) toast(text.noneUnsolved);
    else this.#show(index);
  }

  #retry() {
    if (this.#attempt?.isOver) this.#show(this.#index);
    else this.#attempt?.retry();
  }

  #hint() {
    const attempt = this.#attempt;
    if (!attempt) return;
    attempt.retry();
    toast(text.hintPiece(attempt.wanted.move.slice(0, 2)));
    this.#hinted = attempt.frontier;
  }

  #analyse() {
    const { tree, node, board } = this.viewer;
    this.onAnalyse({ game: tree.toView(), address: tree.address(node), flipped: board.flipped, contest: null });
  }

  async #onShow() {
    const [show, attempt, { tree, node }] = [++this.#latestShow, this.#attempt, this.viewer];
    this.#input.offer(null);
    if (!attempt) return;
    this.#squares.update();
    this.#describe(attempt);
    this.#announce(announcement(this.viewer, this.#status));
    if (attempt.isOver || node !== attempt.frontier || !this.#service.isConnected) return;
    const standing = await this.#service.ask("position", { line: tree.line(node) });
    if (show !== this.#latestShow) return;
    this.#input.offer(standing);
    if (this.#hinted === node) this.#input.choose(attempt.wanted.move.slice(0, 2));
  }

  /** @param {Attempt} attempt */
  #describe({ exercise, side, state, isOver, isWrong }) {
    const buttons = this.#buttons;
    const progress = state === "begun" && isSolved(exercise) ? text.solvedBefore : text.attempt[state];
    fill(this.#status, [
      div("mover", [span(`disc ${side}`, ""), text.tasks[exercise.goal][side]]),
      div(`reminder progress ${state}`, [progress, stars(exercise.grade)]),
    ]);
    buttons.hint.disabled = buttons.solution.disabled = isOver;
    buttons.retry.disabled = !isOver && !isWrong;
    buttons.retry.classList.toggle("urged", isWrong);
    buttons.next.classList.toggle("urged", isOver);
  }
}
