// Opening and saving FEN and PDN.
import { div, html, span } from "../../review/web/dom.js";
import { knownTag } from "../../review/web/summary.js";
import { language, pick, words } from "../../review/web/words.js";
import { text } from "./text.js";
import { button, openDialog, toast } from "./widgets.js";

export class Files {
  /** The number of games in the file that is open. */
  #games = 0;
  #server;
  #show;

  /** @param {import("./server.js").Server} server @param {(game: import("../../review/web/tree.js").GameView) => void} show */
  constructor(server, show) {
    this.#server = server;
    this.#show = show;
  }

  /** The program keeps a file only for as long as the connection lasts. */
  forget() {
    this.#games = 0;
  }

  askForFile() {
    const field = html("textarea", {
      rows: 8,
      autofocus: true,
      placeholder: text.pasteHere,
      "aria-label": "FEN / PDN",
    });
    const picker = html("input", { type: "file", hidden: true });
    picker.addEventListener("change", () => {
      const [file] = picker.files ?? [];
      picker.value = "";
      if (file) this.open(file);
    });
    const actions = [
      button(text.chooseFile, () => picker.click()),
      this.#games > 1 && button(text.otherGame, () => this.#chooseGame()),
      button(text.open, () => this.open(new Blob([field.value])), "button primary"),
    ];
    openDialog(text.open, [field, picker, div("actions", actions)]);
  }

  /** Shows the file's only game, or asks which. @param {Blob} file */
  async open(file) {
    this.#games = await this.#server.open(file, (games) => toast(text.reading(games)));
    if (this.#games > 1) this.#chooseGame();
    else await this.#load(0);
  }

  /** @param {number} index */
  async #load(index) {
    const game = await this.#server.ask("game", { index });
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    this.#show(game);
  }

  #chooseGame() {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    const [rows, count] = [div("games"), span("muted", "")];
    const search = html("input", { type: "search", autofocus: true, placeholder: text.search, input: () => list(0) });
    const more = button(text.more, () => list(rows.childElementCount));
    let latest = 0;
    const list = async (/** @type {number} */ skip) => {
      const request = ++latest;
      const page = await this.#server.ask("list", { query: search.value, skip });
      if (request !== latest) return;
      if (!skip) rows.replaceChildren();
      rows.append(...page.rows.map((row) => this.#row(row)));
      count.textContent = text.found(rows.childElementCount, page.total);
      more.hidden = rows.childElementCount >= page.total;
    };
    openDialog(text.chooseGame, [search, rows, div("actions", [count, more])]).classList.add("wide");
    list(0);
  }

  /** @param {import("./server.js").Row} row */
  #row({ index, columns = [], error }) {
    const [white, black, event, date, result] = columns;
    const place = span("muted", String(index + 1));
    if (error) return div("row", [place, span("warning", pick(error))]);
    return html("button", { class: "row", click: () => this.#load(index) }, [
      place,
      span("players", `${white || words.white} – ${black || words.black}`),
      span("muted event", `${event} ${date}`),
      span("outcome", result.replaceAll("1/2", "½")),
    ]);
  }

  /** @param {import("../../review/web/viewer.js").Viewer} viewer */
  async save({ tree, node }) {
    const pdn = await this.#server.ask("pdn", { game: tree.toView(), language });
    const name = [knownTag(tree, "White"), knownTag(tree, "Black")].filter(Boolean).join(" - ") || "game";
    openDialog(text.save, [
      ...exported("FEN", `${node.fen}\n`, 2, "position.fen"),
      ...exported("PDN", pdn, 10, `${name}.pdn`),
    ]);
  }
}

/** @param {string} kind @param {string} content @param {number} rows @param {string} fileName */
function exported(kind, content, rows, fileName) {
  const copy = () => navigator.clipboard.writeText(content).then(() => toast(text.copied));
  const download = () => {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    html("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return [
    html("textarea", { rows, readonly: true, "aria-label": kind }, [content.trim()]),
    div("actions", [button(`${text.copy} ${kind}`, copy), button(`${text.download} ${kind}`, download)]),
  ];
}
