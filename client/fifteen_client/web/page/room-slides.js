// What goes by, slide after slide, on the room's screen: in the lobby the rules and the league,
// and after a game the podium, the awards and the evening's totals.

import { avatarElement } from "./avatar.js";
import { fan } from "./cards.js";
import { find, hasChanged, make, setText, words } from "./dom.js";
import { celebrate } from "./motion.js";
import { play } from "./sounds.js";

/** @import { Award, Ending, Lobby, Ranking, Row, RuleCard } from "../types.js" */

const SLIDE_MS = 8000;
const WINNERS_CONFETTI = 110;

/**
 * The slide on show in each place, and the timer for the next.
 * @type {Map<Element, {number: number, timer: number}>}
 */
const shows = new Map();

/** @param {Lobby | null} lobby */
export function drawLobby(lobby) {
  setText(find("#who-starts"), lobby?.whoStarts ?? "");
  setText(find("#game-kind"), lobby?.game ?? "");
  const place = find("#lobby-slides");
  if (!hasChanged(place, [lobby?.ruleCards, lobby?.league])) return;
  const slides = lobby ? lobby.ruleCards.map(ruleSlide) : [];
  if (lobby?.league) slides.push(rankingSlide(lobby.league));
  runSlides(place, slides);
}

/** @param {Ending | null} ending */
export function drawEnding(ending) {
  const place = find("#ending");
  if (!hasChanged(place, ending)) return;
  if (!ending) {
    runSlides(place, []);
    return;
  }
  const hasJustEnded = place.children.length === 0;
  if (hasJustEnded) {
    celebrate(WINNERS_CONFETTI);
    play("bigWin");
  }
  const slides = [podiumSlide(ending)];
  if (ending.awards.length) slides.push(awardsSlide(ending.awards));
  if (ending.evening) slides.push(rankingSlide(ending.evening));
  runSlides(place, slides);
}

/**
 * Show these in turn, for ever. New slides go on from the place that the old ones had reached.
 * @param {HTMLElement} place
 * @param {HTMLElement[]} slides
 */
function runSlides(place, slides) {
  const before = shows.get(place);
  clearTimeout(before?.timer);
  shows.delete(place);
  place.replaceChildren(...slides);

  /** @param {number} number */
  function show(number) {
    const current = slides[number % slides.length];
    for (const slide of slides) slide.hidden = slide !== current;
    const timer = setTimeout(() => show(number + 1), SLIDE_MS);
    shows.set(place, { number, timer });
  }
  if (slides.length) show(before?.number ?? 0);
}

/** @param {RuleCard} card */
function ruleSlide({ title, text, cards }) {
  return make("article", "rule", fan(cards), make("h2", "", title), make("p", "", text));
}

/** @param {Ending} ending */
function podiumSlide({ verdict, podium }) {
  const steps = podium.map((row, at) => {
    const step = make(
      "div",
      `step place-${row.place}`,
      avatarElement(row.avatar),
      make("p", "step-name", words(row.name, "auto")),
      make("div", "block", make("b", "", `${row.place}`), make("span", "", row.score)),
    );
    // The winner is in the middle, and the others go to the left and the right in turn.
    const isOnLeft = at % 2 === 1;
    step.style.order = `${isOnLeft ? -at : at}`;
    return step;
  });
  return make("article", "podium", make("h2", "", words(verdict)), make("div", "steps", ...steps));
}

/** @param {Award[]} awards */
function awardsSlide(awards) {
  const cards = awards.map(({ title, names, avatars, feat }) =>
    make(
      "div",
      "award",
      make("h3", "", title),
      make("div", "sharers", ...avatars.map((avatar) => avatarElement(avatar))),
      make("b", "", words(names, "auto")),
      make("p", "", feat),
    ),
  );
  return make("article", "awards", ...cards);
}

/** @param {Ranking} ranking */
function rankingSlide({ title, rows }) {
  return make("article", "ranking", make("h2", "", title), make("ol", "", ...rows.map(rankingRow)));
}

/** @param {Row} row */
function rankingRow({ place, name, avatar, score }) {
  const who = make("span", "ranked-name", words(name, "auto"));
  return make(
    "li",
    "",
    make("i", "", `${place}`),
    avatarElement(avatar),
    who,
    make("b", "", score),
  );
}
