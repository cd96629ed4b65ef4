// The countdown for whoever is to move. It runs here, so the host need not send a view each second.
// It changes only once a second, since each change costs a slow phone a frame.

import { find } from "./dom.js";

const URGENT_SECONDS = 10;
const seconds = find("#seconds");

/** @type {{endsAt: number, length: number} | null} */
let turn = null;
let timer = 0;

/** @param {number | null} secondsLeft */
export function setClock(secondsLeft) {
  const endsAt = Date.now() / 1000 + (secondsLeft ?? 0);
  const isSameTurn = turn && Math.abs(turn.endsAt - endsAt) < 1;
  if (secondsLeft === null) turn = null;
  else if (!isSameTurn) turn = { endsAt, length: secondsLeft };
  tick();
}

function tick() {
  clearTimeout(timer);
  const left = turn ? Math.max(turn.endsAt - Date.now() / 1000, 0) : 0;
  const text = turn ? `${Math.ceil(left)}` : "";
  if (seconds.textContent !== text) seconds.textContent = text;
  const isUrgent = turn !== null && left <= URGENT_SECONDS;
  seconds.classList.toggle("urgent", isUrgent);
  for (const fuse of document.querySelectorAll('.my-turn > .fuse, [data-role="moving"] .fuse')) {
    const share = turn?.length ? left / turn.length : 0;
    /** @type {HTMLElement} */ (fuse).style.transform = `scaleX(${share})`;
    fuse.classList.toggle("urgent", isUrgent);
  }
  if (left > 0) timer = setTimeout(tick, 1000 * (left % 1) + 10);
}
