// A field in which moves are typed.

import { Field, VERBATIM } from "../common/controls.js";
import { html } from "../common/dom.js";

/** @param {(text: string) => Promise<unknown>} play */
export function moveEntry(play) {
  const input = html("input", {
    ...VERBATIM,
    maxlength: 20,
    placeholder: "Type a move, such as Nf3",
  });
  const field = new Field("Move", input);
  field.element.classList.add("entry");
  field.onEnter(async (text) => {
    if (!text.trim()) return;
    // Selected, so that what is typed next replaces it even before the answer is here.
    input.select();
    await play(text);
    if (input.value === text) input.value = "";
  });
  return field.element;
}
