// The address holds all that the reader chose, so that a copied link and the back button lead to the same view.

/** @type {(hash: string) => View} */
export function viewOf(hash) {
  if (!hash.includes("=")) return hash.length > 1 ? { at: hash.slice(1) } : {};
  // A plus sign belongs to a name; it stands for no space.
  return Object.fromEntries(new URLSearchParams(hash.slice(1).replaceAll("+", "%2B")));
}

/** @type {() => View} */
export const currentView = () => viewOf(location.hash);

/**
 * Changes the view, as a step of the history. What is undefined is dropped. With `arrive`, the window and
 * the focus move to the section that the view is `at`.
 * @type {(changes: View, arrive?: boolean) => void}
 */
export function go(changes, arrive = false) {
  const entries = Object.entries({ ...currentView(), ...changes }).filter(([, value]) => value !== undefined);
  const hash = `#${entries.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}`;
  if (hash !== location.hash) history.pushState("seen", "", hash);
  dispatchEvent(new CustomEvent("viewchange", { detail: arrive }));
}
