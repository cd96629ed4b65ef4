// A player's disc: their colour, with their initial or a bot's face.

import { make, svg } from "./dom.js";

/**
 * Each has lines and filled shapes, in a square of 100 about the origin.
 * @type {Record<string, {lines: string, shapes: string}>}
 */
const FACES = {
  // Round glasses, and a straight mouth.
  careful: {
    lines: "M-16-15a13 13 0 1 0 .1 0M16-15a13 13 0 1 0 .1 0M-3-3h6M-9 24h18",
    shapes: "M-16-6a3.5 4 0 1 0 .1 0M16-6a3.5 4 0 1 0 .1 0",
  },
  // Dark glasses, and a wide grin.
  bold: {
    lines: "M-36-14h72M-20 17q22 18 42-4",
    shapes: "M-32-14h28v8q0 12-14 12t-14-12ZM4-14h28v8q0 12-14 12t-14-12Z",
  },
  // One raised eyebrow, and an open mouth.
  curious: {
    lines: "M-24-14h16M6-20q9-12 19-3M2 15a7 8 0 1 0 .1 0",
    shapes: "M-14-6a3.5 4.5 0 1 0 .1 0M14-6a3.5 4.5 0 1 0 .1 0",
  },
};

/** @param {import("../types.js").Avatar} avatar */
export function avatarElement({ colour, initial, face }) {
  const content = face in FACES ? botFace(FACES[face]) : initial;
  const element = make("span", `avatar colour-${colour}`, content);
  element.setAttribute("aria-hidden", "true");
  return element;
}

/** @param {{lines: string, shapes: string}} drawing */
function botFace({ lines, shapes }) {
  const paths = [svg("path", { class: "lines", d: lines }), svg("path", { d: shapes })];
  return svg("svg", { viewBox: "-50 -50 100 100" }, ...paths);
}
