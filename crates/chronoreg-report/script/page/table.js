// A table to sort and to page. Its controls are made once, so they keep the focus.

import { rising } from "#base/lists.js";
import { counted, sortable, whole } from "#base/words.js";
import { fill, html } from "#page/dom.js";

/**
 * Shows `rows` in their own order until a column is chosen.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {string} noun
 * @param {number} [pageRows]
 * @returns {{ node: HTMLElement, show: (rows: Row[]) => void }}
 */
export function table(columns, noun, pageRows = 15) {
  const state = { rows: [], page: 0, column: null, reversed: false };
  const turner = (name, step) => html("button", { onclick: () => turnTo(state.page + step) }, name);
  const [body, count, previous, next] = [
    html("tbody"),
    html("output"),
    turner("Previous", -1),
    turner("Next", 1),
  ];
  const classOf = (column) => column.numeric && "number";
  const heads = columns.map((column) => {
    const onclick = () => {
      Object.assign(state, { column, reversed: column === state.column && !state.reversed });
      show(state.rows);
    };
    return html("th", { class: classOf(column) }, html("button", { onclick }, column.name));
  });

  function turnTo(page) {
    const { rows } = state;
    const first = page * pageRows;
    if (page < 0 || (page > 0 && first >= rows.length)) return;
    state.page = page;
    const shown = rows.slice(first, first + pageRows);
    const cell = (row, column) =>
      html("td", { class: classOf(column), "data-name": column.name }, column.cell(row));
    fill(
      body,
      shown.map((row) =>
        html(
          "tr",
          {},
          columns.map((column) => cell(row, column)),
        ),
      ),
    );
    fill(
      count,
      rows.length === 0
        ? `No ${noun} matches`
        : `${whole(first + 1)}–${whole(first + shown.length)} of ${counted(rows.length, noun)}`,
    );
    // A button that was truly disabled would drop the focus.
    previous.setAttribute("aria-disabled", String(page === 0));
    next.setAttribute("aria-disabled", String(first + pageRows >= rows.length));
    previous.hidden = next.hidden = rows.length <= pageRows;
  }

  function show(rows) {
    const { column, reversed } = state;
    const sign = reversed === Boolean(column?.falling) ? 1 : -1;
    const keyed = (row) => {
      const key = column.key(row);
      return { row, key: typeof key === "string" ? sortable(key) : (key ?? sign * Infinity) };
    };
    state.rows = column
      ? rows
          .map(keyed)
          .sort((a, b) => sign * rising(a.key, b.key))
          .map(({ row }) => row)
      : rows;
    for (const [k, head] of heads.entries())
      head.ariaSort = columns[k] === column ? (sign > 0 ? "ascending" : "descending") : null;
    turnTo(0);
  }

  const node = html(
    "div",
    { class: "listing" },
    html("div", { class: "scroll" }, html("table", {}, html("thead", {}, html("tr", {}, heads)), body)),
    html("div", { class: "controls" }, count, previous, next),
  );
  return { node, show };
}

/** @type {<Row>(rows: Row[], columns: Column<Row>[], noun: string, pageRows?: number) => HTMLElement} */
export function tableOf(rows, columns, noun, pageRows) {
  const { node, show } = table(columns, noun, pageRows);
  show(rows);
  return node;
}
