// A game that is being analysed: its tree, the place in it, and any review.

import { digest } from "../common/digest.js";
import { STANDARD } from "../common/variants.js";
import { lineAfter, lineTo, MoveTree } from "../moves/tree.js";
import { History } from "./history.js";
import { outcomeTags, startsWith, tagsFor } from "./outcome.js";

/** @import { Snapshot } from "../loading/diagram.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { GameRecord, Notes, Remark, Report, Side } from "../protocol.js" */
/** @import { Outcome, Tags } from "./outcome.js" */

/** @typedef {Omit<Report, "pgn"> & { moves: string[], nodes?: number }} StoredReview */

/**
 * @typedef {object} StoredStudy
 * @property {GameRecord} record
 * @property {number[]} path Which child is taken at each step to the current node.
 * @property {Side} bottom
 * @property {string | number} source A digest of the record that it began as.
 * @property {boolean} [isUntouched] Nothing but a review has changed it since.
 * @property {Outcome[]} [outcomes]
 * @property {StoredReview} [review]
 * @property {boolean} [isUnderReview]
 * @property {Snapshot} [snapshot] Of the current node.
 */

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** @param {Pick<GameRecord, "rules">} record */
export const isChess = ({ rules }) =>
  !rules.definitions && ["standard", "chess960"].includes(rules.variant);

/** @param {Remark} remark One that an earlier release stored has only its words to tell by. */
export const isMissed = (remark) => remark.isMissed ?? remark.reason?.startsWith("misses") ?? false;

export class Study {
  /** @type {History<StoredStudy>} */
  history = new History();
  /** Whether it is worth a place in the library, as a game that is only looked at is not. */
  isWork = false;
  /** @type {StoredReview | undefined} */
  #review;
  /** @type {Outcome[]} */
  #outcomes;

  /** @param {StoredStudy} stored */
  constructor(stored) {
    this.tree = new MoveTree(stored.record);
    this.node = this.#nodeAt(stored.path);
    this.bottom = stored.bottom;
    this.source = stored.source;
    this.isUntouched = stored.isUntouched ?? false;
    this.isUnderReview = stored.isUnderReview ?? false;
    this.#review = stored.review;
    this.#outcomes = stored.outcomes ?? [this.#presentOutcome()];
  }

  /**
   * @param {GameRecord} record
   * @param {Side} bottom
   * @param {number} plies How far along the main line it is opened.
   */
  static of(record, bottom, plies) {
    const path = record.moves.slice(0, plies).map(() => 0);
    return new Study({ record, path, bottom, source: digest(record), isUntouched: true });
  }

  static blank() {
    return Study.of(MoveTree.startingAt(STANDARD, START).record(), "white", 0);
  }

  /**
   * Makes a change that can be undone.
   * @param {() => MoveNode | void} change It may name the node to go to.
   * @param {unknown} [run] See `History.add`.
   * @returns The node to show.
   */
  edit(change, run) {
    const [before, line] = [this.stored(), String(this.mainLine)];
    const next = change() ?? this.node;
    if (line !== String(this.mainLine))
      this.tree.tags = tagsFor(this.tree.tags, this.#outcomes, this.mainLine);
    if (digest(this.tree.record()) !== digest(before.record)) {
      this.history.add(before, run);
      [this.isWork, this.isUntouched] = [true, false];
    }
    return next;
  }

  /** @param {"undo" | "redo"} direction */
  step(direction) {
    const state = this.history.step(direction, this.stored());
    if (!state) return false;
    this.tree = new MoveTree(state.record);
    this.node = this.#nodeAt(state.path);
    [this.#review, this.#outcomes] = [state.review, state.outcomes ?? []];
    this.isUntouched = state.isUntouched ?? false;
    return true;
  }

  /** @param {Tags} tags */
  setTags(tags) {
    const isNewOutcome =
      String(outcomeTags(tags).sort()) !== String(outcomeTags(this.tree.tags).sort());
    this.tree.tags = tags;
    if (!isNewOutcome) return;
    const { mainLine } = this;
    const others = this.#outcomes.filter(({ line }) => !startsWith(mainLine, line));
    this.#outcomes = [...others, this.#presentOutcome()];
  }

  /** @param {MoveNode} node */
  remarkOn(node) {
    return this.review?.judged.find((it) => it.node === node)?.remark;
  }

  /** @returns {StoredStudy} */
  stored() {
    const path = lineTo(this.node).map((node) => node.parent?.children.indexOf(node) ?? 0);
    const { bottom, source, isUntouched, isUnderReview } = this;
    const { scene } = this.node;
    return {
      record: this.tree.record(),
      path,
      bottom,
      source,
      isUntouched,
      outcomes: this.#outcomes,
      review: this.#review,
      isUnderReview,
      snapshot: scene && { fen: scene.fen, kinds: scene.kinds },
    };
  }

  get place() {
    return this.tree.placeOf(this.node);
  }

  get mainLine() {
    return this.tree.placeOf(lineAfter(this.tree.root).at(-1) ?? this.tree.root).moves;
  }

  /**
   * The review, with the node of each move that it judges, as long as those are the main line.
   * @returns {(StoredReview & { judged: { node: MoveNode, remark: Remark }[] }) | undefined}
   */
  get review() {
    const review = this.#review;
    if (!review || !startsWith(this.mainLine, review.moves)) return undefined;
    const nodes = lineAfter(this.tree.root);
    return {
      ...review,
      judged: review.remarks.flatMap((remark, ply) =>
        nodes[ply] ? { node: nodes[ply], remark } : [],
      ),
    };
  }

  /**
   * @param {StoredReview} review
   * @param {GameRecord} sent The game as it went to be reviewed. What was written since then stays.
   * @param {GameRecord} annotated
   */
  setReview(review, sent, annotated) {
    if (!startsWith(this.mainLine, review.moves))
      throw new Error("the main line changed while it was being reviewed");
    const { isUntouched } = this;
    /** @type {Set<Notes>} */
    const unchanged = new Set(sent.moves.map(({ notes }) => notes));
    const added = annotated.tags.filter(([name]) =>
      /^(Annotator|\w+Accuracy|TabiyaReview)$/.test(name),
    );
    this.edit(() => {
      this.#review = review;
      this.#outcomes = [...this.#outcomes, { line: review.moves, tags: outcomeTags(added) }];
      this.tree.tags = [...new Map([...this.tree.tags, ...added])];
      this.tree.merge(annotated, (notes) => unchanged.has(notes));
    });
    [this.isWork, this.isUntouched] = [true, isUntouched];
  }

  /** @param {number[]} path */
  #nodeAt(path) {
    return path.reduce((node, index) => node.children[index] ?? node, this.tree.root);
  }

  #presentOutcome() {
    return { line: this.mainLine, tags: outcomeTags(this.tree.tags) };
  }
}
