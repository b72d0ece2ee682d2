// The figures by the names that the command line and Python give them. Each loads only the data that it needs.

import { listed, Refusal } from "#base/words.js";
import { sheet } from "#chart/sheet.js";
import { detailOf } from "#data/details.js";
import { genes, longestSeries, seriesCalled } from "#data/experiment.js";
import { has } from "#data/parcels.js";

/** @type {(request: FigureRequest) => Gene[] | null} */
const picked = (request) => (request.genes.length > 0 ? request.genes.map((index) => genes[index]) : null);

/** @type {(request: FigureRequest) => Gene} */
function gene(request) {
  const all = picked(request) ?? [];
  if (all.length === 1) return all[0];
  const found = all.length > 0 ? `, not of ${listed(all.map(({ label }) => label))}` : "";
  throw new Refusal(`this figure is of one gene${found}; give its id with ⟦genes⟧`);
}

/** @type {(request: FigureRequest) => Promise<Detail>} */
async function detail(request) {
  const { label, status } = gene(request);
  const found = await detailOf(gene(request));
  if (!found) throw new Refusal(`${label} has nothing to draw: ${status}`);
  return found;
}

/** @type {(request: FigureRequest) => Promise<Contrast>} */
async function contrast({ series }) {
  const { contrastCalled, contrastOf } = await import("#data/responses.js");
  return series.length > 0 ? contrastCalled(series[0]) : contrastOf();
}

/**
 * By default it is the best driver of the series, and the series is the regulator's best.
 * @type {(request: FigureRequest) => Promise<[Regulator, Contrast]>}
 */
async function driver(request) {
  const { leaders, rankingOf, regulatorCalled, standings } = await import("#data/drivers.js");
  const [chosen, name] = [await contrast(request), request.regulator];
  const regulator =
    name === null ? leaders(rankingOf(chosen).drivers, 1)[0]?.regulator : regulatorCalled(name);
  const best = regulator && standings(regulator)[0];
  if (!best)
    throw new Refusal(
      `${name ?? "no regulator"} is not among the leading regulators of the table of drivers`,
    );
  return [regulator, name === null || request.series.length > 0 ? chosen : best.contrast];
}

/** @type {(request: FigureRequest) => Promise<[Contrast, Contrast, Comparison]>} */
async function pair({ series }) {
  const [{ contrastCalled }, { comparisonOf }] = [
    await import("#data/responses.js"),
    await import("#data/comparison.js"),
  ];
  if (new Set(series).size !== 2) throw new Refusal("this figure is of two series; give them with ⟦series⟧");
  const [first, second] = series.map(contrastCalled);
  const comparison = await comparisonOf(first, second);
  if (!comparison)
    throw new Refusal(`${first.name} and ${second.name} cannot be compared; ⟦compare()⟧ says why`);
  return [first, second, comparison];
}

/** By the parcel that they need. @type {Record<string, Record<string, (request: FigureRequest) => Promise<Figure | null>>>} */
const FIGURES = {
  samples: {
    pca: async (r) => (await import("#figures/samples/components.js")).components(r.width),
    depth: async (r) => (await import("#figures/samples/depth.js")).depth(r.width),
    expression: async (r) =>
      (await import("#figures/heat/levels.js")).levelMap(
        picked(r),
        r.series.length > 0 ? seriesCalled(r.series[0]) : longestSeries,
        r.width,
      ),
    gene: async (r) => (await import("#figures/gene.js")).expression(await detail(r), r.width),
  },
  responses: {
    responses: async (r) => (await import("#figures/responses/counts.js")).responseCounts(r.width),
    patterns: async (r) =>
      (await import("#figures/responses/patterns.js")).patterns(await contrast(r), r.width),
    async heatmap(r) {
      const { pickedMap, responderMap } = await import("#figures/heat/changes.js");
      return picked(r) ? pickedMap(picked(r), r.width) : responderMap(await contrast(r), r.width);
    },
    "fold-change": async (r) =>
      (await import("#figures/responses/gene.js")).foldChange(await detail(r), r.width),
    compare: async (r) =>
      (await import("#figures/responses/scatter.js")).scatter(...(await pair(r)), r.width),
    "compare-genes": async (r) =>
      (await import("#figures/responses/counts.js")).differenceCounts((await pair(r))[2], r.width),
  },
  drivers: {
    drivers: async (r) => (await import("#figures/drivers/timeline.js")).timeline(await contrast(r), r.width),
    activity: async (r) =>
      (await import("#figures/drivers/activity.js")).activity(...(await driver(r)), r.width),
    targets: async (r) =>
      (await import("#figures/drivers/activity.js")).targetMap(...(await driver(r)), r.width),
    activities: async (r) => (await import("#figures/drivers/activity.js")).activityMap(r.width),
    "compare-drivers": async (r) =>
      (await import("#figures/drivers/timeline.js")).differenceTimeline((await pair(r))[2], r.width),
  },
  network: {
    async network(r) {
      const { graph, planGraph } = await import("#figures/network/graph.js");
      const plan = planGraph(picked(r) && gene(r), "both", r.edges, r.width);
      return plan.pool.length > 0 ? graph(plan) : null;
    },
    regulation: async (r) => (await import("#figures/gene.js")).regulation(await detail(r), r.width),
    hubs: async (r) => (await import("#figures/network/hubs.js")).hubs(r.width),
    "error-rate": async (r) => (await import("#figures/network/errors.js")).errorRate(r.width),
  },
};

const REMEDIES = {
  responses: "fit it again",
  drivers: "they need ⟦organism⟧ or ⟦prior⟧",
  network: "it was not fitted",
};

/** @type {(request: FigureRequest) => Promise<Mark>} */
export async function draw(request) {
  const needed = Object.keys(FIGURES).find((parcel) => Object.hasOwn(FIGURES[parcel], request.name));
  if (!needed)
    throw new Refusal(
      `there is no figure "${request.name}"; there are ${listed(Object.values(FIGURES).flatMap(Object.keys), 40)}`,
    );
  if (!has(needed)) throw new Refusal(`this result has no ${needed}; ${REMEDIES[needed]}`);
  const figure = await FIGURES[needed][request.name](request);
  if (!figure) throw new Refusal(`this result has nothing to show in the figure "${request.name}"`);
  return sheet(figure);
}
