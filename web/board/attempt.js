// One go at an exercise: the user's moves, the replies, and the refutation of a wrong try.
import { GameTree, sideToMove } from "#shared/tree.js";

/** @import { ExerciseView, Step, TryOutcome } from "#messages" */
/** @import { TreeNode } from "#shared/tree.js" */
/** @import { Viewer } from "#shared/viewer.js" */
/** @import { Service } from "./service.js" */

/** Between moves that play by themselves. */
const PAUSE_MILLIS = 700;

export class Attempt {
  /** Called when the last move of the solution is found. */
  onSolved = () => {};
  /** @type {"begun" | "right" | "solved" | "shown" | TryOutcome} */
  state = "begun";
  /** The position in which the next move is to be found. */
  frontier;
  #tree;
  #viewer;
  #service;

  /** @param {ExerciseView} exercise @param {Viewer} viewer @param {Service} service */
  constructor(exercise, viewer, service) {
    this.exercise = exercise;
    this.#tree = new GameTree(exercise.game);
    this.frontier = this.#tree.root;
    this.#viewer = viewer;
    this.#service = service;
  }

  get side() {
    return sideToMove(this.#tree.root);
  }

  get isOver() {
    return this.state === "solved" || this.state === "shown";
  }

  get isWrong() {
    return !this.isOver && this.frontier.children.length > 0;
  }

  /** The move to be found. */
  get wanted() {
    return this.exercise.solution[this.frontier.ply];
  }

  begin() {
    this.#viewer.load(this.#tree, this.frontier, this.side === "black");
  }

  /** Takes a wrong try back. */
  retry() {
    this.frontier.children = [];
    this.state = this.frontier.parent ? "right" : "begun";
    this.#viewer.load(this.#tree, this.frontier);
  }

  /** @param {Step} step @param {boolean} animate */
  move(step, animate) {
    const [{ solution, alsoRight, sequel }, { frontier }] = [this.exercise, this];
    const [reply, isWanted] = [solution[frontier.ply + 1], step.move === this.wanted.move];
    frontier.children = [];
    const node = this.#tree.append(frontier, step);
    if (isWanted && reply) {
      [this.frontier, this.state] = [this.#tree.append(node, reply), "right"];
    } else if (isWanted || (!reply && alsoRight.some(({ move }) => move === step.move))) {
      this.state = "solved";
      if (isWanted) this.#extend(node, sequel);
      this.onSolved();
    } else {
      this.state = "unclear";
      this.#refute(node);
    }
    this.#viewer.redraw();
    this.#viewer.go(node, { animate });
    this.#playOut();
  }

  /** Plays the rest of the solution. */
  giveUp() {
    const { solution, sequel } = this.exercise;
    this.frontier.children = [];
    this.#extend(this.frontier, [...solution.slice(this.frontier.ply), ...sequel]);
    this.state = "shown";
    this.#viewer.load(this.#tree, this.frontier);
    this.#playOut();
  }

  /** @param {TreeNode} node */
  async #refute(node) {
    const request = { line: this.#tree.line(this.frontier), move: node.move, goal: this.exercise.goal };
    const refutation = await this.#service.run("refute", request);
    if (!refutation || this.#viewer.tree !== this.#tree || this.frontier.children[0] !== node) return;
    this.state = refutation.outcome;
    if (this.state === "loses" || this.state === "misses-win") node.marks = ["?"];
    this.#extend(node, refutation.steps);
    this.#viewer.redraw();
    if (this.#viewer.node !== node) return this.#viewer.refresh();
    this.#viewer.go(node);
    this.#playOut();
  }

  /** @param {TreeNode} node @param {Step[]} steps */
  #extend(node, steps) {
    let last = node;
    for (const step of steps) last = this.#tree.append(last, step);
  }

  /** Steps to the end of the line, unless the user goes elsewhere. */
  #playOut() {
    const { node } = this.#viewer;
    const [next] = node.children;
    if (!next) return;
    setTimeout(() => {
      if (this.#viewer.node !== node || node.children[0] !== next) return;
      this.#viewer.go(next);
      this.#playOut();
    }, PAUSE_MILLIS);
  }
}
