// Setting up a position by hand.

import { readFen } from "../analyse/importing.js";
import { Board } from "../board/board.js";
import { drawPiece } from "../board/drawings.js";
import { Geometry } from "../board/geometry.js";
import { stage } from "../board/stage.js";
import { button, Field, Options, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { load, store } from "../common/storage.js";
import { RulesField, STANDARD } from "../common/variants.js";
import { opponent } from "../common/words.js";

/** @import { Diagram, Hands } from "../board/board.js" */
/** @import { App } from "../main.js" */
/** @import { Kind, Piece, Rules, Side } from "../protocol.js" */

/** @typedef {Omit<Piece, "square"> | "move" | "erase"} Tool */

const CASTLING = { K: "White short", Q: "White long", k: "Black short", q: "Black long" };

export class EditorPage {
  title = "Board editor";
  #app;
  #board = new Board();
  #palettes = {
    above: html("div", { class: "palette" }),
    below: html("div", { class: "palette" }),
  };
  #rules = new RulesField();
  #turn = new Options("To move", [
    ["w", "White"],
    ["b", "Black"],
  ]);
  #castling = Object.keys(CASTLING).map((value) => html("input", { type: "checkbox", value }));
  #fen = new Field("FEN", html("input", VERBATIM));
  /** @type {Diagram} */
  #diagram = { files: 8, ranks: 8, pieces: [], checked: [], goals: [], last: null };
  /** @type {Kind[]} */
  #kinds = [];
  /** @type {Tool} */
  #tool = "move";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const labels = Object.values(CASTLING).map((label, index) =>
      html("label", {}, this.#castling[index], label),
    );
    const castling = html(
      "fieldset",
      { class: "checks" },
      html("legend", {}, "Castling"),
      ...labels,
    );
    for (const control of [castling, this.#turn.element])
      control.addEventListener("change", () => this.#place(this.#diagram.pieces));
    this.#rules.field.input.addEventListener("change", () =>
      this.#rules.field.check(() => this.#load(null)),
    );
    this.#fen.input.addEventListener("change", () =>
      this.#fen.check(() => this.#load(this.#fen.input.value)),
    );
    const flip = () => {
      this.#board.orient(opponent(this.#board.geometry.bottom));
      this.#showPalettes();
    };
    /** @param {(record: import("../protocol.js").GameRecord) => Promise<unknown>} use */
    const ifPlayable = (use) => () =>
      this.#fen.check(async () =>
        use(await readFen(app, this.#rules.value, this.#fen.input.value)),
      );
    const analyse = ifPlayable((record) =>
      app.pages.analyse.open(record, { side: this.#board.geometry.bottom }),
    );
    const panel = [
      html("header", {}, html("h2", {}, "Board editor")),
      html(
        "div",
        { class: "stack form" },
        this.#rules.field.element,
        this.#turn.element,
        castling,
        this.#fen.element,
        html(
          "div",
          { class: "row" },
          button("Analyse", analyse, { icon: "lens", look: "primary" }),
          button(
            "Play from here",
            ifPlayable((record) => app.pages.play.offer(record)),
            { icon: "play" },
          ),
        ),
      ),
      html(
        "div",
        { class: "actions" },
        button("Start position", () => this.#load(null), { icon: "again", look: "stacked" }),
        button("Clear board", () => this.#place([]), { icon: "bin", look: "stacked" }),
        button("Flip", flip, { icon: "flip", look: "stacked" }),
      ),
    ];
    this.element = stage(this.#board, { ...this.#palettes, panel });
    this.element.classList.add("editor");
  }

  async enter() {
    const { rules = STANDARD, fen = null, pieces } = load("editor", "sessionStorage") ?? {};
    await this.#rules.fill(this.#app, rules);
    await this.#load(pieces ? null : fen);
    if (!pieces) return;
    // What was being set up may be no legal position yet.
    this.#readFields(fen);
    this.#place(pieces);
  }

  leave() {}

  /** @param {{ rules: Rules, fen?: string }} position */
  open(position) {
    store("editor", position, "sessionStorage");
    return this.#app.go("editor");
  }

  /** @param {string | null} fen */
  async #load(fen) {
    const scene = await this.#app.backend.ask("look", { rules: this.#rules.value, fen, moves: [] });
    [this.#diagram, this.#kinds, this.#tool] = [{ ...scene, checked: [] }, scene.kinds, "move"];
    this.#readFields(scene.fen);
    this.#showPalettes();
    this.#place(scene.pieces, scene.fen);
  }

  /** @param {string} fen */
  #readFields(fen) {
    const [, turn, rights = ""] = fen.split(" ");
    this.#turn.value = turn === "b" ? "b" : "w";
    for (const box of this.#castling) box.checked = rights.includes(box.value);
  }

  /**
   * @param {Piece[]} pieces
   * @param {string} [fen] If it is known; otherwise it is written from the controls.
   */
  #place(pieces, fen) {
    this.#diagram = { ...this.#diagram, pieces };
    const rights = this.#castling.map((box) => (box.checked ? box.value : "")).join("");
    fen ??= `${placement(this.#diagram)} ${this.#turn.value} ${rights || "-"} - 0 1`;
    this.#fen.input.value = fen;
    this.#fen.complain("");
    this.#board.show(this.#diagram, this.#hands());
    store("editor", { rules: this.#rules.value, fen, pieces }, "sessionStorage");
  }

  /** @returns {Hands} */
  #hands() {
    const { pieces } = this.#diagram;
    /** @param {(string | undefined)[]} squares */
    const without = (...squares) => pieces.filter((piece) => !squares.includes(piece.square));
    /** @param {string} square */
    const at = (square) => pieces.find((piece) => piece.square === square);
    return {
      canLift: () => this.#tool === "move",
      targets: () => undefined,
      move: (from, to) => {
        const moved = at(from);
        this.#place([...without(from, to), ...(moved && to ? [{ ...moved, square: to }] : [])]);
      },
      touch: (square) => {
        const tool = this.#tool;
        if (!square || tool === "move") return false;
        const isErased =
          tool === "erase" ||
          (at(square)?.side === tool.side && at(square)?.kind.letter === tool.kind.letter);
        this.#place([...without(square), ...(isErased ? [] : [{ ...tool, square }])]);
        return true;
      },
    };
  }

  #showPalettes() {
    const { bottom } = this.#board.geometry;
    /** @param {Side} side */
    const pieces = (side) =>
      this.#kinds.map((kind) =>
        this.#toolButton({ side, kind }, `${side} ${kind.name}`, drawPiece(kind, side)),
      );
    setChildren(this.#palettes.above, pieces(opponent(bottom)));
    setChildren(this.#palettes.below, [
      this.#toolButton("move", "Move pieces", icon("hand")),
      ...pieces(bottom),
      this.#toolButton("erase", "Remove pieces", icon("bin")),
    ]);
  }

  /**
   * @param {Tool} tool
   * @param {string} label
   * @param {Element} picture
   */
  #toolButton(tool, label, picture) {
    const element = html(
      "button",
      {
        type: "button",
        "aria-label": label,
        title: label,
        "aria-pressed": String(tool === this.#tool),
      },
      picture,
    );
    element.addEventListener("click", () => {
      this.#tool = tool;
      for (const other of this.element.querySelectorAll(".palette button"))
        other.ariaPressed = String(other === element);
    });
    // A piece may also be dragged from here onto a square.
    element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
    element.addEventListener("pointerup", ({ clientX, clientY }) => {
      const square = document
        .elementFromPoint(clientX, clientY)
        ?.closest("[data-square]")
        ?.getAttribute("data-square");
      if (square && typeof tool === "object")
        this.#place([
          ...this.#diagram.pieces.filter((it) => it.square !== square),
          { ...tool, square },
        ]);
    });
    return element;
  }
}

/**
 * The first field of a FEN.
 * @param {Diagram} diagram
 */
function placement({ files, ranks, pieces }) {
  const letters = new Map(
    pieces.map(({ square, side, kind }) => [
      square,
      side === "white" ? kind.letter : kind.letter.toLowerCase(),
    ]),
  );
  const rows = new Geometry(files, ranks, "white")
    .rows()
    .map((row) => row.map((square) => letters.get(square) ?? " ").join(""));
  return rows.join("/").replace(/ +/g, (gap) => String(gap.length));
}
