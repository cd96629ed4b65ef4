// The standings, the log and the QR code. Each may be beside the table, or on a sheet over it.

import { make, svg, words } from "./dom.js";

/** @import { LogLine, Qr, Standing } from "../types.js" */

const QUIET_ZONE = 4; // the blank squares that a scanner needs round a code
const CHART_WIDTH = 60;
const CHART_HEIGHT = 22;

/** @param {Qr} qr */
export function qrCode({ squares, address }) {
  const rows = squares.split(" ");
  const corner = -QUIET_ZONE;
  const side = rows.length + 2 * QUIET_ZONE;
  // A browser that forces dark colours would darken a background.
  const paper = svg("rect", { x: corner, y: corner, width: side, height: side, fill: "#fff" });
  const ink = svg("path", { d: darkSquaresPath(rows) });
  const viewBox = `${corner} ${corner} ${side} ${side}`;
  const picture = svg("svg", { viewBox, "aria-hidden": "true" }, paper, ink);
  return make("figure", "qr", picture, make("figcaption", "", address));
}

/**
 * An SVG path with a rectangle for each run of dark squares.
 * @param {string[]} rows of 0 and 1
 */
function darkSquaresPath(rows) {
  let path = "";
  for (const [y, row] of rows.entries()) {
    for (const run of row.matchAll(/1+/g)) {
      const width = run[0].length;
      path += `M${run.index} ${y}h${width}v1h-${width}Z`;
    }
  }
  return path;
}

/** @param {Standing[]} standings */
export function standingsList(standings) {
  return make("ol", "standings", ...standings.map(standingRow));
}

/** @param {Standing} standing */
function standingRow({ place, name, isMine, score, detail, record, chart }) {
  const row = make(
    "li",
    isMine ? "mine" : "",
    make("b", "rank", `${place ?? "–"}`),
    make("span", "who", make("span", "", words(name, "auto")), make("small", "", record)),
    sparkline(chart),
    make("span", "score", make("b", "", score), make("small", "", detail)),
  );
  row.classList.toggle("losing", chart[chart.length - 1] < chart[0]);
  row.dataset.place = `${place}`;
  return row;
}

/**
 * A small chart of a player's chips.
 * @param {number[]} heights which the host has scaled to fit
 */
function sparkline(heights) {
  const step = CHART_WIDTH / Math.max(heights.length - 1, 1);
  const baseline = CHART_HEIGHT - 1;
  const points = heights.map((height, at) => `${step * at},${baseline - height}`);
  const line = svg("polyline", { points: points.join(" ") });
  return svg("svg", { viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, "aria-hidden": "true" }, line);
}

/**
 * The newest line comes first.
 * @param {LogLine[]} log
 */
export function logItems(log) {
  const lines = log.filter((line) => !line.isOnTable).reverse();
  return lines.map(({ text, tone }) => make("li", `${tone}-line`, words(text)));
}
