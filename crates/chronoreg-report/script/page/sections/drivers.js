// Which regulators drive the response, in what order, and which to perturb next.

import { qValue, signed, whole } from "#base/words.js";
import {
  driverAddress,
  driverIn,
  followers,
  leads,
  rankingOf,
  regulators,
  significantGroups,
} from "#data/drivers.js";
import { timeText } from "#data/experiment.js";
import { contrastOf } from "#data/responses.js";
import { timeline } from "#figures/drivers/timeline.js";
import { field, fill, find, html } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";
import { geneLink, tag, withCommas } from "#page/parts.js";
import { offerSeries } from "#page/sections/responses.js";
import { table } from "#page/table.js";

/** @type {(regulator: Regulator) => HTMLElement} */
export const driverLink = (regulator) => html("a", { href: driverAddress(regulator) }, regulator.name);
/** @type {(driver: Driver) => unknown} */
export const onsetOf = ({ onset: [low, onset, high] }) => [
  timeText(onset),
  html("small", {}, ` (${timeText(low).split(" ")[0]} to ${timeText(high).split(" ")[0]})`),
];
/** @type {(driver: Driver) => string} */
export const wayOf = ({ sign }) => (sign > 0 ? "rises" : "falls");

/** The ranking that the table shows. @type {Driver[]} */
let ranked = [];

/** @type {(driver: Driver) => unknown} */
function groupOf(driver) {
  const others = ranked.filter((other) => other !== driver && other.group === driver.regulator).length;
  return leads(driver)
    ? others > 0 && `leads ${others} more`
    : html("span", { class: "prose" }, "with ", driverLink(driver.group));
}

const listing = table(
  /** @type {Column<Driver>[]} */ ([
    {
      name: "Regulator",
      cell: (row) => [driverLink(row.regulator), row.selected && tag("significant", "plain")],
      key: (row) => row.regulator.name,
    },
    { name: "Rank", cell: (row) => whole(row.rank + 1), key: (row) => row.rank, numeric: true },
    { name: "q-value", cell: (row) => qValue(row.q), key: (row) => row.q, numeric: true },
    { name: "Activity", cell: wayOf, key: wayOf },
    { name: "Onset", cell: onsetOf, key: (row) => row.onset[1], numeric: true },
    {
      name: "Known targets",
      cell: (row) => whole(row.knownTargets),
      key: (row) => row.knownTargets,
      numeric: true,
      falling: true,
    },
    {
      name: "Own mRNA, log2",
      cell: (row) => signed(row.ownChange),
      key: (row) => row.ownChange,
      numeric: true,
      falling: true,
    },
    { name: "Group", cell: groupOf, key: (row) => row.group.name },
  ]),
  "regulator",
  10,
);

/** @type {(contrast: Contrast) => unknown} */
function shortlist(contrast) {
  const { shortlist, drivers } = rankingOf(contrast);
  const candidates = shortlist.map((regulator) => driverIn(contrast, regulator)).filter(Boolean);
  const item = (driver) => {
    const rivals = followers(driver, drivers)
      .slice(0, 3)
      .map(({ regulator }) => driverLink(regulator));
    return html(
      "li",
      {},
      html("b", {}, driverLink(driver.regulator)),
      rivals.length > 0 && [" (or ", withCommas(rivals), ")"],
      driver.sign > 0 ? ": blocking it" : ": keeping it active",
      " should weaken the response of ",
      withCommas(driver.targets.slice(0, 6).map(({ gene }) => geneLink(gene))),
      driver.respondingTargets > 6 && ` and up to ${whole(driver.respondingTargets - 6)} more`,
      ".",
      !significantGroups(drivers).has(driver.regulator) && tag("hypothesis"),
    );
  };
  return (
    candidates.length > 0 && [
      html("h3", {}, "To perturb next"),
      html("ol", { class: "prose" }, candidates.map(item)),
    ]
  );
}

/** @type {Section} */
export const driversSection = {
  id: "drivers",
  present: regulators.length > 0,
  reads: ["series"],
  async draw(view) {
    const contrast = contrastOf(view.series);
    const { story, drivers } = rankingOf(contrast);
    offerSeries("drivers", contrast);
    fill(
      find("#drivers .story"),
      story
        ? `${story.replace(/^(no|drivers) /, (word) => word[0].toUpperCase() + word.slice(1))}.`
        : "No regulator has targets that respond.",
    );
    await exhibit(find("#drivers figure"), (width) => timeline(contrast, width));
    fill(find("#shortlist"), shortlist(contrast));

    const [name, unfolded] = [field("#drivers [type=search]"), field("#drivers [type=checkbox]")];
    const filter = () => {
      const word = name.value.trim().toLowerCase();
      listing.show(
        drivers.filter((driver) =>
          word ? driver.regulator.name.toLowerCase().includes(word) : unfolded.checked || leads(driver),
        ),
      );
    };
    ranked = drivers;
    name.oninput = unfolded.onchange = filter;
    if (!listing.node.isConnected) find("#drivers").append(listing.node);
    filter();
  },
};
