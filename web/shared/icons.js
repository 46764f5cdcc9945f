import { html, svg } from "#shared/dom.js";

/** Strokes on a grid of 24 by 24. */
const ICONS = {
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  flip: "M8 19V5M4.5 8.5L8 5l3.5 3.5M16 5v14M12.5 15.5L16 19l3.5-3.5",
  play: "M8 5v14l11-7z",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  open: "M3 6h6l2 2h10v11H3z",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  add: "M12 5v14M5 12h14",
  tag: "M4 4h8l8 8-8 8-8-8zM8.5 8.5h.01",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  draw: "M5 9h14M5 15h14",
  resign: "M6 21V4h12l-3 4 3 4H6",
  graph: "M3 17l5-6 4 3 8-9",
  promote: "M12 19V5M6 11l6-6 6 6",
  remove: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
  comment: "M4 5h16v11H10l-4 4v-4H4z",
  target: "M12 3a9 9 0 100 18 9 9 0 000-18M12 8a4 4 0 100 8 4 4 0 000-8",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 10a2 2 0 100 4 2 2 0 000-4",
  close: "M6 6l12 12M18 6L6 18",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, [svg("path", { d: ICONS[name] })]);
}

/** @param {IconName} name @param {string} label @param {() => void} action */
export function iconButton(name, label, action) {
  const attributes = { type: "button", class: "plain", title: label, "aria-label": label };
  return html("button", { ...attributes, click: () => action() }, [icon(name)]);
}
