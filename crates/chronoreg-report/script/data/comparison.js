// Two series tested against each other.

import { driverOf } from "#data/drivers.js";
import { has, unpack } from "#data/parcels.js";
import { responderOf } from "#data/responses.js";

/**
 * Its changes are those of `first` against `second`. Null where the page holds no test of the two.
 * @type {(first: Contrast, second: Contrast) => Promise<Comparison | null>}
 */
export async function comparisonOf(first, second) {
  // Only one order of each pair is stored; the other is its mirror image.
  const sign = first.index < second.index ? 1 : -1;
  const name = `comparison-${Math.min(first.index, second.index)}-${Math.max(first.index, second.index)}`;
  const parcel = /** @type {{ summary: Summary, drivers: DriverRow[] } | null} */ (
    has(name) ? await unpack(name) : null
  );
  if (!parcel) return null;
  const { summary, drivers } = parcel;
  return {
    ...summary,
    name: first.name,
    control: second.name,
    counts: summary.counts.map((pair) => (sign > 0 ? pair : pair.toReversed())),
    responders: summary.responders.map(responderOf).map((gene) => ({ ...gene, change: sign * gene.change })),
    drivers: drivers
      .map(driverOf)
      .map((driver) => ({
        ...driver,
        sign: sign * driver.sign,
        activity: driver.activity.map((level) => sign * level),
      })),
  };
}
