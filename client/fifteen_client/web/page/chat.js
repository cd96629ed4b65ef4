// The chat: its history, the line that is being typed, and the mark for what is unread.
// Its field is never replaced, so half a line outlasts any move.

import { find, isReaction, make, redraw, words } from "./dom.js";

/** @import { ChatLine, View } from "../types.js" */

const field = /** @type {HTMLInputElement} */ (find("#chat-field"));

let lastRead = -1;

/**
 * @param {View} view
 * @param {boolean} isOpen
 */
export function drawChat({ chat }, isOpen) {
  const latest = chat.at(-1)?.number ?? -1;
  // A host that has been restarted numbers its lines afresh.
  if (isOpen || latest < lastRead) lastRead = latest;
  find('[data-tool="chat"]').classList.toggle("has-unread", chat.some(isUnreadLine));
  if (isOpen) redraw(find("#chat-lines"), chat, () => chat.map(chatItem).reverse());
}

/**
 * A reaction has shown at its seat, so it is never unread.
 * @param {ChatLine} line
 */
function isUnreadLine({ number, text, isMine }) {
  return number > lastRead && !isMine && !isReaction(text);
}

/** @param {ChatLine} line */
function chatItem({ name, text, isMine }) {
  const speaker = make("b", "", words(name, "auto"));
  return make("li", isMine ? "mine" : "", speaker, " ", words(text, "auto"));
}

/**
 * Send the line, and put it back if the host does not get it.
 * @param {(text: string) => Promise<boolean>} send
 */
export async function takeChatLine(send) {
  const text = field.value;
  if (!text.trim()) return;
  field.value = "";
  const hasArrived = await send(text);
  if (!hasArrived && !field.value) field.value = text;
}
