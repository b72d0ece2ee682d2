// Regulators in the order in which they switch, with each group folded into its leader.

import { extent, rising } from "#base/lists.js";
import { listed, qValue, sentences } from "#base/words.js";
import { bottomAxis, legend, scale, timeScale } from "#chart/axes.js";
import {
  centred,
  DOWN,
  flushRight,
  GRID,
  INK,
  label,
  link,
  MUTED,
  moved,
  point,
  stroke,
  svg,
  target,
  through,
  UP,
} from "#chart/marks.js";
import { areaKey } from "#chart/panels.js";
import { fitted, textWidth } from "#chart/text.js";
import { driverAddress, followers, leaders, rankingOf, significantGroups } from "#data/drivers.js";
import { clockFor, timeText } from "#data/experiment.js";
import { rate, tested, within } from "#data/responses.js";

const MOST_ROWS = 14;
const PITCH = 44;

/** @type {(low: number, at: number, high: number) => Mark[]} */
const onsetMark = (low, at, high) => [
  stroke(`M${point(low, -3)}v6m0 -3H${high.toFixed(1)}m0 -3v6`, INK, { "stroke-width": 1.4 }),
  svg("circle", { cx: at, r: 3.6, fill: INK, stroke: "white" }),
];

/**
 * An activity over the upper part of its row, with what lies above zero and what lies below in their colours.
 * @type {(driver: Driver, times: number[], x: Scale) => Mark[]}
 */
function ridge({ activity }, times, x) {
  const y = scale(extent(activity), [PITCH / 2 - 13, 4 - PITCH / 2], 1);
  const points = activity.flatMap((level, k) => {
    const share = activity[k - 1] / (activity[k - 1] - level);
    const crossing =
      share > 0 && share < 1 ? [[x(times[k - 1]) + share * (x(times[k]) - x(times[k - 1])), 0]] : [];
    return [...crossing, [x(times[k]), level]];
  });
  const outline = (cut) =>
    through(
      points.map(([at]) => at),
      points.map(([, level]) => y(cut(level))),
    );
  const area = (fill, cut) => svg("path", { d: `${outline(cut)}V${y(0).toFixed(1)}Z`, fill, opacity: 0.5 });
  return [
    area(UP, (level) => Math.max(level, 0)),
    area(DOWN, (level) => Math.min(level, 0)),
    stroke(
      outline((level) => level),
      MUTED,
    ),
  ];
}

/** @type {(summary: { times: number[], test: string }, drivers: Driver[], words: string[], width: number) => Drawing & { caption: string }} */
function draw(summary, drivers, words, width) {
  const [{ times }, clock] = [summary, clockFor([summary])];
  const shown = leaders(drivers, MOST_ROWS).sort((a, b) => rising(a.onset[1], b.onset[1]));
  const significant = significantGroups(drivers);
  const doubtful = shown.filter(({ regulator }) => !significant.has(regulator));
  const wide = width >= 640;
  const groups = shown.map((driver) => followers(driver, drivers).map(({ regulator }) => regulator.name));
  const names = shown.map(
    ({ regulator }, k) =>
      fitted(regulator.name, 110) + (groups[k].length > 0 && !wide ? ` +${groups[k].length}` : ""),
  );
  const left = Math.max(...names.map((name) => textWidth(name, 13))) + 16;
  const members = groups.map((group) => (wide ? fitted(listed(group, 3), 0.22 * width, 11) : ""));
  const right = members.some(Boolean) ? 70 + Math.max(76, ...members.map((text) => textWidth(text, 11))) : 58;
  const [across, down] = [width - left - right, shown.length * PITCH];
  const x = timeScale(times, [4, across - 4], clock.stretched);
  const rows = shown.map((driver, k) =>
    moved(
      0,
      (k + 0.5) * PITCH,
      link(
        driverAddress(driver.regulator),
        `${driver.regulator.name}: ${words[driver.sign > 0 ? 0 : 1]}, onset ${timeText(driver.onset[1])}`,
        label(-10, 0, names[k], {
          ...flushRight,
          class: "name",
          ...(!doubtful.includes(driver) && { fill: INK, "font-weight": "bold" }),
        }),
        svg("g", { opacity: doubtful.includes(driver) && 0.45 }, ridge(driver, times, x)),
        moved(0, PITCH / 2 - 7, onsetMark(x(driver.onset[0]), x(driver.onset[1]), x(driver.onset[2]))),
        stroke(`M${point(-left, PITCH / 2)}h${width}`, GRID),
        label(across + 50, 0, qValue(driver.q), { ...flushRight, "font-size": 11 }),
        members[k] !== "" && label(across + 66, 0, members[k], { "font-size": 11 }),
        target(1 - left, -PITCH / 2, width - 2, PITCH),
      ),
    ),
  );
  const key = legend(
    [
      [areaKey({ fill: UP, opacity: 0.5 }), words[0]],
      [areaKey({ fill: DOWN, opacity: 0.5 }), words[1]],
      [onsetMark(1, 12, 23), "onset, with its 90% interval"],
    ],
    width,
  );
  const [sure, head] = [shown.length - doubtful.length, { "font-size": 11, "font-weight": "bold" }];
  return {
    caption: sentences(
      sure > 0
        ? `Bold: ${sure < significant.size ? `the best ${sure} of ${significant.size} ` : ""}groups with a regulator that is significant at ${rate}.`
        : `${tested(summary) ? "No regulator is significant" : "There is no valid test"}, so these are hypotheses.`,
      sure > 0 && doubtful.length > 0 && "Pale: hypotheses, which rank high but are not significant.",
      "Activity is inferred from known targets, and each is drawn to its own scale.",
      "The data cannot tell the members of a group apart, nor order onsets whose intervals overlap.",
      shown.some(({ onset }) => onset[1] < times[1]) &&
        `An onset before ${timeText(times[1], 3)} is only known to lie between the first two samples.`,
    ),
    width,
    height: key.height + 18 + down + 40,
    marks: [
      key.marks,
      moved(
        left,
        key.height + 18,
        stroke(x.ticks.map((tick) => `M${point(x(tick), 0)}V${down}`).join(""), GRID),
        label(across + 50, -7, "q-value", { ...flushRight, ...head }),
        right > 58 && label(across + 66, -7, "Same targets", head),
        rows,
        bottomAxis(x, across, down),
        label(across / 2, down + 31, clock.name, centred),
      ),
    ],
  };
}

/** @type {(contrast: Contrast, width: number) => Figure | null} */
export function timeline(contrast, width) {
  const { drivers } = rankingOf(contrast);
  if (drivers.length === 0) return null;
  return {
    title: `Regulators in the order that they switch${within(contrast)}`,
    ...draw(contrast, drivers, ["activity rises", "activity falls"], width),
  };
}

/** @type {(comparison: Comparison, width: number) => Figure | null} */
export function differenceTimeline(comparison, width) {
  const { name, control, drivers } = comparison;
  if (drivers.length === 0) return null;
  return {
    title: `Regulators that differ between ${name} and ${control}`,
    ...draw(comparison, drivers, [`more active in ${name}`, `more active in ${control}`], width),
  };
}
