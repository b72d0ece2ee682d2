// How deeply each sample was sequenced or, without counts, the range of its values.

import { extent } from "#base/lists.js";
import { listed, number, sentences, whole } from "#base/words.js";
import { leftAxis, legend, scale } from "#chart/axes.js";
import { headings } from "#chart/headings.js";
import { ALERT, centred, hint, INK, label, MUTED, moved, point, stroke, svg, upright } from "#chart/marks.js";
import { fitted } from "#chart/text.js";
import { experiment, timeName } from "#data/experiment.js";
import { quality, samples } from "#data/samples.js";

/** @type {(x: number, y: number) => Mark} */
const flag = (x, y) => svg("path", { d: `M${point(x, y)}l4.5 -8h-9z`, fill: ALERT });

/** @type {(width: number) => Figure} */
export function depth(width) {
  const counts = samples.every((sample) => sample.depth !== null);
  const groups = [...Map.groupBy(samples, (sample) => sample.series)];
  const [left, down, gap] = [58, 260, groups.length > 12 ? 3 : 8];
  width = Math.max(width, left + 14 * groups.length);
  const across = width - left - 6;
  const step = (across - gap * (groups.length - 1)) / samples.length;
  const values = counts
    ? [0, ...samples.map((sample) => sample.depth)]
    : samples.flatMap((sample) => sample.quartiles);
  const y = scale(extent(values), [down, 14], 5);
  let end = -gap;
  const spans = groups.map(([series, members]) => {
    const from = end + gap;
    end = from + step * members.length;
    return {
      name: series?.name ?? "steady state",
      from,
      width: end - from,
      colour: series?.colour ?? MUTED,
      members,
    };
  });
  const bar = (sample, x, colour) => {
    const [low, middle, high] = counts ? [0, NaN, sample.depth] : sample.quartiles;
    const thickness = Math.min(0.8 * step, 26);
    return (
      Number.isFinite(high) &&
      svg(
        "g",
        { class: "sample" },
        hint(
          sentences(
            `${sample.name}:`,
            counts ? `${whole(high)} reads.` : `median ${number(middle)}.`,
            sample.flag,
          ),
        ),
        svg("rect", {
          x: x - thickness / 2,
          y: y(high),
          width: thickness,
          height: y(low) - y(high),
          fill: colour,
          opacity: counts ? 0.85 : 0.4,
        }),
        !counts &&
          stroke(`M${point(x - thickness / 2, y(middle))}h${thickness.toFixed(1)}`, INK, {
            "stroke-width": 1.5,
          }),
        sample.flag && flag(x, y(high) - 3),
      )
    );
  };
  const bars = spans.map(({ from, members, colour }) =>
    members.map((sample, k) => bar(sample, from + (k + 0.5) * step, colour)),
  );
  const names = headings(groups.length > 1 ? spans : []);
  const flagged = samples.filter((sample) => sample.flag).map((sample) => fitted(sample.name, 160));
  const key = legend([flagged.length > 0 && [flag(12, 4), "flagged"]], width);
  const top = key.height + names.height;
  const unit = experiment.pseudotime ? "cell" : "sample";
  return {
    title: counts ? `Reads in each ${unit}` : `Values in each ${unit}`,
    caption: sentences(
      counts
        ? "Counts were scaled for these differences in depth."
        : "The median and the middle half of the genes. Samples that are comparable stand at one height.",
      samples.length < quality.total && `${whole(samples.length)} of ${whole(quality.total)} are drawn.`,
      flagged.length > 0 && `Flagged: ${listed(flagged)}.`,
    ),
    width,
    height: top + down + 28,
    marks: [
      key.marks,
      moved(
        left,
        top,
        names.marks,
        leftAxis(y, across),
        bars,
        upright(9 - left, down / 2, counts ? "Reads" : "log2 expression"),
        label(across / 2, down + 16, `Each ${unit}, by ${timeName.split(" ")[0].toLowerCase()}`, centred),
      ),
    ],
  };
}
