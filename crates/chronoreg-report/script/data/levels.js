// Undoes `Levels` of `src/data/packing.rs`.

const FIRST = "(".charCodeAt(0);
const GAP = 255;

/** @type {(levels: Levels, from?: number, to?: number) => number[]} */
export function unpacked([low, step, text], from = 0, to = text.length) {
  const values = [];
  for (let k = from; k < to; k++) {
    const steps = text.charCodeAt(k) - FIRST;
    values.push(steps === GAP ? NaN : low + step * steps);
  }
  return values;
}

/**
 * A list that runs through several series, cut into one for each.
 * @type {(levels: Levels, lengths: number[]) => number[][]}
 */
export function split(levels, lengths) {
  const values = unpacked(levels);
  return lengths.map((length) => values.splice(0, length));
}
