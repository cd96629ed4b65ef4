// The countdown for whoever is to move. It runs here, so the host need not send a view each second.
// It changes only once a second, since each change costs a slow phone a frame.

import { find } from "./dom.js";

const URGENT_SECONDS = 10;
const TICK_MARGIN_MS = 10; // so that a timer that fires early still finds the next second
const seconds = find("#seconds");

/** @type {{endsAt: number, length: number} | null} */
let turn = null;
let timer = 0;

/** @param {number | null} secondsLeft null to stop the clock */
export function setClock(secondsLeft) {
  if (secondsLeft === null) {
    turn = null;
  } else {
    const endsAt = Date.now() / 1000 + secondsLeft;
    const isSameTurn = turn !== null && Math.abs(turn.endsAt - endsAt) < 1;
    if (!isSameTurn) turn = { endsAt, length: secondsLeft };
  }
  tick();
}

function tick() {
  clearTimeout(timer);
  if (turn === null) {
    drawClock("", 0, false);
    return;
  }
  const left = Math.max(turn.endsAt - Date.now() / 1000, 0);
  const share = turn.length ? left / turn.length : 0;
  drawClock(`${Math.ceil(left)}`, share, left <= URGENT_SECONDS);
  if (left > 0) timer = setTimeout(tick, 1000 * (left % 1) + TICK_MARGIN_MS);
}

/**
 * Show the seconds, and shorten each fuse: the bar at the mover's seat and over my own moves.
 * @param {string} text
 * @param {number} share of the turn that is left
 * @param {boolean} isUrgent
 */
function drawClock(text, share, isUrgent) {
  if (seconds.textContent !== text) seconds.textContent = text;
  seconds.classList.toggle("urgent", isUrgent);
  for (const fuse of document.querySelectorAll('.my-turn > .fuse, [data-role="moving"] .fuse')) {
    /** @type {HTMLElement} */ (fuse).style.transform = `scaleX(${share})`;
    fuse.classList.toggle("urgent", isUrgent);
  }
}
