// Everything under the thumb: the headline, the tools, and the moves. None of it changes size.

import { control, copyOf, find, labelled, make, markUnread, redraw, setText } from "./dom.js";
import { logItems } from "./figures.js";

/** @import { AmountQuestion, ListQuestion, View } from "../types.js" */

const RECENT_LINES = 8;
const SLIDER_STEPS = 1000;
const MOST_FOR_SLIDER_ALONE = 500; // with more chips than this, an exact bet has to be typed

/** @param {View} view */
export function drawDock(view) {
  const question = view.question?.isAboutTurn ? view.question : null;
  const isGuidance = view.advice.tone === "news";
  setText(find("#headline"), view.headline);
  setText(find("#advice"), isGuidance ? view.advice.text : "");
  setText(find("#aside-text"), view.notice || (isGuidance ? "" : view.advice.text));
  find("#aside-text").dataset.tone = view.notice ? "warning" : view.advice.tone;
  drawTools(view);

  const moves = find("#moves");
  if (redraw(moves, question ?? view.buttons, buildMoves)) markUnread(moves);
  // So that a keyboard or a screen reader is one step from the moves.
  if (view.turn !== null && document.activeElement === document.body) moves.focus();
  find("#turn-question").hidden = !question;
  if (!question) redraw(find("#turn-question"), null, () => []);
  redraw(find("#recent"), view.log, () => logItems(view.log).slice(0, RECENT_LINES));

  function buildMoves() {
    if (question?.kind === "amount") return askAmount(question);
    if (question?.kind === "confirm") return askAgain(question);
    return view.buttons.map((button) =>
      labelled({ ...button, note: view.turn === null ? "" : button.note }, "move"),
    );
  }
}

/** @param {View} view */
function drawTools({ tools, reactions, switches }) {
  for (const element of document.querySelectorAll("button[data-tool]")) {
    const button = /** @type {HTMLButtonElement} */ (element);
    const tool = tools[button.dataset.tool ?? ""];
    button.disabled = !tool;
    button.dataset.tap = tool?.id ?? "";
    if (tool) button.ariaLabel = button.title = tool.label;
  }
  document.body.classList.toggle("card-hidden", Boolean(switches?.on.includes("hide")));
  redraw(find("#reactions"), reactions, () =>
    reactions.map(({ id, label, note }) =>
      Object.assign(control(id, "tool", label), { ariaLabel: note }),
    ),
  );
}

/** Show the question before an all-in. Its "no" lies where the bet's button was.
 * @param {ListQuestion} question */
function askAgain(question) {
  redraw(find("#turn-question"), question, () => [make("p", "warning", question.text)]);
  const last = question.options.length - 1;
  return question.options.map((option, at) =>
    labelled(option, at < last ? "move risky" : "move wide"),
  );
}

/** Show the slider, and return the buttons that go under it. @param {AmountQuestion} question */
function askAmount(question) {
  const { least, most } = question;
  const panel = copyOf("amount");
  const slider = /** @type {HTMLInputElement} */ (find("[type=range]", panel));
  const typed = /** @type {HTMLInputElement} */ (find("[type=number]", panel));
  const submit = control(question.answer, "move wide");
  submit.dataset.command = "bet";
  let amount = least;

  // Small bets get most of the slider's length, since that is where one chip matters.
  const amountAt = (/** @type {number} */ step) =>
    least + Math.round((most - least) * (step / SLIDER_STEPS) ** 2);
  const stepFor = (/** @type {number} */ chips) =>
    SLIDER_STEPS * Math.sqrt((chips - least) / (most - least || 1));

  /** @param {number} wanted @param {HTMLElement} source which is left as it is */
  function choose(wanted, source = panel) {
    amount = Math.max(least, Math.min(wanted, most));
    if (source !== slider) slider.valueAsNumber = stepFor(amount);
    if (source !== typed) typed.valueAsNumber = amount;
    slider.ariaValueText = submit.dataset.text = `${amount}`;
    submit.textContent = `${question.text} ${amount}`;
  }

  const presets = question.presets.map((preset) => {
    const button = make("button", "preset", make("span", "label command", preset.label));
    button.addEventListener("click", () => choose(preset.amount));
    return button;
  });
  find(".presets", panel).append(...presets);
  slider.max = `${SLIDER_STEPS}`;
  slider.ariaLabel = typed.ariaLabel = question.text;
  slider.addEventListener("input", () => choose(amountAt(slider.valueAsNumber), slider));
  typed.hidden = most - least <= MOST_FOR_SLIDER_ALONE;
  typed.addEventListener("input", () => choose(Math.floor(typed.valueAsNumber) || least, typed));
  slider.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    choose(amount + by);
  });
  find(".less", panel).addEventListener("click", () => choose(amount - 1));
  find(".more", panel).addEventListener("click", () => choose(amount + 1));
  choose(least);
  redraw(find("#turn-question"), question, () => [panel]);
  const back = copyOf("back");
  back.dataset.tap = question.cancel;
  return [back, submit];
}
