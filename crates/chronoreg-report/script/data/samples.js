// Each sample's depth, place among the principal components, and any doubt about it.

import { allSeries, seriesAt } from "#data/experiment.js";
import { has, unpack } from "#data/parcels.js";

export const quality = /** @type {Quality | null} */ (has("samples") ? await unpack("samples") : null);

/** @type {(sample: Sample) => number} */
const turn = (sample) => (sample.series ? allSeries.indexOf(sample.series) : allSeries.length);

/** By series and time, with steady states last. @type {Sample[]} */
export const samples = (quality?.samples ?? [])
  .map((sample) => ({ ...sample, series: seriesAt[sample.series] ?? null }))
  .sort((a, b) => turn(a) - turn(b));
