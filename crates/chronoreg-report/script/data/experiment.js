// The genes, the series and the clock, which every figure needs.

import { rising } from "#base/lists.js";
import { listed, number, Refusal, sortable } from "#base/words.js";
import { crowdsItsStart } from "#chart/axes.js";
import { colourOf } from "#chart/marks.js";
import { unpack } from "#data/parcels.js";

/** A control stays in the background. */
const CONTROL = "#6b7683";

export const experiment = /** @type {Experiment} */ (await unpack("experiment"));

const bearers = new Map();
for (const [, symbol] of experiment.genes) bearers.set(symbol, (bearers.get(symbol) ?? 0) + 1);

/** A gene's `label` tells it from all others: where probes share a symbol, it holds the id too. @type {Gene[]} */
export const genes = experiment.genes.map(([id, symbol, status], index) => {
  const label =
    symbol === null || symbol === id ? id : bearers.get(symbol) > 1 ? `${symbol} (${id})` : symbol;
  const [reason, usable] = experiment.statuses[status];
  return { index, id, symbol, label, status: reason, usable, place: Infinity };
});
experiment.order.forEach((index, place) => {
  genes[index].place = place;
});

/** @type {(gene: Gene) => string} */
export const fullName = ({ id, symbol }) => (symbol === null || symbol === id ? id : `${symbol} (${id})`);
/** @type {(gene: Gene) => string} */
export const addressOf = (gene) => `#gene=${encodeURIComponent(gene.id)}`;

/**
 * The genes that a name means: by id, else by symbol, else by either in any case. Leading genes come first.
 * @type {(name: string) => Gene[]}
 */
export function genesCalled(name) {
  const lower = name.toLowerCase();
  const tests = [
    (gene) => gene.id === name,
    (gene) => gene.symbol === name || gene.label === name,
    (gene) => gene.id.toLowerCase() === lower || gene.symbol?.toLowerCase() === lower,
  ];
  const test = tests.find((test) => genes.some(test));
  return test ? genes.filter(test).sort((a, b) => rising(a.place, b.place)) : [];
}

/** In the order of the data; `allSeries` has them in a reader's. @type {Series[]} */
export const seriesAt = experiment.series.map(([name, times, control], index) => ({
  index,
  name,
  times,
  control,
  colour: CONTROL,
}));
export const allSeries = seriesAt.toSorted((a, b) => (sortable(a.name) < sortable(b.name) ? -1 : 1));
allSeries
  .filter(({ control }) => !control)
  .forEach((series, k) => {
    series.colour = colourOf(k);
  });

/**
 * Whether its samples are single cells, or so many that each time alone says little.
 * @type {(series: Series) => boolean}
 */
export const dense = (series) => experiment.pseudotime || series.times.length > 60;
export const longestSeries = allSeries.reduce((a, b) => (b.times.length > a.times.length ? b : a));

/** @type {(name: string) => Series} */
export function seriesCalled(name) {
  const found = allSeries.find((series) => series.name === name);
  if (found) return found;
  throw new Refusal(
    `there is no series "${name}"; there are ${listed(
      allSeries.map((one) => `"${one.name}"`),
      40,
    )}`,
  );
}

const { pseudotime, timeUnit } = experiment;
export const timeName = pseudotime ? "Pseudotime" : timeUnit ? `Time (${timeUnit})` : "Time";
/** @type {(time: number, digits?: number) => string} */
export const timeText = (time, digits = 2) =>
  number(time, Math.max(digits, String(Math.trunc(time)).length)) +
  (timeUnit && Number.isFinite(time) ? ` ${timeUnit}` : "");

/**
 * The time axis of a figure whose panels have these times.
 * @type {(panels: { times: number[] }[]) => Clock}
 */
export function clockFor(panels) {
  const stretched =
    !pseudotime && 4 * panels.filter(({ times }) => crowdsItsStart(times)).length >= panels.length;
  return { stretched, name: stretched ? `${timeName}, square-root scale` : timeName };
}
