// Arithmetic on lists, in which NaN stands for a missing value.

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
/** @type {(count: number) => number[]} */
export const indices = (count) => Array.from({ length: count }, (_, index) => index);
/** @type {<T>(list: T[]) => T[]} */
export const distinct = (list) => [...new Set(list)];
/** @type {(a: number, b: number) => number} */
export const rising = (a, b) => Number(a > b) - Number(a < b);

/**
 * At most `most` of a list, evenly spread, with both ends among them.
 * @type {<T>(list: T[], most: number) => T[]}
 */
export function thinned(list, most) {
  const kept = Math.min(list.length, most);
  return indices(kept).map((k) => list[Math.round((k * (list.length - 1)) / Math.max(1, kept - 1))]);
}

/** @type {(values: number[]) => number} */
export function mean(values) {
  const known = values.filter(Number.isFinite);
  return sum(known) / known.length;
}

/** @type {(values: number[], share: number) => number} */
export function quantile(values, share) {
  const known = values.filter(Number.isFinite).sort(rising);
  return known[Math.round(share * (known.length - 1))] ?? NaN;
}

/** @type {(values: number[]) => number[]} */
export function extent(values) {
  const known = values.filter(Number.isFinite);
  return [
    known.reduce((a, b) => Math.min(a, b), Infinity),
    known.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

/**
 * Lists of values, as standard deviations from their common mean.
 * @type {(lists: number[][]) => number[][]}
 */
export function standardised(lists) {
  const centre = mean(lists.flat());
  const spread = Math.sqrt(mean(lists.flat().map((value) => (value - centre) ** 2))) || 1;
  return lists.map((list) => list.map((value) => (value - centre) / spread));
}
