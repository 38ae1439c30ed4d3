// Which study is open: the last one, or one from a link, a file, the clipboard or another page.

import { isForControl } from "../common/dom.js";
import { readFile } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { announce, guarded, messageOf } from "../common/notices.js";
import { STANDARD } from "../common/variants.js";
import { readFen, readLink, readText } from "./importing.js";
import { review } from "./reviewing.js";
import { canReview, isBlank, studies, Study } from "./study.js";
import { StudyView } from "./view.js";

/** @import { Item } from "../common/shelf.js" */
/** @import { App } from "../main.js" */
/** @import { GameRecord, Side } from "../protocol.js" */
/** @import { StoredStudy } from "./study.js" */

export class AnalysePage {
  title = "Analyse";
  #app;
  #view;
  #reviewing = new Latest();
  #hasStudy = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#view = new StudyView(app, () => this.#review());
    this.element = this.#view.element;
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (text && this.element.isConnected && !isForControl(event))
        void this.load(async () => text);
    });
  }

  /** @param {URLSearchParams} link */
  async enter(link) {
    if (!this.#hasStudy) {
      const stored = (await studies.recall()) ?? (await studies.inherit());
      if (stored) this.#take(stored);
      else await this.#begin(await readFen(this.#app, STANDARD, null), "white", false);
    }
    try {
      const bottom = link.get("side") === "black" ? "black" : "white";
      if (link.size > 0) await this.#begin(await readLink(this.#app, link), bottom, false);
    } finally {
      await this.#view.refresh();
    }
  }

  leave() {
    this.#view.rest();
  }

  /**
   * @param {GameRecord} record
   * @param {{ isReview?: boolean, side?: Side }} [options]
   */
  async open(record, { isReview = false, side = "white" } = {}) {
    await this.#begin(record, side, isReview);
    this.#view.tabs.select(isReview ? "Review" : "Moves");
    await this.#app.go("analyse");
  }

  /** @param {Item<StoredStudy>} item */
  async reopen(item) {
    this.#take(await studies.take(item));
    await this.#app.go("analyse");
  }

  /** @param {Item<StoredStudy>} item */
  async discard({ id }) {
    if (studies.holds(id))
      await this.#begin(await readFen(this.#app, STANDARD, null), "white", false);
    studies.remove(id);
  }

  /** @param {File} file */
  async drop(file) {
    if (!this.element.isConnected) await this.#app.go("analyse");
    await this.load(() => readFile(this.#app.backend, file));
  }

  /**
   * Opens a FEN or a PGN. One that is faulty is shown in its field, with the fault beside it.
   * @param {() => Promise<string>} source
   */
  async load(source) {
    let text = "";
    try {
      text = await source();
      await readText(this.#app, text, this.#view.study.tree.rules, (record) => this.open(record));
    } catch (error) {
      this.#view.tabs.select("Share");
      this.#view.share.refuse(text, messageOf(error));
    }
  }

  /**
   * @param {GameRecord} record
   * @param {Side} bottom
   * @param {boolean} isReview
   */
  async #begin(record, bottom, isReview) {
    const fresh = Study.of(record, bottom, !isReview);
    if (this.#hasStudy && isBlank(this.#view.study.stored())) studies.remove();
    // Opening the same game again finds its review, and pushes no other study off the shelf.
    const earlier = studies.items().find(({ content }) => fresh.isBegunBy(content));
    await (earlier ? studies.take(earlier) : studies.startNew());
    const stored = earlier
      ? { ...earlier.content, path: fresh.stored().path, bottom }
      : fresh.stored();
    const needsReview = isReview && !stored.review && canReview(record) && record.moves.length > 0;
    this.#take({ ...stored, isUnderReview: stored.isUnderReview || needsReview });
  }

  /** @param {StoredStudy} stored */
  #take(stored) {
    this.#hasStudy = true;
    this.#reviewing.stop();
    this.#view.take(new Study(stored));
    if (stored.review || stored.isUnderReview) this.#view.tabs.select("Review");
    if (stored.isUnderReview) void this.#review();
  }

  #review = guarded(async () => {
    const [view, signal] = [this.#view, this.#reviewing.restart()];
    const { study } = view;
    study.isUnderReview = true;
    void guarded(() => view.refresh())();
    view.report.showProgress(0);
    try {
      await review(this.#app, study, signal, (share) => view.report.showProgress(share));
      announce("The review is ready");
    } finally {
      if (!signal.aborted) {
        this.#reviewing.stop();
        study.isUnderReview = false;
        await view.refresh();
      }
    }
  });
}
