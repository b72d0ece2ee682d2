// Scales, axes and legends.

import { indices } from "#base/lists.js";
import { number, whole } from "#base/words.js";
import { AXIS, centred, flushRight, GRID, label, moved, point, stroke } from "#chart/marks.js";
import { fitted, textWidth } from "#chart/text.js";

/**
 * A map from values to pixels, with about `count` round ticks.
 * @type {(values: number[], pixels: number[], count: number, smallestStep?: number) => Scale}
 */
export function scale([low, high], [from, to], count, smallestStep = 0) {
  if (!(high > low)) [low, high] = Number.isFinite(low) ? [low - 1, low + 1] : [0, 1];
  const rough = Math.max((high - low) / count, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * 1.3 >= rough);
  const first = Math.ceil(low / step - 1e-9);
  const ticks = indices(Math.floor(high / step + 1e-9) - first + 1).map((k) => (first + k) * step);
  return Object.assign((value) => from + ((value - low) / (high - low)) * (to - from), { ticks });
}

/**
 * Whether some rising times begin so densely that an even axis would hide their start.
 * @type {(times: number[]) => boolean}
 */
export function crowdsItsStart(times) {
  const [first, last] = [times[1] - times[0], times.at(-1) - times.at(-2)];
  return first < (times.at(-1) - times[0]) / 16 && last >= 4 * first;
}

/**
 * An axis over rising times. A `stretched` one follows the square root of the time since the first, and has
 * its ticks at the times themselves.
 * @type {(times: number[], pixels: number[], stretched: boolean) => Scale}
 */
export function timeScale(times, [from, to], stretched) {
  const [first, last] = [times[0], times.at(-1)];
  if (!stretched || first === last) return scale([first, last], [from, to], Math.max(2.5, (to - from) / 55));
  const x = (time) => from + Math.sqrt(Math.max(0, time - first) / (last - first)) * (to - from);
  return Object.assign(x, { ticks: legible(times, times.map(x)) });
}

/** @type {(value: number) => string} */
export function tickText(value) {
  const size = Math.abs(value);
  if (size >= 1e6) return `${number(value / 1e6, 6)}M`;
  if (size >= 1e5) return `${number(value / 1e3, 6)}k`;
  return size >= 1000 && Number.isInteger(value) ? whole(value).replace("-", "−") : number(value, 6);
}

/**
 * Those of some ticks whose numbers do not touch, with both ends among them if they fit.
 * @type {(ticks: number[], places: number[]) => number[]}
 */
export function legible(ticks, places) {
  const half = ticks.map((tick) => textWidth(tickText(tick), 11) / 2 + 3);
  const apart = (a, b) => places[b] - places[a] >= half[a] + half[b];
  const [kept, last] = [[0], ticks.length - 1];
  for (let k = 1; k <= last; k++) if (apart(kept.at(-1), k) && (k === last || apart(k, last))) kept.push(k);
  return kept.map((k) => ticks[k]);
}

/** @type {(x: Scale, width: number, y: number) => unknown[]} */
export const bottomAxis = (x, width, y) => [
  stroke(
    `M${point(0, y)}h${width.toFixed(1)}${x.ticks.map((tick) => `M${point(x(tick), y)}v4`).join("")}`,
    AXIS,
  ),
  x.ticks.map((tick) => label(x(tick), y + 13, tickText(tick), { ...centred, "font-size": 11 })),
];

/** @type {(y: Scale, width: number, text?: ((tick: number) => string) | null) => unknown[]} */
export const leftAxis = (y, width, text = tickText) =>
  y.ticks.map((tick) => [
    stroke(`M${point(0, y(tick))}h${width.toFixed(1)}`, tick === 0 ? AXIS : GRID),
    text && label(-6, y(tick), text(tick), { ...flushRight, "font-size": 11 }),
  ]);

/**
 * Rows of entries, whose marks are drawn from (0, 0) to (24, 0).
 * @type {(entries: Key, width: number) => { marks: Mark[], width: number, height: number }}
 */
export function legend(entries, width) {
  let [x, y, widest] = [2, 10, 0];
  const marks = entries.filter(Array.isArray).map(([mark, name]) => {
    const text = fitted(name, width - 34);
    const length = 30 + textWidth(text);
    if (x > 2 && x + length > width) [x, y] = [2, y + 19];
    const entry = moved(x, y, mark, label(30, 0, text));
    widest = Math.max(widest, x + length);
    x += length + 16;
    return entry;
  });
  return { marks, width: Math.ceil(widest), height: marks.length > 0 ? y + 14 : 0 };
}
