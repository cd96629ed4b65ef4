// Cards and chips on their way. Each view is drawn whole at once, and this only adds the journey.

import { cardElement } from "./cards.js";
import { stacks } from "./chips.js";
import { find, make } from "./dom.js";

const FLIGHT_MS = 380;
const EASING = "cubic-bezier(.2,.7,.3,1)";
const CONFETTI = 60;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function isStill() {
  return reducedMotion.matches || document.hidden;
}

/** The offset from one element's centre to another's. @param {Element} from @param {Element} to */
function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return `${b.x - a.x + (b.width - a.width) / 2}px ${b.y - a.y + (b.height - a.height) / 2}px`;
}

/** Bring a card that is already in its place from the deck. @param {Element} card @param {number} delay */
export function deal(card, delay) {
  if (isStill()) return;
  const start = {
    translate: offset(card, find("#deck")),
    rotate: "-40deg",
    scale: 0.6,
    opacity: 0,
  };
  card.animate([start, { opacity: 1, offset: 0.2 }, {}], {
    duration: FLIGHT_MS,
    delay,
    easing: EASING,
    fill: "backwards",
  });
}

/** Turn over a card that already shows its new side. @param {Element} card */
export function turnOver(card) {
  if (isStill()) return;
  const edgeOn = { transform: "perspective(30em) rotateY(90deg) scale(1.35)" };
  const flat = { transform: "perspective(30em) rotateY(0) scale(1.25)", offset: 0.55 };
  card.animate([edgeOn, flat, { transform: "perspective(30em) rotateY(0) scale(1)" }], 420);
}

/** @param {Element} from */
export function discard(from) {
  fly(cardElement(null), from, find("#deck"), FLIGHT_MS, 0);
}

/** @param {number} amount @param {Element} from @param {Element} to */
export function slideChips(amount, from, to) {
  fly(stacks(amount, 2), from, to, FLIGHT_MS, 0);
}

/** A pot goes to its winner as a stream. @param {number} amount @param {Element} from @param {Element} to */
export function payOut(amount, from, to) {
  const parts = Math.min(amount, 5);
  for (let part = 0; part < parts; part++) {
    fly(stacks(Math.ceil(amount / parts), 1), from, to, 1.5 * FLIGHT_MS, 70 * part);
  }
}

/** Let confetti fall over the whole page. */
export function celebrate() {
  for (let count = 0; count < CONFETTI && !isStill(); count++) {
    const piece = make("i", "confetti");
    piece.style.left = `${100 * Math.random()}%`;
    document.body.append(piece);
    const end = {
      translate: `${30 * Math.random() - 15}vw 110vh`,
      transform: `rotate3d(1, ${Math.random()}, 1, ${500 + 900 * Math.random()}deg)`,
    };
    const timing = { duration: 2200 + 1800 * Math.random(), delay: 1200 * Math.random() };
    piece.animate([end], timing).onfinish = () => piece.remove();
  }
}

/**
 * @param {Element} thing
 * @param {Element} from
 * @param {Element} to
 * @param {number} duration
 * @param {number} delay
 */
function fly(thing, from, to, duration, delay) {
  if (isStill()) return;
  const carrier = make("div", "in-flight", thing);
  find("#felt").append(carrier);
  const path = [
    { translate: offset(carrier, from), opacity: 1 },
    { opacity: 1, offset: 0.9 },
    { translate: offset(carrier, to), opacity: 0 },
  ];
  carrier.animate(path, { duration, delay, easing: EASING }).onfinish = () => carrier.remove();
}
