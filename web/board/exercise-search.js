// Has the engine look for exercises in a collection, game by game.
import { div, fill, html, span } from "#shared/dom.js";
import { Finds } from "./finds.js";
import { Refusal } from "./service.js";
import { searchedGames, setSearchedGames } from "./solved.js";
import { text } from "./text.js";
import { button, toast } from "./widgets.js";

/** @import { Parts } from "./files.js" */

export class ExerciseSearch {
  /** Called when a search begins or ends. The engine is not free meanwhile. */
  onToggle = () => {};
  isRunning = false;
  #isStopped = false;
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
      first.value = String(Math.min(searchedGames(collection) + 1, games));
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
    const { service, library } = this.#parts;
    const finds = new Finds(library, text.exercisesOf(library.nameOf(collection).replace(/\.pdn$/i, "")));
    let index = first;
    [this.isRunning, this.#isStopped] = [true, false];
    this.onToggle();
    try {
      while (index < library.count(collection) && !this.#isStopped && service.isConnected) {
        if (finds.areAllKept) setSearchedGames(collection, index);
        report(index, finds.count);
        const exercises = await this.#search(collection, index);
        // Without an answer, something else took the engine, and the game is searched again.
        if (exercises && service.isConnected) index++;
        await finds.add(exercises ?? []);
      }
    } finally {
      await finds.keep();
      this.isRunning = false;
      this.onToggle();
    }
    setSearchedGames(collection, index < library.count(collection) ? index : 0);
    toast(text.exercisesFound(finds.count));
    return service.isConnected ? finds.file : null;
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
