// The samples on their first two principal components, with each series traced through time.

import { clamp, distinct, extent, indices, mean } from "#base/lists.js";
import { percent, sentences, sortable, whole } from "#base/words.js";
import { annotations } from "#chart/annotations.js";
import { bottomAxis, leftAxis, legend, scale } from "#chart/axes.js";
import {
  ALERT,
  centred,
  hint,
  INK,
  label,
  MUTED,
  moved,
  point,
  stroke,
  svg,
  through,
  upright,
} from "#chart/marks.js";
import { lineKey } from "#chart/panels.js";
import { fitted } from "#chart/text.js";
import { allSeries, dense, experiment, timeText } from "#data/experiment.js";
import { quality, samples } from "#data/samples.js";

/** With more series than this, each has a panel. */
const MOST_TOGETHER = 6;
const SHAPES = [
  "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0",
  "m-2.7 -2.7h5.4v5.4h-5.4z",
  "m0 -4l3.6 6.4h-7.2z",
  "m0 -4l4 4l-4 4l-4 -4z",
  "m0 4l3.6 -6.4h-7.2z",
  "m-1.2 -4h2.4v2.8h2.8v2.4h-2.8v2.8h-2.4v-2.8h-2.8v-2.4h2.8z",
  "m-4 0l6.4 3.6v-7.2z",
  "m4 0l-6.4 3.6v-7.2z",
];
const named = distinct(samples.map((sample) => sample.batch)).filter((batch) => batch !== null);
const batches =
  named.length > 1 && named.length <= SHAPES.length
    ? named.sort((a, b) => (sortable(a) < sortable(b) ? -1 : 1))
    : [];

/** @type {(x: number, y: number, batch: string | null, more: Attributes, ...children: unknown[]) => Mark} */
const symbol = (x, y, batch, more, ...children) =>
  svg("path", { d: `M${point(x, y)}${SHAPES[Math.max(0, batches.indexOf(batch))]}`, ...more }, children);
/** @type {(cx: number, cy: number) => Mark} */
const ring = (cx, cy) => svg("circle", { cx, cy, r: 7, fill: "none", stroke: ALERT, "stroke-width": 1.8 });
/** @type {(cx: number, cy: number, colour: string) => Mark} */
const origin = (cx, cy, colour) =>
  svg("circle", { cx, cy, r: 4.5, fill: "white", stroke: colour, "stroke-width": 2 });

