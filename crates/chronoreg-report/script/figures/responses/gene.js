// One gene's fold change in each series.

import { qValue, sentences } from "#base/words.js";
import { DOWN, WASH } from "#chart/marks.js";
import { areaKey, baseline, dots, interval, line, lineKey, panels } from "#chart/panels.js";
import { allSeries, clockFor, timeText } from "#data/experiment.js";
import { split } from "#data/levels.js";
import { contrasts, reference, responderOf } from "#data/responses.js";

/**
 * One of a gene's lists that run through the contrasts, in their order.
 * @type {(levels: Levels) => number[][]}
 */
export function byContrast(levels) {
  const lists = split(
    levels,
    contrasts.toSorted((a, b) => a.index - b.index).map(({ times }) => times.length),
  );
  return contrasts.map(({ index }) => lists[index]);
}

/** @type {(outcome: [boolean, GeneRow] | null) => string[]} */
function verdict(outcome) {
  if (!outcome) return ["not measured well enough"];
  const { q, onset, pattern } = responderOf(outcome[1]);
  const [yes, no] =
    q === null
      ? ["twofold, not tested", "under twofold, not tested"]
      : ["responds", "not significant"].map((word) => `${word}, q ${qValue(q)}`);
  if (!outcome[0]) return [no];
  return [yes, `onset ${timeText(onset)}${pattern === null ? "" : `, pattern P${pattern}`}`];
}

/** @type {(detail: Detail, width: number) => Figure | null} */
export function foldChange({ gene, responses, changes, changeSds }, width) {
  if (!responses.some(Boolean)) return null;
  const [levels, sds] = [byContrast(changes), byContrast(changeSds)];
  const list = contrasts.map(({ index, name, times }, k) => ({
    title: allSeries.length > 1 ? name : gene.label,
    notes: verdict(responses[index]),
    times,
    layers: [
      baseline,
      interval(times, levels[k], sds[k], { fill: WASH }),
      line(times, levels[k], { stroke: DOWN }),
      dots(times, levels[k], { fill: DOWN }),
    ],
  }));
  const key = [
    [lineKey({ stroke: DOWN }), "estimate"],
    sds.flat().some(Number.isFinite) && [areaKey({ fill: WASH }), "95% interval"],
  ];
  return {
    title: `${gene.label}: fold change`,
    caption: sentences(reference(contrasts), "They are shrunk towards the shapes that many genes share."),
    ...panels(list, { width, key, clock: clockFor(list), levelName: "log2 fold change", narrowest: 160 }),
  };
}
