// The standings, the log and the QR code. Each may be beside the table, or on a sheet over it.

import { make, svg, words } from "./dom.js";

/** @import { LogLine, Qr, Standing } from "../types.js" */

const QUIET_ZONE = 4;

/** @param {Qr} qr */
export function qrCode({ squares, address }) {
  const rows = squares.split(" ");
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}Z`,
    ),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  // A browser that forces dark colours would darken a background.
  const paper = svg("rect", {
    x: -QUIET_ZONE,
    y: -QUIET_ZONE,
    width: side,
    height: side,
    fill: "#fff",
  });
  const picture = svg(
    "svg",
    { viewBox, "aria-hidden": "true" },
    paper,
    svg("path", { d: runs.join("") }),
  );
  return make("figure", "qr", picture, make("figcaption", "", address));
}

/** @param {Standing[]} standings */
export function standingsList(standings) {
  const rows = standings.map(({ place, name, isMine, score, detail, record, chart }) => {
    const points = chart.map(
      (height, at) => `${(60 * at) / Math.max(chart.length - 1, 1)},${21 - height}`,
    );
    const row = make(
      "li",
      isMine ? "mine" : "",
      make("b", "rank", `${place ?? "–"}`),
      make("span", "who", make("span", "", words(name, "auto")), make("small", "", record)),
      svg(
        "svg",
        { viewBox: "0 0 60 22", "aria-hidden": "true" },
        svg("polyline", { points: points.join(" ") }),
      ),
      make("span", "score", make("b", "", score), make("small", "", detail)),
    );
    row.classList.toggle("losing", chart[chart.length - 1] < chart[0]);
    row.dataset.place = `${place}`;
    return row;
  });
  return make("ol", "standings", ...rows);
}

/** The newest line comes first. @param {LogLine[]} log */
export function logItems(log) {
  const lines = log.filter((line) => !line.isOnTable).reverse();
  return lines.map(({ text, tone }) => make("li", `${tone}-line`, words(text)));
}
