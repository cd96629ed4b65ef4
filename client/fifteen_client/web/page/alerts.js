// Telling someone who is not looking: a sound, the tab's title, and words for a screen reader.

import { find, make } from "./dom.js";
import { recall, remember } from "./memory.js";

/** @import { View } from "../types.js" */

const TITLE = document.title;
const TURN_NOTES = [659, 880];
const WINNER_NOTES = [523, 659, 784, 1047];
const MOST_SPOKEN_LINES = 12;

/** @type {AudioContext | null} */
let audio = null;

/** @param {View | null} before @param {View | null} view */
export function alertTo(before, view) {
  const isMyTurn = view !== null && view.turn !== null;
  const title = isMyTurn ? `● ${view.headline} · ${TITLE}` : TITLE;
  if (document.title !== title) document.title = title;
  if (!view) return;
  const lastSpoken = (before ?? view).log.at(-1)?.number ?? -1;
  for (const line of view.log) if (line.number > lastSpoken) speak(line.text);
  if (isMyTurn && view.turn !== before?.turn) {
    const mine = view.table?.seats.find((seat) => seat.isMine);
    const parts = [view.headline, mine?.cardsInWords, mine?.total.text, view.news.at(-1)?.text];
    speak(parts.filter(Boolean).join(". "));
    const wasMoving = before?.table?.seats.some((seat) => seat.isMine && seat.role === "moving");
    if (!wasMoving) play(TURN_NOTES); // one sound is enough for a run of draws
  }
  if (view.page?.banner && before && !before.page?.banner) play(WINNER_NOTES);
}

/** @param {string} text */
function speak(text) {
  const region = find("#spoken");
  region.append(make("p", "", text));
  if (region.children.length > MOST_SPOKEN_LINES) region.firstElementChild?.remove();
}

/** @param {number[]} notes in hertz */
function play(notes) {
  if (recall("muted") || !audio) return;
  navigator.vibrate?.(60);
  if (audio.state !== "running") return; // or the notes would wait, and all sound at the next tap
  for (const [at, frequency] of notes.entries()) {
    const start = audio.currentTime + 0.12 * at;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.14, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.04, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  }
}

// A browser allows sound only after a tap, and suspends it again when the phone locks.
addEventListener("click", () => void (audio ??= new AudioContext()).resume(), { capture: true });
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());

const mute = find("#mute");
mute.ariaPressed = `${Boolean(recall("muted"))}`;
mute.addEventListener("click", () => {
  remember("muted", recall("muted") ? "" : "yes");
  mute.ariaPressed = `${Boolean(recall("muted"))}`;
  play(TURN_NOTES);
});
