// The heat map, of the leading genes or of those that the reader names.

import { distinct } from "#base/lists.js";
import { listed } from "#base/words.js";
import { allSeries, genesCalled, longestSeries } from "#data/experiment.js";
import { contrastOf, contrasts } from "#data/responses.js";
import { pickedMap, responderMap } from "#figures/heat/changes.js";
import { levelMap } from "#figures/heat/levels.js";
import { go } from "#page/address.js";
import { field, fill, find } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";
import { offer, press } from "#page/parts.js";
import { offerSeries } from "#page/sections/responses.js";

/** @type {Section} */
export const heatSection = {
  id: "heat",
  present: true,
  reads: ["genes", "series", "colours"],
  async draw({ genes = "", series, colours }) {
    const names = genes.split(/[\s,;]+/).filter(Boolean);
    const found = names.map(genesCalled);
    const unknown = names.filter((_, k) => found[k].length === 0);
    const picked = unknown.length < names.length ? distinct(found.flat()) : null;
    const box = field("#picked");
    box.value = genes;
    box.onchange = () => go({ genes: box.value.trim() || undefined, at: "heat" });

    const contrast = contrasts.length > 0 ? contrastOf(series) : null;
    const changes = contrast && (colours ? colours === "changes" : picked || contrast.responding > 0);
    find("#heat .kinds").hidden = !contrast;
    press(find("#heat .kinds"), changes ? "changes" : "levels", (value) =>
      go({ colours: value, at: "heat" }),
    );
    fill(
      find("#heat output"),
      unknown.length > 0
        ? `No such gene: ${listed(unknown)}`
        : changes && !picked && contrast.responding === 0 && "No gene responds",
    );
    if (changes) {
      offerSeries("heat", contrast);
      find("#heat select").closest("label").hidden ||= picked !== null;
      return exhibit(find("#heat figure"), (width) =>
        picked ? pickedMap(picked, width) : responderMap(contrast, width),
      );
    }
    const by = allSeries.find(({ name }) => name === series) ?? longestSeries;
    offer(
      find("#heat select"),
      allSeries.map(({ name }) => name),
      by.name,
      (name) => go({ series: name, at: "heat" }),
    );
    return exhibit(find("#heat figure"), (width) => levelMap(picked, by, width));
  },
};
