// The sheet that lies over the table. It has the host's question or page, or else one of the
// page's own: the chat, the log, or a newcomer's rule cards.
// It leaves the dock in sight, so that nobody misses a turn while they read.

import { flipSwitch, isSwitchedOn } from "./awake.js";
import {
  copyOf,
  find,
  hasChanged,
  labelled,
  make,
  markUnread,
  redraw,
  setText,
  words,
} from "./dom.js";
import { logItems, qrCode, standingsList } from "./figures.js";
import { say } from "./language.js";
import { recall, remember } from "./memory.js";
import { celebrate } from "./motion.js";
import { ruleCardsPart } from "./rule-cards.js";

/** @import { Field, Page, Question, TextQuestion, View } from "../types.js" */

const STYLED_SUBJECTS = ["winner", "rules", "chat"]; // each has a look of its own in sheet.css

const sheet = find("#sheet");
const body = find("#sheet-body");

/** What the sheet is about, so that a new subject can be told from a change to the last. */
let subject = "";
/** The page's own sheet that was asked for, if any: "chat" or "log". */
let own = "";

export function ownSheet() {
  return own;
}

/**
 * @param {string} name
 * @param {View} view
 */
export function openOwnSheet(name, view) {
  own = name;
  drawSheet(view);
}

/** @param {View} view */
export function closeOwnSheet(view) {
  if (subject === "rules") remember("knowsRules", "yes");
  own = "";
  drawSheet(view);
}

/**
 * Show the first of these that there is: my own sheet, a question, a page, or the rule cards.
 * @param {View} view
 */
export function drawSheet(view) {
  const { question, page, ruleCards, log } = view;
  if (own === "chat") {
    // index.html has its body, which chat.js fills.
    show({ about: "chat", title: say("chatTitle"), data: null, build: () => [] });
  } else if (own === "log") {
    const build = () => [make("ul", "log", ...logItems(log))];
    show({ about: "log", title: say("log"), data: log, build });
  } else if (question && !question.isAboutTurn) {
    show({
      about: question.id,
      title: question.text,
      closeId: question.cancel,
      data: question,
      build: () => questionParts(question),
    });
  } else if (page) {
    showPage(page, view);
  } else if (ruleCards.length && !recall("knowsRules")) {
    const build = () => [ruleCardsPart(ruleCards, finishRules)];
    show({ about: "rules", title: "", data: ruleCards, build });
  } else if (subject) {
    close();
  }
}

/**
 * @param {Page} page
 * @param {View} view
 */
function showPage(page, view) {
  if (page.banner && subject !== "winner") {
    // Once for a game, though its page comes back after each question that covers it.
    const isNewGame = hasChanged(sheet, view.standings);
    if (isNewGame) celebrate();
  }
  show({
    about: page.banner ? "winner" : page.title,
    title: page.title,
    closeId: page.close,
    data: [page, page.showsStandings && view.standings, page.showsQr && view.qr],
    build: () => pageParts(page, view),
  });
}

function finishRules() {
  remember("knowsRules", "yes");
  close();
}

/**
 * @param {object} content
 * @param {string} content.about its subject
 * @param {string} content.title
 * @param {string} [content.closeId] the tap that closes it, if it is the host's
 * @param {unknown} content.data the body is built again only when this changes
 * @param {() => import("./dom.js").Child[]} content.build
 */
function show({ about, title, closeId = "", data, build }) {
  const isNewSubject = about !== subject;
  const focusedId = focusedTapId();
  const { scrollTop } = body;

  subject = about;
  sheet.hidden = false;
  sheet.dataset.subject = STYLED_SUBJECTS.includes(about) ? about : "";
  // The browser's Back then closes the sheet, and does not leave the game.
  if (isNewSubject && history.state !== "sheet") history.pushState("sheet", "");
  setText(find("#sheet-title"), title);
  find("#sheet-close").dataset.tap = closeId;

  const isRebuilt = redraw(body, [about, data], build);
  if (!isRebuilt) return;
  if (body.querySelector(".options")) markUnread(body);
  const field = about === "chat" ? find("#chat-field") : body.querySelector("input");
  sheet.classList.toggle("has-field", field !== null);

  const isPageWithButtons = body.querySelector(".prose + .actions") !== null;
  body.scrollTop = isNewSubject || isPageWithButtons ? 0 : scrollTop;
  if (isNewSubject) {
    (field ?? sheet).focus({ preventScroll: true });
    if (field instanceof HTMLInputElement && about !== "chat") field.select();
  } else {
    const buttons = [...body.querySelectorAll("button")];
    buttons.find((button) => button.dataset.tap === focusedId)?.focus({ preventScroll: true });
  }
}

