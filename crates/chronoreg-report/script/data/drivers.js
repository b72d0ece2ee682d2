// The regulators of the prior, ranked in each series.

import { genes } from "#data/experiment.js";
import { has, unpack } from "#data/parcels.js";
import { contrasts } from "#data/responses.js";

/** This many of the best regulators are worth a look even if not significant, as in the shortlist. */
const BEST = 3;

const parcel = /** @type {Drivers | null} */ (has("drivers") ? await unpack("drivers") : null);

/** None without a prior. @type {Regulator[]} */
export const regulators = (parcel?.regulators ?? []).map(([name, gene]) => ({
  name,
  gene: genes[gene] ?? null,
}));

/** @type {(row: DriverRow) => Driver} */
export const driverOf = (row) => ({
  ...row,
  regulator: regulators[row.regulator],
  group: regulators[row.group],
  own: row.own.map((change) => change ?? NaN),
  sd: row.sd.map((sd) => sd ?? NaN),
  targets: row.targets.map(([gene, probability]) => ({ gene: genes[gene], probability })),
});

/** @type {Ranking[]} */
const rankings = (parcel?.rankings ?? []).map((ranking) => ({
  ...ranking,
  drivers: ranking.drivers.map(driverOf),
  shortlist: ranking.shortlist.map((index) => regulators[index]),
}));

/** @type {(contrast: Contrast) => Ranking} */
export const rankingOf = (contrast) => rankings[contrast.index];
/** @type {(contrast: Contrast, regulator: Regulator) => Driver | undefined} */
export const driverIn = (contrast, regulator) =>
  rankingOf(contrast).drivers.find((driver) => driver.regulator === regulator);
/** @type {(regulator: Regulator) => string} */
export const driverAddress = ({ name }) => `#driver=${encodeURIComponent(name)}`;
/** @type {(driver: Driver) => boolean} */
export const leads = (driver) => driver.group === driver.regulator;

/**
 * The other significant or very best regulators of a leader's group.
 * @type {(leader: Driver, among: Driver[]) => Driver[]}
 */
export const followers = (leader, among) =>
  among.filter(
    (other) => (other.selected || other.rank < BEST) && other !== leader && other.group === leader.regulator,
  );

/**
 * The leaders of the groups that have a significant member.
 * @type {(drivers: Driver[]) => Set<Regulator>}
 */
export const significantGroups = (drivers) =>
  new Set(drivers.filter(({ selected }) => selected).map(({ group }) => group));

/**
 * The leaders of the best groups: the significant ones and those of the very best regulators or, if none is significant, a few.
 * @type {(drivers: Driver[], most: number) => Driver[]}
 */
export function leaders(drivers, most) {
  const all = drivers.filter(leads);
  const groups = significantGroups(drivers);
  const likely = all.filter((driver) => groups.has(driver.regulator) || driver.rank < BEST);
  return groups.size > 0 ? likely.slice(0, most) : all.slice(0, Math.min(most, 8));
}

/** @type {(name: string) => Regulator | undefined} */
export const regulatorCalled = (name) =>
  regulators.find((one) => one.name === name) ??
  regulators.find((one) => one.name.toLowerCase() === name.toLowerCase() || one.gene?.id === name);

/**
 * The contrasts in which the page ranks a regulator, its best first.
 * @type {(regulator: Regulator) => { contrast: Contrast, driver: Driver }[]}
 */
export const standings = (regulator) =>
  contrasts
    .map((contrast) => ({ contrast, driver: driverIn(contrast, regulator) }))
    .filter(({ driver }) => driver)
    .sort((a, b) => a.driver.rank - b.driver.rank);
