// Draws the room's screen, at /room: the page that a party shares, on a television or a laptop.
// It is read from across a room, and needs nobody to touch it. It keeps to what a television's
// browser of 2022 can run.
//
//   room-players.js    the players along the edge, and their bets
//   room-spotlight.js  the centre: the pot, an all-in, the player who draws, the showdown
//   room-slides.js     the lobby's rules and league, and the podium, awards and totals
//   sounds.js          the few sounds

import { keepScreenOn } from "./awake.js";
import { drawPot } from "./chips.js";
import { find, make, redraw, setText, words } from "./dom.js";
import { qrCode } from "./figures.js";
import { offerLanguages, say, setLanguage } from "./language.js";
import { connect } from "./link.js";
import { startAnimations } from "./motion.js";
import { drawPlayers } from "./room-players.js";
import { drawEnding, drawLobby } from "./room-slides.js";
import { drawSpotlight } from "./room-spotlight.js";
import { allowSound } from "./sounds.js";

/** @import { RoomView } from "../types.js" */

const STACKS_IN_THE_POT = 4;

/** @type {RoomView | null} */
let shown = null;

const link = connect(show, { isRoom: true });

/**
 * Show the table, or the form that asks for the password.
 * @param {import("./link.js").State} state
 */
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
  drawQrCode(view);
  drawHeap(view);
  drawLobby(view.lobby);
  drawEnding(view.ending);
  drawPlayers(view);
  drawSpotlight(view);
  startAnimations();
}

/**
 * The message at the top of the screen, or "" for none.
 * @param {RoomView} view
 * @param {boolean} isOnline
 */
function notice(view, isOnline) {
  if (view.notice) return view.notice;
  // A host that has gone after the game is no reason to cover the podium.
  if (isOnline || view.ending) return "";
  return say("roomNoAnswer");
}

/**
 * The name of the layout that room.css gives this view.
 * @param {RoomView} view
 */
function sceneOf({ spotlight, lobby }) {
  if (spotlight) return spotlight.kind;
  return lobby ? "lobby" : "ending";
}

/**
 * Draw the QR code that guests scan, or say why there is none.
 * @param {RoomView} view
 */
function drawQrCode({ qr, noCode, nextAddress }) {
  redraw(find("#code-picture"), [qr, noCode], () => [qr ? qrCode(qr) : make("p", "", noCode)]);
  find("#code").classList.toggle("missing", !qr);
  find("#next-address").hidden = !nextAddress;
  setText(find("#next-address"), nextAddress ? nextAddress.label : "");
}

/**
 * Draw the pot. `#heap` is the element that holds it and the deck.
 * @param {RoomView} view
 */
function drawHeap(view) {
  drawPot(find("#pot"), view, STACKS_IN_THE_POT);
  setText(find("#pot-chips"), `${view.pot}`);
  find("#heap").classList.toggle("empty", view.pot === 0);
}

// Once the table is up, the host keeps this screen's language, and names it in each view.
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
  // Going to the full screen would close the list of languages.
  if (target instanceof Element && target.closest(".languages")) return;
  allowSound();
  document.documentElement.requestFullscreen?.().catch(() => {});
  find("#click-hint").hidden = true;
});

// Keep the display on, in two ways. A wake lock needs no click, but on plain http only the computer
// that hosts may have one. Any other plays the video of awake.js, from its first click.
function requestWakeLock() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", requestWakeLock);
requestWakeLock();
keepScreenOn(true);
