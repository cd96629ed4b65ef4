// The table's screen: it draws each view, and turns gestures into taps for the host.
//
//   table.js   the felt; seat.js, cards.js and chips.js draw on it, and motion.js moves things
//   dock.js    the headline, the news and the moves; amount.js has a bet, and clock.js counts down
//   lobby.js   the owner's choice of game
//   taps.js    sends taps, and shows them as waiting
//   sheet.js   questions and pages; chat.js, rule-cards.js and figures.js fill some of them
//   alerts.js  sound, the tab's title, and the screen reader
//   awake.js   keeps the screen on

import { alertTo } from "./alerts.js";
import { keepScreenOn } from "./awake.js";
import { drawChat, takeChatLine } from "./chat.js";
import { setClock } from "./clock.js";
import { drawDock } from "./dock.js";
import { find, isUnread, labelled, make, markUnread, redraw, words } from "./dom.js";
import { logItems, qrCode, standingsList } from "./figures.js";
import { drawGameChoices } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { closeOwnSheet, drawSheet, openOwnSheet, ownSheet } from "./sheet.js";
import { drawTable } from "./table.js";
import { makeTaps } from "./taps.js";

/** @import { View } from "../types.js" */

const wideScreen = matchMedia("(min-width: 700px) and (min-height: 560px)");

/** The view on show. @type {View | null} */
let shown = null;
let isOnline = true;
let isPeeking = false;
/** @type {ReturnType<typeof makeTaps>} */
let taps;

/** @param {(tap: object) => Promise<boolean>} deliver */
export function start(deliver) {
  taps = makeTaps(deliver, redrawDock);
  const game = find("#game");
  game.addEventListener("click", onClick);
  game.addEventListener("submit", onSubmit);
  game.addEventListener("pointerdown", ({ target }) => {
    peek(target instanceof Element && target.matches(".seat.mine"));
  });
  for (const release of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(release, () => peek(false));
  }
  find("#seats").addEventListener("contextmenu", (event) => event.preventDefault()); // a long press
  addEventListener("keydown", onKey);
  addEventListener("popstate", () => {
    // A sheet adds a step to the history. If the sheet has gone, Back must skip that step.
    if (!closeSheet()) history.back();
  });
  wideScreen.addEventListener("change", () => {
    if (shown) drawSide(shown);
  });
}

/**
 * @param {View} view
 * @param {boolean} hasHost whether the host still answers
 */
export function showView(view, hasHost) {
  isOnline = hasHost;
  if (view === shown) {
    redrawDock(); // only the link has changed, and the view's clock is stale
    return;
  }
  if (!restoreSwitches(view)) return;
  const before = shown;
  shown = view;
  taps.noteView(view);
  document.body.classList.toggle("watching", view.isWatching);
  redraw(find("#facts"), view.facts, () => view.facts.map((fact) => make("span", "", words(fact))));
  redrawDock();
  drawSheet(view);
  drawChat(view, ownSheet() === "chat");
  drawGameChoices(view);
  drawClaim(view);
  drawSide(view);
  drawTable(view, isPeeking); // last, since it measures the layout for whatever is to move
  setClock(view.secondsLeft);
  keepScreenOn(view.isPlaying);
  alertTo(before, view);
}

export function leaveTable() {
  alertTo(shown, null);
  setClock(null);
  keepScreenOn(false);
  shown = null;
}

/**
 * Have the host set the switches that this browser remembers, and remember any change to them.
 * @param {View} view
 * @returns {boolean} false if the view must not be drawn, since it shows a card to be hidden
 */
function restoreSwitches({ switches }) {
  if (!switches) return true;
  if (switches.areRestored) {
    remember("switches", switches.on.join(" "));
    return true;
  }
  const remembered = recall("switches");
  taps.sendQuietly({ id: "restore", text: remembered });
  return !remembered.includes("hide");
}

function redrawDock() {
  if (!shown) return;
  const trouble = isOnline ? taps.trouble() : shown.ifOffline;
  drawDock(shown, trouble, isOnline);
}

