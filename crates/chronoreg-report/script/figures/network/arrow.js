// An edge's line. Its sign shows in the head and the dashes as well as the colour, and a known edge has a casing.

import { DOWN, point, stroke, svg, UP } from "#chart/marks.js";

export const KNOWN = "#bfe3cf";

/**
 * The path through some places, with its corners rounded.
 * @type {(places: Place[]) => string}
 */
function rounded(places) {
  const towards = (from, to) => {
    const share = Math.min(0.5, 14 / Math.hypot(to.x - from.x, to.y - from.y));
    return point(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
  };
  const step = (at, k) => {
    const here = point(at.x, at.y);
    if (k === 0 || k === places.length - 1) return (k === 0 ? "M" : "L") + here;
    return `L${towards(at, places[k - 1])}Q${here} ${towards(at, places[k + 1])}`;
  };
  return places.map(step).join("");
}

/** @type {(places: Place[], kind: { effect: number, known?: boolean }, weight?: number) => unknown[]} */
export function arrow(places, { effect, known }, weight = 1.6) {
  const [from, tip] = places.slice(-2);
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const [cos, sin, half] = [Math.cos(angle), Math.sin(angle), 3 + weight * 0.8];
  const behind = (back, aside) => ({
    x: tip.x - back * cos - aside * sin,
    y: tip.y - back * sin + aside * cos,
  });
  const across = (back, reach) =>
    [reach, -reach]
      .map((aside) => behind(back, aside))
      .map(({ x, y }) => point(x, y))
      .join("L");
  const casing = known && stroke(rounded(places), KNOWN, { class: "casing", "stroke-width": weight + 6 });
  const line = { class: "line", "stroke-width": weight };
  if (effect < 0) {
    return [
      casing,
      stroke(rounded(places), DOWN, { ...line, "stroke-dasharray": "6 3" }),
      stroke(`M${across(0, half + 1)}`, DOWN, { "stroke-width": 2.4 }),
    ];
  }
  return [
    casing,
    stroke(rounded([...places.slice(0, -1), behind(half, 0)]), UP, line),
    svg("path", { d: `M${point(tip.x, tip.y)}L${across(2 * half, half)}Z`, fill: UP }),
  ];
}

/** @type {(kind: { effect: number, known?: boolean }) => unknown[]} */
export const arrowKey = (kind) =>
  arrow(
    [
      { x: 0, y: 0 },
      { x: 23, y: 0 },
    ],
    kind,
  );
