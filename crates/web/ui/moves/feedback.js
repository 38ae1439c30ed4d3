// A move, for the ears: its sound, and its words for a screen reader.

import { announce } from "../common/notices.js";
import { playSound } from "../common/sounds.js";
import { capitalised, opponent } from "../common/words.js";

/** @import { Scene } from "../protocol.js" */

/** @param {Scene} scene The position after the move. */
export function tellMove({ last, turn, checked, ending }) {
  if (!last) return;
  const isCheck = checked.length > 0;
  playSound(isCheck ? "check" : last.isCapture ? "capture" : "move");
  announce(`${capitalised(opponent(turn))}: ${last.words}${isCheck && !ending ? ", check" : ""}`);
}

/** @param {Scene} scene */
export function tellEnding({ ending }) {
  if (!ending) return;
  playSound("end");
  announce(ending.text);
}

/** @param {Scene} scene A position that was stepped back or jumped to. */
export function tellPlace({ last, turn, number }) {
  const move = turn === "white" ? number - 1 : number;
  announce(
    last ? `After move ${move}, ${capitalised(opponent(turn))}: ${last.words}` : "The start",
  );
}
