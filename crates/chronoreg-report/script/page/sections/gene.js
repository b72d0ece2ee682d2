// The section on one gene.

import { indices } from "#base/lists.js";
import { number, probability, whole } from "#base/words.js";
import { detailOf } from "#data/details.js";
import { driverAddress, regulators, standings } from "#data/drivers.js";
import { experiment, genes, genesCalled, timeText } from "#data/experiment.js";
import { edges, incoming, network, outgoing, sameGene } from "#data/network.js";
import { contrastOf, contrasts } from "#data/responses.js";
import { activity } from "#figures/drivers/activity.js";
import { expression, regulation } from "#figures/gene.js";
import { foldChange } from "#figures/responses/gene.js";
import { go } from "#page/address.js";
import { fill, find, html } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";
import { code, fact, geneLink, idNote, withCommas } from "#page/parts.js";
import { matching } from "#page/search.js";
import { EDGE_COLUMNS } from "#page/sections/edges.js";
import { equationOf } from "#page/sections/equation.js";
import { tableOf } from "#page/table.js";

/**
 * The gene that the address names, if there is such a gene. Until the reader chooses, it is a target of the
 * best edges, if possible one with several regulators, or else the gene that responds most.
 * @type {(view: View) => Gene | undefined}
 */
export function chosenGene(view) {
  if ("gene" in view) return genesCalled(view.gene)[0];
  const targets = (network?.selected > 0 || contrasts.length === 0 ? edges : [])
    .slice(0, 20)
    .filter((edge) => !sameGene(edge))
    .map((edge) => edge.target);
  return (
    targets.find((gene) => incoming(gene)[1]?.selected) ??
    targets[0] ??
    (contrasts.length > 0 ? contrastOf().responders[0]?.gene : null) ??
    genes[experiment.order[0]]
  );
}

/** @type {(gene: Gene) => Regulator | undefined} */
const asRegulator = (gene) => regulators.find((one) => one.gene === gene && standings(one).length > 0);

/** @type {(gene: Gene, fit: Fit | undefined) => HTMLElement} */
function facts(gene, fit) {
  const figures = (fit?.figures ?? []).map((value, k) => {
    const name = network.figureNames[k];
    const text =
      typeof value === "string"
        ? value
        : ["half_life", "period"].includes(name)
          ? timeText(value)
          : number(value);
    return (
      value !== null && fact({ half_life: "half-life", aic: "AIC" }[name] ?? name.replaceAll("_", " "), text)
    );
  });
  const hub = network?.selected > 0 && network.hubs.find(([index]) => index === gene.index);
  const probes = genes.filter(
    (other) => other !== gene && other.symbol !== null && other.symbol === gene.symbol,
  );
  const regulator = asRegulator(gene);
  return html(
    "p",
    { class: "facts" },
    regulator && html("a", { href: driverAddress(regulator) }, "its standing as a driver"),
    fit && fact("R²", fit.rSquared?.toFixed(2) ?? "–"),
    figures,
    hub ? fact("targets", whole(hub[1] + hub[2])) : null,
    probes.length > 0 &&
      html("span", { class: "prose" }, "other probes: ", withCommas(probes.slice(0, 12).map(geneLink))),
  );
}

/** @type {(gene: Gene) => HTMLElement} */
function heading(gene) {
  const follow = (view, text) =>
    html("button", { onclick: () => go({ gene: gene.id, view, at: "network" }, true) }, text);
  return html(
    "div",
    { class: "heading" },
    html("h2", {}, gene.label, idNote(gene)),
    incoming(gene).length > 0 && follow("up", "Follow upstream"),
    outgoing(gene).length > 0 && follow("down", "Follow downstream"),
  );
}

/**
 * The selected among some edges of a gene and a few runners-up, without the column that would name the gene.
 * @type {(all: Edge[], noun: string, own: string) => unknown}
 */
function partners(all, noun, own) {
  const selected = all.filter((edge) => edge.selected).length;
  const title =
    selected === 0
      ? `Likeliest ${noun.toLowerCase()} (hypotheses)`
      : selected < all.length
        ? `${noun} and runners-up`
        : noun;
  const columns = EDGE_COLUMNS.filter(({ name }) => name !== own);
  return (
    all.length > 0 &&
    html(
      "div",
      { class: noun.toLowerCase() },
      html("h3", {}, title),
      tableOf(all.slice(0, selected + 4), columns, "edge", 10),
    )
  );
}

/** @type {(gene: Gene, fit: Fit) => unknown} */
function rivals(gene, fit) {
  const rivalry = ([total, members]) =>
    html(
      "li",
      {},
      "One of ",
      withCommas(members.map(([index, own]) => [geneLink(genes[index]), ` (${probability(own)})`])),
      `, with probability ${probability(total)}.`,
    );
  return (
    fit.rivals.length > 0 && [
      html("h3", {}, "Rival regulators"),
      html("p", { class: "lede" }, `The data cannot tell which of these acts on ${gene.label}.`),
      html("ul", { class: "rivals prose" }, fit.rivals.map(rivalry)),
    ]
  );
}

/** @type {(name: string) => unknown} */
function noSuchGene(name) {
  const alike = matching(name).slice(0, 10);
  return [
    html("h2", {}, "No such gene"),
    html(
      "p",
      { class: "prose" },
      "No gene of this experiment has the id or symbol ",
      code(name),
      ".",
      alike.length > 0 && [" These have a like name: ", withCommas(alike.map(geneLink)), "."],
    ),
  ];
}

/** @type {Section} */
export const geneSection = {
  id: "gene",
  present: true,
  reads: ["gene"],
  async draw(view) {
    const gene = chosenGene(view);
    if (!gene) return void fill(find("#gene"), noSuchGene(view.gene));
    const detail = await detailOf(gene);
    const [first, second, third, fourth] = indices(4).map(() => html("figure"));
    fill(
      find("#gene"),
      heading(gene),
      facts(gene, detail?.fit),
      (network ? gene.status !== "fitted" : !gene.usable) &&
        html("p", {}, `This gene was ${gene.usable ? "not fitted" : "left out"}: ${gene.status}.`),
      !detail &&
        gene.place < Infinity &&
        html("p", {}, "This page had no room for its values. ", code("chronoreg figure"), " draws them."),
      detail && html("div", { class: detail.series.length <= 2 && "pair" }, first, second, third),
      fourth,
      detail?.fit && equationOf(detail.fit.equation),
      partners(incoming(gene), "Regulators", "Target"),
      detail?.fit && rivals(gene, detail.fit),
      partners(outgoing(gene), "Targets", "Regulator"),
    );
    await exhibit(fourth, (width) => (asRegulator(gene) ? activity(asRegulator(gene), null, width) : null));
    if (!detail) return;
    await exhibit(first, (width) => expression(detail, width));
    await exhibit(second, (width) => foldChange(detail, width));
    await exhibit(third, (width) => regulation(detail, width));
  },
};
