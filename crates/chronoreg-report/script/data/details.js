// One gene's measurements and fit. They come in blocks, which are opened on demand.

import { mean } from "#base/lists.js";
import { allSeries, experiment, genes } from "#data/experiment.js";
import { split } from "#data/levels.js";
import { has, unpack } from "#data/parcels.js";

/** @type {Promise<unknown>[]} */
const opened = [];

/** @type {(gene: Gene) => number} */
const blockOf = (gene) => Math.floor(gene.place / experiment.block);
/** @type {(gene: Gene) => boolean} */
export const detailed = (gene) => has(`genes-${blockOf(gene)}`);

/**
 * Null where the gene has no values or the page had no room.
 * @type {(gene: Gene) => Promise<Detail | null>}
 */
export async function detailOf(gene) {
  if (!detailed(gene)) return null;
  opened[blockOf(gene)] ??= unpack(`genes-${blockOf(gene)}`);
  /** @type {PackedDetail} */
  const packed = (await opened[blockOf(gene)])[gene.place % experiment.block];
  const { sampled, observed, fit } = packed;
  const overTime = (levels) =>
    levels &&
    split(
      levels,
      fit.times.map((times) => times.length),
    );
  return {
    ...packed,
    gene,
    series: allSeries.filter(({ index }) => index < sampled.length),
    observed: split(
      observed,
      sampled.map((times) => times.length),
    ),
    fit: fit && {
      ...fit,
      fitted: overTime(fit.fitted),
      sd: overTime(fit.sd),
      regulation: overTime(fit.regulation),
      extracted: overTime(fit.extracted),
      parts: fit.parts.map(([index, levels]) => ({ gene: genes[index], levels: overTime(levels) })),
    },
  };
}

/**
 * The mean of the measurements nearest to each of `times`, for one series of a gene.
 * @type {(detail: Detail, series: Series, times: number[]) => number[]}
 */
export function profile({ sampled, observed }, { index }, times) {
  const groups = times.map(() => []);
  sampled[index].forEach((time, k) => {
    groups[times.findIndex((at, next) => !(time > (at + times[next + 1]) / 2))].push(observed[index][k]);
  });
  return groups.map(mean);
}
