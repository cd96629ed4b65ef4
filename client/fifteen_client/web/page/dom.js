// Making and changing elements. Text only ever becomes text nodes, so a name cannot be markup.

/** @typedef {Node | string | null | false} Child null, false and "" are left out */

const SETTLE_MS = 350;
const LONGEST_REACTION = 2; // characters

/**
 * A new HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...children);
  return element;
}

/**
 * A new SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = /** @type {(Node | string)[]} */ (children.filter(Boolean));
  element.replaceChildren(...present);
}

/**
 * Text that may hold someone's words. A sentence reads left to right, whatever name begins it.
 * @param {string} text
 * @param {"ltr" | "auto"} dir "auto" for a name or a remark by itself
 */
export function words(text, dir = "ltr") {
  const element = make("bdi", "", text);
  element.dir = dir;
  return element;
}

/**
 * Whether a remark is as short as an emoji.
 * @param {string} remark
 */
export function isReaction(remark) {
  return [...remark].length <= LONGEST_REACTION;
}

/**
 * Show what a player has just said, or nothing.
 * @param {Element} bubble
 * @param {string} remark
 */
export function drawBubble(bubble, remark) {
  const size = isReaction(remark) ? "large" : "";
  redraw(bubble, remark, () => [remark && make("p", size, words(remark, "auto"))]);
}

/**
 * The first element that matches, which must exist.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * A copy of one of index.html's templates.
 * @param {string} id
 */
export function copyOf(id) {
  const template = /** @type {HTMLTemplateElement} */ (find(`#${id}`));
  return /** @type {HTMLElement} */ (find("*", template.content).cloneNode(true));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Whether this data differs from what was last given for the element.
 * @param {Element} element
 * @param {unknown} data
 */
export function hasChanged(element, data) {
  const key = JSON.stringify(data ?? null);
  const isNew = drawnFrom.get(element) !== key;
  drawnFrom.set(element, key);
  return isNew;
}

/**
 * Fill an element afresh, but only if its data has changed. A button that is replaced between a
 * press and its release would lose the tap.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} build
 * @returns {boolean} whether it had changed
 */
export function redraw(element, data, build) {
  if (!hasChanged(element, data)) return false;
  fill(element, ...build());
  return true;
}

/**
 * @param {Element} element
 * @param {string} text
 * @param {"ltr" | "auto"} [dir]
 */
export function setText(element, text, dir) {
  redraw(element, text, () => [text && words(text, dir)]);
}

/**
 * A button that game.js reports a tap on, by the id of its control.
 * @param {string} id
 * @param {string} className
 * @param {Child[]} children
 */
export function control(id, className, ...children) {
  const button = make("button", className, ...children);
  button.type = "button";
  button.dataset.tap = id;
  return button;
}

/**
 * A control with the host's label and note.
 * @param {import("../types.js").Button} button
 * @param {string} className
 */
export function labelled({ id, command, label, note }, className) {
  const text = make("span", command ? "label command" : "label", words(label));
  const button = control(id, className, text, note && make("small", "", words(note)));
  button.dataset.command = command;
  return button;
}

/** The timer that ends each element's time as unread. @type {WeakMap<Element, number>} */
const settling = new WeakMap();

/**
 * Have taps on these new buttons ignored for a moment. They were meant for whatever was there.
 * @param {Element} element
 * @param {number} milliseconds
 */
export function markUnread(element, milliseconds = SETTLE_MS) {
  element.classList.add("unread");
  clearTimeout(settling.get(element));
  const timer = setTimeout(() => element.classList.remove("unread"), milliseconds);
  settling.set(element, timer);
}

/**
 * Whether a button is too new for a tap on it to be meant.
 * @param {Element} button
 */
export function isUnread(button) {
  return button.closest(".unread") !== null;
}
