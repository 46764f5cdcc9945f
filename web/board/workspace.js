// The game on the board. Every change to it goes into the library, and can be undone.
import { emptyGame, GameTree, pathTo } from "#shared/tree.js";
import { idOf, MY_GAMES, newName, UNCHANGED } from "./library.js";
import { START } from "./new-game.js";
import { Refusal } from "./service.js";
import { atStart, recall, recallFirstFormat, remember } from "./store.js";
import { text } from "./text.js";
import { finishEditing, isEditing, toast } from "./widgets.js";

/** @import { Viewer } from "#shared/viewer.js" */
/** @import { Catalogue } from "./catalogue.js" */
/** @import { Key, Library } from "./library.js" */
/** @import { Play } from "./play.js" */
/** @import { Preferences, Snapshot } from "./store.js" */
/**
 * @typedef {object} Game One game through the versions that this tab makes of it.
 * @property {Key} key
 * @property {Key} safeKey The last version that the database is known to have taken.
 * @property {boolean} isDeleted
 */
/** @typedef {{ game: Game, snapshot: Snapshot | null }} Step A state to go back to. `null` is that of being deleted. */

/** So many unreadable games in a row are passed over. */
const MOST_SKIPPED = 100;
/** A link that is opened again is looked for among so many of the latest games. */
const RECENT_GAMES = 50;

const blank = () => atStart(emptyGame(START));

/** All that counts as a change, unlike the move on the board or the running clocks. @param {Snapshot} snapshot */
const substance = ({ game, contest }) => JSON.stringify([new GameTree(game).toView(), Boolean(contest)]);

export class Workspace {
  /** Called before another game, or another version of this one, is shown. */
  onReplace = () => {};
  /** Called when the user turns to a game, even if it is the one that is shown. */
  onTurn = () => {};
  /** @type {Preferences} */
  preferences = { color: "white", level: 4, clock: "", isEngineOn: true };
  /** By their present keys. @type {Map<string, Game>} */
  #games = new Map();
  #game;
  /** What the board showed when it was last kept. */
  #kept = blank();
  #keptSubstance = substance(this.#kept);
  /** @type {{ undo: Step[], redo: Step[] }} */
  #steps = { undo: [], redo: [] };
  /** Counts the games that are asked for, so that only the last is shown. */
  #visit = 0;
  #wasRemembered = true;
  #recalled = recall();
  #firstFormat = recallFirstFormat();
  #viewer;
  #play;
  #library;
  #catalogue;

