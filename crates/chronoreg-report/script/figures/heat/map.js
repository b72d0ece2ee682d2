// A heat map: genes in rows, and the times of each series in columns.

import { clamp, indices, sum } from "#base/lists.js";
import { number } from "#base/words.js";
import { legible, tickText } from "#chart/axes.js";
import { headings } from "#chart/headings.js";
import {
  AXIS,
  centred,
  flushRight,
  INK,
  label,
  link,
  moved,
  point,
  stroke,
  svg,
  target,
} from "#chart/marks.js";
import { fitted, textWidth } from "#chart/text.js";
import { addressOf, allSeries, fullName, timeName } from "#data/experiment.js";

/** Up to this many rows, each has its name. */
const MOST_NAMED = 80;
export const MOST_ROWS = 400;
export const MOST_COLUMNS = 220;
const MISSING = "#c9ced4";

/** @type {(gene: Gene, levels: number[][]) => HeatRow} */
export const geneRow = (gene, levels) => ({
  name: gene.label,
  title: fullName(gene),
  href: addressOf(gene),
  levels,
});

/**
 * Shades from one colour to another through white.
 * @type {(low: number[], high: number[]) => string[]}
 */
export const diverging = (low, high) =>
  indices(25).map(
    (k) =>
      `rgb(${(k < 12 ? low : high).map((channel) => Math.round(250 + ((channel - 250) * Math.abs(k - 12)) / 12))})`,
  );

/** @type {(shades: string[], range: number, level: number) => string} */
const shadeOf = (shades, range, level) =>
  Number.isFinite(level) ? shades[Math.round(12 + 12 * clamp(level / range, -1, 1))] : MISSING;

/** @type {(shades: string[], range: number, unit: string) => unknown[]} */
const shadeKey = (shades, range, unit) => [
  label(26, 10, number(-range), flushRight),
  shades.map((fill, k) => svg("rect", { x: 31 + 4 * k, y: 4, width: 4.5, height: 12, fill })),
  label(137, 10, `+${number(range)} ${unit}`),
];

/**
 * Where the names of some rows go when not all fit: pushed apart, each on a line from its row.
 * @type {(rows: HeatRow[], pitch: number) => Map<HeatRow, number>}
 */
function callouts(rows, pitch) {
  const named = rows.flatMap((row, r) => (row.named ? { row, y: (r + 0.5) * pitch } : []));
  for (let k = 1; k < named.length; k++) named[k].y = Math.max(named[k].y, named[k - 1].y + 13);
  return new Map(
    named.map(({ row, y }, k) => [row, Math.min(y, rows.length * pitch - 13 * (named.length - k - 0.5))]),
  );
}

/**
 * Runs of rows in one group, named in the margin and parted by a line.
 * @type {(rows: HeatRow[], pitch: number, across: number) => unknown[]}
 */
function groupNames(rows, pitch, across) {
  const starts = indices(rows.length).filter((r) => r === 0 || rows[r].group !== rows[r - 1].group);
  return starts.map((first, k) => {
    const [top, bottom] = [first * pitch, (starts[k + 1] ?? rows.length) * pitch];
    return [
      k > 0 && stroke(`M${point(-6, top)}H${across.toFixed(1)}`, INK, { "stroke-width": 0.7 }),
      rows[first].group &&
        bottom - top > 10 &&
        label(-6, (top + bottom) / 2, rows[first].group, { ...flushRight, fill: INK, "font-size": 11 }),
    ];
  });
}

/**
 * As many of the times of one series as fit under its columns.
 * @type {(times: number[], cell: number) => unknown[]}
 */
function timeLabels(times, cell) {
  const [rounded, span] = [
    times.map((time) => (Math.abs(time) < 100 ? +time.toPrecision(3) : Math.round(time))),
    cell * times.length,
  ];
  const half = (time) => textWidth(tickText(time), 10) / 2 + 1;
  const places = rounded.map((time, k) => clamp((k + 0.5) * cell, half(time), span - half(time)));
  const text = (time) =>
    label(places[rounded.indexOf(time)], 0, tickText(time), { ...centred, "font-size": 10 });
  return legible(rounded, places)
    .filter((time) => 2 * half(time) < span)
    .map(text);
}

