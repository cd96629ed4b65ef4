// Stacks of chips. They suggest an amount, and a figure beside them gives it exactly.

import { make } from "./dom.js";

const VALUES = [500, 100, 25, 5, 1];
const TALLEST = 6;

/** @param {number} amount @param {number} mostStacks */
export function stacks(amount, mostStacks) {
  const columns = [];
  for (const value of VALUES) {
    const length = Math.min(Math.floor(amount / value), TALLEST);
    amount %= value;
    const chips = Array.from({ length }, () => make("i", "chip"));
    if (length) columns.push(make("span", `stack of-${value}`, ...chips));
  }
  return make("span", "stacks", ...columns.slice(0, mostStacks));
}
