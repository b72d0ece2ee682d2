// Which genes respond, and when?

import { qValue, signed } from "#base/words.js";
import { timeText } from "#data/experiment.js";
import { contrastOf, contrasts, tested, within } from "#data/responses.js";
import { responseCounts } from "#figures/responses/counts.js";
import { patterns } from "#figures/responses/patterns.js";
import { go } from "#page/address.js";
import { fill, find, html } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";
import { copier, geneLink, idNote, offer } from "#page/parts.js";
import { tableOf } from "#page/table.js";

/** @type {(summary: { test: string }, change: string) => Column<Responder>[]} */
export const responderColumns = (summary, change) =>
  [
    { name: "Gene", cell: ({ gene }) => [geneLink(gene), idNote(gene)], key: ({ gene }) => gene.label },
    {
      name: change,
      cell: (row) => signed(row.change),
      key: (row) => row.change,
      numeric: true,
      falling: true,
    },
    { name: "Onset", cell: (row) => timeText(row.onset), key: (row) => row.onset, numeric: true },
    { name: "Peak", cell: (row) => timeText(row.peak, 3), key: (row) => row.peak, numeric: true },
    tested(summary) && { name: "q-value", cell: (row) => qValue(row.q), key: (row) => row.q, numeric: true },
  ].filter(Boolean);

/** @type {(rows: { gene: Gene }[]) => HTMLElement} */
export const namesCopier = (rows) =>
  copier("Copy the names", () => rows.map(({ gene }) => gene.symbol ?? gene.id).join("\n"));

/**
 * The choice of a series, which all sections follow.
 * @type {(section: string, contrast: Contrast) => void}
 */
export const offerSeries = (section, contrast) =>
  offer(
    find(`#${section} select`),
    contrasts.map(({ name }) => name),
    contrast.name,
    (series) => go({ series, pattern: undefined, at: section }),
  );

/** @type {(contrast: Contrast, chosen: string | undefined) => unknown} */
function responders(contrast, chosen) {
  const names = new Map(
    contrast.patterns.map(({ number, description }) => [number, `P${number}: ${description}`]),
  );
  const number = names.has(Number(chosen)) ? Number(chosen) : undefined;
  const rows = contrast.responders.filter(({ pattern }) => number === undefined || pattern === number);
  const select = html("select", { id: "pattern" });
  const controls = html(
    "div",
    { class: "controls" },
    html("label", {}, "Pattern", select),
    namesCopier(rows),
  );
  offer(select, ["all", ...names.values()], names.get(number) ?? "all", (name) =>
    go({ pattern: name.match(/\d+/)?.[0], at: "responders" }),
  );
  /** @type {Column<Responder>} */
  const pattern = { name: "Pattern", cell: (row) => names.get(row.pattern), key: (row) => row.pattern };
  return [
    html("h3", {}, `Genes that respond${within(contrast)}, strongest first`),
    controls,
    tableOf(rows, [...responderColumns(contrast, "log2 fold change"), pattern], "gene", 10),
  ];
}

/** @type {Section} */
export const responsesSection = {
  id: "responses",
  present: contrasts.length > 0,
  reads: ["series", "pattern"],
  async draw(view) {
    const contrast = contrastOf(view.series);
    offerSeries("responses", contrast);
    await exhibit(find("#counts"), responseCounts);
    await exhibit(find("#patterns"), (width) => patterns(contrast, width));
    fill(
      find("#responders"),
      contrast.responding > 0
        ? responders(contrast, view.pattern)
        : html("p", {}, `No gene responds${within(contrast)}.`),
    );
  },
};
