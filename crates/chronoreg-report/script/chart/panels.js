// Courses over time, in panels that stand side by side.

import { clamp, extent } from "#base/lists.js";
import { bottomAxis, leftAxis, legend, scale, tickText, timeScale } from "#chart/axes.js";
import {
  centred,
  INK,
  label,
  link,
  moved,
  point,
  stroke,
  svg,
  target,
  through,
  upright,
} from "#chart/marks.js";
import { fitted } from "#chart/text.js";

/** @type {(style: Attributes) => Mark} */
export const lineKey = (style) => stroke("M0 0H24", INK, { "stroke-width": 1.8, ...style });
/** @type {(style: Attributes) => Mark} */
export const dotKey = (style) => svg("circle", { cx: 12, r: 3, ...style });
/** @type {(style: Attributes) => Mark} */
export const areaKey = (style) => svg("rect", { y: -6, width: 24, height: 12, ...style });

/** @type {(times: number[], levels: number[], style: Attributes) => Layer} */
export const line = (times, levels, style) => ({
  levels,
  draw: (x, y) => stroke(through(times.map(x), levels.map(y)), INK, { "stroke-width": 1.8, ...style }),
});

/** @type {(times: number[], levels: number[], style: Attributes) => Layer} */
export const dots = (times, levels, style) => ({
  levels,
  draw: (x, y) =>
    svg(
      "g",
      { class: "dots", ...style, opacity: levels.length > 80 ? 0.4 : 0.9 },
      levels.map(
        (level, k) => Number.isFinite(level) && svg("circle", { cx: x(times[k]), cy: y(level), r: 2.3 }),
      ),
    ),
});

/** @type {(times: number[], lows: number[], highs: number[], style: Attributes) => Layer} */
export function band(times, lows, highs, style) {
  const levels = [...highs, ...lows.toReversed()];
  const outline = (x, y) =>
    [...times, ...times.toReversed()].flatMap((time, k) =>
      Number.isFinite(levels[k]) ? point(x(time), y(levels[k])) : [],
    );
  return { levels, draw: (x, y) => svg("polygon", { points: outline(x, y).join(" "), ...style }) };
}

/**
 * The 95% interval of normal errors.
 * @type {(times: number[], levels: number[], sds: number[], style: Attributes) => Layer}
 */
export function interval(times, levels, sds, style) {
  const side = (sign) => levels.map((level, k) => level + sign * 1.96 * sds[k]);
  return band(times, side(-1), side(1), style);
}

/** Keeps an axis of log2 fold changes wide enough that noise looks flat. @type {Layer} */
export const baseline = { levels: [-0.5, 0.5], draw: () => null };

/**
 * Panels share their vertical axis unless each has its `own`.
 * @param {Panel[]} list
 * @param {{ width: number, key: Key, clock: Clock, levelName: string, own?: boolean, narrowest?: number,
 *   levelText?: (tick: number) => string, smallestStep?: number }} options
 * @returns {Drawing}
 */
export function panels(
  list,
  { width, key, clock, levelName, own, narrowest = 124, levelText = tickText, smallestStep },
) {
  const [left, gap] = [60, own ? 46 : 18];
  const heading = legend(key, width);
  const room = width - left - 10 + gap;
  const rows = Math.ceil(list.length / Math.max(1, Math.floor(room / (narrowest - 18 + gap))));
  const columns = Math.ceil(list.length / rows);
  const across = Math.min(room / columns - gap, 560);
  const down = Math.round(clamp(across * 0.62, rows > 2 ? 80 : 130, rows > 1 ? 150 : 220));
  const notes = Math.max(...list.map((panel) => panel.notes?.length ?? 0));
  const top = list.some((panel) => panel.title) ? 26 + 14 * notes : 8;
  const pitch = top + down + 26;
  const vertical = (some) => {
    const levels = some.flatMap((panel) => panel.layers.flatMap((layer) => layer.levels));
    return scale(extent(levels), [down - 4, 4], Math.max(4, down / 32), smallestStep);
  };
  const shared = vertical(list);
  const marks = list.map((panel, k) => {
    const [x, y] = [
      timeScale(panel.times, [4, across - 4], clock.stretched),
      own ? vertical([panel]) : shared,
    ];
    const content = [
      panel.title &&
        label(0, 13 - top, fitted(panel.title, across + gap - 8, 13), { fill: INK, "font-weight": "bold" }),
      panel.notes?.map((note, n) =>
        label(0, 28 + 14 * n - top, fitted(note, across + gap - 8, 11), { "font-size": 11 }),
      ),
      leftAxis(y, across, own || k % columns === 0 ? levelText : null),
      bottomAxis(x, across, down),
      panel.layers.map((layer) => layer.draw(x, y)),
    ].map((part) => part || null);
    return moved(
      left + (k % columns) * (across + gap),
      heading.height + top + Math.floor(k / columns) * pitch,
      panel.href
        ? link(panel.href, panel.title, content, target(-3, 3 - top, across + 6, top + down - 3))
        : content,
    );
  });
  const bottom = heading.height + rows * pitch;
  return {
    width: Math.min(width, Math.max(heading.width, Math.ceil(left + columns * (across + gap) - gap + 10))),
    height: bottom + 18,
    marks: [
      heading.marks,
      marks,
      upright(9, heading.height + (rows * pitch + top - 26) / 2, levelName),
      label(left + (columns * (across + gap) - gap) / 2, bottom + 8, clock.name, centred),
    ],
  };
}
