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

  // Small bets get most of the slider's length, since that is where one chip matters.
  const amountAt = (/** @type {number} */ step) =>
    least + Math.round((most - least) * (step / SLIDER_STEPS) ** 2);
  const stepFor = (/** @type {number} */ chips) =>
    SLIDER_STEPS * Math.sqrt((chips - least) / (most - least || 1));

  /** @param {number} wanted @param {HTMLElement} [source] which is left as it is */
  function choose(wanted, source) {
    amount = Math.max(least, Math.min(wanted, most));
    if (source !== slider) slider.valueAsNumber = stepFor(amount);
    if (source !== typed) typed.valueAsNumber = amount;
    slider.ariaValueText = submit.dataset.text = `${amount}`;
    submit.textContent = `${question.text} ${amount}`;
    submit.disabled = false;
  }

  function takeTyped() {
    const wanted = typed.valueAsNumber;
    if (Number.isInteger(wanted) && least <= wanted && wanted <= most) return choose(wanted, typed);
    submit.textContent = question.outOfRange;
    submit.disabled = true;
  }

  const presets = question.presets.map((preset) => {
    const button = make("button", "preset", make("span", "label command", preset.label));
    button.addEventListener("click", () => choose(preset.amount));
    return button;
  });
  slider.max = `${SLIDER_STEPS}`;
  slider.ariaLabel = typed.ariaLabel = question.text;
  slider.addEventListener("input", () => choose(amountAt(slider.valueAsNumber), slider));
  slider.addEventListener("keydown", (event) => {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    choose(amount + by);
  });
  typed.hidden = most - least <= MOST_FOR_SLIDER_ALONE;
  typed.addEventListener("input", takeTyped);
  typed.addEventListener("keydown", ({ key }) => key === "Enter" && submit.click());
  find(".less", row).addEventListener("click", () => choose(amount - 1));
  find(".more", row).addEventListener("click", () => choose(amount + 1));
  choose(least);

  const back = copyOf("back");
  back.dataset.tap = question.cancel;
  return { panel: [make("div", "presets", ...presets), row], buttons: [submit, back] };
}