/**
 * It grows wider than `width` where the series would otherwise lose their names.
 * @param {{ series: Series, times: number[] }[]} columns
 * @param {HeatRow[]} rows
 * @param {{ width: number, shades: string[], range: number, unit: string }} options
 * @returns {Drawing}
 */
export function heatMap(columns, rows, { width, shades, range, unit }) {
  const all = rows.length <= MOST_NAMED;
  const pitch = all ? clamp(480 / rows.length, 12, 22) : 560 / rows.length;
  const places = all ? new Map(rows.map((row, r) => [row, (r + 0.5) * pitch])) : callouts(rows, pitch);
  const nameOf = (row) => fitted(row.name, Math.max(70, width / 6), 11);
  const left = Math.max(2, ...rows.map((row) => (row.group ? textWidth(row.group, 11) + 10 : 0)));
  const right = Math.max(0, ...[...places.keys()].map((row) => textWidth(nameOf(row), 11))) + (all ? 8 : 22);
  const [gap, count] = [columns.length > 12 ? 3 : 8, sum(columns.map(({ times }) => times.length))];
  const margins = left + right + gap * (columns.length - 1);
  const cell = clamp(
    (width - margins) / count,
    Math.max(1, (12 - gap) / Math.min(...columns.map(({ times }) => times.length))),
    56,
  );
  const [across, down] = [cell * count + gap * (columns.length - 1), rows.length * pitch];
  const spans = columns.map(({ series, times }, s) => ({
    name: series.name,
    from: s * gap + cell * sum(columns.slice(0, s).map((column) => column.times.length)),
    width: cell * times.length,
  }));

  // One path a shade keeps tens of thousands of cells light. Cells overlap a little, or seams would show.
  const paths = new Map([...shades, MISSING].map((fill) => [fill, []]));
  const square = `h${(cell + 0.1).toFixed(2)}v${(pitch + 0.1).toFixed(2)}h-${(cell + 0.1).toFixed(2)}z`;
  for (const [r, row] of rows.entries()) {
    for (const [s, levels] of row.levels.entries()) {
      for (const [k, level] of levels.entries()) {
        paths
          .get(shadeOf(shades, range, level))
          .push(`M${point(spans[s].from + k * cell, r * pitch)}${square}`);
      }
    }
  }
  const cells = [...paths].map(
    ([fill, squares]) => squares.length > 0 && svg("path", { fill, d: squares.join("") }),
  );
  const links = rows.map((row, r) =>
    link(
      row.href,
      row.title,
      places.has(row) && [
        !all &&
          stroke(`M${point(across, (r + 0.5) * pitch)}h3L${point(across + 13, places.get(row))}h2`, AXIS),
        label(across + (all ? 5 : 18), places.get(row), nameOf(row), { fill: INK, "font-size": 11 }),
      ],
      target(0, r * pitch, across + (all ? right - 2 : 0), pitch),
    ),
  );
  const ticks = columns.map(({ times }, s) => moved(spans[s].from, down + 10, timeLabels(times, cell)));
  const names = headings(allSeries.length > 1 ? spans : []);
  const top = 28 + names.height;
  return {
    width: Math.max(Math.min(width, 420), Math.round(left + across + right)),
    height: top + down + 38,
    marks: [
      shadeKey(shades, range, unit),
      moved(
        left,
        top,
        svg("g", { class: "cells", "shape-rendering": "crispEdges" }, cells),
        groupNames(rows, pitch, across),
        spans.map(({ from, width }) =>
          svg("rect", { x: from, width, height: down, fill: "none", stroke: AXIS, "stroke-width": 0.6 }),
        ),
        names.marks,
        ticks,
        links,
        label(across / 2, down + 28, timeName, centred),
      ),
    ],
  };
}
