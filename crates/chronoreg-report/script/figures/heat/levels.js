// The measured course of some genes, in the order of their peaks.

import { clamp, extent, rising, standardised, sum, thinned } from "#base/lists.js";
import { sentences } from "#base/words.js";
import { detailed, detailOf, profile } from "#data/details.js";
import { dense, experiment, genes } from "#data/experiment.js";
import { network } from "#data/network.js";
import { diverging, geneRow, heatMap, MOST_COLUMNS, MOST_ROWS } from "#figures/heat/map.js";

/** Purple to green, so as not to be read as fold changes or as the signs of edges. */
const SHADES = diverging([94, 45, 130], [12, 100, 62]);

/**
 * The column of the highest level, refined by its neighbours so that rows of one peak shade into the next.
 * @type {(levels: number[]) => number}
 */
function peakOf(levels) {
  const k = levels.indexOf(extent(levels)[1]);
  const drop = (side) => levels[k] - levels[k + side] || 0;
  return k < 0 ? Infinity : k + (0.5 * (drop(-1) - drop(1))) / (drop(-1) + drop(1) + 1);
}

/**
 * Of the `picked` genes, or else of the leading ones, by their peak in a series.
 * @type {(picked: Gene[] | null, by: Series, width: number) => Promise<Figure | null>}
 */
export async function levelMap(picked, by, width) {
  const cast = (picked ?? experiment.order.map((index) => genes[index])).slice(0, MOST_ROWS).filter(detailed);
  const details = await Promise.all(cast.map(detailOf));
  if (details.length === 0) return null;
  const all = sum(details[0].series.map(({ times }) => times.length));
  const columns = details[0].series.map((series) => {
    // Single cells are noisy, so more of them share a column.
    const most = clamp(Math.round((MOST_COLUMNS * series.times.length) / all), 2, dense(series) ? 25 : 60);
    return { series, times: thinned(series.times, most) };
  });

  const ordering = columns.find(({ series }) => series === by) ?? columns[0];
  const hubs = new Set(network?.hubs.slice(0, 20).map(([index]) => index));
  const rows = details
    .map((detail) => {
      const levels = standardised(columns.map(({ series, times }) => profile(detail, series, times)));
      return {
        ...geneRow(detail.gene, levels),
        named: hubs.has(detail.gene.index),
        peak: peakOf(levels[columns.indexOf(ordering)]),
      };
    })
    .sort((a, b) => rising(a.peak, b.peak));
  return {
    title: "Expression over time",
    caption: sentences(
      `${picked ? "The chosen" : rows.length < experiment.order.length ? `The ${rows.length} leading` : "All"} genes, in the order of their peak${
        columns.length > 1 ? ` in ${ordering.series.name}` : ""
      }.`,
      "Each is on its own scale, so noise can look as strong as a response.",
      columns.some(({ series, times }) => times.length < series.times.length) &&
        "Neighbouring times are pooled.",
      rows.some((row) => row.levels.flat().some(Number.isNaN)) && "Grey cells have no measurement.",
    ),
    ...heatMap(columns, rows, { width, shades: SHADES, range: 2.5, unit: "s.d. from the gene's mean" }),
  };
}
