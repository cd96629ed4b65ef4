// Cards and chips on their way. Each view is drawn whole at once, and this only adds the journey.
// Only transforms and opacity are animated, which a browser can do without its main thread.

import { cardElement } from "./cards.js";
import { stacks } from "./chips.js";
import { find, make } from "./dom.js";

const FLIGHT_MS = 380;
const EASING = "cubic-bezier(.2,.7,.3,1)";
const TURN_OVER_MS = 420;
const CONFETTI = 40;
const PAYOUT_PARTS = 3;
const PAYOUT_MS = 1.5 * FLIGHT_MS;
const BETWEEN_PAYOUT_PARTS_MS = 100;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {() => void} Start begins an animation */
/** @typedef {() => Start} Plan measures the layout for an animation, and changes nothing */

/** @type {Plan[]} */
let planned = [];

function isStill() {
  return reducedMotion.matches || document.hidden;
}

/** Start all that has been planned. Measuring everything first takes one layout, and not many. */
export function startAnimations() {
  const starts = isStill() ? [] : planned.map((measure) => measure());
  planned = [];
  for (const start of starts) start();
}

/**
 * A transform from one element's centre to another's.
 * @param {Element} from
 * @param {Element} to
 */
function shift(from, to) {
  const start = centre(from);
  const end = centre(to);
  return `translate(${end.x - start.x}px, ${end.y - start.y}px)`;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Bring a card that is already in its place from the deck.
 * @param {Element} card
 * @param {number} delay
 */
export function deal(card, delay) {
  planned.push(() => {
    const path = [
      { transform: `${shift(card, find("#deck"))} rotate(-40deg) scale(0.6)` },
      { transform: "translate(0, 0) rotate(0) scale(1)" },
    ];
    return () =>
      card.animate(path, { duration: FLIGHT_MS, delay, easing: EASING, fill: "backwards" });
  });
}

/**
 * Turn over a card that already shows its new side.
 * @param {Element} card
 */
export function turnOver(card) {
  const path = [
    { transform: "scale(0, 1.35)" },
    { transform: "scale(1.25, 1.25)", offset: 0.55 },
    { transform: "scale(1, 1)" },
  ];
  const start = () => card.animate(path, TURN_OVER_MS);
  planned.push(() => start); // there is nothing to measure
}

/** @param {Element} from */
export function discard(from) {
  fly(cardElement(null), from, find("#deck"), FLIGHT_MS, 0);
}

/**
 * @param {number} amount
 * @param {Element} from
 * @param {Element} to
 */
export function slideChips(amount, from, to) {
  fly(stacks(amount, 1), from, to, FLIGHT_MS, 0);
}

/**
 * A pot goes to its winner as a stream.
 * @param {number} amount
 * @param {Element} from
 * @param {Element} to
 */
export function payOut(amount, from, to) {
  const parts = Math.min(amount, PAYOUT_PARTS);
  for (let part = 0; part < parts; part++) {
    fly(stacks(Math.ceil(amount / parts), 1), from, to, PAYOUT_MS, BETWEEN_PAYOUT_PARTS_MS * part);
  }
}

/**
 * Let confetti fall over the whole page.
 * @param {number} pieces
 */
export function celebrate(pieces = CONFETTI) {
  if (isStill()) return;
  for (let count = 0; count < pieces; count++) dropConfetti();
}

function dropConfetti() {
  const piece = make("i", "confetti");
  piece.style.left = `${randomBetween(0, 100)}%`;
  document.body.append(piece);
  const fall = `translate(${randomBetween(-15, 15)}vw, 110vh)`;
  const spin = `rotate3d(1, ${Math.random()}, 1, ${randomBetween(500, 1400)}deg)`;
  const path = [{ transform: "none" }, { transform: `${fall} ${spin}` }];
  const timing = { duration: randomBetween(2200, 4000), delay: randomBetween(0, 1200) };
  piece.animate(path, timing).onfinish = () => piece.remove();
}

/**
 * @param {number} least
 * @param {number} most
 */
function randomBetween(least, most) {
  return least + (most - least) * Math.random();
}

/**
 * Carry a new element from one place to another, and then remove it.
 * @param {Element} thing
 * @param {Element} from
 * @param {Element} to
 * @param {number} duration
 * @param {number} delay
 */
function fly(thing, from, to, duration, delay) {
  planned.push(() => {
    const sky = find("#flights"); // a point in the middle of the felt
    const path = [
      { transform: shift(sky, from), opacity: 1 },
      { opacity: 1, offset: 0.9 },
      { transform: shift(sky, to), opacity: 0 },
    ];
    return () => {
      const carrier = sky.appendChild(make("div", "in-flight", thing));
      carrier.animate(path, { duration, delay, easing: EASING }).onfinish = () => carrier.remove();
    };
  });
}
