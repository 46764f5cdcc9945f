// Has the engine look for exercises in a collection, game by game.
import { div, fill, html, span } from "#shared/dom.js";
import { Refusal } from "./service.js";
import { text } from "./text.js";
import { button, toast } from "./widgets.js";

/** @import { Parts } from "./files.js" */

/** Only the program can make a file of the finds, so they wait for it if it is gone. */
const RETRY_MILLIS = 1000;

export class ExerciseSearch {
  /** Called when a search begins or ends. The engine is not free meanwhile. */
  onToggle = () => {};
  isRunning = false;
  #isStopped = false;
  /** The place at which each collection's search was stopped. @type {Map<string, number>} */
  #stoppedAt = new Map();
  #parts;

  /** @param {Pick<Parts, "service" | "library" | "catalogue">} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** The controls. @param {string} collection @param {(file: string) => unknown} show Gets the file of what was found. */
  form(collection, show) {
    const games = this.#parts.library.count(collection);
    const first = html("input", { type: "number", min: 1, max: games, required: true });
    const start = async () => {
      if (!first.reportValidity() || this.isRunning) return;
      const [bar, report] = [html("progress", { max: games, "aria-label": text.findExercises }), span("muted", "")];
      const stop = button(text.stopSearch, () => this.stop());
      fill(element, [div("searching", [report, bar]), stop]);
      stop.focus();
      const file = await this.#run(collection, first.valueAsNumber - 1, (index, found) => {
        [bar.value, report.textContent] = [index, text.searching(index + 1, games, found)];
      }).finally(offer);
      if (file) await show(file.id);
    };
    const offer = () => {
      first.value = String((this.#stoppedAt.get(collection) ?? 0) + 1);
      const find = button(text.findExercises, start, "button primary");
      fill(element, [html("label", {}, [text.fromGame, first]), find]);
    };
    const element = div("whole-file finder");
    offer();
    return element;
  }

  /** What has been found is kept. */
  stop() {
    this.#isStopped = true;
    if (this.isRunning) this.#parts.service.stop();
  }

  /**
   * Adds what it finds to the library as a file, however the search ends.
   * @param {string} collection @param {number} first @param {(index: number, found: number) => void} report
   */
  async #run(collection, first, report) {
    const { service, library, catalogue } = this.#parts;
    /** By position. @type {Map<string, string>} */
    const found = new Map();
    let index = first;
    [this.isRunning, this.#isStopped] = [true, false];
    this.onToggle();
    try {
      while (index < library.count(collection) && !this.#isStopped && service.isConnected) {
        report(index, found.size);
        const exercises = await this.#search(collection, index);
        // Without an answer, something else took the engine, and the game is searched again.
        if (exercises && service.isConnected) index++;
        for (const { fen, pdn } of exercises ?? []) if (!found.has(fen)) found.set(fen, pdn);
      }
    } finally {
      this.isRunning = false;
      this.onToggle();
    }
    this.#stoppedAt.set(collection, index < library.count(collection) ? index : 0);
    if (!found.size) return toast(text.exercisesFound(0));
    while (!service.isConnected) await new Promise((retry) => setTimeout(retry, RETRY_MILLIS));
    const name = text.exercisesOf(library.nameOf(collection).replace(/\.pdn$/i, ""));
    // The mark settles the encoding.
    const file = await catalogue.add(new File(["\uFEFF", ...found.values()], name), null);
    toast(text.exercisesFound(found.size));
    return file;
  }

  /** A game that cannot be read has none. @param {string} collection @param {number} index */
  async #search(collection, index) {
    const { service, library, catalogue } = this.#parts;
    try {
      const key = library.keyAt(collection, index);
      const snapshot = key && (await catalogue.read(key));
      if (this.#isStopped) return null;
      return snapshot ? await service.run("find-exercises", { game: snapshot.game }) : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(text.skipped(error.message));
      return [];
    }
  }
}
