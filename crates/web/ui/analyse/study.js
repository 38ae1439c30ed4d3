// A game that is being analysed: its tree, the place in it, and any review.

import { Shelf } from "../common/shelf.js";
import { lineAfter, lineTo, MoveTree } from "../moves/tree.js";

/** @import { MoveNode } from "../moves/tree.js" */
/** @import { GameRecord, Remark, Report, Side } from "../protocol.js" */

/** @typedef {Omit<Report, "pgn"> & { moves: string[] }} StoredReview */

/**
 * @typedef {object} StoredStudy
 * @property {GameRecord} record
 * @property {number[]} path Which child is taken at each step to the current node.
 * @property {Side} bottom
 * @property {StoredReview} [review]
 */

const KEPT_STUDIES = 20;

/** @type {Shelf<StoredStudy>} */
export const studies = new Shelf("study", KEPT_STUDIES);

/** @param {Pick<GameRecord, "rules">} record */
export const canReview = ({ rules }) =>
  !rules.definitions && ["standard", "chess960"].includes(rules.variant);

export class Study {
  /** @type {StoredReview | undefined} */
  #review;

  /** @param {StoredStudy} stored */
  constructor({ record, path, bottom, review }) {
    this.tree = new MoveTree(record);
    this.node = path.reduce((node, index) => node.children[index] ?? node, this.tree.root);
    this.bottom = bottom;
    this.#review = review;
  }

  /** @returns {StoredStudy} */
  stored() {
    const path = lineTo(this.node).map((node) => node.parent?.children.indexOf(node) ?? 0);
    return { record: this.tree.record(), path, bottom: this.bottom, review: this.#review };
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
