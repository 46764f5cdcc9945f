// The dialog in which exercises are chosen, looked for and saved.
import { div, fill, html, span } from "#shared/dom.js";
import { pick } from "#shared/words.js";
import { MY_GAMES } from "./library.js";
import { download, downloadCollection } from "./saving.js";
import { bookmark, isSolved } from "./solved.js";
import { text } from "./text.js";
import { stars } from "./trainer.js";
import { button, closeDialogs, openDialog } from "./widgets.js";

/** @import { ExerciseFormat } from "#messages" */
/** @import { ExerciseSearch } from "./exercise-search.js" */
/** @import { Parts } from "./files.js" */
/** @import { ExerciseSet, Trainer } from "./trainer.js" */

/** In place of a collection. */
const STARTER_SET = null;

export class ExerciseList {
  #trainer;
  #search;
  #parts;

  /**
   * @param {Trainer} trainer @param {ExerciseSearch} search
   * @param {Pick<Parts, "library" | "catalogue" | "workspace">} parts
   */
  constructor(trainer, search, parts) {
    this.#trainer = trainer;
    this.#search = search;
    this.#parts = parts;
  }

  /** Goes back to the exercise that the tab showed before a reload. */
  async resume() {
    const place = bookmark();
    if (!place || this.#trainer.isOpen || !this.#collections().includes(place.collection)) return;
    const { set } = await this.#read(place.collection);
    const index = set.exercises.findIndex(({ game }) => game.start === place.fen);
    if (index >= 0 && bookmark() && !this.#trainer.isOpen) this.#trainer.open(set, index);
  }

  /** Opens a file that is mostly exercises, and returns whether it is. @param {string} collection */
  async offer(collection) {
    const { set } = await this.#read(collection);
    const isMostlyExercises = 2 * set.exercises.length > this.#parts.library.count(collection);
    if (isMostlyExercises) await this.open(collection);
    return isMostlyExercises;
  }

  /** @param {string | null} collection */
  open(collection = this.#likeliest()) {
    closeDialogs();
    // Otherwise a browser that is short of room may clear what was solved without asking.
    navigator.storage?.persist();
    const [collections, content] = [this.#collections(), div("exercises")];
    const options = collections.map((id) => html("option", { selected: id === collection }, [this.#nameOf(id)]));
    const show = async () => {
      const chosen = chooser.selectedIndex;
      this.#search.stop();
      fill(content, []);
      const parts = await this.#content(collections[chosen], (file) => dialog.open && this.open(file));
      if (chosen === chooser.selectedIndex) fill(content, parts);
    };
    const chooser = html("select", { "aria-label": text.collection, autofocus: true, change: show }, options);
    const dialog = openDialog(text.exercises, [div("collection", [chooser]), content]);
    dialog.addEventListener("close", () => this.#search.stop());
    return show();
  }

  #collections() {
    return [STARTER_SET, MY_GAMES, ...this.#parts.library.files.keys()];
  }

  #likeliest() {
    const { isOpen, set } = this.#trainer;
    const collection = isOpen ? set.collection : this.#parts.workspace.collection || STARTER_SET;
    return this.#collections().includes(collection) ? collection : STARTER_SET;
  }

  /** @param {string | null} collection */
  #nameOf(collection) {
    return collection === STARTER_SET ? text.starterSet : this.#parts.library.nameOf(collection);
  }

  /** @param {string | null} collection */
  async #read(collection) {
    const { exercises, warning } = await this.#parts.catalogue.exercises(collection);
    return { set: { collection, name: this.#nameOf(collection), exercises }, warning };
  }

  /** @param {string | null} collection @param {(file: string) => unknown} showFound */
  async #content(collection, showFound) {
    const { set, warning } = await this.#read(collection);
    const grades = [...new Set(set.exercises.map(({ grade }) => grade))];
    const games = collection === STARTER_SET ? 0 : this.#parts.library.count(collection) - set.exercises.length;
    const save = async (/** @type {ExerciseFormat} */ format) => {
      const { library, catalogue } = this.#parts;
      // It gets the name of the opened file, so it must have all of that, titles included.
      if (collection !== STARTER_SET && !games && format === "pdn") {
        return downloadCollection(library, catalogue, collection);
      }
      const file = await catalogue.saveExercises(collection, format);
      const name = set.name.replace(/\.pdn$/i, "");
      // The saved file is not to replace one that has games as well.
      download(file, games ? text.exercisesOf(name).replace(/pdn$/, format) : `${name}.${format}`);
    };
    const saving = [button(text.downloadSheet, () => save("html")), button(text.downloadPdn, () => save("pdn"))];
    const rows = grades.map((grade) => this.#row(set, grade));
    return [
      grades.length ? div("grades", rows) : span("muted", games ? text.aboutSearch : text.noGamesToSearch),
      warning && span("warning", text.leftOut(pick(warning))),
      grades.length > 0 && div("actions", saving),
      collection !== STARTER_SET && games > 0 && this.#search.form(collection, showFound),
    ];
  }

  /** @param {ExerciseSet} set @param {number} grade */
  #row(set, grade) {
    const all = set.exercises.filter((exercise) => exercise.grade === grade);
    const solved = all.filter(isSolved).length;
    const begin = () => {
      closeDialogs();
      this.#trainer.open(set, set.exercises.indexOf(all.find((exercise) => !isSolved(exercise)) ?? all[0]));
    };
    return html("button", { class: "row", click: begin }, [
      stars(grade),
      html("progress", { value: solved, max: all.length, "aria-hidden": "true" }),
      span("muted", text.solvedOf(solved, all.length)),
    ]);
  }
}
