// Telling someone who is not looking: a sound, the tab's title, and words for a screen reader.

import { find, make } from "./dom.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { allowSound, play } from "./sounds.js";

/** @import { View } from "../types.js" */

const MOST_SPOKEN_LINES = 12;

/** @param {View | null} before @param {View | null} view */
export function alertTo(before, view) {
  const isMyTurn = view !== null && view.turn !== null;
  const title = isMyTurn ? `● ${view.headline} · ${say("fifteen")}` : say("fifteen");
  if (document.title !== title) document.title = title;
  if (!view) return;
  const lastSpoken = (before ?? view).log.at(-1)?.number ?? -1;
  for (const line of view.log) if (line.number > lastSpoken) speak(line.text);
  if (isMyTurn && view.turn !== before?.turn) {
    const mine = view.table?.seats.find((seat) => seat.isMine);
    const parts = [view.headline, mine?.cardsInWords, mine?.total.text, view.news.at(-1)?.text];
    speak(parts.filter(Boolean).join(". "));
    const wasMoving = before?.table?.seats.some((seat) => seat.isMine && seat.role === "moving");
    if (!wasMoving) alertBy("turn"); // one sound is enough for a run of draws
  }
  if (view.page?.banner && before && !before.page?.banner) alertBy("bigWin");
}

/** @param {string} text */
function speak(text) {
  const region = find("#spoken");
  region.append(make("p", "", text));
  if (region.children.length > MOST_SPOKEN_LINES) region.firstElementChild?.remove();
}

/** @param {"turn" | "bigWin"} sound */
function alertBy(sound) {
  if (recall("muted")) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  play(sound);
}

addEventListener("click", allowSound, { capture: true });

const mute = find("#mute");
mute.ariaPressed = `${Boolean(recall("muted"))}`;
mute.addEventListener("click", () => {
  remember("muted", recall("muted") ? "" : "yes");
  mute.ariaPressed = `${Boolean(recall("muted"))}`;
  alertBy("turn");
});
