// Fold changes of many genes, with the series side by side.

import { clamp, extent, quantile, rising, sum, thinned } from "#base/lists.js";
import { counted, sentences, whole } from "#base/words.js";
import { detailed, detailOf } from "#data/details.js";
import { changesOf, contrasts, criterion, reference, within } from "#data/responses.js";
import { diverging, geneRow, heatMap, MOST_COLUMNS, MOST_ROWS } from "#figures/heat/map.js";
import { byContrast } from "#figures/responses/gene.js";

export const CHANGE_SHADES = diverging([8, 78, 140], [178, 52, 10]);
const CALLED_OUT = 24;

/**
 * A map of rows that hold a list for each contrast.
 * @type {(rows: HeatRow[], width: number, range: number, unit: string) => Drawing}
 */
export function contrastMap(rows, width, range, unit) {
  const all = sum(contrasts.map(({ times }) => times.length));
  const thin = (list) => thinned(list, Math.max(2, Math.round((MOST_COLUMNS * list.length) / all)));
  const columns = contrasts.map(({ series, times }) => ({ series, times: thin(times) }));
  return heatMap(
    columns,
    rows.map((row) => ({ ...row, levels: row.levels.map(thin) })),
    { width, shades: CHANGE_SHADES, range, unit },
  );
}

/** @type {(rows: HeatRow[], title: string, caption: string, width: number) => Figure | null} */
function changeMap(rows, title, caption, width) {
  if (rows.length === 0) return null;
  const sizes = thinned(rows, 100).map((row) => extent(row.levels.flat().map(Math.abs))[1]);
  const range = clamp(Math.ceil(2 * quantile(sizes, 0.5)) / 2 || 1, 0.5, 6);
  const gaps = rows.some((row) => row.levels.some((levels) => levels.some(Number.isNaN)));
  return {
    title,
    caption: sentences(caption, reference(contrasts), gaps && "Grey cells have too few measurements."),
    ...contrastMap(rows, width, range, "log2 fold change"),
  };
}

/** @type {(contrast: Contrast, width: number) => Figure | null} */
export function responderMap(contrast, width) {
  const strongest = contrast.responders.slice(0, MOST_ROWS);
  const rows = strongest
    .toSorted((a, b) => rising(a.pattern, b.pattern) || rising(a.onset, b.onset))
    .map((responder) => ({
      ...geneRow(
        responder.gene,
        contrasts.map((one) => changesOf(one, responder.gene)),
      ),
      named: strongest.indexOf(responder) < CALLED_OUT,
      group: responder.pattern === null ? "" : `P${responder.pattern}`,
    }));
  const which =
    rows.length < contrast.responding
      ? `The ${rows.length} strongest of ${whole(contrast.responding)} genes`
      : counted(rows.length, "gene");
  return changeMap(
    rows,
    `Genes that respond${within(contrast)}`,
    `${which}, by pattern and onset. ${criterion([contrast])}`,
    width,
  );
}

/**
 * Any genes, whether they respond or not, in the order given.
 * @type {(genes: Gene[], width: number, title?: string, caption?: string) => Promise<Figure | null>}
 */
export async function pickedMap(
  genes,
  width,
  title = "Fold changes of the chosen genes",
  caption = "Not every gene here need respond.",
) {
  const details = await Promise.all(genes.slice(0, MOST_ROWS).filter(detailed).map(detailOf));
  const rows = details.map(({ gene, changes }, k) => ({
    ...geneRow(gene, byContrast(changes)),
    named: k % Math.ceil(details.length / 40) === 0,
  }));
  return changeMap(
    rows,
    title,
    sentences(caption, rows.length < genes.length && `${rows.length} of ${whole(genes.length)} are drawn.`),
    width,
  );
}
