// Which tab has which item open. This only keeps tabs out of each other's way: revisions keep the
// work safe, also where there are no locks, as over plain HTTP from another machine.

const PREFIX = "tabiya.item.";

/**
 * Takes an item from any tab that has it.
 * @param {string} id
 * @param {() => void} onLost
 * @returns {() => void} What lets it go.
 */
export function claim(id, onLost) {
  let release = () => {};
  /** @type {Promise<void>} */
  const released = new Promise((resolve) => (release = resolve));
  // Where storage is forbidden, so are locks.
  navigator.locks
    ?.request(PREFIX + id, { steal: true }, () => released)
    .catch((error) => error.name === "AbortError" && onLost());
  return release;
}

/** The ids of the items that some tab has open. */
export async function claimed() {
  const held = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
  return new Set(held.map(({ name = "" }) => name.slice(PREFIX.length)));
}
