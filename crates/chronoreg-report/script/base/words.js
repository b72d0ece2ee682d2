// Numbers and names as the reader sees them. The embedded engine has no `Intl`.

/** @type {(count: number) => string} */
export const whole = (count) => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(value: number, digits?: number) => string} */
export const number = (value, digits = 3) =>
  Number.isFinite(value) ? String(+value.toPrecision(digits)).replace(/^-/, "−") : "–";
/** @type {(value: number) => string} */
export const signed = (value) =>
  Number.isFinite(value) ? (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2) : "–";
/** @type {(share: number) => string} */
export const percent = (share) => `${number(100 * share, 2)}%`;

/**
 * Rounding never makes a probability look certain, or impossible.
 * @type {(value: number) => string}
 */
export const probability = (value) => (value > 0.995 ? ">0.99" : value < 0.005 ? "<0.01" : value.toFixed(2));

/** @type {(value: number) => string} */
export function qValue(value) {
  if (!Number.isFinite(value)) return "–";
  return value < 1e-30 ? "<1e-30" : value < 0.001 ? value.toExponential(0) : number(value, 2);
}

/**
 * The first few names, as in "A, B, C and 4 more".
 * @type {(names: string[], most?: number) => string}
 */
export function listed(names, most = 6) {
  const shown = names.length > most ? [...names.slice(0, most), `${whole(names.length - most)} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

/**
 * The sentences that apply, as one text.
 * @type {(...parts: unknown[]) => string}
 */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * A text that sorts as people expect: ts2 before ts10, whatever the case.
 * @type {(name: string) => string}
 */
export const sortable = (name) => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"));

/** An option of a figure that the result cannot satisfy. Its message is for the user. */
export class Refusal extends Error {
  name = "Refusal";
}
