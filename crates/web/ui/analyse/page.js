// Which study is open: the last one, or one from a link, a file, the clipboard or another page.

import { isForControl } from "../common/dom.js";
import { Latest } from "../common/latest.js";
import { announce, guarded, messageOf, notify } from "../common/notices.js";
import { Desk } from "../store/desk.js";
import { isBlank } from "../store/kinds.js";
import { readLink, readOrImport, readText } from "./importing.js";
import { review } from "./reviewing.js";
import { Study } from "./study.js";
import { StudyView } from "./view.js";

/** @import { App } from "../main.js" */
/** @import { GameRecord, Side } from "../protocol.js" */
/** @import { Item } from "../store/store.js" */
/** @import { StoredStudy } from "./study.js" */

/**
 * @typedef {object} Opening
 * @property {boolean} [isReview]
 * @property {boolean} [isKeptElsewhere] Then it becomes an analysis only when it is worked on.
 * @property {Side} [side]
 * @property {number} [plies] How far along the main line it is shown.
 */

/** So many of the latest studies are looked through for one of the same game. */
const RECENT = 30;

export class AnalysePage {
  title = "Analyse";
  #app;
  #view;
  #desk;
  #reviewing = new Latest();
  #hasStudy = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#desk = new Desk(app.store, "study", { onReplaced: guarded((it) => this.#follow(it)) });
    this.#view = new StudyView(app, {
      review: (nodes) => void this.#review(nodes),
      cancel: () => this.#endReview(),
      save: (study) => this.#hasStudy && this.#desk.save(study.stored(), study.isWork),
    });
    this.element = this.#view.element;
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (text && this.element.isConnected && !isForControl(event)) void this.load(text);
    });
  }

  /** @param {URLSearchParams} link */
  async enter(link) {
    if (!this.#hasStudy) {
      const item = (await this.#desk.recall()) ?? (await this.#desk.inherit());
      if (!this.#hasStudy) this.#take(item ? new Study(item.content) : Study.blank(), item);
    }
    try {
      const side = link.get("side") === "black" ? "black" : "white";
      if (link.size > 0) await this.#begin(await readLink(this.#app, link), { side });
    } finally {
      await this.#view.refresh();
    }
  }

  leave() {
    this.#view.rest();
  }

  /**
   * @param {GameRecord} record
   * @param {Opening} [opening]
   */
  async open(record, opening = {}) {
    await this.#begin(record, opening);
    this.#view.tabs.select(opening.isReview ? "Review" : "Moves");
    await this.#app.go("analyse");
  }

  async startNew() {
    this.#take(Study.blank());
    await this.#view.refresh();
  }

  /**
   * @param {Pick<Item<"study">, "id" | "waiting">} listed
   * @param {Pick<Opening, "isReview">} [opening]
   */
  async reopen(listed, { isReview = false } = {}) {
    const item = await this.#app.store.latest("study", listed);
    this.#view.tabs.select("Moves");
    this.#take(new Study(item.content), item, isReview);
    await this.#app.go("analyse");
  }

  /** @param {File} file */
  async drop(file) {
    if (!this.element.isConnected) await this.#app.go("analyse");
    await this.load(file);
  }

  /**
   * Opens a FEN or a PGN. One that is faulty is shown in its field, with the fault beside it.
   * @param {string | File} source
   */
  async load(source) {
    const file = typeof source === "string" ? undefined : source;
    /** @type {string | undefined} */
    let text;
    try {
      text = file ? await readOrImport(this.#app, file) : String(source);
      const { rules } = this.#view.study.tree;
      if (text !== undefined)
        await readText(this.#app, { text, file }, rules, (it) => this.open(it));
    } catch (error) {
      this.#view.tabs.select("Share");
      this.#view.share.refuse(text ?? "", messageOf(error));
    }
  }

  /**
   * @param {GameRecord} record
   * @param {Opening} opening
   */
  async #begin(record, { isReview = false, isKeptElsewhere = false, side = "white", plies }) {
    const fresh = Study.of(record, side, plies ?? (isReview ? 0 : Infinity));
    fresh.isWork = !isKeptElsewhere && !isBlank(fresh.stored());
    const { store } = this.#app;
    const recent = isReview || fresh.isWork ? await store.items("study", RECENT) : [];
    // The same game again adds no analysis and is reviewed once, but is never shown as it was edited.
    const earlier = recent.find(
      ({ content: it }) => it.source === fresh.source && it.isUntouched && (isReview || !it.review),
    );
    const { path, bottom } = fresh.stored();
    this.#take(
      earlier ? new Study({ ...earlier.content, path, bottom }) : fresh,
      earlier,
      isReview,
    );
  }

  /**
   * @param {Study} study
   * @param {{ content: StoredStudy }} [item] What it was read from.
   * @param {boolean} [isReview]
   */
  #take(study, item, isReview = false) {
    this.#desk.open(item);
    this.#show(study);
    const hasMoves = study.mainLine.length > 0;
    study.isUnderReview ||= isReview && !study.review && hasMoves;
    if (study.review || study.isUnderReview) this.#view.tabs.select("Review");
    if (study.isUnderReview) void this.#review();
  }

  /** @param {Study} study */
  #show(study) {
    this.#hasStudy = true;
    this.#reviewing.stop();
    this.#view.take(study);
  }

  /** @param {StoredStudy | undefined} stored What another tab has made of the open study. */
  async #follow(stored) {
    const { path, bottom } = this.#view.study.stored();
    this.#show(
      stored ? new Study({ ...stored, path, bottom, isUnderReview: false }) : Study.blank(),
    );
    if (!this.element.isConnected) return;
    if (!stored) notify("This analysis was deleted in another tab.");
    await this.#view.refresh();
  }

  #review = guarded(async (/** @type {number | undefined} */ nodes = undefined) => {
    const [view, signal] = [this.#view, this.#reviewing.restart()];
    const { study } = view;
    study.isUnderReview = true;
    void guarded(() => view.refresh())();
    view.report.showProgress(0);
    try {
      await review(this.#app, study, {
        nodes,
        signal,
        onProgress: (it) => view.report.showProgress(it),
      });
      announce("The review is ready");
    } finally {
      if (!signal.aborted) await this.#endReview();
    }
  });

  #endReview() {
    this.#reviewing.stop();
    this.#view.study.isUnderReview = false;
    return this.#view.refresh();
  }
}
