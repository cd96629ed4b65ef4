// The chat: its history, the line that is being typed, and the mark for what is unread.
// Its field is never replaced, so half a line outlasts any move.

import { find, make, redraw, words } from "./dom.js";

/** @import { View } from "../types.js" */

const LONGEST_REACTION = 2; // characters. A reaction has shown at its seat, so it is never unread
const field = /** @type {HTMLInputElement} */ (find("#chat-field"));

let lastRead = -1;

/** @param {View} view @param {boolean} isOpen */
export function drawChat({ chat }, isOpen) {
  const latest = chat.at(-1)?.number ?? -1;
  // A host that has been restarted numbers its lines afresh.
  lastRead = isOpen ? latest : Math.min(lastRead, latest);
  const hasUnread = chat.some(
    ({ number, text, isMine }) =>
      number > lastRead && !isMine && [...text].length > LONGEST_REACTION,
  );
  find('[data-tool="chat"]').classList.toggle("has-unread", hasUnread);
  if (!isOpen) return;
  redraw(find("#chat-lines"), chat, () =>
    [...chat].reverse().map(({ name, text, isMine }) => {
      const speaker = make("b", "", words(name, "auto"));
      return make("li", isMine ? "mine" : "", speaker, " ", words(text, "auto"));
    }),
  );
}

/** Send the line, and put it back if the host does not get it.
 * @param {(text: string) => Promise<boolean>} send */
export async function takeChatLine(send) {
  const text = field.value;
  if (!text.trim()) return;
  field.value = "";
  if (!(await send(text))) field.value ||= text;
}
