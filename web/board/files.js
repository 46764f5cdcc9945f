// Opening files and pasted text.
import { div, fill, html } from "#shared/dom.js";
import { iconButton } from "#shared/icons.js";
import { pick } from "#shared/words.js";
import { encodingChoice } from "./encoding.js";
import { Refusal } from "./service.js";
import { atStart } from "./store.js";
import { text } from "./text.js";
import { button, closeDialogs, finishEditing, openDialog, toast } from "./widgets.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @import { GameList } from "./game-list.js" */
/** @import { Library, StoredFile } from "./library.js" */
/** @import { Links } from "./links.js" */
/** @import { Service } from "./service.js" */
/** @import { Workspace } from "./workspace.js" */
/**
 * @typedef {{ service: Service, library: Library, catalogue: Catalogue, workspace: Workspace, list: GameList,
 *   links: Links }} Parts
 */

/** A longer text is opened as a file is. */
const LONGEST_PASTE = 1 << 20;

export class Files {
  /** Names the encoding of the file on the board, if that is in doubt. */
  notice = html("div", { class: "notice", role: "status", hidden: true });
  /** Opens a file as exercises, and returns whether it is such. @type {(collection: string) => Promise<boolean>} */
  offerExercises = async () => false;
  /** The collection that the notice was last made for. @type {string | null} */
  #noticed = null;
  /** It keeps its text from one dialog to the next, until that has been opened. */
  #field = html("textarea", { rows: 8, autofocus: true, placeholder: text.pasteHere, "aria-label": "FEN / PDN" });
  #fault = html("div", { class: "toast inline", role: "alert", hidden: true });
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.list.encodingChoice = (file) => this.#encodingChoice(file);
    this.#field.addEventListener("input", () => (this.#fault.hidden = true));
  }

  update() {
    const { library, workspace } = this.#parts;
    if (this.#noticed === workspace.collection) return;
    this.#noticed = workspace.collection;
    const file = library.files.get(workspace.collection);
    const choice = file && this.#encodingChoice(file);
    fill(this.notice, [choice, iconButton("close", text.close, () => (this.notice.hidden = true))]);
    this.notice.hidden = !choice;
  }

  askForFile() {
    const picker = html("input", { type: "file", hidden: true });
    picker.addEventListener("change", () => {
      const [file] = picker.files ?? [];
      if (file) this.open(file).finally(() => (picker.value = ""));
    });
    const actions = [
      button(text.chooseFile, () => picker.click()),
      button(text.open, () => this.paste(this.#field.value), "button primary"),
    ];
    this.#fault.hidden = true;
    openDialog(text.open, [this.#field, this.#fault, picker, div("actions", actions)]);
  }

  /** Shows the file's only game, or asks which. @param {File} file @param {string | null} encoding */
  async open(file, encoding = null) {
    const { library, catalogue, workspace, list } = this.#parts;
    const { id, doubtfulEncoding } = await catalogue.add(file, encoding);
    finishEditing();
    if (await this.offerExercises(id)) return id;
    const onlyGame = library.count(id) === 1 && library.keyAt(id, 0);
    try {
      if (onlyGame) await workspace.visit(onlyGame).then(closeDialogs);
      else await list.open(id);
    } catch (error) {
      if (!(error instanceof Refusal && onlyGame)) throw error;
      // The list shows what is wrong with the game, beside the encoding that may be to blame.
      if (doubtfulEncoding || encoding) return list.open(id).then(() => id);
      if (!library.hasChanges(id)) await library.removeFile(id);
      throw error;
    }
    const changed = library.namesakesOf(id).findLast((other) => library.hasChanges(other.id));
    if (library.hasChanges(id)) toast(text.openedWithChanges);
    else if (changed) toast(text.changesAreIn(library.nameOf(changed.id), library.nameOf(id)));
    return id;
  }

  /** @param {string} pasted */
  async paste(pasted) {
    const { service, workspace, links } = this.#parts;
    const content = pasted.replace(/\r\n?/g, "\n").replace(/\p{Surrogate}/gu, "\uFFFD");
    const fragment = /^\s*https?:[^\s#]+(#\S+)\s*$/.exec(content)?.[1];
    if (!fragment || !(await links.follow(fragment))) {
      const found = content.length > LONGEST_PASTE ? null : await service.ask("read", { text: content });
      if (found?.kind === "fault") return this.#markFault(content, found.start, found.end, pick(found.error));
      if (found?.kind === "game") {
        workspace.add(atStart(found.game));
        closeDialogs();
      } else {
        // The mark settles the encoding.
        await this.open(new File(["\uFEFF", content], text.pastedFile));
      }
    }
    this.#field.value = "";
  }

  /** @param {string} content @param {number} start @param {number} end @param {string} cause */
  #markFault(content, start, end, cause) {
    const field = this.#field;
    if (!field.closest("dialog")?.open) this.askForFile();
    this.#fault.textContent = text.failed(cause);
    this.#fault.hidden = false;
    // A field does not scroll to a selection by itself, so the height of the text before it is measured.
    field.value = content.slice(0, end);
    const height = field.scrollHeight;
    field.value = content;
    field.focus();
    field.setSelectionRange(start, end);
    field.scrollTop = height > field.clientHeight ? height - field.clientHeight / 2 : 0;
  }

  /** @param {StoredFile} file */
  #encodingChoice(file) {
    const { library, workspace } = this.#parts;
    const reopen = async (/** @type {string} */ encoding) => {
      const bytes = await library.bytesOf(file.id);
      const id = bytes && (await this.open(new File([bytes], file.name), encoding));
      if (!id || id === file.id) return;
      if (workspace.collection === file.id) await workspace.turnTo(id);
      // Changes belong to the reading that they were made in, which therefore stays.
      if (library.hasChanges(file.id)) return;
      const isListed = Boolean(document.querySelector("dialog[open] .games"));
      await library.removeFile(file.id);
      if (isListed) await this.#parts.list.open(id);
    };
    const used = file.encoding ?? file.doubtfulEncoding;
    return used ? encodingChoice(used, reopen) : null;
  }
}
