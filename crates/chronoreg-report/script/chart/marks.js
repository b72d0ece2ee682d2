// Drawings as plain trees, which the page turns into elements and the command line into a file.
// They are styled by attributes alone, so that both look the same.

export const INK = "#1d2733";
export const MUTED = "#56616e";
export const AXIS = "#9aa5b1";
export const GRID = "#e6e9ed";
/** Vermilion and blue, which colour-blind readers can tell apart: activation or a rise, and its opposite. */
export const UP = "#c4500a";
export const DOWN = "#0b62a4";
export const WASH = "#dbe8f4";
export const ALERT = "#b3261e";

const PALETTE = "#0b62a4 #c4500a #12866a #a8509a #8f6c00 #2f7fae #7a5230 #c2416a #6b7f1f #6a5acd".split(" ");
const DASHES = [null, "6 2", "2 2", "8 2 2 2"];

/** @type {(k: number) => string} */
export const colourOf = (k) => PALETTE[k % PALETTE.length];
/** @type {(k: number) => Attributes} */
export const styleOf = (k) => ({ stroke: colourOf(k), "stroke-dasharray": DASHES[k % DASHES.length] });

/** @type {(value: unknown) => boolean} */
export const given = (value) => value !== null && value !== undefined && value !== false;

/**
 * Attributes and children that are null or false are left out. Strings among the children stay text.
 * @type {(tag: string, attributes?: Attributes, ...children: unknown[]) => Mark}
 */
export function svg(tag, attributes = {}, ...children) {
  /** @type {Record<string, string>} */
  const written = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (given(value)) written[name] = String(typeof value === "number" ? +value.toFixed(2) : value);
  }
  return {
    tag,
    attributes: written,
    children: /** @type {Mark[]} */ (children.flat(Infinity).filter(given)),
  };
}

export const centred = { "text-anchor": "middle" };
export const flushRight = { "text-anchor": "end" };

/** @type {(x: number, y: number) => string} */
export const point = (x, y) => `${x.toFixed(1)} ${y.toFixed(1)}`;
/** @type {(x: number, y: number, text: string, more?: Attributes) => Mark} */
export const label = (x, y, text, more = {}) =>
  svg("text", { x, y, dy: "0.35em", fill: MUTED, ...more }, text);
/** @type {(x: number, y: number, ...children: unknown[]) => Mark} */
export const moved = (x, y, ...children) => svg("g", { transform: `translate(${point(x, y)})` }, children);
/** @type {(x: number, y: number, text: string, more?: Attributes) => Mark} */
export const upright = (x, y, text, more = {}) =>
  moved(x, y, label(0, 0, text, { ...centred, transform: "rotate(-90)", ...more }));
/** @type {(d: string, colour: string, more?: Attributes) => Mark} */
export const stroke = (d, colour, more = {}) =>
  svg("path", { d, fill: "none", stroke: colour, "stroke-linejoin": "round", ...more });
/** @type {(text: string) => Mark} */
export const hint = (text) => svg("title", {}, text);

/**
 * The line through some points, which breaks where one is missing.
 * @type {(xs: number[], ys: number[]) => string}
 */
export const through = (xs, ys) =>
  ys
    .map((y, k) => (Number.isFinite(y) ? (Number.isFinite(ys[k - 1]) ? "L" : "M") + point(xs[k], y) : ""))
    .join("");

/**
 * Marks that lead to another view of the page.
 * @type {(href: string, text: string, ...children: unknown[]) => Mark}
 */
export const link = (href, text, ...children) => svg("a", { href }, hint(text), children);

/**
 * An unseen area that takes the pointer and shows the focus.
 * @type {(x: number, y: number, width: number, height: number) => Mark}
 */
export const target = (x, y, width, height) =>
  svg("rect", { class: "target", x, y, width, height, fill: "transparent" });
