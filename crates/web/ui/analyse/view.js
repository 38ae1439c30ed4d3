// A study on the screen: the board, the engine beside it, and the tabs.

import { toggled } from "../board/arrows.js";
import { Board } from "../board/board.js";
import { arrowFor, legalHands } from "../board/moving.js";
import { stage } from "../board/stage.js";
import { Latest } from "../common/latest.js";
import { announce, guarded } from "../common/notices.js";
import { Tabs } from "../common/tabs.js";
import { capitalised, opponent, tag } from "../common/words.js";
import { arrowsOf, withArrows } from "../moves/comments.js";
import { moveEntry } from "../moves/entry.js";
import { tellMove, tellPlace } from "../moves/feedback.js";
import { navigation } from "../moves/navigation.js";
import { PlayerBars } from "../moves/player-bar.js";
import { addMove } from "../moves/tree.js";
import { Solver } from "../solve/solver.js";
import { EnginePanel } from "./engine.js";
import { ExplorePanel } from "./explore.js";
import { Gauge } from "./gauge.js";
import { MovesPanel } from "./moves.js";
import { NotesPanel } from "./notes.js";
import { ReportPanel } from "./report.js";
import { retry } from "./retry.js";
import { SharePanel } from "./share.js";
import { isMissed, Study } from "./study.js";
import { Terms } from "./terms.js";
import { UndoButtons } from "./undo.js";

/** @import { Arrow } from "../board/arrows.js" */
/** @import { App } from "../main.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { Choice, Line, Remark, Scene, Side, Step } from "../protocol.js" */

/** @typedef {(...edit: Parameters<Study["edit"]>) => unknown} Edit */

/** A line that loses more points of winning chances than this gets no arrow. */
const ARROW_MARGIN = 10;
const CHANCES_AT_THE_END = { white: 100, draw: 50, black: 0 };

export class StudyView {
  /** Until one is taken, this is a blank that is never shown. */
  study = Study.blank();
  #board = new Board();
  #bars = new PlayerBars(this.#board);
  #gauge = new Gauge();
  #terms = new Terms();
  #looking = new Latest();
  #detailing = new Latest();
  /** @type {Line[]} */
  #lines = [];
  #backend;
  #engine;
  #moves;
  #notes;
  #explore;
  #solver;
  #undo;
  #save;

  /**
   * @param {App} app
   * @param {{ review: (nodes?: number) => unknown, cancel: () => unknown, save: (study: Study) => unknown }} page
   */
  constructor(app, { review, cancel, save }) {
    this.#save = () => save(this.study);
    /** @type {Edit} */
    const edit = guarded((change, run) => this.#edit(change, run));
    const go = guarded((/** @type {MoveNode} */ node) => this.visit(node));
    this.#backend = app.backend;
    this.#engine = new EnginePanel(app.backend, {
      onLines: (lines) => this.#showLines(lines),
      play: guarded((moves) => this.#play(moves)),
    });
    this.#moves = new MovesPanel(app, { go, edit });
    this.#notes = new NotesPanel({ edit, onPen: (pen) => (this.#board.pen = pen) });
    this.#explore = new ExplorePanel(app, (scene, choice) => this.#choose(scene, choice));
    this.#undo = new UndoButtons(guarded((direction) => this.#step(direction)));
    this.#board.keeper = guarded((arrow) => this.#draw(arrow));
    this.#solver = new Solver(app.backend, this.#board, "Try again");
    this.report = new ReportPanel({
      start: review,
      cancel,
      go,
      retry: (node) => this.#tryAgain(node),
    });
    this.share = new SharePanel(app);
    /** @type {["Moves" | "Notes" | "Explore" | "Review" | "Evaluation" | "Share", HTMLElement][]} */
    const panels = [
      ["Moves", this.#moves.element],
      ["Notes", this.#notes.element],
      ["Explore", this.#explore.element],
      ["Review", this.report.element],
      ["Evaluation", this.#terms.element],
      ["Share", this.share.element],
    ];
    this.tabs = new Tabs(
      panels,
      guarded(() => {
        this.#showLines(this.#lines);
        return this.#showDetails();
      }),
    );
    const flip = () => this.#orient(opponent(this.study.bottom));
    const steps = navigation({ current: () => this.study.node, go, flip }, ...this.#undo.elements);
    const panel = [
      this.#solver.element,
      this.#engine.element,
      this.tabs.element,
      steps,
      moveEntry((text) => this.#playTyped(text)),
    ];
    this.element = stage(this.#board, {
      ...this.#bars.elements,
      gauge: this.#gauge.element,
      panel,
    });
    this.element.classList.add("analyse");
  }

  /** @param {Study} study It is shown at the next `refresh`. */
  take(study) {
    this.rest();
    this.study = study;
    this.#orient(study.bottom);
  }

  rest() {
    this.#looking.stop();
    this.#engine.study(undefined);
    this.#notes.putPenAway();
  }

  /** Shows the study again after its moves or its review have changed. */
  refresh(node = this.study.node) {
    this.#showLists();
    return this.visit(node);
  }

  /** @param {MoveNode} node */
  async visit(node) {
    const [study, before, signal] = [this.study, this.study.node, this.#looking.restart()];
    study.node = node;
    this.#save();
    this.#notes.show(study);
    this.#solver.stop();
    if (!node.scene) {
      node.scene = await this.#backend.ask("look", study.place, { signal });
      // Only now is there a snapshot to keep.
      this.#save();
    }
    const { scene } = node;
    this.#board.show(
      scene,
      legalHands(this.#board, scene, (choice) => this.#choose(scene, choice)),
    );
    this.#showDrawing();
    const remark = study.remarkOn(node);
    if (remark?.mark && scene.last) {
      this.#board.badge(scene.last.to, remark.mark, remark.isError ? remark.judgement : "praised");
    }
    if (node !== before) {
      (node.parent === before ? tellMove : tellPlace)(scene);
      if (remark?.reason) announce(`${remark.judgement}: it ${remark.reason}`);
    }
    this.#showBars();
    this.report.mark(study);
    if (node !== before) this.#showLines([]);
    const isEngineFree = !study.isUnderReview && this.element.isConnected;
    this.#engine.study(isEngineFree ? { place: study.place, scene } : undefined);
    await this.#showDetails();
  }

  /** @type {(...edit: Parameters<Study["edit"]>) => Promise<void>} */
  async #edit(change, run) {
    const { study } = this;
    const line = String(study.mainLine);
    const node = study.edit(change, run);
    if (node !== study.node || line !== String(study.mainLine)) return this.refresh(node);
    // The position is the same, so the engine thinks on.
    this.#save();
    this.#showLists();
    this.#showDrawing();
    this.#showBars();
    this.#notes.show(study);
    await this.#showDetails();
  }

  /** @param {"undo" | "redo"} direction */
  async #step(direction) {
    if (!this.study.step(direction)) return;
    announce(direction === "undo" ? "Undone" : "Redone");
    await this.refresh();
  }

  /** @param {Arrow} arrow */
  #draw(arrow) {
    const { tree, node } = this.study;
    const comment = tree.commentOn(node);
    // The board of a second try shows positions that the study does not have.
    if (this.#solver.isActive) return undefined;
    return this.#edit(() =>
      tree.setComment(node, withArrows(comment, toggled(arrowsOf(comment), arrow))),
    );
  }

  #showLists() {
    this.#moves.show(this.study);
    this.report.show(this.study);
    this.#undo.show(this.study.history);
  }

  #showDrawing() {
    this.#board.showDrawn(arrowsOf(this.study.tree.commentOn(this.study.node)));
  }

  /** Fills the open tab. */
  async #showDetails() {
    const [study, signal] = [this.study, this.#detailing.restart()];
    if (this.tabs.selected !== "Notes") this.#notes.putPenAway();
    if (!study.node.scene) return;
    this.#moves.mark(study);
    if (this.tabs.selected === "Explore") this.#explore.show(study.place, study.node.scene);
    if (this.tabs.selected === "Share") await this.share.show(study, study.node.scene, signal);
    if (this.tabs.selected === "Evaluation") {
      this.#terms.show(await this.#backend.ask("explain", study.place, { signal }));
    }
  }

  #showBars(scene = this.study.node.scene) {
    const { tree } = this.study;
    if (!scene) return;
    for (const [side, bar] of this.#bars) {
      bar.show(
        side,
        scene,
        tag(tree.tags, side) ?? capitalised(side),
        tag(tree.tags, `${side}Elo`),
      );
    }
  }

