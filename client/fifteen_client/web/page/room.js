// The room's screen, at /room. It is read from across a room, and needs nobody to touch it.
// It keeps to what a television's browser of 2022 can run.
//
//   room-players.js    the players along the rail, and their bets
//   room-spotlight.js  the centre: the pot, an all-in, the drawer, the showdown
//   room-slides.js     the lobby's rules and league, and the podium, awards and totals
//   sounds.js          the few sounds

import { keepScreenOn } from "./awake.js";
import { drawPot } from "./chips.js";
import { find, make, redraw, setText, words } from "./dom.js";
import { qrCode } from "./figures.js";
import { offerLanguages, say, setLanguage } from "./language.js";
import { connect } from "./link.js";
import { launch } from "./motion.js";
import { drawPlayers } from "./room-players.js";
import { drawEnding, drawLobby } from "./room-slides.js";
import { drawSpotlight } from "./room-spotlight.js";
import { allowSound } from "./sounds.js";

/** @import { RoomView } from "../types.js" */

const STACKS_IN_THE_POT = 4;

/** @type {RoomView | null} */
let shown = null;

const link = connect(show, true);

/** @param {import("./link.js").State} state */
function show(state) {
  if (state.stage === "connecting" && shown) return; // keep the table up while joining again
  document.body.dataset.stage = state.stage;
  if (state.stage === "playing") draw(state.view, state.isOnline);
  if (state.stage === "ask") {
    find("#password-row").hidden = !state.needsPassword;
    setText(find("#problem"), state.problem);
    find("#password").focus();
  }
}

/**
 * @param {RoomView} view
 * @param {boolean} isOnline
 */
function draw(view, isOnline) {
  setLanguage(view.language);
  setText(find("#notice"), notice(view, isOnline));
  const hasTable = "spotlight" in view; // not until the table's first state has come
  if (!hasTable || view === shown) return;
  shown = view;
  find("#game").dataset.scene = sceneOf(view);
  redraw(find("#room-facts"), view.facts, () =>
    view.facts.map((fact) => make("span", "", words(fact))),
  );
  redraw(find("#banner"), view.banner, () => [view.banner && make("span", "", words(view.banner))]);
  drawCode(view);
  drawHeap(view);
  drawLobby(view.lobby);
  drawEnding(view.ending);
  drawPlayers(view);
  drawSpotlight(view);
  launch();
}

/**
 * @param {RoomView} view
 * @param {boolean} isOnline
 */
function notice(view, isOnline) {
  if (view.notice) return view.notice;
  // A host that has gone after the game is no reason to cover the podium.
  if (isOnline || view.ending) return "";
  return say("roomNoAnswer");
}

/** @param {RoomView} view */
function sceneOf({ spotlight, lobby }) {
  if (spotlight) return spotlight.kind;
  return lobby ? "lobby" : "ending";
}

/** @param {RoomView} view */
function drawCode({ qr, noCode, nextAddress }) {
  redraw(find("#code-picture"), [qr, noCode], () => [qr ? qrCode(qr) : make("p", "", noCode)]);
  find("#code").classList.toggle("missing", !qr);
  find("#next-address").hidden = !nextAddress;
  setText(find("#next-address"), nextAddress ? nextAddress.label : "");
}

/** @param {RoomView} view */
function drawHeap(view) {
  drawPot(find("#pot"), view, STACKS_IN_THE_POT);
  setText(find("#pot-chips"), `${view.pot}`);
  find("#heap").classList.toggle("empty", view.pot === 0);
}

// Once the table is up, the host has the language, and the next view brings it back.
offerLanguages((code) => {
  if (document.body.dataset.stage === "playing") link.tap({ id: "language", text: code });
  else setLanguage(code);
});

find("#join").addEventListener("submit", (event) => {
  event.preventDefault();
  const { value } = /** @type {HTMLInputElement} */ (find("#password"));
  link.join({ name: "", password: value, watch: true });
});

find("#next-address").addEventListener("click", () => {
  if (shown?.nextAddress) link.tap({ view: shown.number, id: shown.nextAddress.id });
});

// A browser allows sound and the full screen only in a click.
find("#game").addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".languages")) return; // or its list would close
  allowSound();
  document.documentElement.requestFullscreen?.().catch(() => {});
  find("#click-hint").hidden = true;
});

// The computer that hosts may keep its display on with no click. Any other needs one.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
keepScreenOn(true);
