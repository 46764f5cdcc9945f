// Live analysis of the position on the board: best lines, book moves and table verdicts.
import { div, fill, html, span } from "#shared/dom.js";
import { text } from "./text.js";

/** @import { Knowledge, Step, TableRow, Thoughts } from "#messages" */
/** @import { Viewer } from "#shared/viewer.js" */
/** @import { Service } from "./service.js" */
/** @import { Preferences } from "./store.js" */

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
  #service;
  #follow;

  /**
   * @param {Viewer} viewer @param {Service} service
   * @param {Preferences} preferences @param {(steps: Step[]) => void} follow
   */
  constructor(viewer, service, preferences, follow) {
    this.#viewer = viewer;
    this.#service = service;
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
    await this.#service.run("analyse", request, (news) => {
      if (search !== this.#search) return;
      if ("book" in news) this.#showKnowledge(news);
      else this.#showThoughts(news);
    });
    if (search === this.#search) this.#isRunning = false;
  }

  stop() {
    this.#clear();
    if (this.#isRunning) this.#service.stop();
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
  #showThoughts({ depth, speed, lines, isProved }) {
    this.#score.textContent = lines[0].evaluation.text;
    this.#effort.textContent = isProved ? text.proved(depth) : text.effort(depth, (speed / 1e6).toFixed(1));
    this.#viewer.setEvaluation(lines[0].evaluation);
    this.#viewer.setArrows(lines.map(({ steps }, index) => ({ move: steps[0].move, kind: index ? "other" : "best" })));
    fill(
      this.#lines,
      lines.map(({ evaluation, steps, isWhole }) => {
        return div(isWhole ? "line whole" : "line", [span("worth", evaluation.text), ...this.#lineButtons(steps)]);
      }),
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
    const bookChips = book.map(({ step, evaluation }) => this.#chip(step, "book", evaluation.text));
    if (tables.length) fill(this.#knowledge, this.#verdicts(tables));
    else fill(this.#knowledge, book.length ? [html("h2", {}, [text.book]), div("chips", bookChips)] : []);
    this.#knowledge.inert = false;
  }

  /** A row for each result, so that many moves of one kind do not hide the others. @param {TableRow[]} tables */
  #verdicts(tables) {
    const distance = (/** @type {TableRow} */ { result, plies }) => {
      return plies && (result === "win" || result === "loss") ? String(Math.ceil(plies / 2)) : "";
    };
    const groups = [...new Set(tables.map((row) => row.result))].map((result) => {
      const rows = tables.filter((row) => row.result === result);
      const chips = rows.map((row) => this.#chip(row.step, result, distance(row)));
      return div(`group ${result}`, [span("muted", `${text.verdicts[result]} (${rows.length})`), div("chips", chips)]);
    });
    return [html("h2", {}, [text.tables, tables.some(distance) && span("legend", text.distances)]), ...groups];
  }

  /** @param {Step} step @param {string} kind @param {string} worth */
  #chip(step, kind, worth) {
    const parts = [step.move, worth && span("score", worth)];
    return html("button", { class: `chip ${kind}`, click: () => this.#follow([step]) }, parts);
  }
}