  /** @param {Line[] | undefined} lines */
  #showLines(lines = []) {
    const { node } = this.study;
    this.#lines = lines;
    if (this.#solver.isActive) return;
    const [best, ending] = [lines[0]?.score.chances, node.scene?.ending];
    const known = ending
      ? CHANCES_AT_THE_END[ending.winner ?? "draw"]
      : this.study.remarkOn(node)?.score.chances;
    this.#gauge.show(best ?? known);
    const near = lines.filter(({ score }) => Math.abs(score.chances - (best ?? 0)) <= ARROW_MARGIN);
    const { scene } = node;
    const remark = this.tabs.selected === "Review" ? this.study.remarkOn(node) : undefined;
    this.#board.point(
      remark?.isError
        ? lesson(remark)
        : near.flatMap(({ moves }, index) =>
            scene ? arrowFor(scene, moves[0]?.uci, index === 0 ? "best" : "other") : [],
          ),
    );
  }

  /** @param {Side} bottom */
  #orient(bottom) {
    this.study.bottom = bottom;
    this.#board.orient(bottom);
    this.#gauge.orient(bottom);
    this.#showBars();
    this.#save();
  }

  /** @param {Step[]} moves */
  #play(moves) {
    return this.#edit(() => moves.reduce(addMove, this.study.node));
  }

  /**
   * @param {Scene} scene
   * @param {Choice} choice
   */
  async #choose(scene, choice) {
    if (scene === this.study.node.scene)
      await this.#play([{ ...choice, side: scene.turn, number: scene.number }]);
  }

  /** @param {string} text */
  async #playTyped(text) {
    if (this.#solver.isActive) return this.#solver.type(text);
    const [{ scene }, place] = [this.study.node, this.study.place];
    const choice = await this.#backend.ask("understand", { place, text });
    if (scene) await this.#choose(scene, choice);
  }

  /** @param {MoveNode} node */
  async #tryAgain(node) {
    this.#orient(node.move?.side ?? this.study.bottom);
    await this.visit(node.parent ?? node);
    this.#engine.study(undefined);
    this.#gauge.show(undefined);
    await retry(this.#solver, this.study, node, {
      retry: (next) => this.#tryAgain(next),
      leave: (to) => this.visit(to),
      onScene: (scene) => this.#showBars(scene),
    });
  }
}

/**
 * The better move, and the tactic that an error allows or misses.
 * @param {Remark} remark
 * @returns {Arrow[]}
 */
function lesson(remark) {
  const [[best], { arrows }] = [remark.best, remark];
  const look = isMissed(remark) ? "other" : "error";
  const tactic = (arrows ?? []).filter(([from, to]) => from !== best?.from || to !== best.to);
  /** @type {Arrow[]} */
  const better = best ? [{ from: best.from, to: best.to, look: "best" }] : [];
  return better.concat(tactic.map(([from, to]) => ({ from, to, look })));
}
