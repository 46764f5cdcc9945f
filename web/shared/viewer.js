// A game to step through: the board, the move list, the graph and the summary.
import { Board } from "#shared/board.js";
import { div, fill, html, isForForm, span } from "#shared/dom.js";
import { Graph } from "#shared/graph.js";
import { iconButton } from "#shared/icons.js";
import { MoveList } from "#shared/moves.js";
import { gameCard, playerName, reviewCard } from "#shared/summary.js";
import { COLORS, endOfLine, markOf } from "#shared/tree.js";
import { words } from "#shared/words.js";

/** @import { Evaluation } from "#messages" */
/** @import { Arrow } from "#shared/board.js" */
/** @import { GameTree, TreeNode } from "#shared/tree.js" */

export class Viewer {
  board = new Board();
  /** Called once a position is shown. */
  onShow = () => {};
  #moves = new MoveList((node) => this.go(node));
  #graph = new Graph((node) => this.go(node));
  #summary = div("summary");
  #bar = div("bar", [div("share")]);
  #names = { white: span("name", ""), black: span("name", "") };
  /** Each player's line above or below the board. */
  strips = {
    white: div("strip white", [span("disc white", ""), this.#names.white]),
    black: div("strip black", [span("disc black", ""), this.#names.black]),
  };
  #steps = {
    first: () => this.go(this.tree.root),
    previous: () => this.go(this.node.parent ?? this.node),
    next: () => this.go(this.node.children[0] ?? this.node),
    last: () => this.go(endOfLine(this.node)),
    flip: () => this.turn(!this.board.flipped),
  };
  #buttons = /** @type {const} */ (["flip", "first", "previous", "next", "last"]);
  stage = div("stage", [this.strips.black, this.#bar, this.board.element, this.strips.white, this.#graph.element]);
  side = div("side card", [
    this.#moves.element,
    div(
      "steps",
      this.#buttons.map((name) => iconButton(name, words[name], this.#steps[name])),
    ),
  ]);
  info = div("info", [this.#summary]);
  element = html("main", {}, [this.stage, this.side, this.info]);

  /** @param {GameTree} tree */
  constructor(tree) {
    this.tree = tree;
    this.node = tree.root;
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {GameTree} tree @param {TreeNode} node */
  load(tree, node, flipped = this.board.flipped) {
    this.tree = tree;
    this.#orient(flipped);
    this.redraw();
    this.go(node);
  }

  /** Draws the game anew, after it has changed. */
  redraw() {
    const { tree } = this;
    for (const color of COLORS) this.#names[color].textContent = playerName(tree, color);
    this.#moves.draw(tree);
    this.#graph.draw(tree);
    fill(this.#summary, [gameCard(tree), reviewCard(tree, (node) => this.go(node))]);
  }

  /** @param {TreeNode} node */
  go(node, { animate = true } = {}) {
    const previous = this.node;
    this.node = node;
    this.board.show(node.fen, node.move);
    if (animate && node.parent === previous) this.board.animate(previous.fen, node.move);
    const mark = markOf(node);
    if (mark) this.board.setBadge(node.move, mark);
    this.refresh();
  }

  /** Brings all but the pieces up to date with the move on the board. */
  refresh() {
    this.setArrows([]);
    this.setEvaluation(this.node.note?.evaluation);
    this.#moves.select(this.node);
    this.#graph.select(this.node);
    this.onShow();
  }

  /** @param {boolean} flipped Whether Black is at the bottom. */
  turn(flipped) {
    this.#orient(flipped);
    this.go(this.node);
  }

  /** @param {boolean} flipped */
  #orient(flipped) {
    this.board.flipped = flipped;
    this.stage.classList.toggle("flipped", flipped);
  }

  /** Shows `arrows`, and the move that the review prefers to the last. @param {Arrow[]} arrows */
  setArrows(arrows) {
    const better = this.node.note && this.node.parent?.children.findLast((sibling) => sibling.label === "better");
    this.board.setArrows(better && !this.node.label ? [...arrows, { move: better.move, kind: "better" }] : arrows);
  }

  /** Without a score the bar is dimmed, and stays where it is. @param {Evaluation} [evaluation] */
  setEvaluation(evaluation) {
    this.#bar.classList.toggle("unknown", !evaluation);
    this.#bar.title = evaluation?.text ?? "";
    if (evaluation || !this.node.parent) this.#bar.style.setProperty("--share", String(evaluation?.share ?? 0.5));
  }

  /** Goes to another move that was tried in the same position. @param {number} offset */
  #switchVariation(offset) {
    const siblings = this.node.parent?.children ?? [];
    this.go(siblings[siblings.indexOf(this.node) + offset] ?? this.node);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.element.isConnected) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isForForm(event)) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: this.#steps.previous,
      ArrowRight: this.#steps.next,
      ArrowUp: () => this.#switchVariation(-1),
      ArrowDown: () => this.#switchVariation(1),
      Home: this.#steps.first,
      End: this.#steps.last,
      KeyF: this.#steps.flip,
    };
    // The code finds F in a Russian layout too.
    const action = actions[event.key] ?? actions[event.code];
    if (action) event.preventDefault();
    action?.();
  }
}
