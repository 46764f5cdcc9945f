// How the game stands: whose move it is, why it has ended, and the counts towards a draw.
import { div, html, span } from "#shared/dom.js";
import { sideToMove } from "#shared/tree.js";
import { words } from "#shared/words.js";
import { TERMINATIONS } from "./play.js";
import { text } from "./text.js";
import { button } from "./widgets.js";

/** @import { CountdownView, EndingReason, Standing } from "#messages" */
/** @import { Viewer } from "#shared/viewer.js" */
/** @import { GameEnding, Play } from "./play.js" */

/** An ending that the record gives. @param {Viewer} viewer @returns {GameEnding | null} */
function recordedEnding({ tree }) {
  const reasons = /** @type {(keyof typeof TERMINATIONS)[]} */ (Object.keys(TERMINATIONS));
  const reason = reasons.find((name) => TERMINATIONS[name] === tree.tags.Termination);
  if (!reason || !tree.result) return null;
  return { reason, winner: tree.result === "1-0" ? "white" : tree.result === "0-1" ? "black" : null };
}

/** @param {CountdownView} countdown */
function counter({ reason, plies, limit }) {
  /** @type {Partial<Record<EndingReason, string>>} */
  const labels = text.counters;
  return div("counter", [
    span("muted", labels[reason] ?? ""),
    span("count", `${Math.floor(plies / 2)} / ${limit / 2}`),
    html("progress", { value: plies, max: limit }),
  ]);
}

/** @param {GameEnding} ending @param {string} className */
function verdict({ winner, reason }, className) {
  return div(className, [span("outcome", text.outcomes[winner ?? "draw"]), text.reasons[reason]]);
}

/** Says that a contest waits, or goes on behind the move on the board. @param {Viewer} viewer @param {Play} play */
function reminder(viewer, play) {
  const goBack = () => viewer.go(viewer.tree.end);
  const resume = () => {
    goBack();
    play.resume();
  };
  if (!play.isRunning) return div("reminder", [text.paused, button(text.resume, resume)]);
  if (viewer.node === viewer.tree.end) return null;
  const message = play.contest?.times && play.isUsersTurn ? text.clockRuns : text.gameGoesOn;
  return div("reminder", [span("warning", message), button(text.backToGame, goBack)]);
}

/** @param {Viewer} viewer @param {Standing} standing @param {Play} play */
export function describe(viewer, standing, play) {
  const waiting = play.isOn && reminder(viewer, play);
  if (waiting) return [waiting];
  const recorded = recordedEnding(viewer);
  const ending = standing.ending ?? (viewer.node === viewer.tree.end ? recorded : null);
  if (ending) return [verdict(ending, "ending")];
  const side = sideToMove(viewer.node);
  return [
    recorded && verdict(recorded, "ending brief"),
    div("mover", [
      span(`disc ${side}`, ""),
      play.isOn ? (play.isUsersTurn ? text.yourMove : text.thinking) : text.toMove[side],
      standing.mustCapture && span("warning", text.mustCapture),
    ]),
    standing.occurrences > 1 && div("muted", [text.repeated]),
    standing.countdown && counter(standing.countdown),
  ];
}

/** The move on the board and what the status says of it, for a screen reader. @param {Viewer} viewer @param {Element} status */
export function announcement({ tree, node }, status) {
  const move = node.parent && `${words[sideToMove(node.parent)]}: ${tree.number(node.ply)} ${node.move}`;
  const parts = [...status.querySelectorAll(".ending, .mover, .reminder")].flatMap((part) => [...part.childNodes]);
  const sentences = parts
    .filter((part) => !(part instanceof Element && part.matches("button, [role=img]")))
    .map((part) => part.textContent);
  return [move, ...sentences].filter(Boolean).join(". ");
}
