// Adding games to the library: from files, from pasted text, and from an account on a site.

import { button, Field, Options, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { fileButton } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { isAbort, messageOf } from "../common/notices.js";
import { load, store } from "../common/storage.js";
import { counted, roughly } from "../common/words.js";
import { fetchFrom, SITES } from "./sites.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Account, ImportReport, Site } from "../protocol.js" */

/** @typedef {(signal: AbortSignal, count: (report: ImportReport) => void) => Promise<string>} Job It gives the collection. */

const MAX_NAME_LENGTH = 60;
const SHOWN_FAULTS = 5;
const SHOWN_REPORTS = 5;

export class ImportPanel {
  #collection = new Field(
    "Into the collection",
    html("input", { placeholder: "Named after the file", maxlength: MAX_NAME_LENGTH }),
  );
  #doing = html("p");
  #progress = html("progress", { "aria-label": "Import" });
  #stopping = new Latest();
  #running = html(
    "div",
    { class: "running", hidden: true },
    this.#doing,
    this.#progress,
    button("Stop", () => this.#stopping.stop()),
  );
  #reports = html("ul", { class: "reports", "aria-live": "polite" });
  /** How imports are going, and how they went. */
  status = html("div", { class: "imports" }, this.#running, this.#reports);
  /** @type {Promise<unknown>} One at a time, as both sites ask. */
  #queue = Promise.resolve();
  #backend;
  #onDone;

  /**
   * @param {Backend} backend
   * @param {(collection: string) => unknown} onDone
   */
  constructor(backend, onDone) {
    this.#backend = backend;
    this.#onDone = onDone;
    const pgn = new Field(
      "PGN",
      html("textarea", {
        ...VERBATIM,
        rows: 2,
        placeholder: "Paste games, or drop files anywhere",
      }),
    );
    const paste = () =>
      pgn.check(async () => {
        const text = pgn.input.value;
        if (!text.trim()) throw new Error("there is no game here");
        if ((await this.add(new Blob([text]))) && pgn.input.value === text) pgn.input.value = "";
      });
    const files = fileButton(".pgn,.txt,.gz,.zst", (file) => this.add(file), { multiple: true });
    this.files = [
      html("div", { class: "row" }, files),
      pgn.element,
      html("div", { class: "row" }, button("Import", paste)),
      this.#collection.element,
    ];

    const last = load("account") ?? { site: "lichess", user: "" };
    const site = new Options("Site", /** @type {[Site, string][]} */ (Object.entries(SITES)));
    site.value = last.site;
    const fetch = button("Get games", () =>
      user.check(() => this.#fetch({ site: site.value, user: user.input.value.trim() })),
    );
    /** @type {Field<HTMLInputElement>} */
    const user = new Field("User name", html("input", { ...VERBATIM, value: last.user }), fetch);
    user.onEnter(async () => fetch.click());
    this.sites = [site.element, user.element];
  }

  /**
   * @param {Blob} file
   * @returns Whether all of it was read.
   */
  add(file) {
    const name = file instanceof File ? file.name : "Pasted games";
    const stem = name
      .replace(/(\.(pgn|txt|gz|zst))+$/i, "")
      .slice(0, MAX_NAME_LENGTH)
      .trim();
    const collection = this.#collection.input.value.trim() || stem || "Imported games";
    return this.#run(name, async (signal, count) => {
      /** @param {number} share */
      const onProgress = (share) => (this.#progress.value = share);
      count(await this.#backend.importGames(file, { collection }, { signal, onProgress }));
      return collection;
    });
  }

  /** @param {Account} account */
  async #fetch(account) {
    const { site, user } = account;
    // A faulty name is told beside its field.
    const { collection } = await this.#backend.ask("sources", { account });
    store("account", account);
    await this.#run(collection, async (signal, count) => {
      let sources = await this.#backend.ask("sources", { account }, { signal });
      if (sources.index) {
        const { body, fault } = await fetchFrom(site, user, sources.index, { signal });
        if (fault) throw fault;
        sources = await this.#backend.ask(
          "sources",
          { account, index: await body.text() },
          { signal },
        );
      }
      for (const [done, url] of sources.urls.entries()) {
        if (sources.urls.length > 1) this.#progress.value = done / sources.urls.length;
        /** @param {number} bytes */
        const onProgress = (bytes) =>
          (this.#doing.textContent = `${collection}: ${roughly(bytes)} bytes…`);
        const { body, fault } = await fetchFrom(site, user, url, { signal, onProgress });
        // Also after Stop: what has arrived need not be asked for again.
        if (body.size > 0) count(await this.#backend.importGames(body, { collection, account }));
        if (fault) throw fault;
      }
      return collection;
    });
  }

  /**
   * @param {string} name
   * @param {Job} job
   * @returns {Promise<boolean>}
   */
  #run(name, job) {
    const result = this.#queue.then(async () => {
      this.#doing.textContent = `${name}…`;
      this.#progress.removeAttribute("value");
      this.#running.hidden = false;
      this.#running.scrollIntoView({ block: "nearest" });
      /** @type {ImportReport[]} */
      const reports = [];
      let [collection, problem] = ["", ""];
      try {
        collection = await job(this.#stopping.restart(), (report) => reports.push(report));
      } catch (error) {
        problem = isAbort(error) ? "Stopped. Importing it again adds the rest." : messageOf(error);
      }
      this.#running.hidden = true;
      const earlier = [...this.#reports.children].slice(0, SHOWN_REPORTS - 1);
      setChildren(this.#reports, [describe(name, reports, problem), ...earlier]);
      if (collection) this.#onDone(collection);
      return !problem && reports.every(({ errors }) => errors === 0);
    });
    this.#queue = result;
    return result;
  }
}

/**
 * @param {string} name
 * @param {ImportReport[]} reports
 * @param {string} problem
 */
function describe(name, reports, problem) {
  /** @param {"added" | "duplicates" | "errors"} key */
  const sum = (key) => reports.reduce((total, report) => total + report[key], 0);
  const counts = [
    `${counted(sum("added"), "game")} added`,
    sum("duplicates") > 0 && `${counted(sum("duplicates"), "duplicate")} skipped`,
    sum("errors") > 0 && counted(sum("errors"), "error"),
  ];
  const faults = reports.flatMap((report) => report.faults).slice(0, SHOWN_FAULTS);
  /** @type {Map<string, number>} */
  const unsupported = new Map();
  for (const [variant, games = 0] of reports.flatMap((it) => Object.entries(it.unsupported)))
    unsupported.set(variant, (unsupported.get(variant) ?? 0) + games);
  const variants = [...unsupported]
    .slice(0, SHOWN_FAULTS)
    .map(
      ([variant, games]) => `${variant} is not supported: ${counted(games, "game")} kept as text.`,
    );
  const summary = reports.length > 0 || !problem ? `: ${counts.filter(Boolean).join(", ")}` : "";
  return html(
    "li",
    {},
    html("strong", {}, name),
    summary,
    ...variants.map((text) => html("p", {}, text)),
    ...[...faults, problem].map((text) => text && html("p", { class: "problem" }, text)),
  );
}
