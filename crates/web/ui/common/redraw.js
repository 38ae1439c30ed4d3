// Drawing a list again under someone's hands: the focus, the scrolling and a click in progress stay.

import { html, setChildren } from "./dom.js";

/** @import { Child } from "./dom.js" */

const CONTROLS = "button, a, input";

/** @type {Map<Element, () => void> | undefined} While a pointer is down, what waits for it to rise. */
let postponed;

addEventListener("pointerdown", () => (postponed ??= new Map()), { capture: true });
for (const type of ["pointerup", "pointercancel", "contextmenu", "change", "blur"]) {
  addEventListener(type, () => {
    // The click comes after the release.
    setTimeout(() => {
      const waiting = postponed?.values() ?? [];
      postponed = undefined;
      for (const draw of waiting) draw();
    });
  });
}

/**
 * Replaces an element's children, unless they look the same. A row is known by its `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function redraw(element, children) {
  if (postponed && element.matches(":active"))
    return void postponed.set(element, () => redraw(element, children));
  postponed?.delete(element);
  const fresh = [...html("div", {}, ...children).childNodes];
  const old = [...element.childNodes];
  if (fresh.length === old.length && fresh.every((it, index) => it.isEqualNode(old[index] ?? null)))
    return;

  const refocus = noteFocus(element);
  const scrolled = [...element.querySelectorAll("ul")].map((list) => list.scrollTop);
  setChildren(element, fresh);
  element.querySelectorAll("ul").forEach((list, index) => (list.scrollTop = scrolled[index] ?? 0));
  refocus();
}

/**
 * @param {Element} element
 * @returns What gives the focus to the same control, or to the row that has taken its row's place.
 */
function noteFocus(element) {
  const focused = document.activeElement;
  if (!focused || !element.contains(focused)) return () => {};
  const rows = () => [...element.querySelectorAll("[data-key]")];
  const row = focused.closest("[data-key]");
  const [key, place] = [row?.getAttribute("data-key"), row ? rows().indexOf(row) : -1];
  const index = [...(row ?? element).querySelectorAll(CONTROLS)].indexOf(focused);
  return () => {
    const same = row ? rows().find((it) => it.getAttribute("data-key") === key) : element;
    const control =
      same?.querySelectorAll(CONTROLS)[index] ??
      (rows()[place] ?? rows().at(-1))?.querySelector(CONTROLS);
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  };
}
