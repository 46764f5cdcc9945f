// The exercises that one search has found, kept as an open file while it goes on.
import { newName } from "./library.js";

/** @import { FoundExercise } from "#messages" */
/** @import { Library, StoredFile } from "./library.js" */

/** The file is written whole each time, so a long one waits until it has grown by this factor. */
const GROWTH = 1.01;

export class Finds {
  /** The file that has those that were kept. @type {StoredFile | null} */
  file = null;
  /** Whether this search made that file. If not, it is the user's, with the same content. */
  #isOwnFile = false;
  /** By position. @type {Map<string, string>} */
  #found = new Map();
  #library;
  #name;

  /** @param {Library} library @param {string} name */
  constructor(library, name) {
    this.#library = library;
    this.#name = name;
  }

  get count() {
    return this.#found.size;
  }

  get areAllKept() {
    return this.count === (this.file?.games ?? 0);
  }

  /** @param {FoundExercise[]} exercises */
  async add(exercises) {
    for (const { fen, pdn } of exercises) if (!this.#found.has(fen)) this.#found.set(fen, pdn);
    if (this.count > (this.file?.games ?? 0) * GROWTH) await this.keep();
  }

  /** Other tabs rely on a file's bytes never changing, so a new file takes the place of the last. */
  async keep() {
    if (this.areAllKept) return;
    const [library, outdated] = [this.#library, this.#isOwnFile && this.file];
    // The mark settles the encoding.
    const bytes = await new Blob(["\uFEFF", ...this.#found.values()]).arrayBuffer();
    const known = await library.findFile(bytes, null);
    const [name, size, games] = [this.#name, bytes.byteLength, this.count];
    this.file = known ?? { id: newName(), name, size, games, encoding: null, doubtfulEncoding: null };
    this.#isOwnFile = !known;
    if (!known) library.addFile(this.file, bytes);
    if (outdated) await library.releaseFile(outdated.id);
  }
}
