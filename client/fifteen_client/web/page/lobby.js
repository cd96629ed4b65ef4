// The large choices on the phone of a lobby's owner. They take the table's place.

import { avatarElement } from "./avatar.js";
import { find, labelled, make, redraw, words } from "./dom.js";

/** @import { Option, Seat, View } from "../types.js" */

/** @param {View} view */
export function drawGameChoices({ gameChoices, table }) {
  find("#game-choices").hidden = !gameChoices;
  find("#table").hidden = Boolean(gameChoices);
  if (!gameChoices || !table) return;
  redraw(find("#company"), table.seats, () => table.seats.map(companion));
  redraw(find("#styles"), gameChoices.styles, () => gameChoices.styles.map(choice));
  redraw(find("#lengths"), gameChoices.lengths, () => gameChoices.lengths.map(choice));
}

/** @param {Seat} seat */
function companion({ avatar, name, nameEnd, status }) {
  const who = make("span", "", words(name + nameEnd, "auto"));
  return make("span", "companion", avatarElement(avatar), who, make("small", "", status.text));
}

/** @param {Option} option */
function choice(option) {
  const button = labelled(option, "option");
  button.setAttribute("aria-pressed", `${option.isChosen}`);
  return button;
}
