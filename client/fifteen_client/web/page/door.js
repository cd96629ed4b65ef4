// The screen before the table: a name, perhaps a password, and the last words on leaving.

import { fan } from "./cards.js";
import { recall, remember } from "./memory.js";
import { fill, find, make, setText, words } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (find("#join"));
const name = /** @type {HTMLInputElement} */ (find("#name"));
const password = /** @type {HTMLInputElement} */ (find("#password"));

/** @param {(request: {name: string, password: string, watch: boolean}) => void} join */
export function openDoor(join) {
  fill(find("#emblem"), fan(["7h", "8s"]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember("name", name.value);
    const watch = event.submitter?.id === "watch";
    // A television has no good keyboard, so watching needs no name.
    const standIn = watch
      ? `${event.submitter?.dataset.name} ${Math.floor(10 + 90 * Math.random())}`
      : "";
    join({ name: name.value.trim() || standIn, password: password.value, watch });
  });
}

/** @param {{name: string, needsPassword: boolean, problem: string}} question */
export function askName({ name: suggestion, needsPassword, problem }) {
  name.value ||= suggestion;
  find("#password-row").hidden = !needsPassword;
  setText(find("#problem"), problem);
  fill(find("#farewell"));
  (needsPassword && name.value ? password : name).focus();
}

/** @param {string[]} lines */
export function sayFarewell(lines) {
  name.value ||= recall("name");
  setText(find("#problem"), "");
  fill(find("#farewell"), ...lines.filter(Boolean).map((line) => make("p", "", words(line))));
}
