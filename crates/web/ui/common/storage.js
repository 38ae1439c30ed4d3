// JSON in the browser's storage, which may be full, forbidden, or written by a later version.

import { byId } from "./dom.js";

/** The version of everything that the page stores. Values of a later one are left alone. */
const VERSION = 1;
const PREFIX = "tabiya.";

const WARNING =
  "This is not being saved: the browser’s storage is full, switched off, or from a later Tabiya.";
/** What the library confirms within this time did not need the browser's storage. */
const GRACE_MILLISECONDS = 1500;

/** @type {Map<string, number>} The keys whose latest values could not be stored, with their timers. */
const unsaved = new Map();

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
 * @param {{ isNeeded?: boolean }} [options] Nobody is warned of losing what is not needed.
 * @returns {boolean} Whether it was stored.
 */
export function store(key, value, area = "localStorage", { isNeeded = true } = {}) {
  try {
    if (isFromLaterRelease(key, area)) throw new Error("kept for the release that wrote it");
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
  } catch {
    if (isNeeded && value !== undefined) return warnOf(key);
    forgive(key);
    return false;
  }
  forgive(key);
  return true;
}

/** @param {string} key */
function warnOf(key) {
  if (!unsaved.has(key)) {
    const show = () => (byId("unsaved").textContent ||= WARNING);
    unsaved.set(key, setTimeout(show, GRACE_MILLISECONDS));
  }
  return false;
}

/** @param {string} key */
function forgive(key) {
  clearTimeout(unsaved.get(key));
  if (unsaved.delete(key) && unsaved.size === 0) byId("unsaved").textContent = "";
}

/**
 * @param {string} key
 * @param {Area} area
 */
function isFromLaterRelease(key, area) {
  const version = /^\{"version":(\d+)/.exec(window[area].getItem(PREFIX + key) ?? "");
  return Number(version?.[1]) > VERSION;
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
