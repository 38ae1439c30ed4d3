// Stepping through a game, by button and by key.

import { iconButton } from "../common/controls.js";
import { html, isForControl } from "../common/dom.js";
import { guarded } from "../common/notices.js";
import { lineAfter, lineTo } from "./tree.js";

/** @import { MoveNode } from "./tree.js" */

/** @typedef {(node: MoveNode) => MoveNode | undefined} Step */

/** @type {(offset: number) => Step} The neighbouring variation, from where this one branched off. */
const sideways = (offset) => (node) => {
  const branch = lineTo(node).findLast((it) => (it.parent?.children.length ?? 0) > 1);
  const siblings = branch?.parent?.children ?? [];
  return branch && siblings.at((siblings.indexOf(branch) + offset) % siblings.length);
};

/** @type {Record<"first" | "back" | "next" | "last", Step>} */
const STEPS = {
  first: (node) => lineTo(node)[0]?.parent,
  back: (node) => node.parent,
  next: (node) => node.children[0],
  last: (node) => lineAfter(node).at(-1),
};

/** @type {Record<string, Step | undefined>} */
const KEYS = {
  ArrowLeft: STEPS.back,
  ArrowRight: STEPS.next,
  ArrowUp: STEPS.first,
  ArrowDown: STEPS.last,
  Home: STEPS.first,
  End: STEPS.last,
  "Shift ArrowUp": sideways(-1),
  "Shift ArrowDown": sideways(1),
};

/**
 * The row of buttons. The keys work while it is in the document.
 * @param {{ current: () => MoveNode | undefined, go: (node: MoveNode) => unknown, flip: () => void }} viewer
 * @param {HTMLElement[]} extras
 */
export function navigation({ current, go, flip }, ...extras) {
  const take = guarded((/** @type {Step} */ step) => {
    const node = current();
    const next = node && step(node);
    return next && go(next);
  });
  const element = html(
    "div",
    { class: "navigation" },
    iconButton("Flip the board", "flip", flip),
    iconButton("First position", "first", () => void take(STEPS.first)),
    iconButton("Previous move", "back", () => void take(STEPS.back)),
    iconButton("Next move", "next", () => void take(STEPS.next)),
    iconButton("Last move", "last", () => void take(STEPS.last)),
    ...extras,
  );
  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (!element.isConnected || event.defaultPrevented || isModified || isForControl(event)) return;
    const step = KEYS[event.shiftKey ? `Shift ${event.key}` : event.key];
    if (step) void take(step);
    else if (event.key === "f") flip();
    else return;
    event.preventDefault();
  });
  return element;
}
