// The page. link.js brings each view from the host, this draws it, and taps go back.
//
//   door.js    asking for a name
//   table.js   the felt; seat.js, cards.js and chips.js draw on it, and motion.js moves things
//   dock.js    the headline and the moves; clock.js counts down
//   sheet.js   questions, pages and rule cards; figures.js has the standings, log and QR code
//   alerts.js  sound, the tab's title, and the screen reader

import { alertTo } from "./alerts.js";
import { setClock } from "./clock.js";
import { drawDock } from "./dock.js";
import { find, labelled, make, markUnread, redraw, words } from "./dom.js";
import { askName, openDoor, sayFarewell, showClaim } from "./door.js";
import { logItems, qrCode, standingsList } from "./figures.js";
import { connect } from "./link.js";
import { recall, remember } from "./memory.js";
import { drawSheet } from "./sheet.js";
import { drawTable } from "./table.js";

/** @import { View } from "../types.js" */

/** The view on show. @type {View | null} */
let shown = null;
let isPeeking = false;

const link = connect((state) => {
  document.body.dataset.stage = state.stage;
  document.body.classList.toggle("offline", state.stage === "playing" && !state.isOnline);
  if (state.stage === "playing") return receive(/** @type {View} */ (state.view));
  if (state.stage === "ask") askName(state);
  if (state.stage === "claim") showClaim(state, link.choose);
  if (state.stage === "gone") sayFarewell(state.lines);
  alertTo(shown, null);
  shown = null;
});
openDoor((request) => link.join(request));

/** @param {View} view */
function receive(view) {
  if (view === shown) return; // only the link has changed, and this view's clock is now stale
  if (view.switches?.areRestored) remember("switches", view.switches.on.join(" "));
  else if (view.switches) {
    link.tap({ id: "restore", text: recall("switches") });
    if (recall("switches").includes("hide")) return; // this view still shows the card
  }
  const before = shown;
  shown = view;
  document.body.classList.toggle("my-turn", view.turn !== null);
  document.body.classList.toggle("watching", view.isWatching);
  redraw(find("#facts"), view.facts, () => view.facts.map((fact) => make("span", "", words(fact))));
  drawTable(view, isPeeking);
  drawDock(view);
  drawSheet(view);
  drawClaim(view);
  drawSide(view);
  setClock(view.secondsLeft);
  alertTo(before, view);
}

/** A claim to a seat is asked about above the table, far from the moves. @param {View} view */
function drawClaim({ claim }) {
  const build = () =>
    claim
      ? [make("p", "", words(claim.text)), ...claim.answers.map((each) => labelled(each, "option"))]
      : [];
  if (redraw(find("#claim-question"), claim, build)) markUnread(find("#claim-question"));
}

/** What a wide screen has room for, beside the table. @param {View} view */
function drawSide({ standings, log, qr, isWatching }) {
  redraw(find("#side-standings"), standings, () => [standingsList(standings)]);
  redraw(find("#side-log"), log, () => logItems(log));
  const code = isWatching ? qr : null; // whoever scanned it would see a player's card
  redraw(find("#side-qr"), code, () => [code && qrCode(code)]);
}

/** @param {string} id @param {string} text */
function tap(id, text = "") {
  if (shown) link.tap({ view: shown.number, id, text });
}

/** @param {boolean} isHeld */
function peek(isHeld) {
  if (isHeld === isPeeking) return;
  isPeeking = isHeld;
  if (shown) drawTable(shown, isPeeking);
}

const game = find("#game");

game.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const control = target.closest("button, input");
  if (!(control instanceof HTMLElement)) {
    const isBesideMenu =
      target.closest("#table") && shown?.table && shown.question?.kind === "list";
    return tap((isBesideMenu && shown?.question?.cancel) || "touch");
  }
  const { tap: id, text } = control.dataset;
  if (id && !control.closest(".unread")) tap(id, text);
});

game.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  tap(form.dataset.answer ?? "", `${new FormData(form).get("text")}`);
});

addEventListener("keydown", ({ key }) => {
  const id = shown?.question?.cancel ?? shown?.page?.close;
  if (key === "Escape" && id) tap(id);
});

game.addEventListener("pointerdown", ({ target }) => {
  peek(target instanceof Element && target.closest(".seat.mine") !== null);
});
for (const release of ["pointerup", "pointercancel", "blur"])
  addEventListener(release, () => peek(false));
find("#seats").addEventListener("contextmenu", (event) => event.preventDefault()); // a long press
