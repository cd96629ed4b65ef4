// Stacks of chips. They suggest an amount, and a figure beside them gives it exactly.

import { make, redraw } from "./dom.js";

const VALUES = [500, 100, 25, 5, 1];
const TALLEST = 6;
const STACKS_IN_A_BET = 2;

/**
 * The stacks for an amount, from the largest chips down.
 * @param {number} amount
 * @param {number} mostStacks
 */
export function stacks(amount, mostStacks) {
  const columns = [];
  let rest = amount;
  for (const value of VALUES) {
    const height = Math.min(Math.floor(rest / value), TALLEST);
    rest %= value;
    if (height === 0) continue;
    const chips = Array.from({ length: height }, () => make("i", "chip"));
    columns.push(make("span", `stack of-${value}`, ...chips));
  }
  return make("span", "stacks", ...columns.slice(0, mostStacks));
}

/**
 * Show a bet's chips and its figure, or nothing for 0.
 * @param {Element} element
 * @param {number} bet
 */
export function drawBet(element, bet) {
  redraw(element, bet, () => {
    if (!bet) return [];
    return [stacks(bet, STACKS_IN_A_BET), make("b", "", `${bet}`)];
  });
}

/**
 * Show the chips in the middle: the pot, less the bets that still lie before the players.
 * @param {Element} element
 * @param {{pot: number, seats: {bet: number}[]}} table
 * @param {number} mostStacks
 */
export function drawPot(element, { pot, seats }, mostStacks) {
  let gathered = pot;
  for (const seat of seats) gathered -= seat.bet;
  redraw(element, gathered, () => [stacks(Math.max(gathered, 0), mostStacks)]);
}
