// The countdown for whoever is to move. It runs here, so the host need not send a view each second.

import { find, setText } from "./dom.js";

const URGENT_SECONDS = 10;
const TICK_MS = 250;

/** @type {{endsAt: number, length: number} | null} */
let turn = null;

/** @param {number | null} secondsLeft */
export function setClock(secondsLeft) {
  const endsAt = Date.now() / 1000 + (secondsLeft ?? 0);
  const isSameTurn = turn && Math.abs(turn.endsAt - endsAt) < 1;
  if (secondsLeft === null) turn = null;
  else if (!isSameTurn) turn = { endsAt, length: secondsLeft };
  tick();
}

function tick() {
  const left = turn ? Math.max(turn.endsAt - Date.now() / 1000, 0) : 0;
  setText(find("#seconds"), turn ? `${Math.ceil(left)}` : "");
  document.body.classList.toggle("urgent", turn !== null && left <= URGENT_SECONDS);
  for (const fuse of document.querySelectorAll(".fuse")) {
    /** @type {HTMLElement} */ (fuse).style.scale = `${turn?.length ? left / turn.length : 0} 1`;
  }
}

setInterval(() => turn && tick(), TICK_MS);
