// The edges that the page holds. The graph, a gene's view and the table all draw on this one list.

import { number, probability, signed } from "#base/words.js";
import { genes } from "#data/experiment.js";
import { has, unpack } from "#data/parcels.js";

/** Null where no network was fitted. */
export const network = /** @type {Network | null} */ (has("network") ? await unpack("network") : null);
export const probabilistic = Number.isFinite(network?.fdr);

/** @type {Edge[]} */
export const edges = (network?.edges ?? []).map(([rank, regulator, target, score, effect, sd, q, flags]) => ({
  rank,
  regulator: genes[regulator],
  target: genes[target],
  score,
  effect,
  sd,
  q,
  selected: (flags & 1) > 0,
  known: (flags & 2) > 0,
  throughActivity: (flags & 4) > 0,
}));

const into = Map.groupBy(edges, (edge) => edge.target);
const outOf = Map.groupBy(edges, (edge) => edge.regulator);
/** @type {(gene: Gene) => Edge[]} */
export const incoming = (gene) => into.get(gene) ?? [];
/** @type {(gene: Gene) => Edge[]} */
export const outgoing = (gene) => outOf.get(gene) ?? [];

/** @type {Record<string, (edge: Edge) => boolean>} */
export const KINDS = { all: () => true, known: (edge) => edge.known, new: (edge) => !edge.known };

/** @type {(edge: Edge) => Gene[]} */
export const endsOf = (edge) => [edge.regulator, edge.target];
/** @type {(edge: Edge) => boolean} */
export const sameGene = ({ regulator, target }) =>
  regulator.symbol !== null && regulator.symbol === target.symbol;
/** @type {(edge: Edge) => string} */
export const verb = (edge) => (edge.effect < 0 ? "represses" : "activates");

export const scoreName = probabilistic ? "Probability" : "|t|";
/** @type {(edge: Edge) => string} */
export const scoreText = (edge) => (probabilistic ? probability(edge.score) : number(edge.score));
/**
 * Effects in standard deviations share their decimals; coefficients come in any size.
 * @type {(value: number) => string}
 */
export const effectText = (value) => (probabilistic ? signed(value) : (value > 0 ? "+" : "") + number(value));
