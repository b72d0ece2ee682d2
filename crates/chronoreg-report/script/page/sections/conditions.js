// What differs between the conditions?

import { counted } from "#base/words.js";
import { comparisonOf } from "#data/comparison.js";
import { regulators } from "#data/drivers.js";
import { contrastOf, contrasts, tested } from "#data/responses.js";
import { activityMap } from "#figures/drivers/activity.js";
import { differenceTimeline } from "#figures/drivers/timeline.js";
import { differenceCounts } from "#figures/responses/counts.js";
import { scatter } from "#figures/responses/scatter.js";
import { go } from "#page/address.js";
import { fill, find, html } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";
import { code, offer } from "#page/parts.js";
import { namesCopier, responderColumns } from "#page/sections/responses.js";
import { tableOf } from "#page/table.js";

/** @type {(first: Contrast, second: Contrast, comparison: Comparison | null) => unknown} */
function story(first, second, comparison) {
  if (!comparison)
    return [
      "This page holds no test of these two. For one, run ",
      code(`chronoreg compare DIR "${first.name}" "${second.name}"`),
      ".",
    ];
  const regulators = comparison.drivers.filter((driver) => driver.selected).length;
  if (!tested(comparison))
    return `${counted(comparison.responding, "gene")} with a twofold difference; there is no valid test.`;
  return `A significant difference in ${counted(comparison.responding, "gene")}${comparison.drivers.length > 0 ? ` and ${counted(regulators, "regulator")}` : ""}.`;
}

/** @type {Section} */
export const conditionsSection = {
  id: "conditions",
  present: contrasts.length > 1,
  reads: ["first", "second"],
  async draw(view) {
    const first = contrastOf(view.first);
    const others = contrasts.filter((contrast) => contrast !== first);
    const second =
      others.find(({ name }) => name === view.second) ??
      others.reduce((a, b) => (b.responding > a.responding ? b : a));
    offer(
      find("#first"),
      contrasts.map(({ name }) => name),
      first.name,
      (name) => go({ first: name, at: "conditions" }),
    );
    offer(
      find("#second"),
      others.map(({ name }) => name),
      second.name,
      (name) => go({ second: name, at: "conditions" }),
    );
    find("#second").closest("label").hidden = false;
    const comparison = await comparisonOf(first, second);
    fill(find("#conditions .story"), story(first, second, comparison));
    await exhibit(find("#activities"), (width) => (regulators.length > 0 ? activityMap(width) : null));
    await exhibit(find("#scatter"), (width) => scatter(first, second, comparison, width));
    await exhibit(find("#differences"), (width) => comparison && differenceCounts(comparison, width));
    const switches = html("figure");
    fill(
      find("#differing"),
      switches,
      comparison?.responding > 0 && [
        html(
          "div",
          { class: "heading" },
          html("h3", {}, "Genes that differ, most first"),
          namesCopier(comparison.responders),
        ),
        tableOf(
          comparison.responders,
          responderColumns(comparison, `log2 (${first.name} / ${second.name})`),
          "gene",
          10,
        ),
      ],
    );
    await exhibit(switches, (width) => comparison && differenceTimeline(comparison, width));
  },
};
