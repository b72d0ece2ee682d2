// Boxes for genes. They are placed once for all edges that the slider can reach, so it never moves one.

import { distinct, indices, sum } from "#base/lists.js";
import { fitted, textWidth } from "#chart/text.js";
import { endsOf } from "#data/network.js";
import { BOX_HEIGHT, CLEARANCE, crosses } from "#figures/network/route.js";
import { idealPlaces } from "#figures/network/stress.js";

/** Offsets on a grid, nearest first. */
const NEARBY = indices(55 * 55)
  .map((k) => [10 * ((k % 55) - 27), 10 * (Math.floor(k / 55) - 27)])
  .map(([dx, dy]) => ({ dx, dy, distance: Math.hypot(dx, dy) }))
  .sort((a, b) => a.distance - b.distance);
const LANE = 2 * CLEARANCE + 1;

/** @type {(gene: Gene) => string} */
export const boxText = (gene) => fitted(gene.label, 130);

/**
 * Lays out the first `opening` edges of `pool` well, and fits the others into the gaps. Returns the
 * boxes by gene, and how many edges found room.
 * @type {(pool: Edge[], opening: number, width: number, height: number) => { boxes: Map<Gene, Box>, room: number }}
 */
export function layOut(pool, opening, width, height) {
  const boxes = new Map(),
    lines = [];
  const partners = (gene, among) =>
    among
      .map(endsOf)
      .filter((ends) => ends.includes(gene))
      .flat()
      .filter((other) => other !== gene && boxes.has(other))
      .map((other) => boxes.get(other));

  // The free spot near `ideal` where fewest lines run over boxes.
  const place = (gene, ideal, neighbours) => {
    const text = boxText(gene),
      others = [...boxes.values()];
    const box = { gene, text, x: 0, y: 0, width: textWidth(text) + 16 };
    const near = (other, gapX, gapY) =>
      Math.abs(other.x - box.x) < (other.width + box.width) / 2 + gapX &&
      Math.abs(other.y - box.y) < BOX_HEIGHT + gapY;
    let best = { x: 0, y: 0, cost: Infinity };
    for (const { dx, dy, distance } of NEARBY) {
      if (distance >= best.cost) break;
      [box.x, box.y] = [ideal.x + dx, ideal.y + dy];
      const outside =
        2 * Math.abs(box.x - width / 2) > width - box.width - LANE - 2 ||
        2 * Math.abs(box.y - height / 2) > height - BOX_HEIGHT - LANE - 2;
      if (
        outside ||
        neighbours.some((other) => near(other, 28, 24)) ||
        others.some((other) => near(other, LANE, LANE))
      )
        continue;
      const hidden =
        lines.filter(([from, to]) => crosses(from, to, box)).length +
        sum(neighbours.map((to) => others.filter((other) => other !== to && crosses(box, to, other)).length));
      const cost = distance + 70 * hidden;
      if (cost < best.cost) best = { x: box.x, y: box.y, cost };
    }
    if (best.cost === Infinity) return false;
    lines.push(...neighbours.map((to) => [box, to]));
    boxes.set(gene, Object.assign(box, best));
    return true;
  };

  const first = pool.slice(0, opening),
    cast = distinct(first.flatMap(endsOf));
  const links = first.map((edge) => endsOf(edge).map((gene) => cast.indexOf(gene)));
  const ideal = idealPlaces(cast.length, links, width, height);
  const degree = (node) => links.filter((link) => link.includes(node)).length;
  for (const node of indices(cast.length).sort((a, b) => degree(b) - degree(a))) {
    place(cast[node], ideal[node], partners(cast[node], first));
  }

  const settled = (gene, edge) => {
    if (boxes.has(gene)) return true;
    const neighbours = partners(gene, [edge]),
      known = partners(gene, pool)[0];
    // Multiples of irrational numbers scatter evenly.
    const anywhere = { x: width * ((boxes.size * 0.7549) % 1), y: height * ((boxes.size * 0.5698) % 1) };
    return place(gene, neighbours[0] ?? known ?? anywhere, neighbours);
  };
  const crowdedOut = pool.findIndex((edge) => !endsOf(edge).every((gene) => settled(gene, edge)));
  return { boxes, room: crowdedOut < 0 ? pool.length : crowdedOut };
}
