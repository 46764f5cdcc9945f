// The dialog that gives the position, the game and its collection as files.
import { div, html } from "#shared/dom.js";
import { knownTag } from "#shared/summary.js";
import { language } from "#shared/words.js";
import { text } from "./text.js";
import { button, copy, openDialog } from "./widgets.js";

/** @import { Viewer } from "#shared/viewer.js" */
/** @import { Parts } from "./files.js" */

/** @param {BlobPart} content @param {string} fileName */
export function download(content, fileName) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Parts["library"]} library @param {Parts["catalogue"]} catalogue @param {string} collection */
export async function downloadCollection(library, catalogue, collection) {
  const name = library.files.get(collection)?.name ?? text.myGames;
  download(await catalogue.save(collection), name.replace(/(\.pdn)?$/i, ".pdn"));
}

/**
 * @param {string} kind @param {string} content @param {number} rows @param {string} label @param {string} fileName
 * @param {HTMLElement[]} otherActions
 */
function exported(kind, content, rows, label, fileName, ...otherActions) {
  const field = html("textarea", { rows, readonly: true, "aria-label": kind }, [content.trim()]);
  const actions = [
    button(`${text.copy} ${kind}`, () => copy(content, field)),
    button(label, () => download(content, fileName)),
  ];
  return [field, div("actions", [...actions, ...otherActions])];
}

/** @param {Viewer} viewer @param {Pick<Parts, "service" | "library" | "catalogue" | "workspace">} parts */
export async function offerFiles({ tree, node, board }, { service, library, catalogue, workspace: { collection } }) {
  const game = tree.toView();
  const [pdn, plain] = await Promise.all([true, false].map((scores) => service.ask("pdn", { game, language, scores })));
  const [file, count] = [library.files.get(collection), library.count(collection)];
  const players = [knownTag(tree, "White"), knownTag(tree, "Black")].filter(Boolean).join(" - ") || "game";
  const [name, saveAll] = [library.nameOf(collection), () => downloadCollection(library, catalogue, collection)];
  // Where the board has a file, the plain way to save gives all of it, and so can replace the original.
  const [allLabel, gameLabel] = file ? [text.downloadPdn, text.downloadGame] : [text.downloadAll, text.downloadPdn];
  const all = div("whole-file", [text.allOf(name, count), button(allLabel, saveAll, file && "button primary")]);
  const saveDiagram = async () => {
    download(await service.ask("diagram", { fen: node.fen, flipped: board.flipped }), "position.svg");
  };
  const savePlain = () => download(plain, text.withoutScores(players));
  const forPrinting = plain === pdn ? [] : [button(text.downloadWithoutScores, savePlain)];
  openDialog(text.save, [
    file && all,
    ...exported("FEN", `${node.fen}\n`, 2, text.downloadFen, "position.fen", button(text.downloadSvg, saveDiagram)),
    ...exported("PDN", pdn, file ? 7 : 10, gameLabel, `${players}.pdn`, ...forPrinting),
    !file && count > 1 && all,
  ]);
}
