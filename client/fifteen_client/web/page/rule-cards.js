// The few cards that give a newcomer the rules.

import { fan } from "./cards.js";
import { copyOf, find, make, redraw } from "./dom.js";

/**
 * @param {import("../types.js").RuleCard[]} cards
 * @param {() => void} onDone
 */
export function ruleCardsPart(cards, onDone) {
  const part = copyOf("rule-cards");
  let at = 0;

  /** @param {number} number */
  function turnTo(number) {
    at = number;
    const { title, text, cards: picture } = cards[at];
    const isLast = at === cards.length - 1;
    find(".next", part).hidden = isLast;
    find(".done", part).hidden = !isLast;
    redraw(find("article", part), at, () => [
      fan(picture),
      make("h2", "", title),
      make("p", "", text),
    ]);
    redraw(find(".dots", part), at, () =>
      cards.map((_, each) => make("i", each === at ? "on" : "")),
    );
  }

  find(".skip", part).addEventListener("click", onDone);
  find(".done", part).addEventListener("click", onDone);
  find(".next", part).addEventListener("click", () => turnTo(at + 1));
  turnTo(0);
  return part;
}
