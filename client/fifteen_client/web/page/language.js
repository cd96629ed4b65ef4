// The page's own words, and which language they are in. They all come from `page_words.py`.
// The host sends the page in the browser's language. A choice made here before takes its place.

import { find, make } from "./dom.js";
import { recall, remember } from "./memory.js";

/** By code. @type {Record<string, {name: string, words: Record<string, string>}>} */
const LANGUAGES = JSON.parse(find("#words").textContent ?? "");
const pickers = document.querySelectorAll("select");

let current = document.documentElement.lang.replace(/-/g, "_");

/** The code of the page's language, such as "ru". */
export function language() {
  return current;
}

/** @param {string} key */
export function say(key) {
  return LANGUAGES[current].words[key];
}

/**
 * Change the page's words, and remember the choice.
 * @param {string} code
 */
export function setLanguage(code) {
  if (code === current || !LANGUAGES[code]) return;
  current = code;
  remember("language", code);
  document.documentElement.lang = code.replace(/_/g, "-");
  fillWords(document);
  for (const template of document.querySelectorAll("template")) fillWords(template.content);
  for (const picker of pickers) picker.value = code;
}

/**
 * List the languages in each picker, by their own names.
 * @param {(code: string) => void} choose
 */
export function offerLanguages(choose) {
  for (const picker of pickers) {
    for (const [code, { name }] of Object.entries(LANGUAGES)) {
      const option = make("option", "", name);
      option.value = code;
      picker.append(option);
    }
    picker.value = current;
    picker.addEventListener("change", () => choose(picker.value));
  }
}

/** @param {ParentNode} root */
function fillWords(root) {
  for (const element of root.querySelectorAll("[data-say], [data-label], [data-title]")) {
    const { say: text, label, title } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = say(text);
    if (label) element.setAttribute("aria-label", say(label));
    if (title) element.setAttribute("title", say(title));
  }
}

setLanguage(recall("language"));
