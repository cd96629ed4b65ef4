// The sheet that lies over the table: a question, a page, or a newcomer's rule cards.
// It leaves the dock in sight, so that nobody misses a turn while they read.

import { fan } from "./cards.js";
import { copyOf, find, labelled, make, markUnread, redraw, setText, words } from "./dom.js";
import { logItems, qrCode, standingsList } from "./figures.js";
import { recall, remember } from "./memory.js";
import { celebrate } from "./motion.js";

/** @import { Field, Page, Question, RuleCard, TextQuestion, View } from "../types.js" */

const sheet = find("#sheet");
const body = find("#sheet-body");

/** What the sheet is about, so that a new subject can be told from a change to the last. */
let subject = "";

/** @param {View} view */
export function drawSheet(view) {
  const { page, ruleCards } = view;
  const question = view.question?.isAboutTurn ? null : view.question;
  if (question) {
    show(question.id, question.text, question.cancel, question, () => questionParts(question));
    const log = body.querySelector(".log");
    if (log) redraw(log, view.log, () => logItems(view.log));
  } else if (page) {
    const data = [page, page.showsStandings && view.standings, page.showsQr && view.qr];
    if (page.banner && subject !== "winner") celebrate();
    show(page.banner ? "winner" : page.title, page.title, page.close, data, () =>
      pageParts(page, view),
    );
  } else if (ruleCards.length && !recall("knowsRules")) {
    show("rules", "", "", ruleCards, () => [ruleCardsPart(ruleCards)]);
  } else {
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
  sheet.dataset.subject = about === "winner" || about === "rules" ? about : "";
  setText(find("#sheet-title"), title);
  find("#sheet-close").dataset.tap = closeId;
  if (!redraw(body, [about, data], build)) return;
  if (body.querySelector(".options")) markUnread(body);
  body.scrollTop = isNew ? 0 : scrollTop;
  const buttons = [...body.querySelectorAll("button")];
  const target = isNew
    ? (body.querySelector("input") ?? sheet)
    : buttons.find((b) => b.dataset.tap === focused);
  target?.focus({ preventScroll: true });
  if (target instanceof HTMLInputElement) target.select();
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
    case "confirm":
      return [
        make(
          "div",
          `options ${question.kind}`,
          ...question.options.map((option) => labelled(option, "option")),
        ),
      ];
    case "text":
      return [textForm(question), question.isChat && make("ul", "log")];
    case "form": {
      const more = question.more && labelled(question.more, "option");
      const actions = make("div", "actions", more, labelled(question.submit, "option primary"));
      return [make("div", "fields", ...question.fields.map(fieldRow)), actions];
    }
    default:
      return [];
  }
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
function pageParts({ banner, lines, showsStandings, showsQr }, { standings, qr }) {
  const trophy = banner && copyOf("trophy");
  if (trophy) setText(find("p", trophy), banner);
  return [
    trophy,
    showsStandings && standingsList(standings),
    showsQr && qr && qrCode(qr),
    make("div", "prose", ...lines.map((line) => make("p", "", line && words(line)))),
  ];
}

/** @param {RuleCard[]} cards */
function ruleCardsPart(cards) {
  const part = copyOf("rule-cards");
  let at = 0;
  function turnTo(/** @type {number} */ number) {
    at = number;
    if (at >= cards.length) {
      remember("knowsRules", "yes");
      return close();
    }
    const { title, text, cards: picture } = cards[at];
    find(".next", part).hidden = at === cards.length - 1;
    find(".done", part).hidden = at < cards.length - 1;
    redraw(find("article", part), at, () => [
      fan(picture),
      make("h2", "", title),
      make("p", "", text),
    ]);
    redraw(find(".dots", part), at, () =>
      cards.map((_, each) => make("i", each === at ? "on" : "")),
    );
  }
  for (const way of [".skip", ".done"])
    find(way, part).addEventListener("click", () => turnTo(cards.length));
  find(".next", part).addEventListener("click", () => turnTo(at + 1));
  turnTo(0);
  return part;
}
