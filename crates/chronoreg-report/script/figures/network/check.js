// How well known edges were found again when they were hidden.

import { sentences } from "#base/words.js";
import { annotations } from "#chart/annotations.js";
import { bottomAxis, leftAxis, scale } from "#chart/axes.js";
import { centred, DOWN, INK, label, moved, stroke, svg, through, upright } from "#chart/marks.js";
import { network } from "#data/network.js";

/** @type {(width: number) => Figure | null} */
export function hiddenEdges(width) {
  const { check } = network;
  if (!check || check.curve.length === 0) return null;
  const [left, top, down] = [52, 14, 260];
  const across = width - left - 18;
  const [x, y] = [scale([0, 1], [0, across], 5), scale([0, 1], [down, 0], 5)];
  const called = check.called > 0 && {
    x: x(check.recovered / check.hidden),
    y: y(check.recovered / check.called),
  };
  return {
    title: "Known edges, hidden and found again",
    caption: sentences(check.sentence, "A true edge that the prior lacks counts as wrong here."),
    width,
    height: top + down + 40,
    marks: moved(
      left,
      top,
      leftAxis(y, across),
      bottomAxis(x, across, down),
      stroke(
        through(
          check.curve.map(([recall]) => x(recall)),
          check.curve.map(([, precision]) => y(precision)),
        ),
        DOWN,
        { "stroke-width": 2.2 },
      ),
      called && [
        svg("circle", { cx: called.x, cy: called.y, r: 4.5, fill: INK }),
        annotations([{ ...called, text: "edges called", fill: INK }], across, down),
      ],
      upright(8 - left, down / 2, "Share that were hidden edges (precision)"),
      label(across / 2, down + 31, "Share of the hidden edges found (recall)", centred),
    ),
  };
}
