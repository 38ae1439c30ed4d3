// A game that is being analysed: its tree, the place in it, and any review.

import { Shelf } from "../common/shelf.js";
import { lineAfter, lineTo, MoveTree } from "../moves/tree.js";

/** @import { Snapshot } from "../loading/diagram.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { GameRecord, Remark, Report, Side } from "../protocol.js" */

/** @typedef {Omit<Report, "pgn"> & { moves: string[] }} StoredReview */

/**
 * @typedef {object} StoredStudy
 * @property {GameRecord} record
 * @property {number[]} path Which child is taken at each step to the current node.
 * @property {Side} bottom
 * @property {number} source A digest of the record that it began as.
 * @property {StoredReview} [review]
 * @property {boolean} [isUnderReview]
 * @property {Snapshot} [snapshot] Of the current node.
 */

const KEPT_STUDIES = 20;
const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

/** @type {Shelf<StoredStudy>} */
export const studies = new Shelf("study", KEPT_STUDIES);

/** @param {Pick<GameRecord, "rules">} record */
export const canReview = ({ rules }) =>
  !rules.definitions && ["standard", "chess960"].includes(rules.variant);

/** @param {StoredStudy} stored */
export const isBlank = ({ record }) =>
  record.moves.length === 0 && record.fen.startsWith(USUAL_START);

export class Study {
  /** @type {StoredReview | undefined} */
  #review;

  /** @param {StoredStudy} stored */
  constructor({ record, path, bottom, source, review, isUnderReview = false }) {
    this.tree = new MoveTree(record);
    this.node = path.reduce((node, index) => node.children[index] ?? node, this.tree.root);
    this.bottom = bottom;
    this.source = source;
    this.#review = review;
    this.isUnderReview = isUnderReview;
  }

  /**
   * @param {GameRecord} record
   * @param {Side} bottom
   * @param {boolean} isAtEnd
   */
  static of(record, bottom, isAtEnd) {
    let source = 0;
    for (const letter of JSON.stringify(record))
      source = (Math.imul(source, 31) + letter.charCodeAt(0)) | 0;
    return new Study({ record, path: isAtEnd ? record.moves.map(() => 0) : [], bottom, source });
  }

  /**
   * Whether a stored study began as this one does, and still has its main line.
   * @param {StoredStudy} stored
   */
  isBegunBy(stored) {
    return (
      stored.source === this.source && String(new Study(stored).mainLine) === String(this.mainLine)
    );
  }

  /** @param {MoveNode} node */
  remarkOn(node) {
    return this.review?.judged.find((it) => it.node === node)?.remark;
  }

  /** @returns {StoredStudy} */
  stored() {
    const path = lineTo(this.node).map((node) => node.parent?.children.indexOf(node) ?? 0);
    const { bottom, source, isUnderReview } = this;
    const { scene } = this.node;
    return {
      record: this.tree.record(),
      path,
      bottom,
      source,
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
   * The review, with the node of each move that it judges, unless one of those has been deleted.
   * @returns {(StoredReview & { judged: { node: MoveNode, remark: Remark }[] }) | undefined}
   */
  get review() {
    const review = this.#review;
    const nodes = this.tree.follow(review?.moves ?? []);
    if (!review || nodes.length < review.moves.length) return undefined;
    return {
      ...review,
      judged: review.remarks.flatMap((remark, ply) =>
        nodes[ply] ? { node: nodes[ply], remark } : [],
      ),
    };
  }

  /**
   * @param {StoredReview} review
   * @param {GameRecord} annotated
   */
  setReview(review, annotated) {
    this.#review = review;
    this.tree.merge(annotated);
  }
}
