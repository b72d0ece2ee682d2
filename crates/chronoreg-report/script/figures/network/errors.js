// The error rate down the ranking or, for a method without one, the score.

import { extent, thinned } from "#base/lists.js";
import { whole } from "#base/words.js";
import { bottomAxis, leftAxis, scale } from "#chart/axes.js";
import {
  centred,
  DOWN,
  flushRight,
  INK,
  label,
  MUTED,
  moved,
  point,
  stroke,
  svg,
  through,
  upright,
  WASH,
} from "#chart/marks.js";
import { edges, network, probabilistic, scoreName } from "#data/network.js";

/** @type {(width: number) => Figure | null} */
export function errorRate(width) {
  if (edges.length === 0) return null;
  const [left, top, down] = [52, 14, 314];
  const across = width - left - 18;
  const shown = edges.slice(
    0,
    Math.min(network.leading, probabilistic ? Math.max(100, 3 * network.selected) : Infinity),
  );
  const drawn = thinned(shown, 400);
  const value = (edge) => (probabilistic ? edge.q : edge.score);
  const highest = Math.max(extent(drawn.map(value))[1], 1.5 * network.fdr);
  const [x, y] = [
    scale([0, shown.length], [0, across], across / 80, 1),
    scale([0, 1.05 * highest], [down, 0], 6),
  ];
  const line = (list) =>
    through(
      list.map((edge) => x(edge.rank + 1)),
      list.map((edge) => y(value(edge))),
    );

  const last = shown[network.selected - 1];
  const [cx, cy] = last ? [x(last.rank + 1), y(value(last))] : [];
  const beside = cx > 0.6 * across ? { x: cx - 8, y: cy - 12, ...flushRight } : {};
  const cut = probabilistic && [
    stroke(`M${point(0, y(network.fdr))}H${across}`, MUTED, { "stroke-dasharray": "4 3" }),
    label(
      across,
      y(network.fdr) + (y(network.fdr) > down - 24 ? -10 : 11),
      `cut-off ${network.fdr}`,
      flushRight,
    ),
    last && [
      svg("path", {
        d: `${line([...drawn.filter((edge) => edge.selected), last])}V${down}H${x(1)}Z`,
        fill: WASH,
      }),
      svg("circle", { cx, cy, r: 4.5, fill: DOWN }),
      label(cx + 8, cy + (cy > down - 24 ? -12 : 13), `${whole(network.selected)} selected`, {
        fill: INK,
        ...beside,
      }),
    ],
  ];
  return {
    title: probabilistic ? "Error rate" : "Scores",
    caption: probabilistic
      ? "The share of false edges to expect, as the list grows from the best edge down."
      : "This method has no error rate. The score ranks edges, but is no test.",
    width,
    height: top + down + 40,
    marks: moved(
      left,
      top,
      leftAxis(y, across),
      cut,
      bottomAxis(x, across, down),
      stroke(line(drawn), DOWN, { "stroke-width": 2.2 }),
      upright(8 - left, down / 2, probabilistic ? "Expected share of false edges" : scoreName),
      label(across / 2, down + 31, "Edges, best first", centred),
    ),
  };
}
