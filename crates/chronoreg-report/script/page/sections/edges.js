// Tables of edges, and the section that filters them all.

import { probability } from "#base/words.js";
import { svg } from "#chart/marks.js";
import { genesCalled } from "#data/experiment.js";
import {
  edges,
  effectText,
  KINDS,
  network,
  probabilistic,
  sameGene,
  scoreName,
  scoreText,
  verb,
} from "#data/network.js";
import { arrowKey } from "#figures/network/arrow.js";
import { go } from "#page/address.js";
import { element, field, fill, find, html } from "#page/dom.js";
import { geneLink, idNote, press, tag } from "#page/parts.js";
import { matching } from "#page/search.js";
import { table } from "#page/table.js";

/** @type {(edge: Edge) => unknown} */
const standing = (edge) => [
  edge.selected ? (probabilistic ? "selected" : "in the model") : html("small", {}, "hypothesis"),
  network.prior && (edge.known ? tag("known", "known") : tag("new", "new")),
  sameGene(edge) && tag("same gene"),
  edge.throughActivity && tag("by activity", "plain"),
];

/** @type {(name: string, end: "regulator" | "target") => Column<Edge>} */
const geneColumn = (name, end) => ({
  name,
  cell: (edge) => [geneLink(edge[end]), idNote(edge[end])],
  key: (edge) => edge[end].label,
});

/** @type {Column<Edge>[]} */
export const EDGE_COLUMNS = [
  geneColumn("Regulator", "regulator"),
  {
    name: "Sign",
    cell: (edge) => [
      element(
        svg("svg", { width: 26, height: 14, viewBox: "0 -7 26 14", "aria-hidden": "true" }, arrowKey(edge)),
      ),
      verb(edge),
    ],
    key: verb,
  },
  geneColumn("Target", "target"),
  { name: scoreName, cell: scoreText, key: (edge) => -edge.rank, numeric: true, falling: true },
  {
    name: "Effect",
    cell: (edge) => [
      effectText(edge.effect),
      html("small", {}, ` ± ${effectText(edge.sd).replace("+", "")}`),
    ],
    key: (edge) => Math.abs(edge.effect),
    numeric: true,
    falling: true,
  },
  probabilistic && {
    name: "q-value",
    cell: (edge) => probability(edge.q),
    key: (edge) => edge.q,
    numeric: true,
  },
  { name: "Standing", cell: standing, key: (edge) => Number(!edge.selected) },
].filter(Boolean);

const listing = table(EDGE_COLUMNS, "edge");

/**
 * A word that is some gene's whole name means that gene, not all whose names hold it.
 * @type {(word: string) => Set<Gene>}
 */
function meant(word) {
  const exact = genesCalled(word);
  return new Set(exact.length > 0 ? exact : matching(word));
}

/** @type {(kind: string) => void} */
function filter(kind) {
  const [query, only] = [field("#filter").value.trim(), field("#only").checked];
  const wanted = (matching(query).length > 0 ? [query] : query.split(/[\s,]+/).filter(Boolean)).map(meant);
  listing.show(
    edges.filter(
      (edge) =>
        KINDS[kind](edge) &&
        (edge.selected || !only) &&
        wanted.every((set) => set.has(edge.regulator) || set.has(edge.target)),
    ),
  );
}

/** @type {(view: View) => string} */
export const kindOf = (view) => (network.prior && ["known", "new"].includes(view.edges) ? view.edges : "all");

/** @type {Section} */
export const edgesSection = {
  id: "edges",
  present: network !== null,
  reads: ["edges"],
  draw(view) {
    if (!listing.node.isConnected) find("#edges").append(listing.node);
    fill(
      find("#edges .lede"),
      probabilistic
        ? "An effect is the change in the target's steady state, in standard deviations, as the regulator goes from one below its mean to one above, if the edge exists. A q-value is the expected share of false edges down to that one."
        : "An effect is the regulator's coefficient, with its standard error; |t| is their ratio, and ignores that the regulator was chosen.",
      network.prior &&
        " A known edge is in the prior, and a new one is not. An edge by activity rests on the course of the regulator's known targets, not on its own mRNA.",
    );
    field("#only").parentElement.hidden = network.selected === 0 || edges.length <= network.selected;
    find("#edges .kinds").hidden = !network.prior;
    press(find("#edges .kinds"), kindOf(view), (value) => go({ edges: value, at: "edges" }));
    find("#filter").oninput = find("#only").onchange = () => filter(kindOf(view));
    filter(kindOf(view));
  },
};
