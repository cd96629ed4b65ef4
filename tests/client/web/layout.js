// Finds what is wrong with the page as it is drawn. test_layout.py runs this in each engine.

() => {
  const flaws = [];
  const name = (each) => `${each.className || each.id || each.tagName} "${each.textContent.trim().slice(0, 24)}"`;
  const isShown = (each) =>
    each.getClientRects().length > 0 && getComputedStyle(each).visibility === "visible";
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const isSheetOpen = !document.querySelector("#sheet").hidden;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const sticksOut = (inner, outer, { across = true, down = true } = {}) =>
    (across && (inner.left < outer.left - 1.5 || inner.right > outer.right + 1.5)) ||
    (down && (inner.top < outer.top - 3 || inner.bottom > outer.bottom + 3));

  // Nothing scrolls sideways.
  for (const each of all("html, body, #game, #sheet-body, #chat-lines, #news")) {
    if (each.scrollWidth > each.clientWidth + 1) flaws.push(`${each.id} scrolls sideways`);
  }

  // No sentence or label is cut off. Only a sheet may scroll, and only downwards.
  const words =
    "#headline, #news p, .warning, .move, .preset, #note, #pot-label, .status, .total, " +
    "#claim-question p, #sheet :is(h2, p, li, .option, .value)";
  for (const each of all(words)) {
    const range = document.createRange();
    range.selectNodeContents(each);
    const text = range.getBoundingClientRect();
    if (!text.width) continue;
    const scroller = each.closest("#sheet-body, #chat-lines");
    const holders = [each.closest("button"), each.closest("#news, #dock, #sheet")];
    const frames = [screen, ...holders.filter(Boolean).map((it) => it.getBoundingClientRect())];
    if (frames.some((frame) => sticksOut(text, frame, { down: !scroller }))) {
      flaws.push(`${name(each)} is cut off`);
    }
  }

  // Every control can be tapped. A sheet may lie over the top bar and the table, but never over the dock.
  for (const each of all("#game :is(button, input)")) {
    if (isSheetOpen && each.closest("#top, #game-choices")) continue;
    each.scrollIntoView({ block: "center" });
    const box = each.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (sticksOut(box, screen) || !each.contains(onTop)) flaws.push(`${name(each)} is covered`);
  }

  // What lies on the table is on the screen, and nothing that must be read lies over another.
  const parts = all(".plate, .seat .card, .total, .bet, #pot-label, #note, #invitation svg, #dock")
    .map((each) => [each, each.getBoundingClientRect()])
    .filter(([, box]) => box.width);
  for (const [one, p] of parts) {
    if (sticksOut(p, screen)) flaws.push(`${name(one)} is off the screen`);
    for (const [other, q] of parts) {
      const isOneSeat = one.closest(".seat") && one.closest(".seat") === other.closest(".seat");
      const isBadgeOnCard = one.matches(".total") && other.matches(".card");
      const across = Math.min(p.right, q.right) - Math.max(p.left, q.left);
      const down = Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top);
      if (one !== other && (!isOneSeat || isBadgeOnCard) && across > 2 && down > 2) {
        flaws.push(`${name(one)} lies on ${name(other)}`);
      }
    }
  }

  // A row of the standings has room for its name, and its chart keeps to its own column.
  for (const row of all("#sheet .standings li")) {
    const [who, chart, score] = [".who", "svg", ".score"].map((part) =>
      row.querySelector(part).getBoundingClientRect(),
    );
    if (who.width < 60) flaws.push(`${name(row)} has no room for the name`);
    if (chart.height > 40 || chart.right > score.left) flaws.push(`${name(row)} has a stray chart`);
  }
  return flaws;
};
