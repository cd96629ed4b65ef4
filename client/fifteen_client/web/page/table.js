// The felt: the players in their order, and what lies in the middle.

import { drawPot } from "./chips.js";
import { copyOf, find, make, hasChanged, redraw, setText } from "./dom.js";
import { qrCode } from "./figures.js";
import { startAnimations } from "./motion.js";
import { animateSeat, drawSeat } from "./seat.js";

/** @import { Seat, Table, View } from "../types.js" */

/** Where the players sit, clockwise from the bottom, for each number of them. */
const POSITIONS = [
  [],
  ["s"],
  ["s", "n"],
  ["s", "nw", "ne"],
  ["s", "w", "n", "e"],
  ["s", "sw", "nw", "ne", "se"],
  ["s", "sw", "nw", "n", "ne", "se"],
];

const STACKS_IN_THE_POT = 3;

/**
 * @typedef {Map<number, {element: HTMLElement, seat: Seat}>} DrawnSeats by number, in their order
 */

/** @type {DrawnSeats} */
let drawn = new Map();
let hadPot = false;

/**
 * Draw the seats and the middle, and set moving whatever has changed.
 * @param {View} view
 * @param {boolean} isPeeking whether my hidden card is being held
 */
export function drawTable(view, isPeeking) {
  const { table } = view;
  const before = drawn;
  drawn = table ? drawSeats(table, view.peek, isPeeking) : new Map();
  for (const [number, { element }] of before) {
    if (!drawn.has(number)) element.remove();
  }
  find("#middle").hidden = !table;
  if (table) drawMiddle(table, view);

  animateSeats(before);
  hadPot = Boolean(table?.pot);
  startAnimations();
}

/**
 * @param {Table} table
 * @param {View["peek"]} peek
 * @param {boolean} isPeeking
 * @returns {DrawnSeats}
 */
function drawSeats({ seats, myCard }, peek, isPeeking) {
  const result = new Map();
  for (const [order, given] of seats.entries()) {
    let seat = given;
    let remark = "";
    if (seat.isMine && peek) {
      if (isPeeking) seat = withCardShown(seat, peek);
      else remark = myCard;
    }
    const position = POSITIONS[seats.length][order];
    const element = drawn.get(seat.seat)?.element ?? find("#seats").appendChild(copyOf("seat"));
    if (hasChanged(element, [seat, position, remark])) {
      element.dataset.position = position;
      drawSeat(element, seat);
      setText(find(".remark", element), remark);
    }
    result.set(seat.seat, { element, seat });
  }
  return result;
}

/**
 * @param {Seat} seat
 * @param {{card: string, total: string}} peek
 * @returns {Seat}
 */
function withCardShown(seat, peek) {
  if (seat.cards.length === 0) return seat;
  const cards = [peek.card, ...seat.cards.slice(1)];
  return { ...seat, cards, total: { style: "strong", text: peek.total } };
}

/**
 * Animate each seat that still has the same player.
 * @param {DrawnSeats} before
 */
function animateSeats(before) {
  for (const [order, { element, seat }] of [...drawn.values()].entries()) {
    const earlier = before.get(seat.seat)?.seat;
    if (earlier?.name === seat.name) animateSeat(element, earlier, seat, order, hadPot);
  }
}

/**
 * @param {Table} table
 * @param {View} view
 */
function drawMiddle(table, { qr }) {
  const isLobby = table.settings.length > 0;
  const invitation = isLobby && table.wantsPlayers ? qr : null;
  redraw(find("#invitation"), invitation, () => [invitation && qrCode(invitation)]);
  find("#felt").classList.toggle("invites", Boolean(invitation));
  find("#heap").hidden = Boolean(invitation);
  drawPot(find("#pot"), table, STACKS_IN_THE_POT);
  setText(find("#pot-label"), table.pot ? table.potLabel : "");
  setText(find("#note"), table.note.text);
  find("#note").classList.toggle("good", table.note.style === "good");
  redraw(find("#settings"), table.settings, () =>
    table.settings.map((text) => make("span", "", text)),
  );
}
