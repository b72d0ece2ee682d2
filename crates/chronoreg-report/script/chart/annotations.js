// Names beside the points of a plot.

import { centred, label, svg } from "#chart/marks.js";
import { textWidth } from "#chart/text.js";

/**
 * Words beside their points, in the order given, as far as there is room. None is repeated nearby.
 * @type {(wanted: (Place & { text: string, fill: string, ringed?: boolean })[], width: number, height: number) => Mark[]}
 */
export function annotations(wanted, width, height) {
  const taken = wanted.map(({ x, y }) => ({ x, y, half: 2, text: "" }));
  return wanted.flatMap(({ x, y, text, fill, ringed }) => {
    const half = textWidth(text, 11) / 2;
    const spots = [
      [0, -13],
      [half + 9, 0],
      [0, 14],
      [-half - 9, 0],
    ].map(([dx, dy]) => ({ x: x + dx, y: y + dy, half, text }));
    const spot = spots.find(
      (at) =>
        at.x > half &&
        at.x < width - half &&
        at.y > 4 &&
        at.y < height - 6 &&
        taken.every(
          (other) => Math.abs(other.x - at.x) > other.half + half + 3 || Math.abs(other.y - at.y) > 12,
        ),
    );
    const said = taken.some((other) => other.text === text && Math.hypot(other.x - x, other.y - y) < 60);
    if (!spot || said) return [];
    taken.push(spot);
    const more = ringed ? [svg("circle", { cx: x, cy: y, r: 3.2, fill: "none", stroke: fill })] : [];
    return more.concat(
      [{ stroke: "white", "stroke-width": 3, fill: "white", "aria-hidden": "true" }, { fill }].map((style) =>
        label(spot.x, spot.y, text, { ...centred, "font-size": 11, ...style }),
      ),
    );
  });
}
