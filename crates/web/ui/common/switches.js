// The masthead's switches for sound and theme.

import { iconButton } from "./controls.js";
import { icon } from "./icons.js";
import { load, store } from "./storage.js";

/** @import { IconName } from "./icons.js" */

/** @param {HTMLElement} place */
export function addSwitches(place) {
  const isDark = () => load("dark") ?? matchMedia("(prefers-color-scheme: dark)").matches;
  place.append(
    toggle("Mute", ["sound", "mute"], "muted", () => load("muted") ?? false),
    toggle("Dark theme", ["moon", "sun"], "dark", isDark, (dark) => {
      document.documentElement.dataset.theme = dark ? "dark" : "light";
    }),
  );
}

/**
 * @param {string} label
 * @param {[IconName, IconName]} icons For off and on.
 * @param {string} key
 * @param {() => boolean} read
 * @param {(isOn: boolean) => void} [apply]
 */
function toggle(label, [off, on], key, read, apply) {
  /** @param {boolean} isOn */
  const show = (isOn) => {
    element.ariaPressed = String(isOn);
    element.replaceChildren(icon(isOn ? on : off));
    apply?.(isOn);
  };
  const element = iconButton(label, off, () => {
    const isOn = element.ariaPressed !== "true";
    store(key, isOn);
    show(isOn);
  });
  show(read());
  addEventListener("storage", () => show(read()));
  return element;
}
