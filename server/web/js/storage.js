/** What this browser remembers: the keys to its matches, and a few preferences. */

/**
 * @typedef {object} Held What is kept for one match.
 * @property {Record<string, string>} keys For each seat, its key or its unused invite.
 * @property {Record<string, string>} [invites] Those to hand out.
 * @property {Record<string, string>} [used] The seat that each spent invite opened.
 * @property {string} [watch]
 * @property {boolean} [shared] Whether the holders of the keys share this screen.
 * @property {string[]} [lessons] In a guided battle, those that are over.
 * @property {number} [opened]
 */

/** The 1 is the version of the format. Servers under different prefixes share an origin. */
const PREFIX = `marechal:1:${new URL(".", location.href).pathname}:`;
/** @type {Map<string, string>} Stands in when the browser refuses to store anything. */
const unsaved = new Map();

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Returns whether it will outlast the page. @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, JSON.stringify(value));
    return false;
  }
}

/** @returns {Record<string, Held>} */
export const heldMatches = () => recall("matches", {});

/** @param {string} match @returns {Held} */
export const held = (match) => ({
  keys: {},
  .../** @type {Partial<Held>} */ (heldMatches()[match]),
});

/** @param {string} match @param {Partial<Held>} changes */
export function hold(match, changes) {
  const kept = { ...held(match), ...changes, opened: Date.now() };
  return remember("matches", { ...heldMatches(), [match]: kept });
}

/** @param {string} match */
export function forget(match) {
  const { [match]: _, ...rest } = heldMatches();
  remember("matches", rest);
}
