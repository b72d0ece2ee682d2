// Where the nodes of a graph would best lie, their sizes aside. Nothing here is random.

import { extent, indices, mean, sum } from "#base/lists.js";

/** @typedef {Place & { node: number }} Spot */
/** @typedef {Place & { places: Spot[], width: number, height: number }} Group */

/**
 * The length of the shortest path between all nodes. A busy node's edges are longer, to make room.
 * @type {(count: number, links: number[][]) => number[][]}
 */
function pathLengths(count, links) {
  const degree = Array(count).fill(0);
  for (const node of links.flat()) degree[node]++;
  const far = indices(count).map((a) => indices(count).map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of links) far[a][b] = far[b][a] = 0.7 + 0.19 * Math.sqrt(degree[a] + degree[b]);
  for (const [via, onward] of far.entries()) {
    for (const row of far.filter((row) => row[via] < Infinity)) {
      for (let b = 0; b < count; b++) row[b] = Math.min(row[b], row[via] + onward[b]);
    }
  }
  return far;
}

/**
 * Stress minimised pair by pair with a falling step (Zheng, Pawar and Goodman 2019), for connected nodes.
 * @type {(members: number[], far: number[][]) => Spot[]}
 */
function embed(members, far) {
  const places = members.map((node, k) => ({
    node,
    x: Math.cos(2.4 * k) * Math.sqrt(k),
    y: Math.sin(2.4 * k) * Math.sqrt(k),
  }));
  const pairs = places.flatMap((a, k) =>
    places.slice(0, k).map((b) => ({ a, b, wanted: far[a.node][b.node] })),
  );
  const widest = extent(pairs.map((pair) => pair.wanted))[1] ** 2,
    ROUNDS = 40,
    PRIME = 104729;
  for (let round = 0; round < ROUNDS; round++) {
    const step = widest * (0.03 / widest) ** (round / (ROUNDS - 1));
    for (let k = 0; k < pairs.length; k++) {
      const { a, b, wanted } = pairs[((k + round) * PRIME) % pairs.length];
      const dx = a.x - b.x,
        dy = a.y - b.y,
        apart = Math.sqrt(dx * dx + dy * dy) || 1;
      const pull = (Math.min(1, step / wanted ** 2) * (apart - wanted)) / (2 * apart);
      a.x -= pull * dx;
      a.y -= pull * dy;
      b.x += pull * dx;
      b.y += pull * dy;
    }
  }
  return places;
}

/**
 * Turns places so that they lie along the frame's longer side, and measures them with a margin.
 * @type {(places: Spot[], tall: boolean) => Group}
 */
function align(places, tall) {
  const [cx, cy] = [mean(places.map((p) => p.x)), mean(places.map((p) => p.y))];
  const moment = (of) => sum(places.map((p) => of(p.x - cx, p.y - cy)));
  const angle =
    Math.atan2(
      moment((x, y) => 2 * x * y),
      moment((x, y) => x * x - y * y),
    ) /
      2 +
    (tall ? Math.PI / 2 : 0);
  // The first node is a regulator, and edges read best from the left.
  const flip = (places[0].x - cx) * Math.cos(angle) + (places[0].y - cy) * Math.sin(angle) > 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((part) => (flip ? -part : part));
  for (const p of places) [p.x, p.y] = [p.x * cos + p.y * sin, p.y * cos - p.x * sin];
  const [[left, right], [top, bottom]] = [extent(places.map((p) => p.x)), extent(places.map((p) => p.y))];
  for (const p of places) [p.x, p.y] = [p.x - left + 0.4, p.y - top + 0.25];
  return { places, x: 0, y: 0, width: right - left + 0.8, height: bottom - top + 0.5 };
}

/**
 * Drops each group at the highest free spot of a strip, and returns the size that they take.
 * @type {(groups: Group[], strip: number) => number[]}
 */
function stack(groups, strip) {
  groups.forEach((group, k) => {
    const before = groups.slice(0, k);
    const lefts = [0, ...before.map((g) => g.x + g.width).filter((x) => x + group.width <= strip)];
    const beneath = (x) => before.filter((g) => g.x < x + group.width && x < g.x + g.width);
    const spots = lefts.map((x) => ({ x, y: Math.max(0, ...beneath(x).map((g) => g.y + g.height)) }));
    Object.assign(
      group,
      spots.reduce((best, spot) => (spot.y < best.y ? spot : best)),
    );
  });
  return [Math.max(...groups.map((g) => g.x + g.width)), Math.max(...groups.map((g) => g.y + g.height))];
}

/**
 * A place in the frame for each of `count` nodes, which `links` join by their numbers.
 * @type {(count: number, links: number[][], width: number, height: number) => Place[]}
 */
export function idealPlaces(count, links, width, height) {
  const far = pathLengths(count, links);
  const connected = far.map((row) => indices(count).filter((node) => row[node] < Infinity));
  const groups = connected
    .filter((members, node) => members[0] === node)
    .map((members) => align(embed(members, far), height > width))
    .sort((a, b) => b.height - a.height);
  const units = (strip) => stack(groups, strip).map((size, axis) => [width, height][axis] / size);
  const strips = indices(24)
    .map((k) => 3 * 1.13 ** k)
    .map((strip) => [strip, Math.min(...units(strip))]);
  const [across, down] = units(strips.reduce((best, strip) => (strip[1] > best[1] ? strip : best))[0]);
  // Stretch to fill the frame, but neither far out of shape nor to absurd lengths.
  const unit = [Math.min(across, 2.2 * down, 170), Math.min(down, 1.6 * across, 120)];
  const margin = [(width * (1 - unit[0] / across)) / 2, (height * (1 - unit[1] / down)) / 2];
  const places = [];
  for (const group of groups) {
    for (const { node, x, y } of group.places) {
      places[node] = { x: margin[0] + (group.x + x) * unit[0], y: margin[1] + (group.y + y) * unit[1] };
    }
  }
  return places;
}
