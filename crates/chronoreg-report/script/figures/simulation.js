// A simulation, a panel a gene. The unperturbed run is dashed, so nothing rests on colour alone.

import { AXIS, INK, point, stroke, UP } from "#chart/marks.js";
import { band, dotKey, dots, line, lineKey, panels } from "#chart/panels.js";
import { sheet } from "#chart/sheet.js";

const RUNS = [
  { name: "unperturbed", style: { stroke: "#46515e", "stroke-dasharray": "5 3" } },
  { name: "perturbed", style: { stroke: UP } },
];

/** @type {(simulation: Simulation) => Promise<Mark>} */
export async function draw({ title, caption, times, from, timeName, levelName, genes }) {
  /** @type {Layer} */
  const start = {
    levels: [],
    draw: (x, y) =>
      from > times[0] && stroke(`M${point(x(from), y(y.ticks[0]))}V0`, AXIS, { "stroke-dasharray": "2 3" }),
  };
  const list = genes.map(({ name, runs, observed }) => ({
    title: name,
    times,
    layers: [
      start,
      ...runs.flatMap(([values, lows, highs], k) => [
        band(times, lows, highs, { fill: RUNS[k].style.stroke, opacity: 0.18 }),
        line(times, values, RUNS[k].style),
      ]),
      dots(observed[0], observed[1], { fill: INK }),
    ],
  }));
  /** @type {Key} */
  const key = RUNS.map(
    ({ name, style }, k) => genes.some(({ runs }) => k < runs.length) && [lineKey(style), name],
  );
  key.push(genes.some(({ observed }) => observed[0].length > 0) && [dotKey({ fill: INK }), "observed"]);
  const width = Math.max(560, 30 + 240 * Math.min(4, genes.length));
  return sheet({
    title,
    caption,
    ...panels(list, {
      width,
      key,
      clock: { name: timeName, stretched: false },
      levelName,
      own: true,
      narrowest: 190,
    }),
  });
}