/** The id of the body's control that has the focus, so that its replacement can have it too. */
function focusedTapId() {
  const focused = document.activeElement;
  if (!focused || !body.contains(focused)) return null;
  return focused.getAttribute("data-tap");
}

function close() {
  subject = "";
  sheet.hidden = true;
  redraw(body, null, () => []);
}

/** @param {Question} question */
function questionParts(question) {
  switch (question.kind) {
    case "list":
    case "confirm": {
      /** @type {HTMLElement[]} */
      const options = question.options.map((option) => labelled(option, "option"));
      if (question.isMenu) {
        // The page's own options go before the last, which is to quit.
        options.splice(-1, 0, copyOf("log-option"), awakeSwitch());
      }
      return [make("div", `options ${question.kind}`, ...options)];
    }
    case "text":
      return [textForm(question)];
    case "form": {
      const more = question.more && labelled(question.more, "option");
      const actions = make("div", "actions", more, labelled(question.submit, "option primary"));
      return [make("div", "fields", ...question.fields.map(fieldRow)), actions];
    }
    default:
      return [];
  }
}

function awakeSwitch() {
  const button = copyOf("awake-option");
  button.setAttribute("aria-checked", `${isSwitchedOn()}`);
  button.addEventListener("click", () => {
    flipSwitch();
    button.setAttribute("aria-checked", `${isSwitchedOn()}`);
  });
  return button;
}

/** @param {TextQuestion} question */
function textForm({ text, answer, submitLabel, suggestion, isSecret }) {
  const input = make("input", "");
  input.name = "text";
  input.type = isSecret ? "password" : "text";
  input.value = suggestion;
  input.ariaLabel = text;
  input.autocomplete = "off";
  input.enterKeyHint = "send";
  input.dir = "auto";
  const submit = make("button", "option primary", make("span", "label command", submitLabel));
  const form = make("form", "line", input, submit);
  form.dataset.answer = answer;
  return form;
}

/** @param {Field} field */
function fieldRow({ label, value, note, problem, previous, next, edit }) {
  const row = copyOf("field");
  row.ariaLabel = label;
  setText(find("b", row), label);
  setText(find("small", row), problem || note);
  setText(find(".value", row), value);
  row.classList.toggle("wrong", Boolean(problem));
  find(".less", row).dataset.tap = previous;
  find(".value", row).dataset.tap = edit;
  find(".more", row).dataset.tap = next;
  return row;
}

/**
 * @param {Page} page
 * @param {View} view
 */
function pageParts(page, view) {
  const parts = [];
  if (page.banner) parts.push(trophy(page.banner));
  if (page.showsStandings) parts.push(standingsList(view.standings));
  if (page.showsQr && view.qr) parts.push(qrCode(view.qr));

  const prose = make("div", "prose", ...page.lines.map(paragraph));
  if (page.folded.length > 0) prose.append(details(page.folded));
  parts.push(prose);

  const buttons = page.buttons.map((button) => labelled(button, "option"));
  if (buttons.length > 0) parts.push(make("div", "actions", ...buttons));
  return parts;
}

/** @param {string} banner */
function trophy(banner) {
  const element = copyOf("trophy");
  setText(find("p", element), banner);
  return element;
}

/** @param {string} line */
function paragraph(line) {
  return make("p", "", line && words(line));
}

/** @param {string[]} lines */
function details([first, ...rest]) {
  return make("details", "", make("summary", "", first), ...rest.map(paragraph));
}
