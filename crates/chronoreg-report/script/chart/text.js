// The room that text takes. It is worked out from a table, so a figure is the same wherever it is drawn.

/** These three fonts share their metrics. */
export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

/** The widths of the characters from the space to the tilde, in hundredths of the font's size. */
const WIDTHS =
  `28 28 35 56 56 89 67 19 33 33 39 58 28 33 28 28 56 56 56 56 56 56 56 56 56 56 28 28 58 58 58 56
  102 67 67 72 72 67 61 78 72 28 50 67 56 83 72 78 67 78 72 67 61 72 67 94 67 67 61 28 28 28 47 56
  33 56 56 50 56 56 28 56 56 22 22 50 22 83 56 56 56 56 33 50 28 56 50 72 50 50 50 33 26 33 58`
    .split(/\s+/)
    .map(Number);

/** @type {(text: string, size?: number) => number} */
export function textWidth(text, size = 12) {
  let width = 0;
  for (const letter of text) width += WIDTHS[letter.codePointAt(0) - 32] ?? (letter < "…" ? 62 : 100);
  return (width * size) / 100;
}

/**
 * A text cut to fit `room`. It loses its middle, since names often differ only at their ends.
 * @type {(text: string, room: number, size?: number) => string}
 */
export function fitted(text, room, size = 12) {
  const letters = [...text];
  let cut = text;
  for (let kept = Math.min(letters.length - 1, 200); kept > 1 && textWidth(cut, size) > room; kept--) {
    const tail = Math.floor(kept / 2);
    cut = `${letters.slice(0, kept - tail).join("")}…${letters.slice(-tail).join("")}`;
  }
  return cut;
}

/** @type {(text: string, room: number, size?: number) => string[]} */
export function wrapped(text, room, size = 12) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, size) <= room) lines[lines.length - 1] = longer;
    else lines.push(fitted(word, room, size));
  }
  return lines;
}
