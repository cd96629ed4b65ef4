// Everything under the thumb: the tools, the headline, the news and the moves.
//
// The moves never shift, and each kind has a column of its own (see dock.css). The news takes
// their row while there are none, and the dock grows upwards if that is still not enough.

import { amountParts } from "./amount.js";
import { control, find, labelled, make, markUnread, redraw, setText, words } from "./dom.js";

/** @import { Button, Line, ListQuestion, Question, View } from "../types.js" */

const DOUBLE_TAP_MS = 500; // so that a double tap on Bet does not go Back at once

const dock = find("#dock");
const moves = find("#moves");
const turnQuestion = find("#turn-question");

/**
 * @param {View} view
 * @param {string} trouble what is wrong with the link, if anything
 * @param {boolean} isOnline
 */
export function drawDock(view, trouble, isOnline) {
  const question = view.question?.isAboutTurn ? view.question : null;
  const warning = trouble || view.notice;
  setText(find("#headline"), view.headline);
  drawNews(warning, isOnline ? view.news : []);
  drawTools(view);

  drawMoves(view, question);
  dock.classList.toggle("my-turn", view.turn !== null);
  dock.classList.toggle("offline", !isOnline);
  dock.classList.toggle("has-moves", moves.children.length > 0 || !find("#receipt").hidden);
  dock.dataset.asks = question && !warning ? question.kind : "";
}

/**
 * @param {View} view
 * @param {Question | null} question about my turn
 */
function drawMoves(view, question) {
  const isNew = redraw(moves, question ?? view.buttons, () => moveButtons(view, question));
  if (!isNew) return;
  if (question?.kind === "amount") markUnread(moves, DOUBLE_TAP_MS);
  else markUnread(moves);
  if (!question) turnQuestion.replaceChildren();
  // So that a keyboard or a screen reader is one step from the moves.
  if (view.turn !== null && document.activeElement === document.body) {
    requestAnimationFrame(() => moves.focus({ preventScroll: true }));
  }
}

/**
 * The buttons for the row of moves. A question also fills the panel above them.
 * @param {View} view
 * @param {Question | null} question
 */
function moveButtons(view, question) {
  if (question?.kind === "confirm") return confirmButtons(question);
  if (question?.kind === "amount") {
    const { panel, buttons } = amountParts(question);
    turnQuestion.replaceChildren(...panel);
    return buttons;
  }
  return view.buttons.map((button) => {
    const note = view.turn === null ? "" : button.note;
    const className = button.command === "bet" ? "move swaps" : "move";
    return labelled({ ...button, note }, className);
  });
}

/**
 * @param {string} warning
 * @param {Line[]} news
 */
function drawNews(warning, news) {
  const lines = warning ? [{ text: warning, tone: "warning" }, ...news] : news;
  redraw(find("#news"), lines, () =>
    lines.map(({ text, tone }) => make("p", `${tone}-line`, words(text))),
  );
}

/**
 * A tool that is not offered can still be tapped, and the host then says why.
 * @param {View} view
 */
function drawTools({ tools, reactions, switches }) {
  for (const [name, { id, label, isOffered }] of Object.entries(tools)) {
    const button = find(`[data-tool="${name}"]`);
    if (button.dataset.tap !== id) button.dataset.tap = id;
    if (label && button.title !== label) {
      button.title = label;
      button.ariaLabel = label;
    }
    button.classList.toggle("not-offered", !isOffered);
  }
  find("#tools").classList.toggle("card-hidden", Boolean(switches?.on.includes("hide")));
  redraw(find("#reactions"), reactions, () => reactions.map(reactionButton));
}

/** @param {Button} reaction */
function reactionButton({ id, label, note }) {
  const button = control(id, "tool", label);
  button.ariaLabel = note;
  return button;
}

/**
 * Show the question before an all-in. Its "no" lies where the button that led to it was.
 * @param {ListQuestion} question
 */
function confirmButtons(question) {
  turnQuestion.replaceChildren(make("p", "warning", question.text));
  const last = question.options.length - 1;
  return question.options.map((option, at) =>
    labelled(option, at < last ? "move risky" : "move wide"),
  );
}
