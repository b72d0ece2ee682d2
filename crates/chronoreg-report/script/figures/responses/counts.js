// How many genes have risen and how many have fallen, over time.

import { counted, sentences, whole } from "#base/words.js";
import { DOWN, UP } from "#chart/marks.js";
import { areaKey, band, dots, line, panels } from "#chart/panels.js";
import { allSeries, clockFor } from "#data/experiment.js";
import { contrasts, criterion, reference } from "#data/responses.js";

/** @type {(list: { title: string | null, note: string, times: number[], counts: number[][] }[], words: string[], width: number) => Drawing} */
function countPanels(list, words, width) {
  const layers = ({ times, counts }) =>
    [UP, DOWN].flatMap((colour, side) => {
      const levels = counts.map((pair) => (side === 0 ? pair[0] : -pair[1]));
      return [
        band(
          times,
          times.map(() => 0),
          levels,
          { fill: colour, opacity: 0.22 },
        ),
        line(times, levels, { stroke: colour }),
        dots(times, levels, { fill: colour }),
      ];
    });
  return panels(
    list.map((one) => ({ title: one.title, notes: [one.note], times: one.times, layers: layers(one) })),
    {
      width,
      clock: clockFor(list),
      key: [UP, DOWN].map((fill, side) => [areaKey({ fill, opacity: 0.5 }), words[side]]),
      levelName: "Genes",
      levelText: (tick) => whole(Math.abs(tick)),
      smallestStep: 1,
      narrowest: 150,
    },
  );
}

const COUNTING = "A gene counts while its change is at least half of its peak.";

/** @type {(width: number) => Figure} */
export function responseCounts(width) {
  const list = contrasts.map((one) => ({
    ...one,
    title: allSeries.length > 1 ? one.name : "All samples",
    note: `${whole(one.responding)} of ${counted(one.tested, "gene")}`,
  }));
  return {
    title: "Responding genes over time",
    caption: sentences(reference(contrasts), criterion(contrasts), COUNTING),
    ...countPanels(list, ["up", "down"], width),
  };
}

/** @type {(comparison: Comparison, width: number) => Figure} */
export function differenceCounts(comparison, width) {
  const { name, control, responding, tested } = comparison;
  const panel = {
    ...comparison,
    title: `${name} against ${control}`,
    note: `${whole(responding)} of ${counted(tested, "gene")} differ`,
  };
  return {
    title: `Genes that differ between ${name} and ${control}`,
    caption: sentences(
      criterion([comparison]),
      COUNTING,
      "A difference that is there at the start does not count.",
    ),
    ...countPanels([panel], [`higher in ${name}`, `higher in ${control}`], width),
  };
}
