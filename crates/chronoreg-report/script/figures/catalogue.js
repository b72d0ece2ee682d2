// The figures by the names that the command line and Python give them.

import { listed, Refusal } from "#base/words.js";
import { sheet } from "#chart/sheet.js";
import { comparisonOf } from "#data/comparison.js";
import { detailOf } from "#data/details.js";
import { leaders, rankingOf, regulatorCalled, standings } from "#data/drivers.js";
import { genes, longestSeries, seriesCalled } from "#data/experiment.js";
import { contrastCalled, contrastOf } from "#data/responses.js";
import { activity, activityMap, targetMap } from "#figures/drivers/activity.js";
import { differenceTimeline, timeline } from "#figures/drivers/timeline.js";
import { expression, regulation } from "#figures/gene.js";
import { pickedMap, responderMap } from "#figures/heat/changes.js";
import { levelMap } from "#figures/heat/levels.js";
import { hiddenEdges } from "#figures/network/check.js";
import { errorRate } from "#figures/network/errors.js";
import { graph, planGraph } from "#figures/network/graph.js";
import { hubs } from "#figures/network/hubs.js";
import { differenceCounts, responseCounts } from "#figures/responses/counts.js";
import { foldChange } from "#figures/responses/gene.js";
import { patterns } from "#figures/responses/patterns.js";
import { scatter } from "#figures/responses/scatter.js";
import { components } from "#figures/samples/components.js";
import { depth } from "#figures/samples/depth.js";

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

/** @type {(request: FigureRequest) => Contrast} */
function contrast({ series }) {
  return series.length > 0 ? contrastCalled(series[0]) : contrastOf();
}

/**
 * By default it is the best driver of the series, and the series is the regulator's best.
 * @type {(request: FigureRequest) => [Regulator, Contrast]}
 */
function driver(request) {
  const [chosen, name] = [contrast(request), request.regulator];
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
  if (new Set(series).size !== 2) throw new Refusal("this figure is of two series; give them with ⟦series⟧");
  const [first, second] = series.map(contrastCalled);
  const comparison = await comparisonOf(first, second);
  if (!comparison)
    throw new Refusal(`${first.name} and ${second.name} cannot be compared; ⟦compare()⟧ says why`);
  return [first, second, comparison];
}

/** @type {(request: FigureRequest) => Figure | null} */
function networkOf(request) {
  const plan = planGraph(picked(request) && gene(request), "both", request.edges, request.width);
  return plan.pool.length > 0 ? graph(plan) : null;
}

/** @type {Record<string, (request: FigureRequest) => Figure | null | Promise<Figure | null>>} */
const FIGURES = {
  pca: (r) => components(r.width),
  depth: (r) => depth(r.width),
  expression: (r) =>
    levelMap(picked(r), r.series.length > 0 ? seriesCalled(r.series[0]) : longestSeries, r.width),
  gene: async (r) => expression(await detail(r), r.width),
  responses: (r) => responseCounts(r.width),
  patterns: (r) => patterns(contrast(r), r.width),
  heatmap: (r) => (picked(r) ? pickedMap(picked(r), r.width) : responderMap(contrast(r), r.width)),
  "fold-change": async (r) => foldChange(await detail(r), r.width),
  compare: async (r) => scatter(...(await pair(r)), r.width),
  "compare-genes": async (r) => differenceCounts((await pair(r))[2], r.width),
  drivers: (r) => timeline(contrast(r), r.width),
  activity: (r) => activity(...driver(r), r.width),
  targets: (r) => targetMap(...driver(r), r.width),
  activities: (r) => activityMap(r.width),
  "compare-drivers": async (r) => differenceTimeline((await pair(r))[2], r.width),
  network: networkOf,
  regulation: async (r) => regulation(await detail(r), r.width),
  hubs: (r) => hubs(r.width),
  "error-rate": (r) => errorRate(r.width),
  "hidden-edges": (r) => hiddenEdges(r.width),
};

/** @type {(request: FigureRequest) => Promise<Mark>} */
export async function draw(request) {
  const figure = await FIGURES[request.name](request);
  if (!figure) throw new Refusal(`this result has nothing to show in the figure "${request.name}"`);
  return sheet(figure);
}
