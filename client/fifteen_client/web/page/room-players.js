// Draws the players along the edge of the room's screen, and their bets.

import { avatarElement } from "./avatar.js";
import { drawCards } from "./cards.js";
import { drawBet } from "./chips.js";
import { copyOf, drawBubble, find, hasChanged, make, redraw, setText } from "./dom.js";
import { deal, discard, payOut, slideChips } from "./motion.js";
import { play } from "./sounds.js";

/** @import { RoomView, Seat } from "../types.js" */

const SEATS = 6;
const BETWEEN_DEALT_CARDS_MS = 70;
const SECONDS_WORTH_SHOWING = 15;

const elements = Array.from({ length: SEATS }, () =>
  find("#players").appendChild(copyOf("player")),
);
/** @type {RoomView | null} */
let previousView = null;
let clockTimer = 0;

/** @param {RoomView} view */
export function drawPlayers(view) {
  elements.forEach((element, number) => {
    const seat = view.seats.find((each) => each.seat === number);
    const earlier = previousView?.seats.find((each) => each.seat === number);
    const isInSpotlight = view.spotlight?.hands.some((hand) => hand.seat === number) ?? false;
    if (!hasChanged(element, [seat, isInSpotlight])) return;
    element.className = seat ? `player colour-${number}` : "player empty";
    element.classList.toggle("in-spotlight", isInSpotlight);
    drawPlayer(element, seat, isInSpotlight);
    if (seat && earlier?.name === seat.name) animateChange(element, earlier, seat);
    else if (seat && previousView) play("arrival");
  });
  previousView = view;
  countDown(view.secondsLeft === null ? null : Date.now() + 1000 * view.secondsLeft);
}

/**
 * @param {HTMLElement} element
 * @param {Seat | undefined} seat
 * @param {boolean} isInSpotlight whether the centre shows this player's hand
 */
function drawPlayer(element, seat, isInSpotlight) {
  element.dataset.role = seat?.role ?? "";
  redraw(find(".face", element), seat?.avatar, () => [seat ? avatarElement(seat.avatar) : null]);
  find(".button", element).hidden = !seat?.isDealer;
  setText(find(".player-name", element), seat ? seat.name + seat.nameEnd : "", "auto");
  redraw(find(".player-chips", element), [seat?.chips, seat?.tag], () => {
    if (!seat) return [];
    return [make("b", "", `${seat.chips}`), seat.tag && make("small", "", seat.tag)];
  });
  setText(find(".doing", element), seat ? totalAndLastMove(seat, isInSpotlight) : "");
  drawBet(find(".stake", element), seat?.bet ?? 0);
  drawBubble(find(".said", element), seat?.says ?? "");
  drawCards(find(".fan", element), seat?.cards ?? [], { isLarge: false });
}

/**
 * A player's total and last move, unless the centre or a bet shows them already.
 * @param {Seat} seat
 * @param {boolean} isInSpotlight
 */
function totalAndLastMove(seat, isInSpotlight) {
  const parts = [];
  if (!isInSpotlight) parts.push(seat.total.text);
  if (!seat.bet) parts.push(seat.status.text);
  return parts.filter(Boolean).join(" · ");
}

/**
 * Animate the cards and chips that a player has gained or lost since the previous view.
 * @param {HTMLElement} element
 * @param {Seat} earlier
 * @param {Seat} seat
 */
function animateChange(element, earlier, seat) {
  if (seat.cards.length && !earlier.cards.length) {
    deal(find(".card", element), seat.seat * BETWEEN_DEALT_CARDS_MS);
    play("card");
  }
  if (earlier.cards.length && seat.role === "out") discard(find(".fan", element));

  const stack = find(".disc", element);
  const stake = find(".stake", element);
  const pot = find("#pot");
  const won = seat.chips - earlier.chips;
  if (won > 0 && previousView?.pot) payOut(won, pot, stack);
  const paid = earlier.chips - seat.chips;
  if (paid > 0) {
    slideChips(paid, stack, seat.bet ? stake : pot);
    play("chips");
  }
  if (earlier.bet && !seat.bet) slideChips(earlier.bet, stake, pot);
}

/**
 * Count down the last seconds of the turn, beside the player whose turn it is.
 * @param {number | null} endsAt in milliseconds since the epoch, or null with no time limit
 */
function countDown(endsAt) {
  clearTimeout(clockTimer);
  const seconds = endsAt === null ? Infinity : Math.ceil((endsAt - Date.now()) / 1000);
  for (const element of elements) {
    const isShown = element.dataset.role === "moving" && seconds <= SECONDS_WORTH_SHOWING;
    setText(find(".clock", element), isShown ? `${Math.max(seconds, 0)}` : "");
  }
  if (endsAt !== null && seconds > 0) clockTimer = setTimeout(countDown, 1000, endsAt);
}