/** @type {(from: Place, to: Place, fill: string) => Mark} */
function head(from, to, fill) {
  const turn = ((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI).toFixed(1);
  return svg("path", {
    d: "M5 0L-6 5L-3 0L-6 -5Z",
    fill,
    transform: `translate(${point(to.x, to.y)}) rotate(${turn})`,
  });
}

/**
 * The mean place of a series at each time, or in each of a few stretches where the times are dense.
 * @type {(series: Series) => { time: number, place: number[], members: Sample[] }[]}
 */
function trace(series) {
  const own = samples.filter((sample) => sample.series === series);
  const stages = Map.groupBy(own, (sample, k) =>
    dense(series) ? Math.floor((8 * k) / own.length) : sample.time,
  );
  return [...stages.values()].map((stage) => ({
    members: stage,
    time: mean(stage.map((sample) => sample.time)),
    place: indices(2).map((axis) => mean(stage.map((sample) => sample.place[axis]))),
  }));
}

/**
 * The `lit` series in colour, among all other samples in grey.
 * @type {(lit: Series[], across: number, down: number, numbered: boolean) => unknown[]}
 */
function panel(lit, across, down, numbered) {
  const range = (axis) => extent(samples.map((sample) => sample.place[axis]));
  const [x, y] = [
    scale(range(0), [14, across - 14], across / 70),
    scale(range(1), [down - 14, 14], down / 60),
  ];
  const at = ({ place }) => ({ x: x(place[0]), y: y(place[1]) });
  const own = samples.filter((sample) => lit.includes(sample.series));
  const rest = samples.filter((sample) => !lit.includes(sample.series));
  const traces = lit.map((series) => ({
    colour: series.colour,
    stages: trace(series).map((stage) => ({ ...stage, ...at(stage) })),
  }));
  const flagged = own.filter((sample) => sample.flag);
  const times = traces.flatMap(({ colour, stages }) =>
    stages.toReversed().map((stage) => ({ ...stage, text: timeText(stage.time, 3), fill: colour })),
  );
  return [
    leftAxis(y, across, numbered ? undefined : null),
    bottomAxis(x, across, down),
    stroke(rest.map((sample) => `M${point(at(sample).x, at(sample).y)}h0.1`).join(""), "#ccd2d9", {
      "stroke-width": 4,
      "stroke-linecap": "round",
    }),
    own.map((sample) =>
      symbol(
        at(sample).x,
        at(sample).y,
        sample.batch,
        { class: "sample", fill: sample.series.colour, opacity: own.length > 300 ? 0.3 : 0.65 },
        hint(sentences(sample.name, sample.flag)),
      ),
    ),
    traces.map(
      ({ colour, stages }) =>
        stages.length > 0 && [
          stroke(
            through(
              stages.map((stage) => stage.x),
              stages.map((stage) => stage.y),
            ),
            colour,
            { class: "trace", "stroke-width": 1.8 },
          ),
          !lit.some(dense) &&
            own.length <= 300 &&
            stroke(
              stages
                .flatMap((stage) =>
                  stage.members.map(at).map((one) => `M${point(stage.x, stage.y)}L${point(one.x, one.y)}`),
                )
                .join(""),
              colour,
              { "stroke-width": 0.6, opacity: 0.4 },
            ),
          stages.length > 1 && head(stages.at(-2), stages.at(-1), colour),
          origin(stages[0].x, stages[0].y, colour),
        ],
    ),
    flagged.map((sample) => ring(at(sample).x, at(sample).y)),
    annotations(
      [
        ...flagged.map((sample) => ({ ...at(sample), text: fitted(sample.name, 110, 11), fill: ALERT })),
        ...(across > 220 ? times : []),
      ],
      across,
      down,
    ),
  ];
}

/** @type {(width: number) => Figure} */
export function components(width) {
  const apart = allSeries.length > MOST_TOGETHER;
  /** @type {Key} */
  const names =
    allSeries.length > 1 && !apart
      ? allSeries.map(({ colour, name }) => [lineKey({ stroke: colour }), name])
      : [];
  /** @type {Key} */
  const shapes = batches.map((batch) => [
    symbol(12, 0, batch, { fill: MUTED }),
    /^batch/i.test(batch) ? batch : `batch ${batch}`,
  ]);
  const key = legend(
    [
      ...names,
      [origin(12, 0, MUTED), "start"],
      ...shapes,
      samples.some((sample) => sample.flag) && [ring(12, 0), "flagged"],
    ],
    width,
  );
  const [left, gap, top] = [54, 14, apart ? 22 : 4];
  const groups = apart ? allSeries.map((series) => [series]) : [allSeries];
  const rows = Math.ceil(
    groups.length / Math.max(1, Math.floor((width - left) / (allSeries.length > 12 ? 135 : 230))),
  );
  const columns = Math.ceil(groups.length / rows);
  const across = (width - left - 6 + gap) / columns - gap;
  const down = Math.round(clamp(0.75 * across, 90, 330));
  const pitch = top + down + 24;
  const axis = (k) => `PC${k + 1} (${percent(quality.explained[k])} of variance)`;
  return {
    title: "Principal components",
    caption: sentences(
      `Of the ${whole(quality.genes)} most variable genes.`,
      experiment.pseudotime
        ? "A line follows a series along pseudotime, which was itself built from these genes."
        : "A line joins the means of a series in time, and thin ones lead to their replicates. Nothing is corrected here.",
      samples.length < quality.total && `${whole(samples.length)} of ${whole(quality.total)} are drawn.`,
    ),
    width,
    height: key.height + rows * pitch + 18,
    marks: [
      key.marks,
      groups.map((lit, k) =>
        moved(
          left + (k % columns) * (across + gap),
          key.height + top + Math.floor(k / columns) * pitch,
          apart && label(0, -9, fitted(lit[0].name, across, 13), { fill: INK, "font-weight": "bold" }),
          panel(lit, across, down, k % columns === 0),
        ),
      ),
      upright(9, key.height + (rows * pitch) / 2 - 10, axis(1)),
      label((left + width) / 2, key.height + rows * pitch + 8, axis(0), centred),
    ],
  };
}
