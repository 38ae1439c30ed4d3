// JSON in the browser's storage, which may be full, forbidden, or written by a later version.

import { notify } from "./notices.js";

/** The version of everything that the page stores. Values of any other are left alone. */
const VERSION = 1;
const PREFIX = "tabiya.";

let hasWarned = false;

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any} What `store` was given, or nothing.
 */
export function load(key, area = "localStorage") {
  try {
    const stored = JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
    return stored?.version === VERSION ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `undefined` removes it.
 * @param {Area} [area]
 */
export function store(key, value, area = "localStorage") {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
  } catch {
    if (!hasWarned)
      notify(
        "This cannot be saved: the browser's storage is full or switched off. Download what you want to keep.",
      );
    hasWarned = true;
  }
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
