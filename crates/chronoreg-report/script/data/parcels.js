// The parcels that the page carries. Without a browser, `src/figure/engine.rs` stands in for this module.

/** @type {(name: string) => boolean} */
export const has = (name) => document.getElementById(`parcel-${name}`) !== null;

/** @type {(name: string) => Promise<unknown>} */
export function unpack(name) {
  const text = atob(document.getElementById(`parcel-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < bytes.length; k++) bytes[k] = text.charCodeAt(k);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
