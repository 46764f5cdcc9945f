// Which exercises the user has solved, which one a tab shows, and how far collections have been searched.
//
// Each solved exercise is an item of its own, so that tabs never overwrite each other. It is known by its position,
// and so stays solved in any file that has it.

/** @import { ExerciseView } from "#messages" */
/** @typedef {{ collection: string | null, fen: string }} Bookmark The starter set is no collection. */

/** A later format gets a later number, and reads the earlier ones. */
const FORMAT = "shashki-exercises-1";

/** Holds what the browser would not. @type {Set<string>} */
const solvedHere = new Set();

/** @param {ExerciseView} exercise */
const nameOf = ({ game }) => `${FORMAT}/${game.start}`;

/** Even naming a storage throws if the user forbids it. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {ExerciseView} exercise */
export function isSolved(exercise) {
  return solvedHere.has(nameOf(exercise)) || attempt(() => localStorage.getItem(nameOf(exercise))) === "solved";
}

/** Returns whether the browser had room and leave to keep it. @param {ExerciseView} exercise */
export function markSolved(exercise) {
  solvedHere.add(nameOf(exercise));
  return attempt(() => localStorage.setItem(nameOf(exercise), "solved")) !== null;
}

/** @param {string} collection */
const searchOf = (collection) => `${FORMAT}/searched/${collection}`;

/** The number of games after which a search for exercises was cut short. @param {string} collection */
export function searchedGames(collection) {
  return Number(attempt(() => localStorage.getItem(searchOf(collection))));
}

/** @param {string} collection @param {number} games */
export function setSearchedGames(collection, games) {
  const name = searchOf(collection);
  attempt(() => (games ? localStorage.setItem(name, String(games)) : localStorage.removeItem(name)));
}

/** @returns {Bookmark | null} */
export function bookmark() {
  return attempt(() => JSON.parse(sessionStorage.getItem(FORMAT) ?? "null"));
}

/** @param {Bookmark | null} place */
export function setBookmark(place) {
  attempt(() => (place ? sessionStorage.setItem(FORMAT, JSON.stringify(place)) : sessionStorage.removeItem(FORMAT)));
}
