// The way of an edge between two boxes. A line that ran under a third would read as two other edges.

export const BOX_HEIGHT = 20;
/** A line keeps this far from other boxes. The layout leaves more than twice as much between them. */
export const CLEARANCE = 5;

/** @type {(a: Place, b: Place) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Whether the line between two places comes within `margin` of a box.
 * @type {(from: Place, to: Place, box: Box, margin?: number) => boolean}
 */
export function crosses(from, to, box, margin = CLEARANCE - 0.5) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const reachX = box.width / 2 + margin;
  const reachY = BOX_HEIGHT / 2 + margin;
  return (
    Math.abs(from.x + dx / 2 - box.x) < Math.abs(dx) / 2 + reachX &&
    Math.abs(from.y + dy / 2 - box.y) < Math.abs(dy) / 2 + reachY &&
    Math.abs(dx * (box.y - from.y) - dy * (box.x - from.x)) < Math.abs(dx) * reachY + Math.abs(dy) * reachX
  );
}

/**
 * The shortest way that turns only at the corners of `obstacles`, by A* search. A turn counts as a detour.
 * @type {(from: Place, to: Place, obstacles: Box[]) => Place[]}
 */
function around(from, to, obstacles) {
  const corner = (box, sideX, sideY) => ({
    x: box.x + sideX * (box.width / 2 + CLEARANCE),
    y: box.y + sideY * (BOX_HEIGHT / 2 + CLEARANCE),
  });
  const corners = obstacles.flatMap((box) =>
    [-1, 1].flatMap((side) => [corner(box, side, -1), corner(box, side, 1)]),
  );
  const open = [to, ...corners].map((at) => ({ at, cost: Infinity, rest: distance(at, to), way: [from] }));
  let here = { at: from, cost: 0, rest: 0, way: [from] };
  while (here.at !== to) {
    for (const next of open) {
      const cost = here.cost + distance(here.at, next.at) + 12;
      if (cost < next.cost && !obstacles.some((box) => crosses(here.at, next.at, box))) {
        Object.assign(next, { cost, way: [...here.way, next.at] });
      }
    }
    here = open.reduce((best, next) => (next.cost + next.rest < best.cost + best.rest ? next : best));
    open.splice(open.indexOf(here), 1);
  }
  return here.way;
}

/**
 * Where the line from `start`, inside a box, towards `aim` is `gap` outside the box.
 * @type {(box: Box, start: Place, aim: Place, gap: number) => Place}
 */
function rim(box, start, aim, gap) {
  const exit = (axis, half) =>
    (half + gap - Math.sign(aim[axis] - start[axis]) * (start[axis] - box[axis])) /
    Math.abs(aim[axis] - start[axis]);
  const share = Math.min(exit("x", box.width / 2), exit("y", BOX_HEIGHT / 2));
  return { x: start.x + share * (aim.x - start.x), y: start.y + share * (aim.y - start.y) };
}

/**
 * The places that an edge passes, from rim to rim. Each of two `mutual` edges keeps to its own side.
 * @type {(from: Box, to: Box, boxes: Box[], mutual: boolean) => Place[]}
 */
export function route(from, to, boxes, mutual) {
  const shift = mutual ? 5 / distance(from, to) : 0;
  const [start, end] = [from, to].map(({ x, y }) => ({
    x: x - shift * (to.y - from.y),
    y: y + shift * (to.x - from.x),
  }));
  // Only the boxes that turn out to be in the way join the search, which keeps it small.
  const obstacles = [];
  const inTheWay = (way) =>
    boxes.filter(
      (box) =>
        box !== from &&
        box !== to &&
        !obstacles.includes(box) &&
        way.some((at, k) => k > 0 && crosses(way[k - 1], at, box)),
    );
  let way = [start, end];
  for (let met = inTheWay(way); met.length > 0; met = inTheWay(way)) {
    obstacles.push(...met);
    way = around(start, end, obstacles);
  }
  return [rim(from, start, way[1], 0), ...way.slice(1, -1), rim(to, end, way.at(-2), 2.5)];
}
