// Playing cards. The suits are drawn, since a phone may turn their characters into emoji.

import { make, redraw, svg } from "./dom.js";

/** Each fits a square of 100, about the origin. @type {Record<string, string>} */
const SUITS = {
  h: "M0 48C-14 26-48 4-48-21a24 24 0 0 1 48-4a24 24 0 0 1 48 4C48 4 14 26 0 48Z",
  d: "M0-50Q17-22 40 0Q17 22 0 50Q-17 22-40 0Q-17-22 0-50Z",
  s: "M0-50C14-28 46-12 46 11a21 21 0 0 1-41 7Q7 40 18 50H-18Q-7 40-5 18a21 21 0 0 1-41-7C-46-12-14-28 0-50Z",
  c: "M-14-8a23 23 0 1 1 28 0a23 23 0 1 1-9 28Q7 40 18 50H-18Q-7 40-5 20a23 23 0 1 1-9-28Z",
};

// A card is drawn 100 wide and 140 high.
const MIDDLE_Y = 70;
const PIP_SIZE = 20;
const PIP_X = { left: 35, centre: 50, right: 65 };

/**
 * How far down each rank's pips are.
 * @type {Record<string, {pairs: number[], singles: number[]}>}
 */
const PIPS = {
  2: { pairs: [], singles: [30, 110] },
  3: { pairs: [], singles: [30, 70, 110] },
  4: { pairs: [30, 110], singles: [] },
  5: { pairs: [30, 110], singles: [70] },
  6: { pairs: [30, 70, 110], singles: [] },
  7: { pairs: [30, 70, 110], singles: [50] },
  8: { pairs: [30, 70, 110], singles: [50, 90] },
  9: { pairs: [28, 56, 84, 112], singles: [70] },
  T: { pairs: [28, 56, 84, 112], singles: [42, 98] },
};

/** What each court card wears. @type {Record<string, string>} */
const HATS = {
  K: "M38 38L35 21l8 8l7-11l7 11l8-8l-3 17Z",
  Q: "M39 38l-3-12q6 4 9-3q5 4 5-4q0 8 5 4q3 7 9 3l-3 12Z",
  J: "M36 38q0-12 15-12q6-7 15-6q-2 6-6 9q4 3 4 9Z",
};

const largeScreen = matchMedia("(min-width: 700px) and (min-height: 560px)");

/**
 * The faces that have been drawn, since copying one is quicker.
 * @type {Map<string, HTMLElement>}
 */
const faces = new Map();

/**
 * @param {import("../types.js").Card} card
 * @param {boolean} isLarge enough to count its pips
 */
export function cardElement(card, isLarge = largeScreen.matches) {
  if (card === null) return make("div", "card back");
  const key = `${card} ${isLarge}`;
  const face = faces.get(key) ?? drawFace(card, isLarge);
  faces.set(key, face);
  return /** @type {HTMLElement} */ (face.cloneNode(true));
}

/**
 * Bring a row of cards up to date. Each keeps its element, so that its flight is not cut short.
 * @param {HTMLElement} row
 * @param {import("../types.js").Card[]} cards
 * @param {{isLarge?: boolean}} options by default, cards are large on a large screen
 */
export function drawCards(row, cards, { isLarge } = {}) {
  while (row.children.length > cards.length) row.lastElementChild?.remove();
  cards.forEach((card, at) => {
    const place = row.children[at] ?? row.appendChild(make("div", "place"));
    redraw(place, card, () => [cardElement(card, isLarge)]);
  });
}

/**
 * A row of large cards.
 * @param {import("../types.js").Card[]} cards
 */
export function fan(cards) {
  return make("div", "fan", ...cards.map((card) => make("div", "place", cardElement(card, true))));
}

/**
 * @param {string} card
 * @param {boolean} isLarge
 */
function drawFace(card, isLarge) {
  const [rank, suit] = card;
  const name = rank === "T" ? "10" : rank;
  // A browser that forces dark colours darkens a background, and leaves a drawing as it is.
  const paper = svg("rect", { class: "paper", width: 100, height: 140, rx: 9 });
  const face = isLarge ? fullFace(name, rank, suit) : smallFace(name, suit);
  const isRed = suit === "h" || suit === "d";
  const element = make("div", isRed ? "card red" : "card black");
  element.append(svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, paper, face));
  element.dataset.card = card;
  return element;
}

/**
 * For a card too small for its pips to be counted.
 * @param {string} name
 * @param {string} suit
 */
function smallFace(name, suit) {
  const rank = svg("text", { x: name === "10" ? 2 : 7, y: 51, "font-size": 58 }, name);
  return svg("g", {}, rank, pip(suit, 20, 73, 24), pip(suit, 64, 104, 54));
}

/**
 * @param {string} name
 * @param {string} rank
 * @param {string} suit
 */
function fullFace(name, rank, suit) {
  const fontSize = name === "10" ? 21 : 25;
  const corner = () => [
    svg("text", { x: 13, y: 25, "font-size": fontSize, "text-anchor": "middle" }, name),
    pip(suit, 13, 37, 14),
  ];
  return svg("g", {}, ...bothWaysUp(corner), ...middle(rank, suit));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 50)];
  if (rank in HATS) return courtPicture(rank);
  return countedPips(rank, suit);
}

/** @param {string} rank */
function courtPicture(rank) {
  const frame = svg("rect", { class: "frame", x: 25, y: 14, width: 50, height: 112, rx: 3 });
  const figure = () => [
    svg("path", { d: "M26 70q2-16 17-18h14q15 2 17 18Z" }), // the shoulders
    svg("path", { class: "skin", d: "M40 37h20v8a10 11 0 0 1-20 0Z" }),
    svg("path", { d: "M44 43h3v2h-3ZM53 43h3v2h-3ZM47 50h6v1h-6Z" }), // the eyes and the mouth
    svg("path", { class: "gilt", d: `${HATS[rank]}M39 54l11 13l11-13l4 2L54 70h-8L35 56Z` }),
  ];
  return [frame, ...bothWaysUp(figure)];
}

/**
 * Those in the lower half are upside down.
 * @param {string} rank
 * @param {string} suit
 */
function countedPips(rank, suit) {
  /**
   * @param {number} x
   * @param {number} y
   */
  const pipAt = (x, y) => pip(suit, x, y, y > MIDDLE_Y ? -PIP_SIZE : PIP_SIZE);
  const pips = [];
  for (const y of PIPS[rank].pairs) pips.push(pipAt(PIP_X.left, y), pipAt(PIP_X.right, y));
  for (const y of PIPS[rank].singles) pips.push(pipAt(PIP_X.centre, y));
  return pips;
}

/** @param {() => Element[]} half */
function bothWaysUp(half) {
  return [...half(), svg("g", { transform: "rotate(180 50 70)" }, ...half())];
}

/**
 * A size below zero is upside down.
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  return svg("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${size / 100})` });
}
