// What the page lacks, and where to find it.

import { counted, whole } from "#base/words.js";
import { detailed } from "#data/details.js";
import { rankingOf, regulators } from "#data/drivers.js";
import { experiment, genes } from "#data/experiment.js";
import { edges, network } from "#data/network.js";
import { contrasts } from "#data/responses.js";
import { fill, find, html } from "#page/dom.js";
import { code } from "#page/parts.js";

export function showOmissions() {
  const item = (...words) => html("li", {}, words);
  const { order } = experiment;
  const held =
    order.findLastIndex((index, place) => place % experiment.block === 0 && detailed(genes[index])) +
    experiment.block;
  const unfitted = genes.filter((gene) => !gene.usable).length;
  fill(
    find("#omitted ul"),
    edges.length < network?.scored &&
      item(
        `The page holds ${whole(edges.length)} of ${counted(network.scored, "edge")}: the best ${whole(network.leading)}, and the best few of each gene; `,
        code("edges.tsv"),
        " has all.",
      ),
    held < order.length &&
      item(
        `There was room for the values of ${whole(held)} of ${counted(order.length, "gene")}, the leading ones; `,
        code("chronoreg figure"),
        " draws any gene's.",
      ),
    contrasts.some(({ responders, responding }) => responders.length < responding) &&
      item("The page lists only the genes that respond most; ", code("responses.tsv"), " has all."),
    regulators.length > 0 &&
      contrasts.map(rankingOf).some(({ drivers, ranked }) => drivers.length < ranked) &&
      item("Regulators that rank low in every series are only in ", code("drivers.tsv"), "."),
    unfitted > 0 && item(`${counted(unfitted, "gene")} could not be used. Search for one to see why.`),
    network &&
      item(
        "The network draws only as many edges as stay legible; ",
        code("chronoreg export"),
        " gives all of it for Cytoscape.",
      ),
    item(
      "Curves show timed samples only, rounded to 1/254 of their range; the tables have the exact numbers.",
    ),
  );
}
