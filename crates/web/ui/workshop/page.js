// Inventing pieces and rules: the definition, and what it means as it is typed.

import { readFen } from "../analyse/importing.js";
import { Board } from "../board/board.js";
import { legalHands } from "../board/moving.js";
import { button, Field, iconButton, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { copy, download, fileButton, linkTo, readFile } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { guarded } from "../common/notices.js";
import { Desk } from "../store/desk.js";
import { chooseDraft, LISTED_DRAFTS } from "./drafts.js";
import { EXAMPLES, LETTERS } from "./examples.js";
import { drawPortrait, legend } from "./portrait.js";

/** @import { App } from "../main.js" */
/** @import { StoredDraft } from "../store/kinds.js" */
/** @import { Complaint, Design, Place, Rules, Scene } from "../protocol.js" */

const TYPING_MILLISECONDS = 120;

export class WorkshopPage {
  title = "Workshop";
  #app;
  #text = new Field("Definition", html("textarea", { ...VERBATIM, rows: 8 }));
  #variant = new Field("Variant", html("select"));
  #complaints = html("ul", { class: "complaints", "aria-live": "polite" });
  #link = html("input", { readonly: true });
  #play = button("Play it", () => this.#app.pages.play.offer({ rules: this.#rules }), {
    icon: "play",
    look: "primary",
  });
  #analyse = button(
    "Analyse",
    async () =>
      this.#app.pages.analyse.open(await readFen(this.#app, this.#rules, null), {
        isKeptElsewhere: true,
      }),
    { icon: "lens" },
  );
  #board = new Board();
  #portraits = html("div", { class: "portraits" });
  #preview = html("section", { class: "card stack preview" });
  #defining = new Latest();
  /** @type {Rules} The last that were sound. */
  #rules = { variant: "standard" };
  #isLoaded = false;
  #desk;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#desk = new Desk(app.store, "draft", {
      onReplaced: guarded((draft) => this.#show(draft ?? this.#first())),
    });
    let typing = 0;
    const define = guarded(() => this.#define(this.#variant.input.value));
    const { input } = this.#text;
    let isReplaced = false;
    input.addEventListener("beforeinput", () => {
      const selected = input.selectionEnd - input.selectionStart;
      isReplaced = selected > 0 && selected === input.value.length;
    });
    input.addEventListener("input", () => {
      // Writing over the whole text starts another draft, and leaves the last as it was.
      if (isReplaced) this.#desk.open();
      isReplaced = false;
      this.#save({
        definitions: input.value,
        names: [],
        variant: this.#variant.input.value || null,
      });
      this.#play.disabled = this.#analyse.disabled = true;
      clearTimeout(typing);
      typing = setTimeout(define, TYPING_MILLISECONDS);
    });
    this.#variant.input.addEventListener("change", define);
    const save = button(
      "Download",
      () => download(`${this.#variant.input.value || "variants"}.ini`, this.#text.input.value),
      { icon: "download" },
    );
    const letters = LETTERS.flatMap(([letters, meaning]) => [
      html("dt", {}, html("code", {}, letters)),
      html("dd", {}, meaning),
    ]);
    const editor = html(
      "section",
      { class: "card stack" },
      html(
        "header",
        {},
        html("h2", {}, "Invent a piece"),
        button("Start from…", () =>
          chooseDraft(app.store, {
            openText: (text) => this.#open(text),
            openDraft: (draft) => this.#take(draft),
          }),
        ),
      ),
      this.#text.element,
      this.#complaints,
      this.#variant.element,
      html(
        "div",
        { class: "row" },
        this.#play,
        this.#analyse,
        fileButton(".ini,.txt", (file) => this.drop(file)),
        save,
      ),
    );
    const link = new Field(
      "Link to this variant",
      this.#link,
      iconButton("Copy the link", "link", () => copy(this.#link)),
    );
    const reference = html(
      "section",
      { class: "card stack" },
      html("h2", {}, "Letters for moves"),
      html("dl", { class: "letters" }, ...letters),
    );
    const trial = html(
      "div",
      { class: "trial" },
      this.#board.pockets.black.element,
      this.#board.element,
      this.#board.pockets.white.element,
      html("p", { class: "faint" }, "Try the pieces here."),
    );
    setChildren(this.#preview, [
      html("h2", {}, "How it moves"),
      html("div", { class: "exhibits" }, trial, this.#portraits),
      legend(),
      link.element,
    ]);
    this.element = html("div", { class: "sheet workshop" }, editor, this.#preview, reference);
  }

  /** @param {URLSearchParams} link */
  async enter(link) {
    const linked = link.get("definitions");
    if (linked !== null) return this.#open(linked, link.get("variant"));
    if (this.#isLoaded) return;
    const isGiven = Boolean(this.#app.welcome.definitions);
    const draft = (await this.#desk.recall()) ?? (isGiven ? undefined : await this.#desk.inherit());
    await this.#take(draft ?? { content: this.#first() });
  }

  leave() {}

  /** @param {File} file */
  drop(file) {
    return this.#text.check(async () => this.#open(await readFile(this.#app.backend, file)));
  }

  /**
   * Goes on with the draft that has this text, or starts one. Other drafts stay as they are.
   * @param {string} text
   * @param {string | null} [variant]
   */
  async #open(text, variant = null) {
    const definitions = text.replace(/\r\n?/g, "\n");
    await this.#app.store.flush();
    const drafts = await this.#app.store.items("draft", LISTED_DRAFTS);
    const known = drafts.find(({ content }) => content.definitions === definitions);
    this.#desk.open(known);
    await this.#show({ definitions, variant: variant ?? known?.content.variant ?? null });
  }

  /** @returns {StoredDraft} */
  #first() {
    const { definitions, variant } = this.#app.welcome;
    return { definitions: definitions ?? EXAMPLES["A new piece"], variant, names: [] };
  }

  /** @param {{ content: StoredDraft }} draft */
  #take(draft) {
    this.#desk.open(draft);
    return this.#show(draft.content);
  }

  /** @param {Omit<StoredDraft, "names">} draft */
  async #show({ definitions, variant }) {
    this.#isLoaded = true;
    this.#text.input.value = definitions;
    await this.#define(variant);
  }

  /** @param {StoredDraft} draft */
  #save(draft) {
    const given = ["", this.#app.welcome.definitions, ...Object.values(EXAMPLES)];
    this.#desk.save(draft, !given.includes(draft.definitions));
  }

  /** @param {string | null} wanted */
  async #define(wanted) {
    const definitions = this.#text.input.value;
    const design = await this.#app.backend.ask(
      "define",
      { definitions, variant: wanted },
      { signal: this.#defining.restart() },
    );
    if (definitions !== this.#text.input.value) return;
    const { names, variant, rules, start, pieces } = design;
    this.#save({ definitions, names: start ? names : [], variant });
    setChildren(
      this.#variant.input,
      names.map((name) => new Option(name, name, false, name === variant)),
    );
    this.#variant.element.hidden = names.length < 2;
    // A file of many variants would make a link too long to send.
    const linked = names.length > 1 ? (rules?.definitions ?? definitions) : definitions;
    this.#link.value = linkTo("workshop", { variant, definitions: linked });
    this.#play.disabled = this.#analyse.disabled = !start;
    this.#preview.classList.toggle("outdated", !start);
    this.#showComplaints(design);
    if (!start || !rules) return;
    this.#rules = rules;
    setChildren(this.#portraits, pieces.map(drawPortrait));
    this.#showTrial({ rules: this.#rules, moves: [] }, start);
  }

  /**
   * @param {Place} place
   * @param {Scene} scene
   */
  #showTrial(place, scene) {
    const hands = legalHands(this.#board, scene, async ({ uci }) => {
      const next = { ...place, moves: [...place.moves, uci] };
      const after = await this.#app.backend.ask("look", next);
      if (place.rules === this.#rules) this.#showTrial(next, after);
    });
    this.#board.show(scene, hands);
  }

  /** @param {Design} design */
  #showComplaints({ errors, warnings }) {
    const lines = this.#text.input.value.split("\n");
    /** @type {(look: string) => (complaint: Complaint) => HTMLElement} */
    const draw =
      (look) =>
      ({ line, column, text }) => {
        const letters = [...(lines[line - 1] ?? "")];
        const [from, to] = column ? [column - 1, column] : [0, letters.length];
        const [before, faulty, after] = [
          letters.slice(0, from),
          letters.slice(from, to),
          letters.slice(to),
        ].map((part) => part.join(""));
        const excerpt = html(
          "code",
          {},
          before?.slice(-40),
          html("mark", {}, faulty?.slice(0, 80) || " "),
          after?.slice(0, 40),
        );
        return html("li", { class: look }, html("p", {}, `Line ${line}: ${text}`), excerpt);
      };
    setChildren(this.#complaints, [
      ...errors.map(draw("blunder")),
      ...warnings.slice(0, 20).map(draw("mistake")),
    ]);
    this.#text.input.ariaInvalid = errors.length > 0 ? "true" : null;
  }
}
