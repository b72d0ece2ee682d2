// The regulators with most targets.

import { number, sentences, whole } from "#base/words.js";
import { bottomAxis, legend, scale } from "#chart/axes.js";
import { centred, DOWN, flushRight, INK, label, link, moved, svg, target, UP, WASH } from "#chart/marks.js";
import { areaKey } from "#chart/panels.js";
import { fitted, textWidth } from "#chart/text.js";
import { addressOf, fullName, genes } from "#data/experiment.js";
import { network } from "#data/network.js";
import { KNOWN } from "#figures/network/arrow.js";

const SHOWN = 15;
const STYLES = [
  { fill: UP, stroke: UP },
  { fill: WASH, stroke: DOWN },
];

/** @type {(width: number) => Figure | null} */
export function hubs(width) {
  const shown = network.hubs.slice(0, SHOWN).map(([index, ...counts]) => ({ gene: genes[index], counts }));
  if (shown.length === 0) return null;
  const counting = network.selected > 0;
  const names = shown.map(({ gene }) => fitted(gene.label, width / 3));
  const row = Math.min(44, 300 / shown.length);
  const left = Math.max(...names.map((name) => textWidth(name))) + 12;
  const [across, down] = [width - left - 44, shown.length * row + 4];
  const x = scale([0, shown[0].counts[0] + shown[0].counts[1]], [0, across], across / 70, counting ? 1 : 0);
  const bar = (from, to, thickness, style) =>
    to > from &&
    svg("rect", {
      x: x(from),
      y: (-thickness * row) / 2,
      width: x(to) - x(from),
      height: thickness * row,
      ...style,
    });
  const key = legend(
    [
      [areaKey(STYLES[0]), "activated"],
      [areaKey(STYLES[1]), "repressed"],
      network.prior && [areaKey({ fill: KNOWN }), "of these, known"],
    ],
    width,
  );
  const thickness = network.prior ? 0.45 : 0.65;
  const rows = shown.map(({ gene, counts: [activated, repressed, knownActivated, knownRepressed] }, k) => {
    const total = activated + repressed;
    return moved(
      0,
      (k + 0.5) * row,
      link(
        addressOf(gene),
        `${fullName(gene)}: ${number(activated, 4)} activated, ${number(repressed, 4)} repressed`,
        label(-8, 0, names[k], { ...flushRight, fill: INK }),
        bar(0, knownActivated, 0.92, { fill: KNOWN }),
        bar(activated, activated + knownRepressed, 0.92, { fill: KNOWN }),
        bar(0, activated, thickness, STYLES[0]),
        bar(activated, total, thickness, STYLES[1]),
        label(x(total) + 6, 0, counting ? whole(total) : total.toFixed(1), { "font-size": 11 }),
        target(1 - left, -row / 2, width - 2, row),
      ),
    );
  });
  return {
    title: counting ? "Hub regulators" : "Hub regulators (hypotheses)",
    caption: sentences(
      counting
        ? "Regulators by their selected edges."
        : "No edge is selected, so each counts at its probability.",
      network.hubs.length > SHOWN && `The first ${SHOWN} of ${whole(network.hubs.length)}.`,
    ),
    width,
    height: key.height + down + 40,
    marks: [
      key.marks,
      moved(
        left,
        key.height,
        rows,
        bottomAxis(x, across, down),
        label(across / 2, down + 31, counting ? "Targets" : "Expected number of targets", centred),
      ),
    ],
  };
}
