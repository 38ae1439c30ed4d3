// A board of any size. It knows no rules: its `hands` say what may be lifted, and where it may go.

import { html } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { SIDES } from "../common/words.js";
import { Arrows, toggled } from "./arrows.js";
import { Geometry, placeAt } from "./geometry.js";
import { Pieces } from "./pieces.js";
import { Pocket, placeInHand } from "./pocket.js";
import { watchPointer } from "./pointer.js";
import { Squares } from "./squares.js";

/** @import { Piece, Scene, Side } from "../protocol.js" */
/** @import { Arrow, Pen } from "./arrows.js" */
/** @import { Spot } from "./geometry.js" */

/** @typedef {Pick<Scene, "files" | "ranks" | "pieces" | "checked" | "goals" | "last"> & Partial<Pick<Scene, "standings" | "turn">>} Diagram */

/**
 * @typedef {object} Hands
 * @property {(piece: Piece) => boolean} canLift
 * @property {(from: string) => string[] | undefined} targets Nothing means anywhere, even off the board.
 * @property {(from: string, to: string | undefined) => unknown} move It must show the board again.
 * @property {(square: string | undefined) => boolean} [touch] Hears a click first; true ends it there.
 */

/** @type {Hands} */
export const NO_HANDS = { canLift: () => false, targets: () => [], move: () => {} };

