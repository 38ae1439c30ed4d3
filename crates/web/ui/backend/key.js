// The key to the server's library. It comes in the link that `tabiya web` prints, and is remembered.

import { load, store } from "../common/storage.js";

const address = new URL(location.href);
const given = address.searchParams.get("key");
if (given) {
  store("key", given);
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
  url.searchParams.set("key", load("key") ?? given ?? "");
  return url;
}
