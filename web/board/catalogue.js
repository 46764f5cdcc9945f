// Has the program read, list and write the library's collections. It holds one at a time, and only
// while the connection lasts, so it is told afresh whatever it lacks.
import { emptyGame } from "#shared/tree.js";
import { language } from "#shared/words.js";
import { fromBase64 } from "./base64.js";
import { idOf, MY_GAMES, newName, UNCHANGED } from "./library.js";
import { START } from "./new-game.js";
import { Refusal } from "./service.js";
import { atStart } from "./store.js";
import { text } from "./text.js";
import { toast } from "./widgets.js";

/** @import { ExerciseFormat, Part, Selection } from "#messages" */
/** @import { Key, Library, StoredFile, Stretch } from "./library.js" */
/** @import { Service } from "./service.js" */

/** A file that comes in pieces. @param {(onPiece: (piece: string) => void) => Promise<unknown>} ask */
async function gather(ask) {
  /** @type {BlobPart[]} */
  const pieces = [];
  await ask((piece) => pieces.push(fromBase64(piece)));
  return new Blob(pieces);
}

export class Catalogue {
  /** The file that the program has open. @type {string | null} */
  #openFile = null;
  /** The versions of games that it has been sent. @type {Set<string>} */
  #sent = new Set();
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();
  #library;
  #service;

  /** @param {Library} library @param {Service} service */
  constructor(library, service) {
    this.#library = library;
    this.#service = service;
  }

  forget() {
    this.#openFile = null;
    this.#sent.clear();
  }

  /**
   * Adds a file to the library, unless it is there already in the encoding that is wanted.
   * @param {File} file @param {string | null} encoding
   */
  add(file, encoding) {
    return this.#inTurn(async () => {
      const { games, encoding: doubtful } = await this.#open(file, encoding);
      const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal(text.fileChanged)));
      const known = await this.#library.findFile(bytes, encoding);
      if (known) {
        if (encoding === known.encoding && games === known.games) this.#openFile = known.id;
        return known;
      }
      /** @type {StoredFile} */
      const stored = { id: newName(), name: file.name, size: file.size, games, encoding, doubtfulEncoding: doubtful };
      this.#library.addFile(stored, bytes);
      this.#openFile = stored.id;
      return stored;
    });
  }

  /** @param {Key} key */
  async read(key) {
    if (key[2] !== UNCHANGED) return (await this.#library.read(key)) ?? Promise.reject(new Refusal(text.gameGone));
    if (!this.#library.isInFile(key)) return atStart(emptyGame(START));
    return this.#inTurn(async () => {
      await this.#load(key[0]);
      return atStart(await this.#service.ask("game", { index: key[1] }));
    });
  }

  /** @param {string} collection @param {string} query @param {number} skip @param {Selection | null} among */
  list(collection, query, skip, among) {
    return this.#inTurn(async () => {
      const stretches = await this.#arrange(collection);
      const { total, rows } = await this.#service.ask("list", { query, skip, among });
      return { total, rows: rows.map((row) => ({ row, key: this.#library.keyAt(collection, row.index, stretches) })) };
    });
  }

  /** @param {string} collection @param {Selection} among */
  tree(collection, among) {
    return this.#inTurn(async () => {
      await this.#arrange(collection);
      return this.#service.ask("tree", { among });
    });
  }

  /** The collection as a PDN file. @param {string} collection */
  save(collection) {
    return this.#inTurn(async () => {
      await this.#library.refresh();
      await this.#arrange(collection);
      return gather((onPiece) => this.#service.ask("save", {}, onPiece));
    });
  }

  /** @param {string | null} collection Without one, the starter set. */
  exercises(collection) {
    return this.#inTurn(async () => this.#service.ask("exercises", { source: await this.#sourceOf(collection) }));
  }

  /** @param {string | null} collection @param {ExerciseFormat} format */
  saveExercises(collection, format) {
    return this.#inTurn(async () => {
      const source = await this.#sourceOf(collection);
      return gather((onPiece) => this.#service.ask("save-exercises", { source, format }, onPiece));
    });
  }

  /** @param {string | null} collection */
  async #sourceOf(collection) {
    if (collection === null) return "starter";
    await this.#arrange(collection);
    return "collection";
  }

  /** @template T @param {() => Promise<T>} task */
  #inTurn(task) {
    const result = this.#lastTask.then(task);
    this.#lastTask = result.catch(() => {});
    return result;
  }

  /** @param {Blob} file @param {string | null} encoding */
  async #open(file, encoding) {
    const opened = await this.#service.open(file, encoding, (games) => toast(text.reading(games)));
    this.forget();
    return opened;
  }

  /** @param {string} collection */
  async #load(collection) {
    if (collection === MY_GAMES || collection === this.#openFile) return;
    const [file, bytes] = [this.#library.files.get(collection), await this.#library.bytesOf(collection)];
    if (!file || !bytes) throw new Refusal(text.gameGone);
    const { games } = await this.#open(new Blob([bytes]), file.encoding);
    if (games === file.games) return void (this.#openFile = collection);
    // A new version of the program divides the file differently, so a changed game could hide another.
    this.#library.addFile({ ...file, id: newName(), games }, bytes);
    await this.#library.releaseFile(collection);
    throw new Refusal(text.readAnew);
  }

  /** @param {string} collection */
  async #arrange(collection) {
    await this.#load(collection);
    const [stretches, sent] = [this.#library.stretches(collection), this.#sent];
    const parts = await Promise.all(stretches.map((stretch) => this.#part(stretch, sent)));
    this.#sent = new Set();
    await this.#service.ask("arrange", { parts, language });
    this.#sent = new Set(parts.flatMap((part) => (part.kind === "own" ? [part.id] : [])));
    return stretches;
  }

  /** @param {Stretch} stretch @param {Set<string>} sent @returns {Promise<Part>} */
  async #part(stretch, sent) {
    if (stretch.kind !== "own") return stretch;
    const id = idOf(stretch.key);
    return { kind: "own", id, game: sent.has(id) ? null : (await this.read(stretch.key)).game };
  }
}
