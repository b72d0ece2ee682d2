// The fold changes of two series against each other, at the time at which they differ most.

import { extent, indices, mean, thinned } from "#base/lists.js";
import { sentences, whole } from "#base/words.js";
import { annotations } from "#chart/annotations.js";
import { bottomAxis, leftAxis, legend, scale } from "#chart/axes.js";
import { AXIS, centred, INK, label, moved, point, stroke, UP, upright } from "#chart/marks.js";
import { dotKey } from "#chart/panels.js";
import { fitted } from "#chart/text.js";
import { timeText } from "#data/experiment.js";
import { changesOf, criterion } from "#data/responses.js";

const MOST_GENES = 4000;
const ALIKE = "#9aa5b1";

/**
 * A gene's change at any time within the span of a contrast.
 * @type {(contrast: Contrast, curve: number[], time: number) => number}
 */
function changeAt({ times }, curve, time) {
  const k = Math.max(
    1,
    times.findIndex((at) => at >= time),
  );
  return curve[k - 1] + ((curve[k] - curve[k - 1]) * (time - times[k - 1])) / (times[k] - times[k - 1]);
}

/** @type {(first: Contrast, second: Contrast, comparison: Comparison | null, width: number) => Figure | null} */
export function scatter(first, second, comparison, width) {
  const all = [...new Set([...first.responders, ...second.responders].map(({ gene }) => gene))];
  const shared = first.times.slice(1).filter((time) => time > second.times[0] && time <= second.times.at(-1));
  const curves = thinned(all, MOST_GENES).map((gene) => ({
    gene,
    a: changesOf(first, gene),
    b: changesOf(second, gene),
  }));
  const pairsAt = (time, some) =>
    some
      .map(({ gene, a, b }) => ({ gene, a: changeAt(first, a, time), b: changeAt(second, b, time) }))
      .filter(({ a, b }) => Number.isFinite(a + b));
  const spreads = shared.map((time) =>
    mean(pairsAt(time, thinned(curves, 500)).map(({ a, b }) => (a - b) ** 2)),
  );
  const time = shared[spreads.indexOf(extent(spreads)[1])];
  if (time === undefined) return null;
  const pairs = pairsAt(time, curves).sort((p, q) => Math.abs(q.a - q.b) - Math.abs(p.a - p.b));
  const differing = new Set(comparison?.responders.map(({ gene }) => gene));

  const key = legend(
    comparison
      ? [
          [dotKey({ fill: UP }), "differs, at some time"],
          [dotKey({ fill: ALIKE }), "no evidence of that"],
        ]
      : [],
    width,
  );
  const [left, side] = [50, Math.min(width - 58, 400)];
  const range = extent([0, ...pairs.flatMap(({ a, b }) => [a, b])]);
  const [x, y] = [scale(range, [10, side - 10], side / 60), scale(range, [side - 10, 10], side / 60)];
  const cloud = (differs) =>
    stroke(
      pairs
        .filter(({ gene }) => differing.has(gene) === differs)
        .map(({ a, b }) => `M${point(x(b), y(a))}h0.1`)
        .join(""),
      differs ? UP : ALIKE,
      { "stroke-width": pairs.length > 600 ? 3 : 4.5, "stroke-linecap": "round", opacity: 0.75 },
    );
  const named = indices(Math.min(14, pairs.length)).map((k) => ({
    x: x(pairs[k].b),
    y: y(pairs[k].a),
    text: fitted(pairs[k].gene.label, 90, 11),
    fill: INK,
    ringed: true,
  }));
  const axis = ({ name }) => fitted(`log2 fold change in ${name}`, side);
  return {
    title: `${first.name} against ${second.name}, at ${timeText(time)}`,
    caption: sentences(
      `${pairs.length < all.length ? `${whole(pairs.length)} of the` : "The"} ${whole(all.length)} genes that respond in either series, at the time of the greatest difference.`,
      comparison
        ? criterion([comparison])
        : "The differences are not tested here; chronoreg compare tests them.",
    ),
    width: Math.max(left + side + 8, Math.min(width, 440)),
    height: key.height + side + 44,
    marks: [
      key.marks,
      moved(
        left,
        key.height + 4,
        leftAxis(y, side),
        bottomAxis(x, side, side),
        stroke(`M${point(x(0), 0)}V${side}`, AXIS),
        stroke(`M0 ${side}L${side} 0`, AXIS, { "stroke-dasharray": "4 3" }),
        cloud(false),
        cloud(true),
        annotations(named, side, side),
        upright(9 - left, side / 2, axis(first)),
        label(side / 2, side + 31, axis(second), centred),
      ),
    ],
  };
}
