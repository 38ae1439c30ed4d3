// Writing in a study: comments, marks, and a pen for those who have no right button.

import { PENS } from "../board/arrows.js";
import { button, Field, Options } from "../common/controls.js";
import { html } from "../common/dom.js";
import { capitalised, legible, moveNumber } from "../common/words.js";
import { withArrows, withWords, wordsOf } from "../moves/comments.js";
import { setNotes } from "../moves/tree.js";
import { editTags } from "./tags.js";

/** @import { Pen } from "../board/arrows.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Study } from "./study.js" */
/** @import { Edit } from "./view.js" */

/** @typedef {[number: number, symbol: string, meaning: string]} Glyph */

/** @type {{ label: string, isExclusive: boolean, glyphs: Glyph[] }[]} */
const MARKS = [
  {
    label: "The move",
    isExclusive: true,
    glyphs: [
      [3, "!!", "Brilliant move"],
      [1, "!", "Good move"],
      [5, "!?", "Interesting move"],
      [6, "?!", "Dubious move"],
      [2, "?", "Mistake"],
      [4, "??", "Blunder"],
    ],
  },
  {
    label: "The position",
    isExclusive: true,
    glyphs: [
      [18, "+-", "White is winning"],
      [16, "±", "White is better"],
      [14, "⩲", "White is slightly better"],
      [10, "=", "Equal"],
      [13, "∞", "Unclear"],
      [15, "⩱", "Black is slightly better"],
      [17, "∓", "Black is better"],
      [19, "-+", "Black is winning"],
    ],
  },
  {
    label: "Other marks",
    isExclusive: false,
    glyphs: [
      [7, "□", "Only move"],
      [146, "N", "Novelty"],
      [22, "⨀", "Zugzwang"],
      [36, "↑", "Initiative"],
      [40, "→", "Attack"],
      [132, "⇆", "Counterplay"],
      [44, "=/∞", "Compensation"],
      [138, "⊕", "Time trouble"],
    ],
  },
];

export class NotesPanel {
  #heading = html("strong");
  #before = new Field("Comment before the move", html("textarea", { rows: 1 }));
  #after = new Field("Comment", html("textarea", { rows: 3 }));
  /** @type {Options<Pen | "off">} */
  #pen = new Options("Draw arrows and circles", [
    ["off", "Off"],
    .../** @type {Pen[]} */ (Object.keys(PENS)).map(
      (pen) => /** @type {[Pen, string]} */ ([pen, capitalised(pen)]),
    ),
  ]);
  /** @type {Map<number, HTMLButtonElement>} */
  #marks = new Map();
  /** @type {Study | undefined} */
  #study;
  #edit;
  #onPen;

  /** @param {{ edit: Edit, onPen: (pen: Pen | undefined) => void }} listener */
  constructor({ edit, onPen }) {
    this.#edit = edit;
    this.#onPen = onPen;
    this.#onTyping(this.#after, ({ tree, node }, words) =>
      tree.setComment(node, withWords(tree.commentOn(node), words)),
    );
    this.#onTyping(this.#before, ({ node }, words) =>
      setNotes(node, { introduction: withWords(node.move?.notes.introduction ?? "", words) }),
    );
    this.#pen.element.addEventListener("change", () =>
      onPen(this.#pen.value === "off" ? undefined : this.#pen.value),
    );
    const tags = () => {
      const study = this.#study;
      if (!study) return;
      editTags(study.tree.tags, (edited) => {
        if (study !== this.#study)
          throw new Error("this analysis was changed in another tab; open its tags again");
        void edit(() => study.setTags(edited));
      });
    };
    const wipe = () =>
      this.#change(({ tree, node }) => tree.setComment(node, withArrows(tree.commentOn(node), [])));
    const groups = MARKS.map(({ label, isExclusive, glyphs }) =>
      html(
        "div",
        { class: "marks", role: "group", "aria-label": label },
        ...glyphs.map((glyph) => this.#markButton(glyph, isExclusive ? glyphs : [glyph])),
      ),
    );
    this.element = html(
      "div",
      { class: "stack notes" },
      html("header", {}, this.#heading, button("Tags", tags, { icon: "tag" })),
      this.#after.element,
      html("div", {}, ...groups),
      this.#before.element,
      this.#pen.element,
      button("Wipe the drawing", wipe, { icon: "bin" }),
    );
  }

  /** @param {Study} study */
  show(study) {
    this.#study = study;
    const { move } = study.node;
    this.#heading.textContent = move ? `${moveNumber(move)} ${move.san}` : "Before the first move";
    fill(this.#after.input, study.tree.commentOn(study.node));
    fill(this.#before.input, move?.notes.introduction ?? "");
    this.#before.element.hidden = !move;
    for (const [number, mark] of this.#marks) {
      mark.disabled = !move;
      mark.ariaPressed = String(move?.notes.glyphs.some(([it]) => it === number) ?? false);
    }
  }

  /** A pen that nobody sees would leave the board deaf to moves. */
  putPenAway() {
    this.#pen.value = "off";
    this.#onPen(undefined);
  }

  /**
   * @param {(study: Study) => void} change
   * @param {unknown} [run]
   */
  #change(change, run) {
    const study = this.#study;
    if (study) void this.#edit(() => change(study), run);
  }

  /**
   * @param {Field<HTMLTextAreaElement>} field
   * @param {(study: Study, words: string) => void} write
   */
  #onTyping({ input }, write) {
    /** @type {{ node: MoveNode | undefined } | undefined} */
    let run;
    input.addEventListener("blur", () => (run = undefined));
    input.addEventListener("input", () => {
      if (!run || run.node !== this.#study?.node) run = { node: this.#study?.node };
      this.#change((study) => write(study, input.value), run);
    });
  }

  /**
   * @param {Glyph} glyph
   * @param {Glyph[]} rivals Those that it replaces.
   */
  #markButton([number, symbol, meaning], rivals) {
    const mark = button(legible(symbol), () =>
      this.#change(({ node }) => {
        const glyphs = node.move?.notes.glyphs ?? [];
        const others = glyphs.filter(([it]) => !rivals.some(([rival]) => rival === it));
        if (!glyphs.some(([it]) => it === number)) others.push([number, symbol]);
        setNotes(node, { glyphs: others.sort(([a], [b]) => a - b) });
      }),
    );
    mark.ariaLabel = mark.title = meaning;
    this.#marks.set(number, mark);
    return mark;
  }
}

/**
 * What is being typed stays as it is, with its spaces and its cursor.
 * @param {HTMLTextAreaElement} input
 * @param {string} comment
 */
function fill(input, comment) {
  if (withWords("", input.value) !== wordsOf(comment)) input.value = wordsOf(comment);
}
