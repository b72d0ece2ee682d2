// Finding a gene by id or symbol, fitted or not.

import { clamp } from "#base/lists.js";
import { regulators } from "#data/drivers.js";
import { genes, genesCalled } from "#data/experiment.js";
import { go } from "#page/address.js";
import { field, fill, find, html } from "#page/dom.js";
import { idNote } from "#page/parts.js";

const spellings = genes.map((gene) => [gene.id.toLowerCase(), gene.label.toLowerCase()]);

/**
 * The genes of that very name, then those whose name starts with it, then those whose name holds it.
 * @type {(query: string) => Gene[]}
 */
export function matching(query) {
  if (query === "") return [];
  const word = query.toLowerCase();
  const holding = genes.filter((gene) => spellings[gene.index].some((name) => name.includes(word)));
  const those = (test) => holding.filter((gene) => spellings[gene.index].some(test));
  return [
    ...new Set([
      ...genesCalled(query),
      ...those((name) => name === word),
      ...those((name) => name.startsWith(word)),
      ...holding,
    ]),
  ];
}

/**
 * Genes, and the regulators of the prior that are no gene of the table.
 * @type {(query: string) => { words: unknown, view: View }[]}
 */
function offersFor(query) {
  const found = matching(query)
    .slice(0, 10)
    .map((gene) => ({
      words: [gene.label, idNote(gene), !gene.usable && html("small", {}, ` ${gene.status}`)],
      view: { gene: gene.id, view: undefined, at: undefined },
    }));
  const unmeasured = regulators
    .filter(({ name, gene }) => !gene && name.toLowerCase() === query.toLowerCase())
    .map(({ name }) => ({
      words: [name, html("small", {}, " regulator, not measured")],
      view: { driver: name, at: "driver" },
    }));
  return [...unmeasured, ...found];
}

export function connectSearch() {
  const [box, list] = [field("#search"), find("#matches")];
  let [offers, active] = [[], 0];

  const choose = ({ view }) => {
    box.value = "";
    list.hidden = true;
    go(view, true);
  };
  const show = () => {
    const option = (offer, k) =>
      html(
        "li",
        {
          id: `match-${k}`,
          role: "option",
          "aria-selected": String(k === active),
          onclick: () => choose(offer),
        },
        offer.words,
      );
    fill(
      list,
      offers.length > 0
        ? offers.map(option)
        : html("li", { role: "option", "aria-disabled": "true" }, "No gene has that name"),
    );
    list.hidden = box.value.trim() === "" || document.activeElement !== box;
    box.ariaExpanded = String(!list.hidden);
    box.setAttribute("aria-activedescendant", list.hidden || offers.length === 0 ? "" : `match-${active}`);
  };
  box.oninput =
    box.onfocus =
    box.onblur =
      () => {
        [offers, active] = [offersFor(box.value.trim()), 0];
        show();
      };
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      active = clamp(active + step, 0, offers.length - 1);
      show();
    }
    if (event.key === "Enter" && offers.length > 0) choose(offers[active]);
  };
  // The box keeps the focus until the click has landed.
  list.onmousedown = (event) => event.preventDefault();
}
