// Which edges the network offers: a `pool` in the slider's order, and how many show at the `opening`.

import { clamp, sum } from "#base/lists.js";
import { textWidth } from "#chart/text.js";
import { edges, endsOf, incoming, network, outgoing } from "#data/network.js";
import { boxText } from "#figures/network/layout.js";

/** @typedef {{ pool: Edge[], opening: number }} Offer */

/**
 * As many edges as stay legible in a frame of this width.
 * @type {(width: number) => number}
 */
const legible = (width) => Math.round(clamp(width / 12, 24, 90));

/**
 * The selected edges at the start of a pool or, if they are fewer than `fewest`, some `hypotheses` too.
 * @type {(pool: Edge[], fewest: number, hypotheses: number, width: number) => number}
 */
function openingOf(pool, fewest, hypotheses, width) {
  const selected = pool.findLastIndex((edge) => edge.selected) + 1;
  // Scattered edges bring two genes each, and names take more room than lines.
  const cast = new Set();
  const room = (gene) => 40 + textWidth(boxText(gene));
  const crowded = pool.findIndex(
    (edge) => sum([...cast.add(edge.regulator).add(edge.target)].map(room)) > 64 * legible(width),
  );
  return Math.min(
    selected < fewest ? hypotheses : selected,
    crowded < 0 ? pool.length : crowded,
    legible(width),
  );
}

/**
 * The overview draws only this many edges from one gene, or to one, or a hub would hide the rest.
 * @type {(width: number) => number}
 */
export const widestFan = (width) => Math.round(legible(width) / 5);

/**
 * The best of all the edges that are `wanted`.
 * @type {(wanted: (edge: Edge) => boolean, width: number) => Offer}
 */
export function overview(wanted, width) {
  const [pool, fans] = [[], [new Map(), new Map()]];
  for (const edge of edges) {
    if (pool.length === 2 * legible(width)) break;
    if (!wanted(edge)) continue;
    const sizes = endsOf(edge).map((gene, end) =>
      fans[end].set(gene, (fans[end].get(gene) ?? 0) + 1).get(gene),
    );
    if (Math.max(...sizes) <= widestFan(width)) pool.push(edge);
  }
  return { pool, opening: openingOf(pool, 10, Math.min(40, network.fitted), width) };
}

/**
 * The edges that lead to `gene`, from it, or both, over two steps unless the first is crowded. The
 * best edge within reach always comes next, so every start of the pool is connected.
 * @type {(gene: Gene, direction: string, wanted: (edge: Edge) => boolean, width: number) => Offer}
 */
export function neighbourhood(gene, direction, wanted, width) {
  const ways = { up: [true], down: [false], both: [true, false] }[direction];
  const [most, taken, reached] = [legible(width), new Set(), [new Set([gene]), new Set([gene])]];
  const onward = (from, upward, step) =>
    (upward ? incoming : outgoing)(from)
      .filter(wanted)
      .filter((edge, place) => edge.selected || place < (step === 1 ? 12 : 2))
      .slice(0, most)
      .map((edge) => ({ edge, upward, step }));
  const frontier = ways.flatMap((upward) => onward(gene, upward, 1));
  const steps = frontier.filter(({ edge }) => edge.selected).length > most / 4 ? 1 : 2;
  while (frontier.length > 0 && taken.size < most) {
    frontier.sort((a, b) => b.edge.score - a.edge.score || a.step - b.step);
    const { edge, upward, step } = frontier.shift();
    const next = upward ? edge.regulator : edge.target;
    taken.add(edge);
    // A hypothesis is not followed further where there are selected edges to follow.
    if (step < steps && !reached[+upward].has(next) && (edge.selected || network.selected === 0)) {
      frontier.push(...onward(next, upward, step + 1).slice(0, 6));
    }
    reached[+upward].add(next);
  }
  const pool = [...taken];
  return { pool, opening: Math.min(openingOf(pool, 1, 10, width), Math.round(most * 0.6)) };
}
