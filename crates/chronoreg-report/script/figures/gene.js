// A gene's figures over time, with a panel for each series.

import { distinct, extent, mean, rising, standardised, sum, thinned } from "#base/lists.js";
import { counted, sentences, whole } from "#base/words.js";
import { DOWN, INK, styleOf, WASH } from "#chart/marks.js";
import { areaKey, dotKey, dots, interval, line, lineKey, panels } from "#chart/panels.js";
import { detailOf, profile } from "#data/details.js";
import { allSeries, clockFor, dense } from "#data/experiment.js";
import { incoming, probabilistic } from "#data/network.js";

/** More regulators are drawn as one sum. */
const MOST_PARTS = 6;

/** @type {(detail: Detail, width: number, levelName: string, key: Key, layers: (s: number) => Layer[]) => Drawing} */
function bySeries({ series, fit }, width, levelName, key, layers) {
  const list = series.map(({ index, name, times }) => ({
    title: allSeries.length > 1 ? name : null,
    times: clockFor(series).stretched
      ? times
      : distinct([...times, ...(fit?.times[index] ?? [])]).sort(rising),
    layers: layers(index).filter(Boolean),
  }));
  return panels(list, { width, key, clock: clockFor(series), levelName });
}

/**
 * The measurements, with the fit where there is one.
 * @type {(detail: Detail, width: number) => Figure}
 */
export function expression(detail, width) {
  const { gene, series, sampled, observed, measurements, fit } = detail;
  const [spread, course, drawn] = [
    { fill: WASH },
    { stroke: DOWN, "stroke-width": 2 },
    observed.flat().length,
  ];
  /** @type {Key} */
  const key = [
    fit && [areaKey(spread), "95% interval of a measurement"],
    [lineKey(course), fit ? "fit" : "mean"],
    [dotKey({ fill: INK }), "measured"],
  ];
  const means = (s) => {
    const one = series.find(({ index }) => index === s);
    const times = dense(one) ? thinned(one.times, 20) : one.times;
    return line(times, profile(detail, one, times), course);
  };
  return {
    title: `${gene.label}: ${fit ? "data and fit" : "expression"}`,
    caption: sentences(
      fit &&
        (fit.parts.length > 0
          ? "The fit was made to these data, so it is no test of the equation."
          : "No regulator is selected for this gene, so its fit holds none."),
      series.length < allSeries.length && `${series.length} of ${allSeries.length} series.`,
      drawn < measurements
        ? `${whole(drawn)} of ${whole(measurements)} measurements are drawn.`
        : "Each dot is a measurement.",
    ),
    ...bySeries(detail, width, detail.levelName, key, (s) => [
      fit && interval(fit.times[s], fit.fitted[s], fit.sd[s], spread),
      fit ? line(fit.times[s], fit.fitted[s], course) : means(s),
      dots(sampled[s], observed[s], { fill: INK }),
    ]),
  };
}

/**
 * The constant term would set the curves far apart, so each is drawn around its mean.
 * @type {(detail: Detail, width: number) => Figure}
 */
function parts(detail, width) {
  const { times, regulation, extracted, parts } = detail.fit;
  const around = (levels, centre = mean(levels.flat())) =>
    levels.map((list) => list.map((level) => level - centre));
  const span = (levels) => extent(levels.flat()).reduce((low, high) => high - low);
  const shown = parts.toSorted((a, b) => span(b.levels) - span(a.levels)).slice(0, MOST_PARTS);
  const hidden = parts.length - shown.length;
  const rest = regulation.map((list, s) =>
    list.map((level, k) => level - sum(shown.map((part) => part.levels[s][k]))),
  );
  const active = (gene) =>
    incoming(detail.gene).some((edge) => edge.regulator === gene && edge.throughActivity);
  const curves = [
    {
      name: "regulatory function",
      levels: around(regulation),
      style: { stroke: "#b4bdc8", "stroke-width": 4.5 },
    },
    ...shown.map(({ gene, levels }, k) => ({
      name: active(gene) ? `activity of ${gene.label}` : gene.label,
      levels: around(levels),
      style: styleOf(k),
    })),
    // Rounding alone leaves a small rest.
    (hidden > 0 || span(rest) > span(shown[0].levels) / 10) && {
      name:
        hidden > 0 ? `the rest, with ${counted(hidden, "more regulator")}` : "the rest, such as a stimulus",
      levels: around(rest),
      style: { stroke: INK, "stroke-width": 1, "stroke-dasharray": "1 2" },
    },
  ].filter(Boolean);
  const [own, hollow] = [
    extracted && around(extracted, mean(regulation.flat())),
    { fill: "white", stroke: INK },
  ];
  /** @type {Key} */
  const key = curves.map(({ name, style }) => [lineKey(style), name]);
  return {
    title: `${detail.gene.label}: each regulator's part`,
    caption: sentences(
      "The parts add up to the regulatory function, which drives the gene. Each is drawn around its mean.",
      !probabilistic && "This method has no error rate, so the regulators are hypotheses.",
    ),
    ...bySeries(
      detail,
      width,
      "change from the mean",
      [...key, own && [dotKey(hollow), "extracted from the gene alone"]],
      (s) => [
        ...curves.map(({ levels, style }) => line(times[s], levels[s], style)),
        own && dots(times[s], own[s], hollow),
      ],
    ),
  };
}

/**
 * What regulates a fitted gene or, where nothing is selected, what might.
 * @type {(detail: Detail, width: number) => Promise<Figure | null>}
 */
export async function regulation(detail, width) {
  const { gene, fit } = detail;
  if (!fit) return null;
  if (fit.parts.length > 0) return parts(detail, width);
  const others = await Promise.all(
    incoming(gene)
      .slice(0, 3)
      .map((edge) => detailOf(edge.regulator)),
  );
  const curves = [detail, ...others.filter(Boolean)].map((one, k) => ({
    name: one.gene.label,
    levels: standardised(
      fit.times.map((times, s) =>
        profile(
          one,
          allSeries.find(({ index }) => index === s),
          times,
        ),
      ),
    ),
    style: k === 0 ? { stroke: INK, "stroke-width": 2.4 } : styleOf(k - 1),
  }));
  if (curves.length === 1) return null;
  return {
    title: `${gene.label} beside its likeliest regulators`,
    caption: "These are hypotheses: none of the edges is selected.",
    ...bySeries(
      detail,
      width,
      "standardised level",
      curves.map(({ name, style }) => [lineKey(style), name]),
      (s) => curves.map(({ levels, style }) => line(fit.times[s], levels[s], style)),
    ),
  };
}
