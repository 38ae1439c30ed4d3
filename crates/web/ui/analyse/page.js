// Analysing a position or a game, with the engine beside it.

import { Board } from "../board/board.js";
import { legalHands } from "../board/moving.js";
import { stage } from "../board/stage.js";
import { button } from "../common/controls.js";
import { html, isForControl } from "../common/dom.js";
import { readText as readFile } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { announce, guarded, messageOf } from "../common/notices.js";
import { Tabs } from "../common/tabs.js";
import { STANDARD } from "../common/variants.js";
import { capitalised, opponent, tag } from "../common/words.js";
import { moveEntry } from "../moves/entry.js";
import { tellMove } from "../moves/feedback.js";
import { MoveList } from "../moves/list.js";
import { navigation } from "../moves/navigation.js";
import { PlayerBar } from "../moves/player-bar.js";
import { addMove, cut, isOnMainLine, makeMainLine, MoveTree } from "../moves/tree.js";
import { EnginePanel } from "./engine.js";
import { Gauge } from "./gauge.js";
import { readFen, readLink, readText } from "./importing.js";
import { ReportPanel } from "./report.js";
import { Retry } from "./retry.js";
import { review } from "./reviewing.js";
import { SharePanel } from "./share.js";
import { studies, Study } from "./study.js";
import { Terms } from "./terms.js";

/** @import { Item } from "../common/shelf.js" */
/** @import { App } from "../main.js" */
/** @import { MoveNode } from "../moves/tree.js" */
/** @import { GameRecord, Line, Scene, Side, Step } from "../protocol.js" */
/** @import { StoredStudy } from "./study.js" */

/** A line that loses more points of winning chances than this gets no arrow. */
const ARROW_MARGIN = 10;

