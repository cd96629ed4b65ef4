// One player's place at the table.

import { avatarElement } from "./avatar.js";
import { drawCards } from "./cards.js";
import { drawBet } from "./chips.js";
import { drawBubble, find, redraw, setText } from "./dom.js";
import { deal, discard, payOut, slideChips, turnOver } from "./motion.js";

/** @import { Label, Seat } from "../types.js" */

const BETWEEN_DEALT_CARDS_MS = 70;

/**
 * @param {HTMLElement} element a copy of the seat's template
 * @param {Seat} seat
 */
export function drawSeat(element, seat) {
  element.dataset.role = seat.role;
  element.classList.toggle("mine", seat.isMine);
  find(".dealer", element).hidden = !seat.isDealer;
  setText(find(".name", element), seat.name, "auto");
  setText(find(".name-end", element), seat.nameEnd, "auto");
  element.classList.toggle("has-name-end", seat.nameEnd !== "");
  element.classList.toggle("has-cards", seat.cards.length > 0);
  element.classList.toggle("speaks", seat.says !== "");
  redraw(find(".face", element), seat.avatar, () => [avatarElement(seat.avatar)]);
  setText(find(".tag", element), seat.tag);
  setText(find(".chips", element), `${seat.chips}`);
  drawLabel(find(".status", element), seat.status);
  drawLabel(find(".total", element), seat.total);
  drawBet(find(".bet", element), seat.bet);
  drawBubble(find(".bubble", element), seat.says);

  const fan = find(".fan", element);
  drawCards(fan, seat.cards);
  fan.ariaLabel = seat.cardsInWords;
  fan.ariaHidden = `${!seat.cardsInWords}`;
}

/**
 * @param {HTMLElement} element
 * @param {Label} label
 */
function drawLabel(element, { style, text }) {
  element.dataset.style = style;
  setText(element, text);
}

/**
 * Show how a seat that has just been drawn came to be as it is.
 * @param {HTMLElement} element
 * @param {Seat} before
 * @param {Seat} seat
 * @param {number} order its place round the table
 * @param {boolean} hadPot whether there were chips in the middle before
 */
export function animateSeat(element, before, seat, order, hadPot) {
  const cards = element.querySelectorAll(".fan .card");
  seat.cards.forEach((card, at) => {
    if (at >= before.cards.length) {
      // First cards go round the table in turn. A drawn card comes at once.
      const delay = at === 0 ? order * BETWEEN_DEALT_CARDS_MS : 0;
      deal(cards[at], delay);
    } else if (card !== before.cards[at]) {
      turnOver(cards[at]);
    }
  });
  if (before.cards.length && !seat.cards.length) discard(find(".hand", element));

  const stack = find(".plate", element);
  const bet = find(".bet", element);
  const pot = find("#pot");
  const paid = before.chips - seat.chips;
  if (paid < 0 && hadPot) payOut(-paid, pot, stack);
  if (paid > 0) slideChips(paid, stack, seat.bet ? bet : pot);
  if (before.bet && !seat.bet) slideChips(before.bet, bet, pot);
}
