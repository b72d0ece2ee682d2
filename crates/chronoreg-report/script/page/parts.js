// Small pieces that several sections use.

import { addressOf } from "#data/experiment.js";
import { announce, fill, html } from "#page/dom.js";

/** @type {(text: string, kind?: string) => HTMLElement} */
export const tag = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);
/** @type {(text: string) => HTMLElement} */
export const code = (text) => html("code", {}, text);
/** @type {(name: string, value: unknown) => HTMLElement} */
export const fact = (name, value) => html("span", {}, `${name} `, html("b", {}, value));
/** @type {(gene: Gene) => unknown} */
export const idNote = (gene) => !gene.label.includes(gene.id) && [" ", html("small", {}, gene.id)];
/** @type {(gene: Gene) => HTMLElement} */
export const geneLink = (gene) => html("a", { href: addressOf(gene) }, gene.label);
/** @type {(items: unknown[]) => unknown[]} */
export const withCommas = (items) => items.map((item, k) => [k > 0 && ", ", item]);

/** @type {(name: string, text: () => string) => HTMLElement} */
export function copier(name, text) {
  const onclick = () =>
    navigator.clipboard.writeText(text()).then(
      () => announce("Copied"),
      () => announce("The browser does not allow copying"),
    );
  return html("button", { onclick }, name);
}

/**
 * Fills a list of choices by name. Its label is hidden where there is nothing to choose.
 * @type {(select: HTMLElement, names: string[], chosen: string, choose: (name: string) => void) => void}
 */
export function offer(select, names, chosen, choose) {
  fill(
    select,
    names.map((name) => html("option", { value: name, selected: name === chosen }, name)),
  );
  select.onchange = () => choose(/** @type {HTMLSelectElement} */ (select).value);
  select.closest("label").hidden = names.length < 2;
}

/**
 * Shows which of a group of buttons is pressed.
 * @type {(group: HTMLElement, chosen: string, choose: (value: string) => void) => void}
 */
export function press(group, chosen, choose) {
  for (const button of group.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === chosen));
    button.onclick = () => choose(button.value);
  }
}
