// Mouse, pen and touch on a board: clicking, dragging, and drawing with the right button.

/** @import { Pen } from "./arrows.js" */
/** @import { Board } from "./board.js" */
/** @import { Spot } from "./geometry.js" */

/** A press that strays less than this, in squares, is a click. */
const SLACK = 0.15;

/** @param {Board} board */
export function watchPointer(board) {
  const surface = board.squares.element;
  /** @type {{ square: string, start: Spot, isDrawing: boolean, wasSelected: boolean, isDragging: boolean } | undefined} */
  let press;

  const giveUp = () => {
    if (press?.isDragging) board.drop(press.square, press.square);
    press = undefined;
  };

  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  // Focus would turn the arrow keys from stepping through the game to walking the board.
  surface.addEventListener("mousedown", (event) => event.preventDefault());
  surface.addEventListener("pointercancel", giveUp);

  surface.addEventListener("pointerdown", (event) => {
    giveUp();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const [start, isDrawing] = [board.spotAt(event), event.button === 2 || board.pen !== undefined];
    const square = board.geometry.squareAt(start);
    if (!square || !event.isPrimary || event.button === 1) return;
    const wasSelected = board.selected === square;
    if (isDrawing) board.choose(undefined);
    else if (!wasSelected) board.choose(square);
    if (!isDrawing && board.selected !== square) return;
    press = { square, start, isDrawing, wasSelected, isDragging: false };
    surface.setPointerCapture(event.pointerId);
  });

  surface.addEventListener("pointermove", (event) => {
    const spot = board.spotAt(event);
    const square = board.geometry.squareAt(spot);
    surface.classList.toggle("liftable", square !== undefined && board.canLift(square));
    if (!press || press.isDrawing) return;
    // The piece may have been taken while it was held, or the right button may call the move off.
    if (board.selected !== press.square || event.buttons & 2) return giveUp();
    press.isDragging ||=
      Math.hypot(spot.column - press.start.column, spot.row - press.start.row) > SLACK;
    if (press.isDragging) board.carry(press.square, spot);
  });

  surface.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { square: from, isDrawing, wasSelected, isDragging } = press;
    const to = board.geometry.squareAt(board.spotAt(event));
    press = undefined;
    if (isDrawing) return to && board.draw({ from, to, look: penFor(event, board.pen) });
    if (isDragging) board.drop(from, to);
    if (wasSelected && to === from) board.choose(undefined);
  });
}

/**
 * @param {PointerEvent} event
 * @param {Pen} [chosen]
 * @returns {Pen}
 */
function penFor({ shiftKey, ctrlKey, altKey, metaKey }, chosen = "green") {
  const [isRed, isBlue] = [shiftKey || ctrlKey, altKey || metaKey];
  return isRed && isBlue ? "yellow" : isRed ? "red" : isBlue ? "blue" : chosen;
}
