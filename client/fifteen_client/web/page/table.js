// The felt: the players in their order, and what lies in the middle.

import { stacks } from "./chips.js";
import { copyOf, find, make, hasChanged, redraw, setText } from "./dom.js";
import { qrCode } from "./figures.js";
import { launch } from "./motion.js";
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

/** The seats as they were last drawn, by number. @type {Map<number, {element: HTMLElement, seat: Seat}>} */
let drawn = new Map();
let hadPot = false;

/** @param {View} view @param {boolean} isPeeking whether my hidden card is being held */
export function drawTable(view, isPeeking) {
  const { table, peek } = view;
  const seats = (table?.seats ?? []).map((seat) => {
    if (!(seat.isMine && peek && isPeeking && seat.cards.length)) return seat;
    const total = { style: "strong", text: peek.total };
    return { ...seat, cards: [peek.card, ...seat.cards.slice(1)], total };
  });
  const before = drawn;
  drawn = new Map();
  seats.forEach((seat, order) => {
    const element = before.get(seat.seat)?.element ?? find("#seats").appendChild(copyOf("seat"));
    const position = POSITIONS[seats.length][order];
    const remark = seat.isMine && peek && !isPeeking ? (table?.myCard ?? "") : "";
    if (hasChanged(element, [seat, position, remark])) {
      element.dataset.position = position;
      drawSeat(element, seat);
      setText(find(".remark", element), remark);
    }
    drawn.set(seat.seat, { element, seat });
  });
  find("#middle").hidden = !table;
  if (table) drawMiddle(table, view);
  for (const [number, { element, seat: earlier }] of before) {
    const seat = drawn.get(number)?.seat;
    if (!seat) element.remove();
    else if (seat.name === earlier.name)
      animateSeat(element, earlier, seat, seats.indexOf(seat), hadPot);
  }
  hadPot = Boolean(table?.pot);
  launch();
}

/** @param {Table} table @param {View} view */
function drawMiddle(table, { qr }) {
  const invitation = table.wantsPlayers && table.settings.length ? qr : null;
  redraw(find("#invitation"), invitation, () => [invitation && qrCode(invitation)]);
  find("#felt").classList.toggle("invites", Boolean(invitation));
  find("#heap").hidden = Boolean(invitation);
  const gathered = table.seats.reduce((chips, seat) => chips - seat.bet, table.pot);
  redraw(find("#pot"), gathered, () => [stacks(Math.max(gathered, 0), 3)]);
  setText(find("#pot-label"), table.pot ? table.potLabel : "");
  setText(find("#note"), table.note.text);
  find("#note").classList.toggle("good", table.note.style === "good");
  redraw(find("#settings"), table.settings, () =>
    table.settings.map((text) => make("span", "", text)),
  );
}
