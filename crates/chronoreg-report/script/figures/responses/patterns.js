// The shapes that the responding genes of a series share.

import { quantile, sum, thinned } from "#base/lists.js";
import { counted, sentences } from "#base/words.js";
import { DOWN, MUTED, UP } from "#chart/marks.js";
import { areaKey, band, baseline, line, lineKey, panels } from "#chart/panels.js";
import { clockFor } from "#data/experiment.js";
import { changesOf, reference, within } from "#data/responses.js";

/** @type {(contrast: Contrast, width: number) => Figure | null} */
export function patterns(contrast, width) {
  if (contrast.patterns.length === 0) return null;
  const { times } = contrast;
  const list = contrast.patterns.map(({ number, description, mean, count, regulators, geneSets }) => {
    const members = contrast.responders.filter(({ pattern }) => pattern === number);
    const curves = thinned(members, 500).map(({ gene }) => changesOf(contrast, gene));
    const side = (share) =>
      times.map((_, k) =>
        quantile(
          curves.map((curve) => curve[k]),
          share,
        ),
      );
    const colour = sum(mean.map((level) => level ** 3)) > 0 ? UP : DOWN;
    return {
      title: `P${number}: ${description}`,
      notes: [
        `${counted(count, "gene")}: ${members
          .slice(0, 3)
          .map(({ gene }) => gene.label)
          .join(", ")}`,
        regulators.length > 0 && `targets of ${regulators.slice(0, 3).join(", ")}`,
        ...geneSets.slice(0, 2),
      ].filter(Boolean),
      href: `#pattern=${number}&at=responders`,
      times,
      layers: [
        baseline,
        band(times, side(0.1), side(0.9), { fill: colour, opacity: 0.18 }),
        line(times, mean, { stroke: colour, "stroke-width": 2.2 }),
      ],
    };
  });
  const key = [
    [lineKey({ stroke: MUTED }), "mean"],
    [areaKey({ fill: MUTED, opacity: 0.25 }), "80% of its genes"],
  ];
  return {
    title: `Patterns of response${within(contrast)}`,
    caption: sentences(
      reference([contrast]),
      "Each pattern names its strongest genes, and what it is enriched for.",
      "Patterns are cuts through a continuum of shapes, not classes that were tested.",
    ),
    ...panels(list, { width, key, clock: clockFor(list), levelName: "log2 fold change", narrowest: 200 }),
  };
}
