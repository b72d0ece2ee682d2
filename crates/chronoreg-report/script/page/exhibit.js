// A figure in the page: its title, its caption, the keys that walk its links, and its downloads.

import { clamp } from "#base/lists.js";
import { framed, sheet } from "#chart/sheet.js";
import { announce, element, fill, html } from "#page/dom.js";

/** Pixels of a PNG to one of the page: 300 to the inch at the figure's own size. */
const SHARPNESS = 300 / 96;

/** @type {(figure: Figure) => string} */
function documentOf(figure) {
  // XML forbids some characters that a name may hold.
  return new XMLSerializer()
    .serializeToString(element(sheet(figure)))
    .replace(/(?!\n)[\p{Cc}\ufffe\uffff]/gu, " ");
}

/** @type {(figure: Figure) => Promise<Blob>} */
async function pictureOf(figure) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(documentOf(figure))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(
    Math.round(image.width * SHARPNESS),
    Math.round(image.height * SHARPNESS),
  );
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @type {(figure: Figure, format: string) => Promise<void>} */
async function download(figure, format) {
  const file =
    format === "svg" ? new Blob([documentOf(figure)], { type: "image/svg+xml" }) : await pictureOf(figure);
  const name = figure.title.match(/[\p{L}\p{N}]+/gu).join("-");
  html("a", { href: URL.createObjectURL(file), download: `${name}.${format}` }).click();
}

/**
 * A drawing is one stop for the Tab key, however many links it has. The arrow keys move among them.
 * @type {(drawing: SVGElement) => void}
 */
function walkable(drawing) {
  /** @type {(HTMLElement | SVGElement)[]} */
  const links = [...drawing.querySelectorAll("a")];
  const stopAt = (stop) => {
    for (const link of links) link.setAttribute("tabindex", link === stop ? "0" : "-1");
  };
  stopAt(links[0]);
  drawing.setAttribute("role", links.length > 0 ? "group" : "img");
  drawing.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next =
      links[clamp(links.indexOf(/** @type {SVGElement} */ (event.target)) + step, 0, links.length - 1)];
    stopAt(next);
    next.focus();
    announce(next.querySelector("title").textContent);
  };
}

/**
 * Draws a figure for the room that it has, so that its text keeps its size. One that needs more scrolls.
 * @type {(place: HTMLElement, draw: (width: number) => Figure | null | Promise<Figure | null>) => Promise<void>}
 */
export async function exhibit(place, draw) {
  place.hidden = false;
  const room = place.clientWidth;
  const figure = await draw(room);
  place.hidden = !figure;
  if (!figure) return void fill(place);
  const drawing = element(framed(figure, { "aria-label": figure.title }));
  walkable(drawing);
  const saver = (format) =>
    html(
      "button",
      {
        "aria-label": `Download ${format.toUpperCase()}: ${figure.title}`,
        onclick: () => download(figure, format),
      },
      format.toUpperCase(),
    );
  const scrolls = figure.width > room + 1;
  fill(
    place,
    html(
      "div",
      { class: "heading" },
      html("h3", {}, figure.title),
      html("span", { class: "downloads" }, "Download", saver("svg"), saver("png")),
    ),
    html(
      "div",
      { class: scrolls && "scroll", tabindex: scrolls && !drawing.querySelector("a") && 0 },
      drawing,
    ),
    html("figcaption", {}, figure.caption),
  );
}
