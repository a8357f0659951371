/** Addresses. Everything after the page is in the fragment, which reaches no server's log. */

/** @param {Record<string, string | null | undefined>} fields */
export function fragment(fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${new URLSearchParams(given)}`;
}

/** Whether an address works only on this computer. @param {string} address */
export const isLocal = (address) =>
  /^https?:\/\/(localhost[:/]|127\.|0\.0\.0\.0|\[::1?\])/.test(address);

/**
 * The page's address for someone else.
 * @param {string} given The server's public one, if it has one.
 */
export function publicAddress(given) {
  return given && !isLocal(given) ? given : new URL(".", location.href).href;
}