export class Board {
  geometry = new Geometry(8, 8, "white");
  squares = new Squares((square) => this.#chooseAloud(square));
  /** They stand outside the board's element, where the page puts them. */
  pockets = { white: new Pocket(this, "white"), black: new Pocket(this, "black") };
  /** @type {string | undefined} A square, or a place in the hand. */
  selected;
  /** @type {Pen | undefined} While one is chosen, any pointer and the keyboard draw. */
  pen;
  /** @type {((arrow: Arrow) => unknown) | undefined} Who keeps the drawings; else a click wipes them. */
  keeper;
  /** @type {string | undefined} Where the keyboard has begun an arrow. */
  #penAt;
  #pieces = new Pieces();
  #arrows = new Arrows();
  #badge = html("div", { class: "badge", "aria-hidden": "true" });
  element = html(
    "div",
    { class: "board" },
    this.squares.element,
    this.#pieces.element,
    this.#arrows.element,
    this.#badge,
  );
  #hands = NO_HANDS;
  /** @type {Diagram} */
  #diagram = { files: 8, ranks: 8, pieces: [], checked: [], goals: [], last: null };
  /** @type {{ given: Arrow[], drawn: Arrow[], premove: string[], hovered?: string, badged?: string }} */
  #marks = { given: [], drawn: [], premove: [] };

  constructor() {
    this.#lay(this.geometry);
    watchPointer(this);
  }

  /**
   * @param {Diagram} diagram
   * @param {Hands} [hands]
   */
  show(diagram, hands = NO_HANDS) {
    const { files, ranks, bottom } = this.geometry;
    if (diagram.files !== files || diagram.ranks !== ranks)
      this.#lay(new Geometry(diagram.files, diagram.ranks, bottom));
    if (diagram !== this.#diagram) {
      this.#marks = { given: [], drawn: [], premove: [] };
      this.element.dispatchEvent(new Event("change"));
    }
    [this.#diagram, this.#hands] = [diagram, hands];
    this.#pieces.show(diagram.pieces, this.geometry);
    if (this.selected && !this.canLift(this.selected)) this.selected = undefined;
    this.#mark();
  }

  /** @param {Side} bottom */
  orient(bottom) {
    if (bottom === this.geometry.bottom) return;
    this.#lay(new Geometry(this.geometry.files, this.geometry.ranks, bottom));
    this.restore();
  }

  /** Puts back what was moved by hand. */
  restore() {
    this.show(this.#diagram, this.#hands);
  }

  /** @param {Arrow[]} arrows */
  point(arrows) {
    this.#marks.given = arrows;
    this.#arrows.show([...arrows, ...this.#marks.drawn], this.geometry);
  }

  /** @param {string[]} squares */
  markPremove(squares) {
    this.#marks.premove = squares;
    this.#mark();
  }

  /**
   * Sets a mark such as ?? on the corner of a square, until another position is shown.
   * @param {string} square
   * @param {string} text
   * @param {string} look
   */
  badge(square, text, look) {
    this.#marks.badged = square;
    this.#badge.replaceChildren(html("span", { class: look }, text));
    this.#mark();
  }

  /** @param {string} square */
  canLift(square) {
    const piece = this.#pieceAt(square);
    return piece !== undefined && this.#hands.canLift(piece);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Spot}
   */
  spotAt({ clientX, clientY }) {
    const { left, top, width, height } = this.squares.element.getBoundingClientRect();
    const { files, ranks } = this.geometry;
    return { column: ((clientX - left) / width) * files, row: ((clientY - top) / height) * ranks };
  }

  pass() {
    this.#hands.move("pass", this.#hands.targets("pass")?.[0]);
  }

  /** @param {string | undefined} to Where the drag of the selected piece has ended. */
  dropFromHand(to) {
    this.choose(this.selected && this.#allows(this.selected, to) ? to : undefined);
  }

  /**
   * A click or Enter on a square: it picks a piece up, or puts the selected one there.
   * @param {string | undefined} square
   */
  choose(square) {
    const from = this.selected;
    this.selected = undefined;
    if (square && !this.keeper) this.#marks.drawn = [];
    if (!this.#hands.touch?.(square) && square) {
      if (from && this.#allows(from, square)) this.#hands.move(from, square);
      else if (this.canLift(square)) this.selected = square;
    }
    this.#mark();
  }

  /**
   * @param {string} from
   * @param {Spot} spot
   */
  carry(from, spot) {
    this.#pieces.carry(from, spot);
    const hovered = this.geometry.squareAt(spot);
    if (hovered === this.#marks.hovered) return;
    this.#marks.hovered = hovered;
    this.#mark();
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  drop(from, to) {
    const isMove = this.selected === from && to !== from && this.#allows(from, to);
    this.#pieces.setDown(this.geometry.spotOf(isMove && to ? to : from));
    this.#marks.hovered = undefined;
    if (to !== from) this.selected = undefined;
    if (isMove) this.#hands.move(from, to);
    this.#mark();
  }

  /** @param {Arrow} arrow */
  draw(arrow) {
    if (this.keeper) this.keeper(arrow);
    else this.showDrawn(toggled(this.#marks.drawn, arrow));
  }

  /** @param {Arrow[]} arrows */
  showDrawn(arrows) {
    this.#marks.drawn = arrows;
    this.point(this.#marks.given);
  }

  /**
   * The same from the keyboard, where nobody may be looking at the dots.
   * @param {string | undefined} square
   */
  #chooseAloud(square) {
    if (this.pen) return this.#drawAloud(square, this.pen);
    const from = this.selected;
    const isMove = from && square && square !== from && this.#allows(from, square);
    this.choose(square === from ? undefined : square);
    if (this.selected) {
      const targets = this.#hands.targets(this.selected);
      const reach = targets ? [...new Set(targets)].join(", ") || "no square" : "any square";
      announce(
        `The ${this.#pieces.at(this.selected)?.kind.name} on ${this.selected} can go to ${reach}`,
      );
    } else if (from && !isMove) {
      announce(square && square !== from ? `It cannot go to ${square}` : "Put back");
    }
  }

  /**
   * @param {string | undefined} square
   * @param {Pen} look
   */
  #drawAloud(square, look) {
    const from = this.#penAt;
    this.#penAt = from ? undefined : square;
    if (from && square) this.draw({ from, to: square, look });
    else announce(square ? `Drawing from ${square}` : "Nothing is drawn");
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  #allows(from, to) {
    return this.#hands.targets(from)?.some((target) => target === to) ?? true;
  }

  /**
   * @param {string} square Or a place in a hand. Both sides have the same places.
   * @returns {Piece | undefined}
   */
  #pieceAt(square) {
    const held = SIDES.flatMap((side) => this.#liftableInHand(side));
    return held.find((piece) => piece.square === square) ?? this.#pieces.at(square);
  }

  /** @param {Side} side */
  #liftableInHand(side) {
    return (this.#diagram.standings?.[side].hand ?? [])
      .map((kind) => ({ square: placeInHand(kind), side, kind }))
      .filter((piece) => this.#hands.canLift(piece));
  }

  #markPockets() {
    for (const side of SIDES) {
      const hand = this.#diagram.standings?.[side].hand ?? [];
      const isToMove = side === this.#diagram.turn;
      this.pockets[side].show(hand, {
        canDrop: this.#liftableInHand(side).length > 0,
        premove: this.#marks.premove[0],
        canPass: isToMove && Boolean(this.#hands.targets("pass")?.length),
      });
    }
  }

  /** @param {Geometry} geometry */
  #lay(geometry) {
    this.geometry = geometry;
    this.element.style.setProperty("--files", String(geometry.files));
    this.element.style.setProperty("--ranks", String(geometry.ranks));
    this.element.dispatchEvent(new Event("resize"));
    this.squares.lay(geometry);
    this.#pieces.clear();
  }

  #mark() {
    const { last, checked, goals } = this.#diagram;
    const { given, premove, hovered, badged } = this.#marks;
    const targets = (this.selected && this.#hands.targets(this.selected)) || [];
    for (const [square, cell] of this.squares.cells) {
      const piece = this.#pieces.at(square);
      const marks = {
        last: square === last?.from || square === last?.to,
        check: checked.includes(square),
        goal: goals.includes(square),
        target: targets.includes(square),
        occupied: piece !== undefined,
        premove: premove.includes(square),
        hovered: square === hovered,
      };
      for (const [name, isSet] of Object.entries(marks)) cell.classList.toggle(name, isSet);
      cell.ariaSelected = String(square === this.selected);
      const words = [
        square,
        piece && `${piece.side} ${piece.kind.name}`,
        marks.check && "in check",
        marks.goal && "goal",
        marks.target && "possible move",
      ];
      cell.ariaLabel = words.filter(Boolean).join(", ");
    }
    this.#markPockets();
    this.#badge.hidden = !badged;
    if (badged) placeAt(this.#badge, this.geometry.spotOf(badged));
    this.point(given);
  }
}
