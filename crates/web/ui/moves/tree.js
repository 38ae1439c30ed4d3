// A game with its variations.

/** @import { GameRecord, Notes, Place, RecordedMove, Rules, Scene, Side } from "../protocol.js" */

/**
 * @typedef {object} MoveNode
 * @property {MoveNode} [parent]
 * @property {MoveNode[]} children The main continuation first.
 * @property {Omit<RecordedMove, "parent">} [move] The root has none.
 * @property {Scene} [scene] Kept once it has been asked for.
 */

/** @type {Notes} */
const NO_NOTES = { introduction: "", comment: "", glyphs: [], clock: null, eval: null };

export class MoveTree {
  /** @type {MoveNode} */
  root = { children: [] };

  /** @param {GameRecord} record */
  constructor(record) {
    this.rules = record.rules;
    this.fen = record.fen;
    this.tags = record.tags;
    this.comment = record.comment;
    this.merge(record);
  }

  /**
   * @param {Rules} rules
   * @param {string} fen
   */
  static startingAt(rules, fen) {
    return new MoveTree({ rules, fen, tags: [], comment: "", moves: [] });
  }

  /**
   * Takes in the moves and notes of another record of this game.
   * @param {GameRecord} record
   * @param {(notes: Notes) => boolean} [mayReplace]
   */
  merge({ moves }, mayReplace = () => true) {
    /** @type {MoveNode[]} */
    const nodes = [];
    const met = new Set();
    for (const { parent, ...move } of moves) {
      const before = nodes[parent ?? -1] ?? this.root;
      // A variation may start with the very move that it is an alternative to.
      const node =
        before.children.find((it) => it.move?.uci === move.uci && !met.has(it)) ?? append(before);
      if (!node.move || mayReplace(node.move.notes)) node.move = move;
      nodes.push(node);
      met.add(node);
    }
  }

  /** @param {MoveNode} node The root's is what is said before the first move. */
  commentOn(node) {
    return node.move?.notes.comment ?? this.comment;
  }

  /**
   * @param {MoveNode} node
   * @param {string} comment
   */
  setComment(node, comment) {
    if (node.move) setNotes(node, { comment });
    else this.comment = comment;
  }

  /** @returns {GameRecord} */
  record() {
    /** @type {RecordedMove[]} */
    const moves = [];
    /** @type {[MoveNode, number | null][]} */
    const parents = [[this.root, null]];
    for (const [{ children }, parent] of parents) {
      for (const child of children) {
        if (child.move) parents.push([child, moves.push({ ...child.move, parent }) - 1]);
      }
    }
    return { rules: this.rules, fen: this.fen, tags: this.tags, comment: this.comment, moves };
  }

  /**
   * @param {MoveNode} node
   * @returns {Place}
   */
  placeOf(node) {
    return {
      rules: this.rules,
      fen: this.fen,
      moves: lineTo(node).flatMap(({ move }) => move?.uci ?? []),
    };
  }

  /**
   * The nodes that these moves lead through, as far as the tree has them.
   * @param {string[]} moves
   */
  follow(moves) {
    /** @type {MoveNode[]} */
    const nodes = [];
    for (const uci of moves) {
      const next = childBy(nodes.at(-1) ?? this.root, uci);
      if (!next) break;
      nodes.push(next);
    }
    return nodes;
  }
}

/** @type {(parent: MoveNode, uci: string) => MoveNode | undefined} */
const childBy = (parent, uci) => parent.children.find((child) => child.move?.uci === uci);

/** @param {MoveNode} parent */
function append(parent) {
  /** @type {MoveNode} */
  const node = { parent, children: [] };
  parent.children.push(node);
  return node;
}

/**
 * The node that a move leads to, which is added if it is new.
 * @param {MoveNode} parent
 * @param {{ uci: string, san: string, side: Side, number: number }} move
 */
export function addMove(parent, { uci, san, side, number }) {
  return (
    childBy(parent, uci) ??
    Object.assign(append(parent), { move: { uci, san, side, number, notes: NO_NOTES } })
  );
}

/**
 * The nodes from the first move to this one.
 * @param {MoveNode} node
 */
export function lineTo(node) {
  const nodes = [];
  for (let it = node; it.parent; it = it.parent) nodes.push(it);
  return nodes.reverse();
}

/**
 * The nodes after this one, taking the main continuation each time.
 * @param {MoveNode} node
 */
export function lineAfter(node) {
  const nodes = [];
  for (let it = node.children[0]; it; it = it.children[0]) nodes.push(it);
  return nodes;
}

/** @param {MoveNode} node */
export const isOnMainLine = (node) => lineTo(node).every((it) => it.parent?.children[0] === it);

/** @param {MoveNode} node */
export function makeMainLine(node) {
  for (const it of lineTo(node))
    it.parent?.children.sort((a, b) => Number(b === it) - Number(a === it));
}

/** @param {MoveNode} node It is taken out of the tree, with all after it. */
export function cut(node) {
  if (node.parent) node.parent.children = node.parent.children.filter((it) => it !== node);
}

/**
 * Notes are replaced and never changed, since the records that were made earlier share them.
 * @param {MoveNode} node
 * @param {Partial<Notes>} changes
 */
export function setNotes(node, changes) {
  if (node.move) node.move = { ...node.move, notes: { ...node.move.notes, ...changes } };
}
