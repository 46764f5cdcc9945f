// The report page. Its games follow this script, each in an element of its own.
import { div, html, span } from "#shared/dom.js";
import { iconButton } from "#shared/icons.js";
import { playerName } from "#shared/summary.js";
import { GameTree } from "#shared/tree.js";
import { Viewer } from "#shared/viewer.js";
import { pick, words } from "#shared/words.js";

/** @import { GameView } from "#messages" */

/** @typedef {{ games: number, unreadable: number[] }} Contents What the report was meant to hold. */

/** More places than these would push the game out of sight. */
const MOST_PLACES = 20;

const text = pick({
  en: {
    unreadable: (/** @type {string} */ places) => `Left out, as they could not be read: games ${places} of the file.`,
    oneUnreadable: (/** @type {number} */ place) => `Game ${place} of the file could not be read, and is left out.`,
    cutShort: (/** @type {number} */ found, /** @type {number} */ all) =>
      `The review is unfinished: this report has ${found} of ${all} games.`,
  },
  ru: {
    unreadable: (places) => `Не удалось прочитать партии ${places} из файла: они пропущены.`,
    oneUnreadable: (place) => `Не удалось прочитать партию ${place} из файла: она пропущена.`,
    cutShort: (found, all) => `Разбор не закончен. Партий в отчёте: ${found} из ${all}.`,
  },
});

/** @param {Element} entry */
function readEntry(entry) {
  try {
    return [JSON.parse(entry.textContent ?? "")];
  } catch {
    // The run was killed while it wrote this game.
    return [];
  }
}

/** @param {GameView} game */
function titleOf(game) {
  const tree = new GameTree({ ...game, nodes: [] });
  return `${playerName(tree, "white")} – ${playerName(tree, "black")}  ${game.result ?? ""}`.trim();
}

/** What the report lacks. @param {Contents} contents @param {number} found */
function omissions({ games, unreadable }, found) {
  const more = unreadable.length > MOST_PLACES ? ` … (${unreadable.length})` : "";
  const sentences = [
    unreadable.length === 1 && text.oneUnreadable(unreadable[0]),
    unreadable.length > 1 && text.unreadable(unreadable.slice(0, MOST_PLACES).join(", ") + more),
    found < games && text.cutShort(found, games),
  ].filter(Boolean);
  return sentences.length ? [html("span", { role: "note" }, [sentences.join(" ")])] : [];
}

/** The places that the games have in the file, so that a game left out is a gap. @param {Contents} contents */
function placesOf({ games, unreadable }) {
  const gaps = new Set(unreadable);
  return Array.from({ length: games + gaps.size }, (_, index) => index + 1).filter((place) => !gaps.has(place));
}

/** @param {GameView[]} games @param {Contents} contents */
function showReport(games, contents) {
  const places = placesOf(contents);
  const viewer = new Viewer(new GameTree(games[0]));
  const options = games.map((game, index) => html("option", {}, [`${places[index]}. ${titleOf(game)}`]));
  const chooser = html("select", { "aria-label": words.game, change: () => open(chooser.selectedIndex) }, options);
  const open = (/** @type {number} */ index) => {
    if (!games[index]) return;
    const tree = new GameTree(games[index]);
    viewer.load(tree, tree.root);
    chooser.selectedIndex = index;
    chooser.blur();
    document.title = titleOf(games[index]);
    if (games.length > 1) location.replace(`#${index + 1}`);
  };
  const menu = html("nav", { hidden: games.length < 2 }, [
    iconButton("previous", `${words.game} −1`, () => open(chooser.selectedIndex - 1)),
    chooser,
    iconButton("next", `${words.game} +1`, () => open(chooser.selectedIndex + 1)),
  ]);
  document.body.append(
    html("header", {}, [span("brand", words.review), menu, ...omissions(contents, games.length)]),
    viewer.element,
  );
  const wanted = Number(location.hash.slice(1)) - 1;
  open(games[wanted] ? wanted : 0);
}

/** @type {GameView[]} */
const reviewed = [...document.querySelectorAll('script[type="application/json"]:not(#contents)')].flatMap(readEntry);
/** @type {Contents[]} */
const [contents = { games: reviewed.length, unreadable: [] }] = [...document.querySelectorAll("#contents")].flatMap(
  readEntry,
);
if (reviewed.length) showReport(reviewed, contents);
else document.body.append(div("padded", [words.noGames]));
