// Each series against its control: the genes that respond, and how.

import { listed, percent, Refusal } from "#base/words.js";
import { allSeries, genes } from "#data/experiment.js";
import { unpacked } from "#data/levels.js";
import { has, unpack } from "#data/parcels.js";

const parcel = /** @type {Responses | null} */ (has("responses") ? await unpack("responses") : null);
const rows = new Map(parcel?.genes.map((gene, row) => [genes[gene], row]));

/** @type {(row: GeneRow) => Responder} */
export const responderOf = ([gene, change, q, onset, peak, pattern]) => ({
  gene: genes[gene],
  change,
  q,
  onset,
  peak,
  pattern,
});

/** In a reader's order; none in a result from before there were any. @type {Contrast[]} */
export const contrasts = (parcel?.summaries ?? [])
  .map((summary, index) => ({
    ...summary,
    index,
    series: allSeries.find(({ name }) => name === summary.name),
    responders: summary.responders.map(responderOf),
  }))
  .sort((a, b) => allSeries.indexOf(a.series) - allSeries.indexOf(b.series));

/**
 * The contrast of a series or, without such a one, that in which most genes respond.
 * @type {(name?: string) => Contrast}
 */
export const contrastOf = (name) =>
  contrasts.find((contrast) => contrast.name === name) ??
  contrasts.reduce((a, b) => (b.responding > a.responding ? b : a));

/** @type {(name: string) => Contrast} */
export function contrastCalled(name) {
  if (contrastOf(name).name === name) return contrastOf(name);
  throw new Refusal(
    `no series "${name}" has responses; they are for ${listed(
      contrasts.map((one) => `"${one.name}"`),
      40,
    )}`,
  );
}

/**
 * The log2 fold changes of a gene that responds in some series.
 * @type {(contrast: Contrast, gene: Gene) => number[]}
 */
export function changesOf({ index, times }, gene) {
  if (!rows.has(gene)) return times.map(() => NaN);
  const from = rows.get(gene) * times.length;
  return unpacked(parcel.roots[index], from, from + times.length).map((root) => root * Math.abs(root));
}

/** @type {(summary: { test: string }) => boolean} */
export const tested = ({ test }) => test === "replicates" || test === "smoothness";
export const rate = parcel && `a false discovery rate of ${percent(parcel.fdr)}`;
/** @type {(contrast: Contrast) => string} */
export const within = ({ name }) => (allSeries.length > 1 ? ` in ${name}` : "");

/**
 * What some contrasts' changes are measured from.
 * @type {(some: Contrast[]) => string}
 */
export function reference(some) {
  const controls = new Set(some.map(({ control }) => control));
  if (controls.size > 1) return "Changes are against each series' control or start.";
  return controls.has(null)
    ? "Changes are from the start of the series."
    : `Changes are against ${some[0].control}, at equal times.`;
}

/**
 * What it takes to respond in some contrasts.
 * @type {(some: { test: string }[]) => string}
 */
export function criterion(some) {
  const untested = "there is no valid test, so a twofold change counts, with no error rate.";
  if (!some.some(tested)) return `Here ${untested}`;
  const drift = some.some(({ test }) => test === "smoothness")
    ? " Without replicates, the test rests on the smoothness of the course, and misses slow changes."
    : "";
  return `Genes are called at ${rate}.${drift}${some.every(tested) ? "" : ` In some series ${untested}`}`;
}