/**
 * A claim to a seat is asked about above the table, far from the moves.
 * @param {View} view
 */
function drawClaim({ claim }) {
  const element = find("#claim-question");
  const isNew = redraw(element, claim, () => {
    if (!claim) return [];
    const answers = claim.answers.map((answer) => labelled(answer, "option"));
    return [make("p", "", words(claim.text)), ...answers];
  });
  if (isNew) markUnread(element);
}

/**
 * What a wide screen has room for, beside the table.
 * @param {View} view
 */
function drawSide({ standings, log, qr, isWatching }) {
  if (!wideScreen.matches) return;
  redraw(find("#side-standings"), standings, () => [standingsList(standings)]);
  redraw(find("#side-log"), log, () => logItems(log));
  const code = isWatching ? qr : null; // whoever scanned it would see a player's card
  redraw(find("#side-qr"), code, () => [code && qrCode(code)]);
}

// Gestures

/** @param {MouseEvent} event */
function onClick({ target }) {
  if (!(target instanceof Element) || !shown) return;
  const control = target.closest("button, input");
  if (!(control instanceof HTMLElement)) {
    onBackgroundTap(target, shown);
    return;
  }
  if (isUnread(control)) return;
  const { tap: id, text, sheet } = control.dataset;
  if (control.id === "sheet-close") {
    closeSheet();
  } else if (sheet) {
    toggleOwnSheet(sheet, shown);
  } else if (id) {
    const opensHostsSheet = control.closest("#top") !== null || control.dataset.tool === "result";
    if (opensHostsSheet) closeOwnSheet(shown);
    taps.send(id, text, control);
  }
}

/**
 * A tap on no control. On the table, it closes a menu or hurries the bots.
 * @param {Element} target
 * @param {View} view
 */
function onBackgroundTap(target, view) {
  const isOnTable = target.closest("#table") !== null && !target.matches(".seat.mine");
  if (isOnTable && view.table && view.question?.kind === "list") {
    taps.send(view.question.cancel);
  } else if (isOnTable && view.tools.hurry.isOffered && find("#sheet").hidden) {
    taps.send(view.tools.hurry.id);
  } else {
    taps.sendQuietly({ view: view.number, id: "touch", text: "" });
  }
}

/**
 * @param {string} name
 * @param {View} view
 */
function toggleOwnSheet(name, view) {
  if (ownSheet() === name) {
    closeOwnSheet(view);
    return;
  }
  if (view.question?.kind === "list") taps.send(view.question.cancel);
  openOwnSheet(name, view);
  drawChat(view, name === "chat");
}

/** Close whatever lies over the table. @returns {boolean} whether anything did */
function closeSheet() {
  if (!shown || find("#sheet").hidden) return false;
  const id = find("#sheet-close").dataset.tap;
  if (id) taps.send(id);
  else closeOwnSheet(shown);
  return true;
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.id === "chat-form" && shown) {
    const id = shown.tools.chat.id;
    takeChatLine((text) => taps.send(id, text));
  } else if (form.dataset.answer) {
    taps.send(form.dataset.answer, `${new FormData(form).get("text")}`);
  }
}

/**
 * Esc closes a sheet or cancels a question. Space hurries the bots.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  if (!shown) return;
  if (event.key === "Escape") {
    const hasClosed = closeSheet();
    if (!hasClosed && shown.question) taps.send(shown.question.cancel);
  } else if (event.key === " " && !event.repeat) {
    const isForControl = event.target instanceof Element && event.target.matches("button, input");
    const { hurry } = shown.tools;
    if (!isForControl && hurry.isOffered) taps.send(hurry.id);
  }
}

/**
 * Show my hidden card for as long as a finger is on my seat.
 * @param {boolean} isHeld
 */
function peek(isHeld) {
  if (isHeld === isPeeking) return;
  isPeeking = isHeld;
  if (shown) drawTable(shown, isPeeking);
}
