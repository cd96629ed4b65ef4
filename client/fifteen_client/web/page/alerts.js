// Telling someone who is not looking: a sound, the tab's title, and words for a screen reader.

import { find, make } from "./dom.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { allowSound, play } from "./sounds.js";

/** @import { View } from "../types.js" */

const MOST_SPOKEN_LINES = 12;
const VIBRATION_MS = 60;

/**
 * Announce what is new in a view.
 * @param {View | null} before
 * @param {View | null} view
 */
export function alertTo(before, view) {
  setTitle(view);
  if (!view) return;
  if (before) speakNewLines(before, view);
  const isNewTurn = view.turn !== null && view.turn !== before?.turn;
  if (isNewTurn) announceTurn(before, view);
  const hasNewWinner = before && !before.page?.banner && view.page?.banner;
  if (hasNewWinner) alertBy("bigWin");
}

/** @param {View | null} view */
function setTitle(view) {
  let title = say("fifteen");
  if (view && view.turn !== null) title = `● ${view.headline} · ${title}`;
  if (document.title !== title) document.title = title;
}

/**
 * @param {View} before
 * @param {View} view
 */
function speakNewLines(before, view) {
  const lastSpoken = before.log.at(-1)?.number ?? -1;
  for (const line of view.log) {
    if (line.number > lastSpoken) speak(line.text);
  }
}

/**
 * @param {View | null} before
 * @param {View} view
 */
function announceTurn(before, view) {
  const seat = mySeat(view);
  const parts = [view.headline, seat?.cardsInWords, seat?.total.text, view.news.at(-1)?.text];
  speak(parts.filter(Boolean).join(". "));
  const wasMoving = mySeat(before)?.role === "moving";
  if (!wasMoving) alertBy("turn"); // one sound is enough for a run of draws
}

/** @param {View | null} view */
function mySeat(view) {
  return view?.table?.seats.find((seat) => seat.isMine);
}

function isMuted() {
  return Boolean(recall("muted"));
}

/**
 * Have a screen reader say this.
 * @param {string} text
 */
function speak(text) {
  const region = find("#spoken");
  region.append(make("p", "", text));
  if (region.children.length > MOST_SPOKEN_LINES) region.firstElementChild?.remove();
}

/** @param {"turn" | "bigWin"} sound */
function alertBy(sound) {
  if (isMuted()) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATION_MS);
  play(sound);
}

addEventListener("click", allowSound, { capture: true });

const mute = find("#mute");
mute.ariaPressed = `${isMuted()}`;
mute.addEventListener("click", () => {
  remember("muted", isMuted() ? "" : "yes");
  mute.ariaPressed = `${isMuted()}`;
  alertBy("turn");
});
