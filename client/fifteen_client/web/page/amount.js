// Choosing how much to bet: presets, a slider with steps, and a field for large stacks.

import { control, copyOf, find, make } from "./dom.js";

/** @import { AmountQuestion } from "../types.js" */

const SLIDER_STEPS = 1000;
const MOST_FOR_SLIDER_ALONE = 500; // with more chips than this, an exact bet has to be typed
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/**
 * The panel, and the buttons that go under it. Back lies where the bet's button was.
 * @param {AmountQuestion} question
 */
export function amountParts(question) {
  const { least, most } = question;
  const row = copyOf("amount");
  const slider = /** @type {HTMLInputElement} */ (find("[type=range]", row));
  const typed = /** @type {HTMLInputElement} */ (find("[type=number]", row));
  const submit = control(question.answer, "move wide");
  submit.dataset.command = "bet";
  let amount = least;

  /**
   * Set the amount, and show it in each control.
   * @param {number} wanted
   * @param {HTMLElement} [source] which is left as it is
   */
  function choose(wanted, source) {
    amount = Math.max(least, Math.min(wanted, most));
    if (source !== slider) slider.valueAsNumber = stepFor(amount, question);
    if (source !== typed) typed.valueAsNumber = amount;
    slider.ariaValueText = `${amount}`;
    submit.dataset.text = `${amount}`;
    submit.textContent = `${question.text} ${amount}`;
    submit.disabled = false;
  }

  function takeTyped() {
    const wanted = typed.valueAsNumber;
    const isAllowed = Number.isInteger(wanted) && least <= wanted && wanted <= most;
    if (isAllowed) {
      choose(wanted, typed);
    } else {
      submit.textContent = question.outOfRange;
      submit.disabled = true;
    }
  }

  const presets = question.presets.map((preset) => {
    const button = make("button", "preset", make("span", "label command", preset.label));
    button.addEventListener("click", () => choose(preset.amount));
    return button;
  });
  slider.max = `${SLIDER_STEPS}`;
  slider.ariaLabel = question.text;
  slider.addEventListener("input", () => choose(amountAt(slider.valueAsNumber, question), slider));
  slider.addEventListener("keydown", (event) => {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    choose(amount + by);
  });

  typed.ariaLabel = question.text;
  typed.hidden = most - least <= MOST_FOR_SLIDER_ALONE;
  typed.addEventListener("input", takeTyped);
  typed.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") submit.click();
  });
  find(".less", row).addEventListener("click", () => choose(amount - 1));
  find(".more", row).addEventListener("click", () => choose(amount + 1));
  choose(least);

  const back = copyOf("back");
  back.dataset.tap = question.cancel;
  return { panel: [make("div", "presets", ...presets), row], buttons: [submit, back] };
}

/**
 * The amount at a place on the slider. It grows as the square, so that small bets get most of the
 * slider's length: that is where one chip matters.
 * @param {number} step
 * @param {AmountQuestion} question
 */
function amountAt(step, { least, most }) {
  const share = (step / SLIDER_STEPS) ** 2;
  return least + Math.round((most - least) * share);
}

/**
 * The inverse of `amountAt`.
 * @param {number} amount
 * @param {AmountQuestion} question
 */
function stepFor(amount, { least, most }) {
  if (most === least) return 0;
  const share = (amount - least) / (most - least);
  return SLIDER_STEPS * Math.sqrt(share);
}
