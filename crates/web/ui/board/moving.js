// Hands that play the legal moves of a scene, and ask what a pawn should become.

import { html } from "../common/dom.js";
import { guarded } from "../common/notices.js";
import { drawPiece } from "./drawings.js";
import { placeAt } from "./geometry.js";
import { placeInHand } from "./pocket.js";

/** @import { Choice, Scene } from "../protocol.js" */
/** @import { Arrow } from "./arrows.js" */
/** @import { Board, Hands } from "./board.js" */

/**
 * The moves that pointing from one square to another can mean; the best promotion is first.
 * @param {Scene} scene
 * @param {string} from
 * @param {string | undefined} to
 */
export function choicesBetween(scene, from, to) {
  const own = scene.choices.filter((choice) => choice.from === from);
  // In Chess960 a king's step may end where castling would; castling then needs the rook.
  const readings = [
    own.filter((choice) => choice.to === to && !choice.partner),
    own.filter((choice) => choice.partner === to),
    own.filter((choice) => choice.to === to),
  ];
  return readings.find((choices) => choices.length > 0) ?? [];
}

/**
 * The arrow that shows how to play a move, if that is legal.
 * @param {Scene} scene
 * @param {string | undefined} uci
 * @param {Arrow["look"]} look
 * @returns {Arrow[]}
 */
export function arrowFor(scene, uci, look) {
  const choice = scene.choices.find((it) => it.uci === uci);
  if (!choice) return [];
  const { from, to, partner, promotion } = choice;
  const dropped = scene.standings[scene.turn].hand.find((kind) => placeInHand(kind) === from);
  if (dropped) return [{ from: to, to, look, piece: { kind: dropped, side: scene.turn } }];
  if (from === "pass") return [];
  // A king that castles by one square, or none, would seem to step there.
  const isShort = Math.abs(from.charCodeAt(0) - to.charCodeAt(0)) < 2;
  const piece = promotion ? { kind: promotion, side: scene.turn } : undefined;
  return [{ from, to: partner && isShort ? partner : to, look, piece }];
}

/**
 * @param {Board} board
 * @param {Scene} scene
 * @param {(choice: Choice) => Promise<unknown>} play
 * @returns {Hands}
 */
export function legalHands(board, scene, play) {
  return {
    canLift: (piece) => piece.side === scene.turn,
    targets: (from) =>
      scene.choices
        .filter((choice) => choice.from === from)
        .flatMap((choice) => [choice.to, choice.partner ?? choice.to])
        .filter((square) => square !== from),
    move: guarded(async (from, to) => {
      try {
        const choices = choicesBetween(scene, from, to);
        const choice = choices.length > 1 ? await pickPromotion(board, scene, choices) : choices[0];
        if (choice) await play(choice);
      } finally {
        board.restore();
      }
    }),
  };
}

/**
 * @param {Board} board
 * @param {Scene} scene
 * @param {Choice[]} choices
 * @returns {Promise<Choice | undefined>}
 */
function pickPromotion(board, scene, choices) {
  const wasKeyed = board.element.contains(document.activeElement);
  const picker = html("div", { class: "promotion", role: "group", "aria-label": "Promote to" });
  return new Promise((resolve) => {
    /** @param {Choice} [choice] */
    const close = (choice) => {
      board.element.removeEventListener("change", cancel);
      picker.remove();
      if (wasKeyed) board.squares.focus();
      resolve(choice);
    };
    const cancel = () => close();
    const buttons = choices.map((choice, index) => {
      const kind =
        choice.promotion ?? scene.pieces.find((piece) => piece.square === choice.from)?.kind;
      const button = html(
        "button",
        { type: "button", "aria-label": kind?.name },
        kind && drawPiece(kind, scene.turn),
      );
      placeAt(button, optionSpot(board, choice.to, index));
      // The press that opened the picker ends in a click, which must not choose.
      let isPressed = false;
      button.addEventListener("pointerdown", () => (isPressed = true));
      button.addEventListener(
        "click",
        ({ detail }) => (isPressed || detail === 0) && close(choice),
      );
      return button;
    });
    picker.addEventListener("pointerdown", ({ target }) => target === picker && close());
    picker.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
      const named = choices.find((choice) => choice.promotion?.letter === event.key.toUpperCase());
      if (step)
        buttons
          .at((buttons.findIndex((it) => it === event.target) + step) % buttons.length)
          ?.focus();
      else if (named || event.key === "Escape") close(named);
      else return;
      event.preventDefault();
    });
    picker.append(...buttons);
    board.element.append(picker);
    board.element.addEventListener("change", cancel);
    buttons[0]?.focus();
  });
}

/**
 * The options run from the square towards the middle, and on in the next file if they must.
 * @param {Board} board
 * @param {string} square
 * @param {number} index
 */
function optionSpot({ geometry }, square, index) {
  const { column, row } = geometry.spotOf(square);
  const isHigh = row < geometry.ranks / 2;
  const room = isHigh ? geometry.ranks - row : row + 1;
  return {
    column: column + (column < geometry.files / 2 ? 1 : -1) * Math.floor(index / room),
    row: row + (isHigh ? 1 : -1) * (index % room),
  };
}
