// The centre of the room's screen: an all-in, the drawer, the showdown and the winner.

import { avatarElement } from "./avatar.js";
import { drawCards } from "./cards.js";
import { copyOf, find, make, redraw, setText, words } from "./dom.js";
import { celebrate, deal, turnOver } from "./motion.js";
import { play } from "./sounds.js";

/** @import { Card, LargeHand, RoomView, Seat } from "../types.js" */

const LONG_TITLE = 22; // characters, past which it is set smaller to stay on one line
const LEAST_CONFETTI = 6;
const CONFETTI_FOR_A_STACK = 45;
const MOST_CONFETTI = 110;

/** The large hands on show, by seat. @type {Map<number, {element: HTMLElement, cards: Card[]}>} */
let drawn = new Map();
let lastKind = "";
let hasCelebrated = false;

/** @param {RoomView} view */
export function drawSpotlight({ spotlight, seats }) {
  const { kind = "", title = "", caption = "", bluff = "", celebration = 0 } = spotlight ?? {};
  const isNewTitle = announce(find("#title"), title);
  find("#title").classList.toggle("long", title.length > LONG_TITLE);
  announce(find("#caption"), caption);
  announce(find("#bluff"), bluff);
  drawHands(spotlight?.hands ?? [], seats);
  const isNewMoment = isNewTitle || kind !== lastKind;
  if (kind === "all_in" && isNewMoment) play("allIn");
  if (celebration > 0 && !hasCelebrated) {
    celebrate(Math.min(LEAST_CONFETTI + CONFETTI_FOR_A_STACK * celebration, MOST_CONFETTI));
    play(celebration >= 1 ? "bigWin" : "win");
  }
  lastKind = kind;
  hasCelebrated = celebration > 0;
}

/**
 * Put up new words, which arrive with a flourish.
 * @param {Element} element
 * @param {string} text
 */
function announce(element, text) {
  return redraw(element, text, () => [text && make("span", "", words(text))]);
}

/**
 * A hand keeps its element while it stays in the centre, so that only what is new moves.
 * @param {LargeHand[]} hands
 * @param {Seat[]} seats
 */
function drawHands(hands, seats) {
  const before = drawn;
  drawn = new Map();
  find("#hands").dataset.count = `${hands.length}`;
  hands.forEach(({ seat: number, stamp }, order) => {
    const seat = seats.find((each) => each.seat === number);
    if (!seat) return;
    const earlier = before.get(number);
    const element = earlier?.element ?? find("#hands").appendChild(copyOf("large-hand"));
    element.className = `large-hand colour-${number}`;
    element.style.order = `${order}`;
    element.dataset.role = seat.role;
    drawHand(element, seat, stamp);
    if (earlier) showNewCards(element, earlier.cards, seat.cards);
    drawn.set(number, { element, cards: seat.cards });
  });
  for (const [number, { element }] of before) {
    if (!drawn.has(number)) element.remove();
  }
}

/**
 * @param {HTMLElement} element
 * @param {Seat} seat
 * @param {LargeHand["stamp"]} stamp
 */
function drawHand(element, seat, stamp) {
  redraw(find(".face", element), seat.avatar, () => [avatarElement(seat.avatar)]);
  setText(find(".holder-name", element), seat.name + seat.nameEnd, "auto");
  setText(find(".count", element), seat.total.text);
  find(".count", element).dataset.style = seat.total.style;
  drawCards(find(".fan", element), seat.cards, { isLarge: true });
  const build = () => [stamp && make("b", `stamp ${stamp.kind}`, stamp.text)];
  const isNewStamp = redraw(find(".stamp-place", element), stamp, build);
  if (stamp && isNewStamp) play(stamp.kind === "bluff" ? "bluff" : "stamp");
}

/**
 * @param {HTMLElement} element
 * @param {Card[]} before
 * @param {Card[]} cards
 */
function showNewCards(element, before, cards) {
  element.querySelectorAll(".card").forEach((card, at) => {
    if (at >= before.length) {
      deal(card, 0);
      play("card");
    } else if (cards[at] !== before[at]) {
      turnOver(card);
      play("card");
    }
  });
}
