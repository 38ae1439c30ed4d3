// Telling the person: on screen for a moment, or through a screen reader.

import { byId, html } from "./dom.js";

const SHOWN_MILLISECONDS = 6000;
const UNDO_MILLISECONDS = 20_000;
const KEPT_ANNOUNCEMENTS = 4;

let hiding = 0;

/**
 * @param {string} text
 * @param {() => unknown} [undo] Offered with a button.
 */
export function notify(text, undo) {
  const notice = byId("notice");
  notice.textContent = text;
  if (undo) {
    const button = notice.appendChild(html("button", { type: "button" }, "Undo"));
    button.addEventListener("click", () => {
      notice.textContent = "";
      void guarded(undo)();
    });
  }
  clearTimeout(hiding);
  hiding = setTimeout(
    () => (notice.textContent = ""),
    undo ? UNDO_MILLISECONDS : SHOWN_MILLISECONDS,
  );
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(html("p", {}, text));
  if (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/** @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  // A word with a digit in it is a square or a move, whose case matters.
  return text.replace(/^[a-z](?=[a-z]*\b)/, (first) => first.toUpperCase());
}

/**
 * Makes an event handler of `work`, whose failure is shown unless it was only called off.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => unknown} work
 * @returns {(...values: Arguments) => Promise<void>}
 */
export function guarded(work) {
  return async (...values) => {
    try {
      await work(...values);
    } catch (error) {
      if (!isAbort(error)) notify(messageOf(error));
    }
  };
}
