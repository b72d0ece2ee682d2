// Were the samples sound?

import { allSeries } from "#data/experiment.js";
import { samples } from "#data/samples.js";
import { components } from "#figures/samples/components.js";
import { depth } from "#figures/samples/depth.js";
import { fill, find, html } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";

/** @type {Section} */
export const samplesSection = {
  id: "samples",
  present: true,
  reads: [],
  async draw() {
    const flagged = samples.filter((sample) => sample.flag);
    fill(
      find("#samples .notices"),
      samples.some(({ batch }) => batch?.endsWith("(inferred)")) &&
        html(
          "li",
          { class: "warning" },
          "The samples fall into batches that the design does not declare; the principal components show them by shape.",
        ),
      flagged.map(({ name, flag }) => html("li", { class: "warning" }, html("b", {}, name), ` was ${flag}.`)),
    );
    find("#sample-figures").classList.toggle("pair", allSeries.length <= 6);
    await exhibit(find("#components"), components);
    await exhibit(find("#depth"), depth);
  },
};
