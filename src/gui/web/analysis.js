// Live analysis of the position on the board: best lines, book moves and table verdicts.
import { div, fill, html, span } from "../../review/web/dom.js";
import { text } from "./text.js";

/** @typedef {import("../../review/web/tree.js").Step} Step */
/** @typedef {import("./server.js").Knowledge} Knowledge */
/** @typedef {import("./server.js").Thoughts} Thoughts */

const LINES = 3;

export class Analysis {
  #switch = html("input", { type: "checkbox", role: "switch", "aria-label": text.engine });
  #score = span("verdict", "");
  #effort = span("muted", "");
  #lines = div("lines");
  #knowledge = div("knowledge");
  element = div("analysis", [
    html("label", { class: "engine" }, [this.#score, div("about", [text.engine, this.#effort]), this.#switch]),
    this.#lines,
    this.#knowledge,
  ]);
  /** Counts the searches, so that what an earlier one finds is dropped. */
  #search = 0;
  #isRunning = false;
  #viewer;
  #server;
  #follow;

  /**
   * @param {import("../../review/web/viewer.js").Viewer} viewer @param {import("./server.js").Server} server
   * @param {import("./store.js").Preferences} preferences @param {(steps: Step[]) => void} follow
   */
  constructor(viewer, server, preferences, follow) {
    this.#viewer = viewer;
    this.#server = server;
    this.#follow = follow;
    this.#switch.checked = preferences.isEngineOn;
    this.#switch.addEventListener("change", () => {
      preferences.isEngineOn = this.#switch.checked;
      this.#switch.blur();
      viewer.refresh();
    });
  }

  /** Analyses the position on the board, in place of any other. */
  async start() {
    const [search, { tree, node }] = [this.#clear(), this.#viewer];
    const request = { line: tree.line(node), lines: this.#switch.checked ? LINES : 0 };
    this.#lines.hidden = !this.#switch.checked;
    this.#isRunning = true;
    await this.#server.ask("analyse", request, (/** @type {Knowledge | Thoughts} */ news) => {
      if (search !== this.#search) return;
      if ("book" in news) this.#showKnowledge(news);
      else this.#showThoughts(news);
    });
    if (search === this.#search) this.#isRunning = false;
  }

  stop() {
    this.#clear();
    if (this.#isRunning && this.#server.isConnected) this.#server.ask("stop");
    this.#isRunning = false;
  }

  /** The last position's book stays until the next comes, lest the list jump, but cannot be clicked. */
  #clear() {
    this.#score.textContent = this.#viewer.node.note?.evaluation.text ?? "";
    this.#effort.textContent = "";
    this.#lines.replaceChildren();
    this.#knowledge.inert = true;
    return ++this.#search;
  }

  /** @param {Thoughts} thoughts */
  #showThoughts({ depth, speed, lines }) {
    this.#score.textContent = lines[0].evaluation.text;
    this.#effort.textContent = text.effort(depth, (speed / 1e6).toFixed(1));
    this.#viewer.setEvaluation(lines[0].evaluation);
    this.#viewer.setArrows(lines.map(({ steps }, index) => ({ move: steps[0].move, kind: index ? "other" : "best" })));
    fill(
      this.#lines,
      lines.map(({ evaluation, steps }) => div("line", [span("worth", evaluation.text), ...this.#lineButtons(steps)])),
    );
  }

  /** @param {Step[]} steps */
  #lineButtons(steps) {
    const { tree, node } = this.#viewer;
    return steps.map((step, index) => {
      const number = tree.number(node.ply + index + 1);
      const follow = () => this.#follow(steps.slice(0, index + 1));
      // The lines change between a press and its release, so a click would often be lost.
      const press = (/** @type {Event} */ event) => /** @type {PointerEvent} */ (event).button === 0 && follow();
      const type = (/** @type {Event} */ event) => /** @type {MouseEvent} */ (event).detail === 0 && follow();
      return html("button", { class: "move", pointerdown: press, click: type }, [
        (index === 0 || number.endsWith(".")) && span("count", number),
        step.move,
      ]);
    });
  }

  /** @param {Knowledge} knowledge */
  #showKnowledge({ book, tables }) {
    /** @param {Step} step @param {string} kind @param {string} worth */
    const chip = (step, kind, worth) => {
      return html("button", { class: `chip ${kind}`, click: () => this.#follow([step]) }, [
        step.move,
        span("score", worth),
      ]);
    };
    const bookChips = book.map(({ step, evaluation }) => chip(step, "book", evaluation.text));
    const tableChips = tables.map(({ step, result }) => chip(step, result, text.verdicts[result]));
    const [title, chips] = tables.length ? [text.tables, tableChips] : [text.book, bookChips];
    fill(this.#knowledge, chips.length ? [html("h2", {}, [title]), div("chips", chips)] : []);
    this.#knowledge.inert = false;
  }
}