  /** @param {Viewer} viewer @param {Play} play @param {Library} library @param {Catalogue} catalogue */
  constructor(viewer, play, library, catalogue) {
    this.#viewer = viewer;
    this.#play = play;
    this.#library = library;
    this.#catalogue = catalogue;
    this.#game = this.#gameAt(library.newKey(MY_GAMES));
    Object.assign(this.preferences, this.#recalled.preferences, this.#firstFormat[0]?.preferences);
  }

  get key() {
    return this.#game.key;
  }

  get collection() {
    return this.#library.collectionOf(this.key);
  }

  /** Whether the board has a game that nothing has been done to, and that is therefore not stored. */
  get isBlank() {
    return this.key[2] === UNCHANGED && !this.#library.isInFile(this.key);
  }

  /** Shows the game that the tab had, or the latest of any tab. Returns whether it was being played. */
  async start() {
    // A database that cannot be read must not leave the page empty.
    await this.#library.refresh().catch(reportError);
    const { view } = this.#recalled;
    if (this.#firstFormat.length) return this.#migrate();
    if (view?.replaces && !this.#library.isCurrent(view.key)) {
      // The page closed before the database took the last change, or there was no room for it.
      await this.#library.write(view.replaces, view.key, view.snapshot);
    }
    if (view) this.#show(this.#gameAt(view.key), view.snapshot);
    if (this.isBlank && this.#library.isCurrent(this.key)) this.addBlank(this.collection, view?.snapshot.flipped);
    else await this.#followOtherTabs();
    return !view?.isPaused;
  }

  /** Moves the games of the first format into "My games", and shows this tab's. */
  #migrate() {
    /** @type {Map<string, Promise<boolean>>} */
    const writes = new Map();
    const isSameGame = new Set(this.#firstFormat.map(({ snapshot }) => substance(snapshot))).size === 1;
    for (const { snapshot, forget } of isSameGame ? this.#firstFormat : this.#firstFormat.toReversed()) {
      const written = writes.get(substance(snapshot)) ?? this.add(snapshot, MY_GAMES);
      writes.set(substance(snapshot), written);
      written.then((isTaken) => isTaken && forget());
    }
    return true;
  }

  /** Stores the game if it has changed, and the tab's view of it. */
  keep() {
    const [before, now] = [this.#kept, this.#snapshot()];
    const nowSubstance = substance(now);
    this.#kept = now;
    if (nowSubstance !== this.#keptSubstance) {
      this.#keptSubstance = nowSubstance;
      // The moves of a contest are taken back with its own button.
      if (!before.contest) this.#record({ game: this.#game, snapshot: before });
      this.#store(this.#game, now);
    }
    this.#remember();
  }

  /** Stores the running clocks as well, which also tells other tabs that the game goes on in this one. */
  keepClocks() {
    this.keep();
    if (!this.#play.isRunning) return;
    this.#store(this.#game, this.#kept, true);
    this.#remember();
  }

  /**
   * Shows a new game. It is one of "My games", unless it fills a blank that was just added to a file.
   * @param {Snapshot} snapshot @param {string} [collection]
   */
  add(snapshot, collection) {
    this.#leave();
    const game = this.#gameAt(this.#library.newKey(collection ?? (this.isBlank ? this.collection : MY_GAMES)));
    const written = this.#store(game, snapshot);
    this.#show(game, snapshot);
    return written;
  }

  /** @param {string} collection */
  addBlank(collection, flipped = this.#viewer.board.flipped) {
    this.add({ ...blank(), flipped }, collection);
  }

  /** Shows a game from a link, and adds it to "My games" unless it was added lately. @param {Snapshot} snapshot */
  async receive(snapshot) {
    const wanted = substance(snapshot);
    for (const stretch of this.#library.stretches(MY_GAMES).slice(-RECENT_GAMES)) {
      const stored = stretch.kind === "own" && (await this.#library.read(stretch.key));
      if (!stored || substance(stored) !== wanted) continue;
      this.#leave();
      return this.#show(this.#gameAt(stretch.key), snapshot);
    }
    this.add(snapshot, MY_GAMES);
  }

  /** @param {Key} key @param {string} [fen] A position of its main line, to be shown. */
  async visit(key, fen) {
    if (idOf(key) !== idOf(this.key)) {
      const visit = ++this.#visit;
      const snapshot = await this.#catalogue.read(key);
      if (visit !== this.#visit) return;
      this.#leave();
      this.#show(this.#gameAt(key), snapshot);
    }
    this.onTurn();
    const { tree } = this.#viewer;
    const node = [tree.root, ...pathTo(tree.end)].find((node) => node.fen === fen);
    if (node) this.#viewer.go(node, { animate: false });
  }

  /** Goes to the next readable game of the collection, or the previous. @param {1 | -1} direction */
  step(direction) {
    return this.#visitNearest(this.collection, this.#library.indexOf(this.key) + direction, direction);
  }

  /** Goes to the game at the same place of another collection, or the nearest. @param {string} collection */
  async turnTo(collection) {
    const index = Math.min(this.#library.indexOf(this.key), this.#library.count(collection) - 1);
    if (!(await this.#visitAround(collection, index))) this.addBlank(collection);
  }

  /** @param {string} collection @param {number} index */
  async #visitAround(collection, index) {
    return (await this.#visitNearest(collection, index, 1)) || this.#visitNearest(collection, index - 1, -1);
  }

  /** Returns whether there was one. @param {string} collection @param {number} index @param {1 | -1} direction */
  async #visitNearest(collection, index, direction) {
    for (let skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      const key = this.#library.keyAt(collection, index + skipped * direction);
      if (!key) break;
      try {
        await this.visit(key);
        return true;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        toast(text.skipped(error.message));
      }
    }
    return false;
  }

  /** Deletes the game on the board. */
  async remove() {
    if (this.isBlank) return;
    this.#leave();
    const step = { game: this.#game, snapshot: this.#kept };
    this.#record(step);
    await this.#delete();
    toast(text.gameDeleted, {
      label: text.restore,
      act: () => this.#steps.undo.at(-1) === step && this.travel("undo"),
    });
  }

  async #delete() {
    const [game, { collection }, index] = [this.#game, this, this.#library.indexOf(this.key)];
    this.#store(game, null);
    game.isDeleted = true;
    this.#show(this.#gameAt(this.#library.newKey(collection)), blank());
    await this.#visitAround(collection, index);
  }

  /** @param {"undo" | "redo"} way */
  canTravel(way) {
    const steps = this.#steps[way];
    // What another tab has changed since is not this one's to undo.
    const isStale = (/** @type {Step} */ { game }) => !game.isDeleted && !this.#library.isCurrent(game.key);
    while (steps.length && isStale(steps[steps.length - 1])) steps.pop();
    return steps.length > 0 && !this.#play.isRunning;
  }

  /** Undoes or redoes a change. If it was to another game, that is only shown first. @param {"undo" | "redo"} way */
  async travel(way) {
    if (!this.canTravel(way)) return;
    const [steps, opposite] = [this.#steps[way], this.#steps[way === "undo" ? "redo" : "undo"]];
    const { game, snapshot } = steps[steps.length - 1];
    if (game !== this.#game && !game.isDeleted) {
      await this.visit(game.key);
      return toast(text.changeIsHere);
    }
    this.#leave();
    steps.pop();
    opposite.push({ game, snapshot: game.isDeleted ? null : this.#kept });
    if (!snapshot) return this.#delete();
    const flipped = game.isDeleted ? snapshot.flipped : this.#viewer.board.flipped;
    game.isDeleted = false;
    this.#store(game, snapshot);
    this.#show(game, { ...snapshot, flipped });
  }

  /** Takes in what other tabs have done. */
  async refresh() {
    await this.#library.refresh();
    // A change that is being typed goes to the version that it was begun on, so both are kept.
    if (!isEditing()) await this.#followOtherTabs();
  }

  async #followOtherTabs() {
    const { key } = this;
    if (this.#library.isCurrent(key)) return;
    const successor = this.#library.successor(key);
    const snapshot = successor && (await this.#library.read(successor));
    if (key !== this.key) return;
    if (snapshot) {
      this.#show(this.#gameAt(successor), { ...snapshot, flipped: this.#viewer.board.flipped });
    } else if (!successor) {
      this.#show(this.#gameAt(this.#library.newKey(MY_GAMES)), blank());
    }
  }

  /** @returns {Snapshot} */
  #snapshot() {
    const [{ tree, node, board }, { contest, stopped }] = [this.#viewer, this.#play];
    return { game: tree.toView(), address: tree.address(node), flipped: board.flipped, contest, stopped };
  }

  #leave() {
    this.onTurn();
    finishEditing();
    // Before the first game is shown, the tab's view is still to be read.
    if (this.#visit) this.keepClocks();
  }

  /** A contest is shown paused. @param {Game} game @param {Snapshot} snapshot */
  #show(game, snapshot) {
    const tree = new GameTree(snapshot.game);
    this.#visit++;
    [this.#game, this.#kept, this.#keptSubstance] = [game, snapshot, substance(snapshot)];
    this.onReplace();
    this.#play.set(snapshot.contest, snapshot.stopped);
    this.#viewer.load(tree, tree.find(snapshot.address), snapshot.flipped);
  }

  /** @param {Step} step */
  #record(step) {
    this.#steps.undo.push(step);
    this.#steps.redo = [];
  }

  /** @param {Key} key @returns {Game} */
  #gameAt(key) {
    const game = this.#games.get(idOf(key)) ?? { key, safeKey: key, isDeleted: false };
    this.#games.set(idOf(key), game);
    return game;
  }

  /**
   * Writes a game's next version, or deletes it. Returns whether the database took that.
   * @param {Game} game @param {Snapshot | null} snapshot
   */
  async #store(game, snapshot, isOnlyClocks = false) {
    const old = game.key;
    const stored = snapshot && (this.#library.isInFile(old) || substance(snapshot) !== substance(blank())) && snapshot;
    game.key = [old[0], old[1], stored ? newName() : UNCHANGED];
    const { key } = game;
    this.#games.delete(idOf(old));
    this.#games.set(idOf(key), game);
    // Clocks are not worth writing again after a reload, at the risk of a second copy of the game.
    if (!stored || (isOnlyClocks && game.safeKey === old)) game.safeKey = key;
    const isTaken = await (stored ? this.#library.write(old, key, stored) : this.#library.remove(old));
    if (isTaken && stored) game.safeKey = key;
    if (game === this.#game) this.#remember();
    return isTaken;
  }

  #remember() {
    const { key, safeKey } = this.#game;
    const replaces = safeKey === key ? null : safeKey;
    const view = { key, replaces, snapshot: this.#kept, isPaused: !this.#play.isRunning };
    const isRemembered = remember(view, this.preferences);
    if (this.#wasRemembered && !isRemembered) toast(text.notRemembered);
    this.#wasRemembered = isRemembered;
  }
}
