// The section on one regulator of the prior.

import { probability, qValue, signed, whole } from "#base/words.js";
import { driverIn, leaders, rankingOf, regulatorCalled, regulators, standings } from "#data/drivers.js";
import { timeText } from "#data/experiment.js";
import { contrastOf, within } from "#data/responses.js";
import { activity, targetMap } from "#figures/drivers/activity.js";
import { fill, find, html } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";
import { code, fact, geneLink, idNote, tag, withCommas } from "#page/parts.js";
import { driverLink, onsetOf, wayOf } from "#page/sections/drivers.js";
import { namesCopier } from "#page/sections/responses.js";
import { tableOf } from "#page/table.js";

/** @type {(driver: Driver, contrast: Contrast) => unknown} */
function targets(driver, contrast) {
  const responses = new Map(contrast.responders.map((responder) => [responder.gene, responder]));
  const rows = driver.targets.map((target) => ({ ...responses.get(target.gene), ...target }));
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    {
      name: "Known target",
      cell: ({ gene }) => [geneLink(gene), idNote(gene)],
      key: ({ gene }) => gene.label,
    },
    {
      name: "Probability at work",
      cell: (row) => probability(row.probability),
      key: (row) => row.probability,
      numeric: true,
      falling: true,
    },
    {
      name: "log2 fold change",
      cell: (row) => signed(row.change),
      key: (row) => row.change,
      numeric: true,
      falling: true,
    },
    { name: "Onset", cell: (row) => timeText(row.onset), key: (row) => row.onset, numeric: true },
  ];
  return (
    rows.length > 0 && [
      html(
        "div",
        { class: "heading" },
        html("h3", {}, `Its known targets that respond${within(contrast)}`),
        namesCopier(rows),
      ),
      tableOf(rows, columns, "target", 8),
    ]
  );
}

/** @type {(driver: Driver, contrast: Contrast) => unknown} */
function facts(driver, contrast) {
  const { drivers, ranked } = rankingOf(contrast);
  const group = drivers
    .filter((other) => other !== driver && other.group === driver.group)
    .map(({ regulator }) => driverLink(regulator));
  return html(
    "p",
    { class: "facts" },
    fact(`rank${within(contrast)}`, `${whole(driver.rank + 1)} of ${whole(ranked)}`),
    driver.q !== null && fact("q-value", qValue(driver.q)),
    fact("activity", wayOf(driver)),
    fact("onset", onsetOf(driver)),
    fact("known targets", whole(driver.knownTargets)),
    driver.regulator.gene && html("span", { class: "prose" }, "gene ", geneLink(driver.regulator.gene)),
    group.length > 0 &&
      html(
        "span",
        { class: "prose" },
        "same targets at work: ",
        withCommas(group.slice(0, 12)),
        group.length > 12 && ", …",
      ),
  );
}

/** @type {Section} */
export const driverSection = {
  id: "driver",
  present: regulators.length > 0,
  reads: ["driver", "series"],
  async draw(view) {
    const [section, chosen] = [find("#driver"), contrastOf(view.series)];
    const regulator =
      "driver" in view ? regulatorCalled(view.driver) : leaders(rankingOf(chosen).drivers, 1)[0]?.regulator;
    // Until the reader chooses a series, a regulator shows in the one where it ranks best.
    const own = regulator && (!("driver" in view) || "series" in view) && driverIn(chosen, regulator);
    const { contrast, driver } = own
      ? { contrast: chosen, driver: own }
      : ((regulator && standings(regulator)[0]) ?? {});
    if (!driver) {
      return void fill(
        section,
        html("h2", {}, regulator?.name ?? "No such regulator"),
        html(
          "p",
          {},
          regulator
            ? [
                "It has under five measured targets, or ranks too low for this page; ",
                code("drivers.tsv"),
                " has all that were ranked.",
              ]
            : ["The prior ranks no regulator ", code(view.driver ?? "here"), "."],
        ),
      );
    }
    const [course, map] = [html("figure"), html("figure")];
    fill(
      section,
      html(
        "h2",
        {},
        regulator.name,
        " ",
        tag(driver.selected ? "significant" : "hypothesis", driver.selected ? "plain" : ""),
      ),
      facts(driver, contrast),
      course,
      map,
      targets(driver, contrast),
    );
    await exhibit(course, (width) => activity(regulator, contrast, width));
    await exhibit(map, (width) => targetMap(regulator, contrast, width));
  },
};
