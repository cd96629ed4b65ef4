// The page. link.js brings each state from the host. door.js shows those before the table, and
// game.js the table itself. Its files are fetched only once the door is on show.

import { askName, openDoor, sayFarewell, showClaim } from "./door.js";
import { setLanguage } from "./language.js";
import { connect } from "./link.js";

/** @import { State } from "./link.js" */

const GAME_STYLES = ["pieces.css", "dock.css", "table.css", "sheet.css"];
const RETRY_MS = 2000;

/** @type {typeof import("./game.js") | null} */
let game = null;
/** @type {State} */
let latest = { stage: "connecting" };

const link = connect(show);
openDoor((typed) => link.join(typed));
requestAnimationFrame(() => setTimeout(loadGame)); // just after the door's first frame

/** @param {State} state */
function show(state) {
  latest = state;
  if (state.stage === "playing") {
    setLanguage(state.view.language);
    document.body.dataset.stage = game ? "playing" : "connecting";
    game?.showView(state.view, state.isOnline);
    return;
  }
  document.body.dataset.stage = state.stage;
  if (state.stage === "ask") askName(state);
  if (state.stage === "claim") showClaim(state, (intent) => link.choose(intent));
  if (state.stage === "gone") sayFarewell(state.lines);
  game?.leaveTable();
}

async function loadGame() {
  try {
    const [module] = await Promise.all([import("./game.js"), ...GAME_STYLES.map(loadStyle)]);
    game = module;
  } catch {
    setTimeout(() => location.reload(), RETRY_MS); // a browser never fetches a failed module again
    return;
  }
  game.start((tap) => link.tap(tap));
  document.body.classList.add("has-game");
  if (latest.stage === "playing") show(latest);
}

/** @param {string} href */
function loadStyle(href) {
  return new Promise((resolve, reject) => {
    const element = document.createElement("link");
    element.rel = "stylesheet";
    element.href = href;
    element.onload = resolve;
    element.onerror = reject;
    document.head.append(element);
  });
}
