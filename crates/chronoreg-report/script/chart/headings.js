// Names over groups of columns. Every group gets its name: they stand upright where they do not fit across.

import { centred, INK, label, moved } from "#chart/marks.js";
import { fitted, textWidth } from "#chart/text.js";

/**
 * The marks end just above zero. Groups must be about 12 apart at least.
 * @type {(groups: { name: string, from: number, width: number }[]) => { marks: Mark[], height: number }}
 */
export function headings(groups) {
  if (groups.every(({ name, width }) => textWidth(name) < width)) {
    const marks = groups.map(({ name, from, width }) =>
      label(from + width / 2, -10, name, { ...centred, fill: INK }),
    );
    return { marks, height: groups.length > 0 ? 22 : 0 };
  }
  const names = groups.map(({ name }) => fitted(name, 150, 11));
  const style = { fill: INK, "font-size": 11, transform: "rotate(-90)" };
  return {
    marks: groups.map(({ from, width }, k) => moved(from + width / 2, -5, label(0, 0, names[k], style))),
    height: Math.max(...names.map((name) => textWidth(name, 11))) + 12,
  };
}
