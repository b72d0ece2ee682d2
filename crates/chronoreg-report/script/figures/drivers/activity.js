// Regulators' activities: one beside its own mRNA, its targets, and the leading ones across the series.

import { distinct, extent, indices, rising } from "#base/lists.js";
import { counted, sentences } from "#base/words.js";
import { MUTED, styleOf } from "#chart/marks.js";
import { areaKey, baseline, dots, interval, line, lineKey, panels } from "#chart/panels.js";
import { driverAddress, driverIn, leaders, rankingOf, significantGroups, standings } from "#data/drivers.js";
import { allSeries, clockFor } from "#data/experiment.js";
import { contrasts, reference, within } from "#data/responses.js";
import { contrastMap, pickedMap } from "#figures/heat/changes.js";

/** More lines in one panel cannot be told apart. */
const MOST_SERIES = 5;
const MOST_TARGETS = 30;
const MOST_REGULATORS = 36;

/**
 * In the series `first`, if any is given, and in those in which it ranks best.
 * @type {(regulator: Regulator, first: Contrast | null, width: number) => Figure | null}
 */
export function activity(regulator, first, width) {
  const all = standings(regulator).sort(
    (a, b) => Number(b.contrast === first) - Number(a.contrast === first),
  );
  if (all.length === 0) return null;
  const shown = all
    .slice(0, MOST_SERIES)
    .sort((a, b) => contrasts.indexOf(a.contrast) - contrasts.indexOf(b.contrast));
  const times = distinct(shown.flatMap(({ contrast }) => contrast.times)).sort(rising);
  const style = (k) => ({
    ...styleOf(k),
    ...(allSeries.length <= 10 && { stroke: shown[k].contrast.series.colour }),
  });
  const course = (list) =>
    shown.flatMap(({ contrast, driver }, k) => [
      line(contrast.times, list(driver), style(k)),
      dots(contrast.times, list(driver), { fill: style(k).stroke }),
    ]);
  const bands = shown.map(({ contrast, driver }, k) =>
    interval(contrast.times, driver.activity, driver.sd, { fill: style(k).stroke, opacity: 0.16 }),
  );
  const measured = shown.some(({ driver }) => driver.own.length > 0);
  const list = [
    {
      title: "Activity, from its targets",
      times,
      layers: [...bands, ...course((driver) => driver.activity)],
    },
    measured && { title: "Its own mRNA", times, layers: [baseline, ...course((driver) => driver.own)] },
  ];
  const key = [
    ...(allSeries.length > 1 ? shown.map(({ contrast }, k) => [lineKey(style(k)), contrast.name]) : []),
    [areaKey({ fill: MUTED, opacity: 0.25 }), "95% interval"],
  ];
  return {
    title: `${regulator.name}: activity${measured ? " and mRNA" : ""}`,
    caption: sentences(
      "Activity is the change that its mean known target is heading for, so it is only as right as the prior.",
      measured
        ? "The panels have their own scales. Many regulators are switched with no change in their mRNA."
        : "Its own mRNA is not measured.",
      reference(shown.map(({ contrast }) => contrast)),
      shown.length < all.length && `${shown.length} of ${all.length} series.`,
    ),
    ...panels(list.filter(Boolean), {
      width,
      key,
      clock: clockFor(shown.map(({ contrast }) => contrast)),
      levelName: "log2 fold change",
      own: true,
      narrowest: 220,
    }),
  };
}

/** @type {(regulator: Regulator, contrast: Contrast, width: number) => Promise<Figure | null>} */
export async function targetMap(regulator, contrast, width) {
  const driver = driverIn(contrast, regulator);
  if (!driver) return null;
  const targets = driver.targets.slice(0, MOST_TARGETS).map(({ gene }) => gene);
  const caption = `The likeliest ${targets.length} of the ${counted(driver.respondingTargets, "known target")} that respond${within(contrast)}. Its activity is inferred from these very genes.`;
  return pickedMap(targets, width, `${regulator.name}: targets at work`, caption);
}

/** @type {(width: number) => Figure | null} */
export function activityMap(width) {
  const rankings = contrasts.map((contrast) => rankingOf(contrast).drivers);
  const significant = rankings.filter((drivers) => significantGroups(drivers).size > 0);
  const best = (significant.length > 0 ? significant : rankings).map((drivers) =>
    leaders(drivers, MOST_REGULATORS),
  );
  const inTurn = indices(MOST_REGULATORS).flatMap((place) => best.flatMap((drivers) => drivers[place] ?? []));
  const cast = distinct(inTurn.map(({ regulator }) => regulator));
  const rows = cast
    .slice(0, MOST_REGULATORS)
    .map((regulator) => {
      const courses = contrasts.map(
        (contrast) => driverIn(contrast, regulator)?.activity ?? contrast.times.map(() => NaN),
      );
      const height = extent(courses.flat().map(Math.abs))[1] || 1;
      const home = courses.findIndex((course) => course.some((level) => Math.abs(level) === height));
      const { sign, onset } = driverIn(contrasts[home] ?? standings(regulator)[0].contrast, regulator);
      const levels = courses.map((course) => course.map((level) => level / height));
      return {
        name: regulator.name,
        title: regulator.name,
        href: driverAddress(regulator),
        levels,
        home,
        sign,
        onset: onset[1],
      };
    })
    .sort((a, b) => a.home - b.home || b.sign - a.sign || a.onset - b.onset);
  if (rows.length === 0) return null;
  return {
    title: "Activities of the leading regulators",
    caption: sentences(
      significant.length > 0
        ? "In at least one series, each leads a significant group or ranks among the best three."
        : "None is significant, so these are hypotheses.",
      "Each row has its own scale, and rows follow the series in which they change most.",
      reference(contrasts),
    ),
    ...contrastMap(rows, width, 1, "of its greatest change"),
  };
}