export class AnalysePage {
  title = "Analyse";
  #app;
  /** Until the page is first entered, this is a blank that is never shown or saved. */
  #study = new Study({
    record: MoveTree.startingAt(STANDARD, "").record(),
    path: [],
    bottom: "white",
  });
  #board = new Board();
  #bars = { above: new PlayerBar(), below: new PlayerBar() };
  #gauge = new Gauge();
  #terms = new Terms();
  #opening = html("p", { class: "faint opening" });
  #go = guarded((/** @type {MoveNode} */ node) => this.#visit(node));
  #list = new MoveList(this.#go);
  #report = new ReportPanel({
    start: () => this.#review(),
    go: this.#go,
    retry: (node) => this.#tryAgain(node),
  });
  #promote = button("Make main", () => this.#edit(makeMainLine, this.#study.node), {
    icon: "up",
    look: "stacked",
  });
  #cut = button("Delete move", () => this.#edit(cut, this.#study.node.parent), {
    icon: "bin",
    look: "stacked",
  });
  #looking = new Latest();
  #detailing = new Latest();
  #reviewing = new Latest();
  #isReviewing = false;
  #engine;
  #retry;
  #share;
  #tabs;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#engine = new EnginePanel(app.backend, {
      onLines: (lines) => this.#showLines(lines),
      play: guarded((moves) => this.#play(moves)),
    });
    this.#retry = new Retry(app.backend, this.#board, this.#go);
    this.#share = new SharePanel(app, (record) => this.open(record));
    const position = () => ({ rules: this.#study.tree.rules, fen: this.#study.node.scene?.fen });
    const tools = html(
      "div",
      { class: "actions" },
      button("New", async () => this.open(await readFen(app, STANDARD, null)), {
        icon: "plus",
        look: "stacked",
      }),
      button("Edit board", () => app.pages.editor.open(position()), {
        icon: "edit",
        look: "stacked",
      }),
      button("Play on", () => app.pages.play.offer(position()), { icon: "play", look: "stacked" }),
      this.#promote,
      this.#cut,
    );
    const moves = html("div", { class: "moves" }, this.#opening, this.#list.element, tools);
    /** @type {["Moves" | "Review" | "Evaluation" | "Share", HTMLElement][]} */
    const panels = [
      ["Moves", moves],
      ["Review", this.#report.element],
      ["Evaluation", this.#terms.element],
      ["Share", this.#share.element],
    ];
    this.#tabs = new Tabs(
      panels,
      guarded(() => this.#showDetails()),
    );
    const steps = navigation({
      current: () => this.#study.node,
      go: this.#go,
      flip: () => this.#orient(opponent(this.#study.bottom)),
    });
    const panel = [
      this.#retry.element,
      this.#engine.element,
      this.#tabs.element,
      steps,
      moveEntry((text) => this.#playTyped(text)),
    ];
    this.element = stage(this.#board, {
      above: this.#bars.above.element,
      below: this.#bars.below.element,
      gauge: this.#gauge.element,
      panel,
    });
    this.element.classList.add("analyse");
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (text && this.element.isConnected && !isForControl(event))
        void this.#import(async () => text);
    });
  }

  /** @param {URLSearchParams} link */
  async enter(link) {
    if (!this.#study.tree.fen) {
      const stored = (await studies.recall()) ?? (await studies.inherit());
      if (stored) this.#take(stored);
      else await this.#begin(await readFen(this.#app, STANDARD, null), "white");
    }
    try {
      if (link.size > 0)
        await this.#begin(
          await readLink(this.#app, link),
          link.get("side") === "black" ? "black" : "white",
          true,
        );
    } finally {
      await this.#visit(this.#study.node);
    }
  }

  leave() {
    this.#looking.stop();
    this.#engine.study(undefined);
  }

  /**
   * @param {GameRecord} record
   * @param {{ isReview?: boolean, side?: Side }} [options]
   */
  async open(record, { isReview = false, side = "white" } = {}) {
    await this.#begin(record, side, !isReview);
    this.#tabs.select(isReview ? "Review" : "Moves");
    await this.#app.go("analyse");
    if (isReview && this.#report.canStart(this.#study)) void guarded(() => this.#review())();
  }

  /** @param {Item<StoredStudy>} item */
  async reopen(item) {
    this.#take(await studies.take(item));
    await this.#app.go("analyse");
  }

  /** @param {File} file */
  async drop(file) {
    if (!this.element.isConnected) await this.#app.go("analyse");
    await this.#import(() => readFile(file));
  }

  /** @param {() => Promise<string>} source */
  async #import(source) {
    try {
      await readText(this.#app, await source(), this.#study.tree.rules, (record) =>
        this.open(record),
      );
    } catch (error) {
      this.#tabs.select("Share");
      this.#share.complain(messageOf(error));
    }
  }

  /**
   * @param {GameRecord} record
   * @param {Side} bottom
   * @param {boolean} [isAtEnd]
   */
  async #begin(record, bottom, isAtEnd) {
    if (this.#study.tree.fen && !this.#study.tree.root.children[0]) studies.remove();
    await studies.startNew();
    this.#take({ record, path: isAtEnd ? record.moves.map(() => 0) : [], bottom });
  }

  /** @param {StoredStudy} stored */
  #take(stored) {
    this.#reviewing.stop();
    this.#looking.stop();
    this.#study = new Study(stored);
    this.#isReviewing = false;
    this.#orient(stored.bottom);
    this.#showTree();
    if (this.#study.review) this.#tabs.select("Review");
  }

  #showTree() {
    this.#list.show(this.#study.tree, "Move a piece, or paste a FEN or a PGN.");
    if (!this.#isReviewing) this.#report.show(this.#study);
  }

  /** @param {MoveNode} node */
  async #visit(node) {
    const [study, signal] = [this.#study, this.#looking.restart()];
    const isStep = node.parent === study.node;
    study.node = node;
    studies.save(study.stored());
    this.#retry.stop();
    const scene = (node.scene ??= await this.#app.backend.ask("look", study.place, { signal }));
    this.#board.show(
      scene,
      legalHands(this.#board, scene, (choice) =>
        this.#play([{ ...choice, side: scene.turn, number: scene.number }]),
      ),
    );
    const remark = study.review?.judged.find((it) => it.node === node)?.remark;
    if (remark?.mark && scene.last)
      this.#board.badge(scene.last.to, remark.mark, remark.isError ? remark.judgement : "praised");
    if (isStep) tellMove(scene);
    if (isStep && remark?.reason) announce(`${remark.judgement}: it ${remark.reason}`);
    this.#opening.textContent = scene.opening ?? "";
    this.#promote.disabled = isOnMainLine(node);
    this.#cut.disabled = !node.parent;
    this.#showBars(scene);
    this.#report.mark(study);
    this.#engine.study(
      this.#isReviewing || !this.element.isConnected ? undefined : { place: study.place, scene },
    );
    await this.#showDetails();
  }

  /** Fills the open tab. */
  async #showDetails() {
    const [study, signal] = [this.#study, this.#detailing.restart()];
    if (!study.node.scene) return;
    this.#list.mark(study.node);
    if (this.#tabs.selected === "Share") await this.#share.show(study, study.node.scene, signal);
    if (this.#tabs.selected === "Evaluation")
      this.#terms.show(await this.#app.backend.ask("explain", study.place, { signal }));
  }

  /** @param {Scene} scene */
  #showBars(scene) {
    const { bottom, tree } = this.#study;
    for (const [side, bar] of new Map([
      [bottom, this.#bars.below],
      [opponent(bottom), this.#bars.above],
    ])) {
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
    const { node, review } = this.#study;
    const winner = node.scene?.ending?.winner;
    const settled =
      winner === undefined
        ? review?.judged.find((it) => it.node === node)?.remark.score.chances
        : { white: 100, black: 0, draw: 50 }[winner ?? "draw"];
    const best = lines[0]?.score.chances;
    this.#gauge.show(best ?? settled);
    const near = lines
      .filter(({ score }) => Math.abs(score.chances - (best ?? 0)) <= ARROW_MARGIN)
      .flatMap(({ moves }) => moves[0] ?? []);
    this.#board.point(
      near.map((step, index) => ({ ...step, look: index === 0 ? "best" : "other" })),
    );
  }

  /** @param {Side} bottom */
  #orient(bottom) {
    this.#study.bottom = bottom;
    this.#board.orient(bottom);
    this.#gauge.orient(bottom);
    if (this.#study.node.scene) this.#showBars(this.#study.node.scene);
    studies.save(this.#study.stored());
  }

  /** @param {Omit<Step, "from" | "to">[]} moves */
  async #play(moves) {
    const node = moves.reduce(addMove, this.#study.node);
    this.#showTree();
    await this.#visit(node);
  }

  /** @param {string} text */
  async #playTyped(text) {
    const { node, place } = this.#study;
    const choice = await this.#app.backend.ask("understand", {
      place: this.#retry.place ?? place,
      text,
    });
    if (this.#retry.place) await this.#retry.attempt(choice);
    else if (node.scene && node === this.#study.node)
      await this.#play([{ ...choice, side: node.scene.turn, number: node.scene.number }]);
  }

  /**
   * @param {(node: MoveNode) => void} change
   * @param {MoveNode | undefined} next
   */
  async #edit(change, next) {
    change(this.#study.node);
    this.#showTree();
    if (next) await this.#visit(next);
  }

  async #review() {
    const [study, signal] = [this.#study, this.#reviewing.restart()];
    this.#isReviewing = true;
    this.#engine.study(undefined);
    this.#report.showProgress(0);
    try {
      await review(this.#app, study, signal, (share) => this.#report.showProgress(share));
      announce("The review is ready");
    } finally {
      if (!signal.aborted) {
        this.#reviewing.stop();
        this.#isReviewing = false;
        this.#showTree();
        await this.#visit(study.node);
      }
    }
  }

  /** @param {MoveNode} node */
  async #tryAgain(node) {
    await this.#visit(node.parent ?? node);
    this.#engine.study(undefined);
    this.#gauge.show(undefined);
    await this.#retry.start(this.#study, node);
  }
}
