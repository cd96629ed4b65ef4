// The screen before the table: a name, perhaps a password, a language, a claim to a seat, and
// the last words on leaving.

import { fan } from "./cards.js";
import { fill, find, isUnread, make, markUnread, redraw, setText, words } from "./dom.js";
import { identity } from "./identity.js";
import { offerLanguages, setLanguage } from "./language.js";

/** @import { Intent, Offer } from "./link.js" */

const wideScreen = matchMedia(
  "(orientation: landscape) and (min-width: 860px) and (min-height: 480px)",
);
const form = /** @type {HTMLFormElement} */ (find("#join"));
const name = /** @type {HTMLInputElement} */ (find("#name"));
const password = /** @type {HTMLInputElement} */ (find("#password"));

/** @param {(request: {name: string, password: string, watch: boolean}) => void} join */
export function openDoor(join) {
  fill(find("#emblem"), fan(["7h", "8s"]));
  offerLanguages((code) => {
    setLanguage(code);
    // The host said these in the language before.
    setText(find("#problem"), "");
    fill(find("#farewell"));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const watch = event.submitter?.id === "watch";
    if (watch && wideScreen.matches) location.assign("/room");
    else join({ name: name.value.trim(), password: password.value, watch });
  });
}

/** @param {{name: string, needsPassword: boolean, problem: string}} question */
export function askName({ name: suggestion, needsPassword, problem }) {
  name.value ||= suggestion;
  find("#password-row").hidden = !needsPassword;
  setText(find("#problem"), problem);
  fill(find("#farewell"));
  if (problem || !form.contains(document.activeElement)) {
    if (needsPassword && name.value) password.focus();
    else name.focus();
  }
}

/**
 * Show where a claim to a seat stands. An open one is waiting for someone's answer.
 * @param {{text: string, offers: Offer[], isOpen: boolean}} claim
 * @param {(intent: Intent | null) => void} choose
 */
export function showClaim({ text, offers, isOpen }, choose) {
  setText(find("#claim-text"), text);
  find("#claim-waiting").hidden = !isOpen;
  const list = find("#claim-offers");
  const isNew = redraw(list, offers, () => offers.map((offer) => offerButton(offer, choose)));
  if (isNew) markUnread(list);
}

/**
 * @param {Offer} offer
 * @param {(intent: Intent | null) => void} choose
 */
function offerButton({ label, intent }, choose) {
  const button = make("button", "option", words(label));
  button.classList.toggle("primary", intent === "claim");
  button.addEventListener("click", () => {
    if (!isUnread(button)) choose(intent);
  });
  return button;
}

/** @param {string[]} lines */
export function sayFarewell(lines) {
  name.value ||= identity().name;
  setText(find("#problem"), "");
  fill(find("#farewell"), ...lines.filter(Boolean).map((line) => make("p", "", words(line))));
}
