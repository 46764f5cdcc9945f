// A game against the engine.
import { div } from "#shared/dom.js";
import { COLORS, opponent, sideToMove } from "#shared/tree.js";
import { Clock } from "./clock.js";
import { text } from "./text.js";
import { confirm, labelledButton, toast } from "./widgets.js";

/** @import { Ending, Step } from "#messages" */
/** @import { Color } from "#shared/tree.js" */
/** @import { Viewer } from "#shared/viewer.js" */
/** @import { Service } from "./service.js" */
/** @import { Contest, Times } from "./store.js" */
/** @typedef {Ending | { winner: Color | null, reason: keyof typeof TERMINATIONS }} GameEnding */

/** An instant reply would be hard to follow. */
const PAUSE_MILLIS = 400;
/** With less time than this, the engine does not pause. */
const SHORT_OF_TIME_MILLIS = 20_000;
/** A move that comes so soon after the flag fell was meant for the game, and not for its analysis. */
const LATE_MOVE_MILLIS = 1500;

/** The `Termination` tag of each ending that the position does not show. */
export const TERMINATIONS = /** @type {const} */ ({
  time: "time forfeit",
  resignation: "resignation",
  agreement: "agreement",
});

export class Play {
  /** Called when a game is taken up. */
  onResume = () => {};
  /** Whether the flag has only just fallen. */
  isTooLate = false;
  #isPaused = false;
  /** Ends when the engine has answered the offer of a draw. @type {Promise<unknown>} */
  #drawOffer = Promise.resolve();
  /** @type {{ color: Color, level: number } | null} */
  #contest = null;
  /** Counts the changes of the game, so that an answer to an earlier state is dropped. */
  #turn = 0;
  #clock = new Clock((loser) => this.#finish({ winner: opponent(loser), reason: "time" }));
  #buttons = {
    takeBack: labelledButton("undo", text.takeBack, () => this.#takeBack()),
    hint: labelledButton("hint", text.hint, () => this.#hint()),
    draw: labelledButton("draw", text.offerDraw, () => this.#offerDraw()),
    resign: labelledButton("resign", text.resign, () => this.#confirmResignation()),
    leave: labelledButton("graph", text.analyse, () => this.#confirmLeaving()),
  };
  element = div("play", Object.values(this.#buttons));
  #viewer;
  #service;

  /** @param {Viewer} viewer @param {Service} service */
  constructor(viewer, service) {
    this.#viewer = viewer;
    this.#service = service;
    for (const color of COLORS) viewer.strips[color].append(this.#clock.faces[color]);
  }

  get isOn() {
    return this.#contest !== null;
  }

  get isRunning() {
    return this.isOn && !this.#isPaused;
  }

  get isUsersTurn() {
    return sideToMove(this.#viewer.tree.end) === this.#contest?.color;
  }

  /** @returns {Contest | null} */
  get contest() {
    return this.#contest && { ...this.#contest, times: this.#clock.read() };
  }

  /** The clocks of a game that is over. */
  get stopped() {
    return this.#contest ? null : this.#clock.read();
  }

  /** Sets a game, which waits for `resume`, or drops it. @param {Contest | null} contest @param {Times | null} stopped */
  set(contest, stopped = null) {
    this.#turn++;
    this.#isPaused = true;
    this.isTooLate = false;
    this.#contest = contest && { color: contest.color, level: contest.level };
    this.#clock.set(contest?.times ?? stopped);
  }

  /** Makes a running game wait for `resume`. */
  suspend() {
    if (this.isRunning) this.set(this.contest);
  }

  resume() {
    if (!this.#contest) return;
    this.#isPaused = false;
    this.#viewer.refresh();
    this.onResume();
    if (this.#service.isConnected) this.proceed();
  }

  /** Offers what can be done in the game as it stands. */
  update() {
    this.element.hidden = !this.isOn;
    this.#buttons.takeBack.disabled = !this.#beforeUsersMove();
    this.#buttons.hint.disabled = this.#buttons.draw.disabled = !this.isUsersTurn;
  }

  /** Stops the clock while the program cannot be reached. */
  pause() {
    this.#clock.run(null);
  }

  /** Makes either side's move. @param {Step} step @param {boolean} animate */
  move(step, animate) {
    const { tree } = this.#viewer;
    const mover = sideToMove(tree.end);
    this.#isPaused = false;
    if (!this.#clock.press(mover)) return this.#finish({ winner: opponent(mover), reason: "time" });
    const node = tree.append(tree.end, step);
    this.#viewer.redraw();
    this.#viewer.go(node, { animate });
    this.proceed();
  }

  /** Ends the game if it is over, and otherwise lets the side to move think. */
  async proceed() {
    const [turn, { tree }] = [++this.#turn, this.#viewer];
    if (!this.#contest || this.#isPaused) return;
    const { ending } = await this.#service.ask("position", { line: tree.line(tree.end) });
    if (turn !== this.#turn) return;
    if (ending) return this.#finish(ending);
    // The engine may still be on its way to the page, and that is not to cost it time. It answers once it is here.
    if (!this.isUsersTurn) await this.#service.run("stop", {});
    if (turn !== this.#turn) return;
    // As on playing sites, the clocks start with the first move.
    this.#clock.run(tree.end === tree.root ? null : sideToMove(tree.end));
    if (this.isUsersTurn) return;
    const step = await this.#think(this.#contest.level);
    if (step && turn === this.#turn) this.move(step, true);
  }

  /** @param {number} level */
  async #think(level) {
    const [{ tree }, times] = [this.#viewer, this.#clock.read()];
    const clock = times && { left: times[sideToMove(tree.end)], increment: times.increment };
    const millis = clock && clock.left < SHORT_OF_TIME_MILLIS ? 0 : PAUSE_MILLIS;
    const pause = new Promise((resolve) => setTimeout(resolve, millis));
    const step = await this.#service.run("play", { line: tree.line(tree.end), level, clock });
    await pause;
    return step;
  }

  /** The position in which the user last moved. */
  #beforeUsersMove() {
    const last = this.#viewer.tree.end.parent;
    return this.isUsersTurn ? last?.parent : last;
  }

  #takeBack() {
    const node = this.#beforeUsersMove();
    if (!node) return;
    for (let last = this.#viewer.tree.end; last !== node && last.parent; last = last.parent) {
      this.#clock.takeBack(sideToMove(last.parent));
    }
    node.children = [];
    this.#isPaused = false;
    this.#service.stop();
    this.#viewer.load(this.#viewer.tree, node);
    this.proceed();
  }

  async #hint() {
    const { tree } = this.#viewer;
    const [turn, node] = [this.#turn, tree.end];
    this.#viewer.go(node);
    // One search ends another, and the offer would go unanswered.
    await this.#drawOffer;
    if (turn !== this.#turn) return;
    const step = await this.#service.run("hint", { line: tree.line(node) });
    if (step && this.#viewer.node === node) this.#viewer.setArrows([{ move: step.move, kind: "better" }]);
  }

  async #offerDraw() {
    const [turn, { tree }] = [this.#turn, this.#viewer];
    const answer = this.#service.run("offer-draw", { line: tree.line(tree.end) });
    this.#drawOffer = answer.catch(() => {});
    const isAccepted = await answer;
    if (turn !== this.#turn) return this.isRunning && toast(text.drawLapsed);
    if (isAccepted === null) return;
    if (isAccepted) this.#finish({ winner: null, reason: "agreement" });
    else toast(text.drawDeclined);
  }

  #confirmResignation() {
    confirm(text.confirmResignation, text.resign, text.playOn, () => {
      if (this.#contest) this.#finish({ winner: opponent(this.#contest.color), reason: "resignation" });
    });
  }

  #confirmLeaving() {
    if (this.#clock.read()) confirm(text.confirmLeaving, text.analyse, text.playOn, () => this.#leave());
    else this.#leave();
  }

  #leave() {
    if (!this.#contest) return;
    this.set(null);
    this.#viewer.refresh();
    toast(text.gameLeft);
  }

  /** @param {GameEnding} ending */
  #finish({ winner, reason }) {
    const { tree } = this.#viewer;
    tree.result = winner ? { white: "1-0", black: "0-1" }[winner] : "1/2-1/2";
    const termination = Object.entries(TERMINATIONS).find(([name]) => name === reason);
    if (termination) tree.tags.Termination = termination[1];
    this.set(null, this.#clock.read());
    if (reason === "time") this.#refuseLateMoves();
    this.#viewer.redraw();
    // Showing the last position afresh would cut its animation short.
    if (this.#viewer.node === tree.end) this.#viewer.refresh();
    else this.#viewer.go(tree.end);
  }

  #refuseLateMoves() {
    this.isTooLate = true;
    setTimeout(() => {
      this.isTooLate = false;
      this.#viewer.refresh();
    }, LATE_MOVE_MILLIS);
  }
}
