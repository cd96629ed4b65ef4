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

/** The slide on show in each place, and the timer for the next. @type {Map<Element, number[]>} */
const shows = new Map();

/** @param {Lobby | null} lobby */
export function drawLobby(lobby) {
  setText(find("#who-starts"), lobby?.whoStarts ?? "");
  setText(find("#game-kind"), lobby?.game ?? "");
  if (!hasChanged(find("#lobby-slides"), lobby && [lobby.ruleCards, lobby.league])) return;
  const slides = lobby ? lobby.ruleCards.map(ruleSlide) : [];
  runSlides(
    find("#lobby-slides"),
    lobby?.league ? [...slides, rankingSlide(lobby.league)] : slides,
  );
}

/** @param {Ending | null} ending */
export function drawEnding(ending) {
  const place = find("#ending");
  if (!hasChanged(place, ending)) return;
  if (!ending) return runSlides(place, []);
  if (!place.children.length) {
    celebrate(WINNERS_CONFETTI);
    play("bigWin");
  }
  const slides = [podiumSlide(ending)];
  if (ending.awards.length) slides.push(awardsSlide(ending.awards));
  if (ending.evening) slides.push(rankingSlide(ending.evening));
  runSlides(place, slides);
}

/** Show these in turn, for ever. New slides go on from the place that the old ones had reached.
 * @param {HTMLElement} place @param {HTMLElement[]} slides */
function runSlides(place, slides) {
  const [reached, timer] = shows.get(place) ?? [0, 0];
  clearTimeout(timer);
  shows.delete(place);
  place.replaceChildren(...slides);

  /** @param {number} number */
  function show(number) {
    slides.forEach((slide, at) => (slide.hidden = at !== number % slides.length));
    shows.set(place, [number, setTimeout(show, SLIDE_MS, number + 1)]);
  }
  if (slides.length) show(reached);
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
    step.style.order = `${at % 2 ? -at : at}`; // the winner is in the middle
    return step;
  });
  return make("article", "podium", make("h2", "", words(verdict)), make("div", "steps", ...steps));
}

/** @param {Award[]} awards */
function awardsSlide(awards) {
  const cards = awards.map(({ title, names, avatar, feat }) =>
    make(
      "div",
      "award",
      make("h3", "", title),
      avatarElement(avatar),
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
