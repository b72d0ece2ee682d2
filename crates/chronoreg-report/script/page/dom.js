// Building the document. Strings become text nodes, so no name is ever read as markup.

import { given } from "#chart/marks.js";

/** @type {<T extends Element = HTMLElement>(selector: string) => T} */
export const find = (selector) => document.querySelector(selector);
/** @type {(selector: string) => HTMLInputElement} */
export const field = (selector) => document.querySelector(selector);

/** @type {<T extends Element>(node: T, ...children: unknown[]) => T} */
export function fill(node, ...children) {
  node.replaceChildren(.../** @type {Node[]} */ (children.flat(Infinity).filter(given)));
  return node;
}

/**
 * Attributes named `on...` are listeners. Attributes and children that are null or false are left out.
 * @type {(tag: string, attributes?: Record<string, unknown>, ...children: unknown[]) => HTMLElement}
 */
export function html(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (given(value)) node.setAttribute(name, String(value));
  }
  return fill(node, children);
}

/** @type {(mark: Mark) => SVGElement} */
export function element({ tag, attributes, children }) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(typeof child === "string" ? child : element(child));
  return node;
}

/**
 * Tells screen readers, and shows at the foot of the window for a moment.
 * @type {(text: string) => void}
 */
export function announce(text) {
  const status = fill(find("#status"), text);
  for (const animation of status.getAnimations()) animation.cancel();
  status.animate({ opacity: [1, 1, 1, 0] }, 3000);
}
