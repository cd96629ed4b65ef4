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

const sheet = find("#sheet");
const body = find("#sheet-body");

/** What the sheet is about, so that a new subject can be told from a change to the last. */
let subject = "";
/** The page's own sheet that was asked for, if any: "chat" or "log". */
let own = "";

export function ownSheet() {
  return own;
}

/** @param {string} name @param {View} view */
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

/** @param {View} view */
export function drawSheet(view) {
  const { page, ruleCards, log } = view;
  const question = view.question?.isAboutTurn ? null : view.question;
  if (own === "chat") {
    show(own, say("chatTitle"), "", null, () => []);
  } else if (own === "log") {
    show(own, say("log"), "", log, () => [make("ul", "log", ...logItems(log))]);
  } else if (question) {
    show(question.id, question.text, question.cancel, question, () => questionParts(question));
  } else if (page) {
    const data = [page, page.showsStandings && view.standings, page.showsQr && view.qr];
    // Once for a game, though its page comes back after each question that covers it.
    if (page.banner && subject !== "winner" && hasChanged(sheet, view.standings)) celebrate();
    show(page.banner ? "winner" : page.title, page.title, page.close, data, () =>
      pageParts(page, view),
    );
  } else if (ruleCards.length && !recall("knowsRules")) {
    const done = () => {
      remember("knowsRules", "yes");
      close();
    };
    show("rules", "", "", ruleCards, () => [ruleCardsPart(ruleCards, done)]);
  } else if (subject) {
    close();
  }
}

/**
 * @param {string} about
 * @param {string} title
 * @param {string} closeId
 * @param {unknown} data
 * @param {() => import("./dom.js").Child[]} build
 */
function show(about, title, closeId, data, build) {
  const isNew = about !== subject;
  const focused =
    body.contains(document.activeElement) && document.activeElement?.getAttribute("data-tap");
  const { scrollTop } = body;
  subject = about;
  sheet.hidden = false;
  sheet.dataset.subject = ["winner", "rules", "chat"].includes(about) ? about : "";
  // The browser's Back then closes the sheet, and does not leave the game.
  if (isNew && history.state !== "sheet") history.pushState("sheet", "");
  setText(find("#sheet-title"), title);
  find("#sheet-close").dataset.tap = closeId;
  if (!redraw(body, [about, data], build)) return;
  if (body.querySelector(".options")) markUnread(body);
  const field = about === "chat" ? find("#chat-field") : body.querySelector("input");
  sheet.classList.toggle("has-field", field !== null);
  body.scrollTop = isNew || body.querySelector(".prose + .actions") ? 0 : scrollTop;
  const buttons = [...body.querySelectorAll("button")];
  const target = isNew ? (field ?? sheet) : buttons.find((each) => each.dataset.tap === focused);
  target?.focus({ preventScroll: true });
  if (target instanceof HTMLInputElement && about !== "chat") target.select();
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
      const options = question.options.map((option) => labelled(option, "option"));
      const quit = question.isMenu ? options.splice(-1) : []; // which stays last
      const extras = question.isMenu ? [copyOf("log-option"), awakeSwitch()] : [];
      return [make("div", `options ${question.kind}`, ...options, ...extras, ...quit)];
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
  Object.assign(input, { name: "text", type: isSecret ? "password" : "text", value: suggestion });
  Object.assign(input, { ariaLabel: text, autocomplete: "off", enterKeyHint: "send", dir: "auto" });
  const form = make(
    "form",
    "line",
    input,
    make("button", "option primary", make("span", "label command", submitLabel)),
  );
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

/** @param {Page} page @param {View} view */
function pageParts({ banner, lines, folded, buttons, showsStandings, showsQr }, { standings, qr }) {
  const trophy = banner && copyOf("trophy");
  if (trophy) setText(find("p", trophy), banner);
  return [
    trophy,
    showsStandings && standingsList(standings),
    showsQr && qr && qrCode(qr),
    make("div", "prose", ...lines.map(paragraph), folded.length > 0 && details(folded)),
    buttons.length > 0 &&
      make("div", "actions", ...buttons.map((each) => labelled(each, "option"))),
  ];
}

/** @param {string} line */
function paragraph(line) {
  return make("p", "", line && words(line));
}

/** @param {string[]} lines */
function details([first, ...rest]) {
  return make("details", "", make("summary", "", first), ...rest.map(paragraph));
}
