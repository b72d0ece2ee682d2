// A figure as a whole SVG document.

import { INK, label, moved, svg } from "#chart/marks.js";
import { FONT, wrapped } from "#chart/text.js";

const MARGIN = 14;

/** @type {(drawing: Drawing, more?: Attributes) => Mark} */
export const framed = ({ width, height, marks }, more = {}) =>
  svg(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${Math.ceil(width)} ${Math.ceil(height)}`,
      "font-family": FONT,
      "font-size": 12,
      ...more,
    },
    marks,
  );

/**
 * A mark without what only works in the page.
 * @type {(mark: Mark | string) => Mark | string}
 */
function still(mark) {
  if (typeof mark === "string") return mark;
  const children = mark.children
    .filter((child) => typeof child === "string" || child.attributes.class !== "target")
    .map(still);
  return mark.tag === "a" ? svg("g", {}, children) : { ...mark, children };
}

/**
 * The figure under its title and over its caption, on white.
 * @type {(figure: Figure) => Mark}
 */
export function sheet(figure) {
  const title = wrapped(figure.title, figure.width, 16.5);
  const caption = wrapped(figure.caption, figure.width, 11);
  const top = MARGIN + 20 * title.length + 6;
  const bottom = top + figure.height + 14;
  const [width, height] = [figure.width + 2 * MARGIN, bottom + 15 * caption.length + MARGIN / 2].map(
    Math.ceil,
  );
  const marks = [
    svg("title", {}, figure.title),
    svg("rect", { width, height, fill: "white" }),
    title.map((text, k) =>
      label(MARGIN, MARGIN + 8 + 20 * k, text, { fill: INK, "font-size": 15, "font-weight": "bold" }),
    ),
    still(moved(MARGIN, top, figure.marks)),
    caption.map((text, k) => label(MARGIN, bottom + 15 * k, text, { "font-size": 11 })),
  ];
  return framed({ width, height, marks });
}
