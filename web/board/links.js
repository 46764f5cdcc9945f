// A position or a game in the fragment of an address, which a browser sends to no server:
// `#fen=FEN`, or `#game=PDN&at=MOVE` with the PDN in zlib and Base64. `&flip` turns the board.
import { div, html, span } from "#shared/dom.js";
import { GameTree } from "#shared/tree.js";
import { language, pick } from "#shared/words.js";
import { fromBase64, toBase64 } from "./base64.js";
import { Refusal } from "./service.js";
import { text } from "./text.js";
import { button, closeDialogs, copy, finishEditing, openDialog } from "./widgets.js";

/** @import { Viewer } from "#shared/viewer.js" */
/** @import { Service } from "./service.js" */
/** @import { Workspace } from "./workspace.js" */

/** A reviewed game takes a few thousand. */
const LONGEST_FRAGMENT = 100_000;
/** What a chat leaves on a link that ends a sentence. */
const SENTENCE_END = /[).,;!?]{1,4}$/;
const MOST_PDN_BYTES = 1 << 20;

/** @param {Blob} pdn */
async function pack(pdn) {
  const packed = pdn.stream().pipeThrough(new CompressionStream("deflate"));
  return toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
}

/** Stops as soon as the text is too long, since a short link can unpack to a hundred megabytes. @param {string} packed */
async function unpack(packed) {
  const pieces = [];
  let size = 0;
  try {
    const reader = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let piece; size <= MOST_PDN_BYTES && (piece = (await reader.read()).value); size += piece.length) {
      pieces.push(piece);
    }
  } catch {
    throw new Refusal(text.linkDamaged);
  }
  if (size > MOST_PDN_BYTES) throw new Refusal(text.linkTooLong);
  return new Blob(pieces).text();
}

/** @param {string} fragment */
function fieldsOf(fragment) {
  const fields = new URLSearchParams(fragment.slice(1).replace(SENTENCE_END, ""));
  return fields.has("fen") || fields.has("game") ? fields : null;
}

export class Links {
  #service;
  #workspace;

  /** @param {Service} service @param {Workspace} workspace */
  constructor(service, workspace) {
    this.#service = service;
    this.#workspace = workspace;
  }

  /** Whether the page's address holds a link that is yet to be opened. */
  get isWaiting() {
    return fieldsOf(location.hash) !== null;
  }

  /** Opens the link in the page's address. It then goes from there, lest a reload open it over later work. */
  async followAddress() {
    const { hash } = location;
    if (!this.#service.isConnected || !(await this.follow(hash)) || location.hash !== hash) return;
    history.replaceState(null, "", location.pathname + location.search);
  }

  /** Opens a link or says why it cannot, and returns whether the fragment was one. @param {string} fragment */
  async follow(fragment) {
    const fields = fieldsOf(fragment);
    if (!fields) return false;
    try {
      if (fragment.length > LONGEST_FRAGMENT) throw new Refusal(text.linkTooLong);
      const found = await this.#service.ask("read", {
        text: fields.get("fen") ?? (await unpack(fields.get("game") ?? "")),
      });
      if (found.kind !== "game") throw new Refusal(found.kind === "fault" ? pick(found.error) : text.linkDamaged);
      const tree = new GameTree(found.game);
      const address = tree.address(tree.find(addressOf(fields.get("at") ?? "", found.game.nodes.length)));
      await this.#workspace.receive({ game: found.game, address, flipped: fields.has("flip"), contest: null });
      closeDialogs();
    } catch (error) {
      if (!(error instanceof Refusal && this.#service.isConnected)) throw error;
      finishEditing();
      closeDialogs();
      openDialog(text.badLink, [text.failed(error.message), span("muted", text.gamesAreSafe)]);
    }
    return true;
  }

  /** @param {Viewer} viewer */
  async share({ tree, node, board }) {
    const pdn = new Blob([await this.#service.ask("pdn", { game: tree.toView(), language, scores: true })]);
    const flip = board.flipped ? "&flip" : "";
    const at = node.parent ? `&at=${addressText(tree.address(node))}` : "";
    const game = `#game=${await pack(pdn)}${at}${flip}`;
    const fits = game.length <= LONGEST_FRAGMENT && pdn.size <= MOST_PDN_BYTES;
    openDialog(text.share, [
      linkField(text.linkToPosition, `#fen=${node.fen}${flip}`),
      fits ? linkField(text.linkToGame, game) : span("warning", text.tooLongForLink),
      ["127.0.0.1", "localhost"].includes(location.hostname) && span("muted", text.linkIsLocal),
    ]);
  }
}

/** `12` is the twelfth ply, and `12.4-1` the same in the first variation at the fourth. @param {number[]} address */
function addressText(address) {
  return [address.length, ...address.flatMap((choice, index) => (choice ? [`${index + 1}-${choice}`] : []))].join(".");
}

/** @param {string} written @param {number} longest */
function addressOf(written, longest) {
  const [plies, ...turns] = written.split(".");
  const choices = new Map(turns.map((turn) => /** @type {[number, number]} */ (turn.split("-").map(Number))));
  return Array.from({ length: Math.min(Number(plies), longest) }, (_, index) => choices.get(index + 1) ?? 0);
}

/** @param {string} label @param {string} fragment */
function linkField(label, fragment) {
  const link = location.origin + location.pathname + fragment;
  const field = html("input", { readonly: true, value: link, focus: () => field.select() });
  const copier = button(text.copy, () => copy(link, field));
  copier.setAttribute("aria-label", `${text.copy}: ${label}`);
  return div("link", [html("label", { class: "field" }, [label, field]), copier]);
}
