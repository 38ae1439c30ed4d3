// The key to the server's library. It comes in the link that `tabiya web` prints, and is remembered.

import { load, store } from "../common/storage.js";

const address = new URL(location.href);
const given = address.searchParams.get("key");
if (given) {
  // So that no copied address or bookmark has it.
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}

/**
 * An address on the server, with the key.
 * @param {string} path
 */
export function withKey(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("key", given ?? load("key") ?? "");
  return url;
}

/** To be called once the server has accepted the key, so that a stale link cannot lock its owner out. */
export function rememberKey() {
  if (given) store("key", given);
}
