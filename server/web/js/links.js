/** Addresses. Everything after the page is in the fragment, which reaches no server's log. */

/** @param {Record<string, string | null | undefined>} fields */
export function fragment(fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${new URLSearchParams(given)}`;
}

/** A link for someone else. @param {string} address The server's public one, if it has one. @param {string} match @param {string} token */
export function invitation(address, match, token) {
  const local = /^https?:\/\/(localhost|127\.|0\.0\.0\.0|\[::1?\])/.test(address);
  const page = address && !local ? address : new URL(".", location.href).href;
  return page + fragment({ match, token });
}
