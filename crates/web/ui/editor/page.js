// Setting up a position by hand.

import { readFen } from "../analyse/importing.js";
import { isReadAsChess960, tellRepairs } from "../analyse/repairs.js";
import { Board } from "../board/board.js";
import { drawPiece } from "../board/drawings.js";
import { Geometry } from "../board/geometry.js";
import { stage } from "../board/stage.js";
import { button, Field, Options, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { notify } from "../common/notices.js";
import { load, store } from "../common/storage.js";
import { CHESS960, RulesField, STANDARD } from "../common/variants.js";
import { counted, opponent } from "../common/words.js";
import { CastlingField } from "./castling.js";
import { ChecksField } from "./checks.js";
import { inHand, passedSquares, placement } from "./fen.js";

/** @import { Diagram, Hands } from "../board/board.js" */
/** @import { App } from "../main.js" */
/** @import { Piece, Rules, Scene, Side } from "../protocol.js" */

/** @typedef {Omit<Piece, "square"> | "move" | "erase"} Tool */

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
  /** The pieces in hand, which only the FEN's field edits. */
  #inHand = "";
  #castling = new CastlingField();
  #enPassant = new Field("En passant", html("select"));
  #number = new Field("Move number", html("input", { type: "number", min: 1, max: 9999 }));
  #checks = new ChecksField();
  /** The half-move clock, which only the FEN's field edits. */
  #clock = "0";
  #fen = new Field("FEN", html("input", VERBATIM));
  /** @type {Diagram} */
  #diagram = { files: 8, ranks: 8, pieces: [], checked: [], goals: [], last: null };
  /** @type {Scene | undefined} How a game starts under the chosen rules. */
  #start;
  /** @type {Tool} */
  #tool = "move";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const { element } of [
      this.#castling,
      this.#turn,
      this.#enPassant,
      this.#number,
      this.#checks,
    ])
      element.addEventListener("input", () => this.#place(this.#diagram.pieces));
    this.#rules.field.input.addEventListener("change", () =>
      this.#rules.field.check(() => this.#changeRules()),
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
        this.#castling.element,
        html("div", { class: "columns" }, this.#enPassant.element, this.#number.element),
        this.#checks.element,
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
    this.#readFields(fen, pieces);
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
    const [{ backend }, rules] = [this.#app, this.#rules.value];
    const scene = await tellRepairs(backend, rules, fen);
    if (isReadAsChess960(scene)) await this.#rules.fill(this.#app, CHESS960);
    this.#adopt(fen ? await backend.ask("look", { rules, moves: [] }) : scene);
    this.#readFields(scene.fen, scene.pieces);
    this.#place(scene.pieces, scene.fen);
  }

  /** @param {Scene} start */
  #adopt(start) {
    [this.#start, this.#diagram, this.#tool] = [start, { ...start, checked: [] }, "move"];
    this.#showPalettes();
  }

  /** What was set up stays, as far as the new rules have its pieces and squares. */
  async #changeRules() {
    if (!this.#start || placement(this.#diagram) === placement(this.#start))
      return this.#load(null);
    const start = await this.#app.backend.ask("look", { rules: this.#rules.value, moves: [] });
    const squares = new Geometry(start.files, start.ranks, "white").rows().flat();
    const { pieces } = this.#diagram;
    const kept = pieces.flatMap((piece) => {
      const kind = start.kinds.find(({ name }) => name === piece.kind.name);
      return kind && squares.includes(piece.square) ? [{ ...piece, kind }] : [];
    });
    this.#checks.read(start.fen.split(" "));
    this.#inHand = inHand(start.fen);
    this.#adopt(start);
    this.#place(kept);
    if (kept.length < pieces.length)
      notify(`These rules have no place for ${counted(pieces.length - kept.length, "piece")}.`);
  }

  /**
   * @param {string} fen
   * @param {Piece[]} pieces
   */
  #readFields(fen, pieces) {
    this.#inHand = inHand(fen);
    const [, turn, rights = "", passed = "-", ...counters] = fen.split(" ");
    this.#turn.value = turn === "b" ? "b" : "w";
    this.#castling.read(rights, pieces);
    this.#enPassant.input.replaceChildren(new Option(passed, passed));
    [this.#clock = "0", this.#number.input.value = "1"] = this.#checks.read(counters);
  }

  /**
   * @param {Piece[]} pieces
   * @param {string} [fen] If it is known; otherwise it is written from the controls.
   */
  #place(pieces, fen) {
    this.#diagram = { ...this.#diagram, pieces };
    const fields = [
      placement(this.#diagram) + this.#inHand,
      this.#turn.value,
      this.#castling.write(
        this.#diagram,
        this.#start?.isShuffled ? undefined : this.#start?.pieces,
      ),
      this.#offerEnPassant(),
      ...this.#checks.write(),
      this.#clock,
      Math.max(Math.floor(this.#number.input.valueAsNumber) || 1, 1),
    ];
    fen ??= fields.join(" ");
    this.#fen.input.value = fen;
    this.#fen.complain("");
    this.#board.show(this.#diagram, this.#hands());
    store("editor", { rules: this.#rules.value, fen, pieces }, "sessionStorage");
  }

  /** @returns {string} The FEN's field. */
  #offerEnPassant() {
    const list = this.#enPassant.input;
    const squares = passedSquares(this.#diagram, this.#turn.value === "w" ? "white" : "black");
    const chosen = list.value;
    list.replaceChildren(
      new Option("None", "-"),
      ...squares.map((square) => new Option(square, square, false, square === chosen)),
    );
    list.disabled = squares.length === 0;
    return list.value;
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
      (this.#start?.kinds ?? []).map((kind) =>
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
