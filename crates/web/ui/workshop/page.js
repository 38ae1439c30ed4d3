// Inventing pieces and rules: the definition, and what it means as it is typed.

import { readFen } from "../analyse/importing.js";
import { button, Field, iconButton, VERBATIM } from "../common/controls.js";
import { html, setChildren } from "../common/dom.js";
import { copy, download, fileButton, linkTo, readFile } from "../common/files.js";
import { Latest } from "../common/latest.js";
import { guarded } from "../common/notices.js";
import { Desk } from "../store/desk.js";
import { Complaints } from "./complaints.js";
import { chooseDraft, LISTED_DRAFTS } from "./drafts.js";
import { EXAMPLES, LETTERS } from "./examples.js";
import { FairnessReport } from "./fairness.js";
import { drawPortrait, legend } from "./portrait.js";
import { sketchPiece } from "./sketch.js";
import { Trial } from "./trial.js";

/** @import { App } from "../main.js" */
/** @import { StoredDraft } from "../store/kinds.js" */
/** @import { Design, Portrait, Rules } from "../protocol.js" */

const TYPING_MILLISECONDS = 120;

export class WorkshopPage {
  title = "Workshop";
  #app;
  #text = new Field("Definition", html("textarea", { ...VERBATIM, rows: 8 }));
  #variant = new Field("Variant", html("select"));
  #complaints = new Complaints(this.#text.input);
  /** The last text that was not typed. */
  #putIn = { text: "", isEdited: false };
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
  #draw = button("Draw a piece", () => this.#sketch(), { icon: "edit" });
  #objectives = html("p");
  #portraits = html("div", { class: "portraits" });
  #preview = html("section", { class: "card stack preview" });
  #defining = new Latest();
  /** @type {Rules} The last that were sound. */
  #rules = { variant: "standard" };
  /** @type {Design | undefined} Of the text as it stands, unless that is faulty. */
  #design;
  /** @type {{ variant: string | null, others: string[] }} The others tell it under a new name. */
  #chosen = { variant: null, others: [] };
  #isLoaded = false;
  #desk;
  #trial;
  #fairness;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#desk = new Desk(app.store, "draft", {
      onReplaced: guarded((draft) => this.#show(draft ?? this.#first())),
    });
    this.#trial = new Trial(app.backend);
    this.#fairness = new FairnessReport(app);
    let typing = 0;
    const define = guarded(() => this.#define());
    const { input } = this.#text;
    let isReplaced = false;
    input.addEventListener("beforeinput", (event) => {
      // The browser's history outlives a text that was put in, and would splice an older one into it.
      const isStale =
        event.inputType === "historyUndo"
          ? input.value === this.#putIn.text
          : event.inputType === "historyRedo" && !this.#putIn.isEdited;
      if (isStale) return event.preventDefault();
      this.#putIn.isEdited = true;
      const selected = input.selectionEnd - input.selectionStart;
      isReplaced = selected > 0 && selected === input.value.length;
    });
    input.addEventListener("input", () => {
      // Writing over the whole text starts another draft, and leaves the last as it was.
      if (isReplaced) {
        this.#desk.open();
        this.#chosen.others = [];
      }
      isReplaced = false;
      this.#save({
        definitions: input.value,
        names: [],
        variant: this.#variant.input.value || null,
      });
      this.#offer(undefined);
      clearTimeout(typing);
      typing = setTimeout(define, TYPING_MILLISECONDS);
    });
    this.#variant.input.addEventListener("change", () => {
      this.#chosen.variant = this.#variant.input.value;
      void define();
    });
    const save = button(
      "Download",
      () => download(`${this.#variant.input.value || "variants"}.ini`, this.#text.input.value),
      { icon: "download" },
    );
    const letters = LETTERS.flatMap(([letters, meaning]) => [
      html("dt", {}, html("code", {}, letters)),
      html("dd", {}, meaning),
    ]);
    const startFrom = button("Start from…", () =>
      chooseDraft(app.store, {
        openText: (text) => this.#open(text),
        openDraft: (draft) => this.#take(draft),
      }),
    );
    const editor = html(
      "section",
      { class: "card stack" },
      html(
        "header",
        {},
        html("h2", {}, "Invent a piece"),
        html("div", { class: "row" }, this.#draw, startFrom),
      ),
      this.#text.element,
      this.#complaints.element,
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
    setChildren(this.#preview, [
      html("h2", {}, "How it moves"),
      this.#objectives,
      html("div", { class: "exhibits" }, this.#trial.element, this.#portraits),
      legend(),
      link.element,
    ]);
    this.element = html(
      "div",
      { class: "sheet workshop" },
      editor,
      this.#preview,
      this.#fairness.element,
      reference,
    );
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

  leave() {
    this.#fairness.stop();
  }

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
    this.#putIn = { text: this.#text.input.value, isEdited: false };
    this.#chosen = { variant, others: [] };
    this.#offer(undefined);
    await this.#define();
  }

  /** @param {StoredDraft} draft */
  #save(draft) {
    const given = ["", this.#app.welcome.definitions, ...Object.values(EXAMPLES)];
    this.#desk.save(draft, !given.includes(draft.definitions));
  }

  async #define() {
    const [{ backend }, definitions] = [this.#app, this.#text.input.value];
    const signal = this.#defining.restart();
    const design = await backend.ask("define", { definitions, ...this.#chosen }, { signal });
    if (definitions !== this.#text.input.value) return;
    const { names, variant, rules, start } = design;
    // While a header is being retyped, another variant only stands in for the chosen one.
    if (variant && (variant === this.#chosen.variant || !this.#chosen.others.includes(variant)))
      this.#chosen = { variant, others: names.filter((name) => name !== variant) };
    this.#save({ definitions, names: start ? names : [], variant });
    setChildren(
      this.#variant.input,
      names.map((name) => new Option(name, name, false, name === variant)),
    );
    this.#variant.element.hidden = names.length < 2;
    // A file of many variants would make a link too long to send.
    const linked = names.length > 1 ? (rules?.definitions ?? definitions) : definitions;
    this.#link.value = linkTo("workshop", { variant, definitions: linked });
    this.#complaints.show(design);
    this.#showDesign(design);
    if (names.length > 1) void this.#proofread(definitions, design, signal);
  }

  /** @type {(definitions: string, design: Design, signal: AbortSignal) => Promise<void>} */
  #proofread = guarded(async (definitions, { errors }, signal) => {
    const faulty = await this.#app.backend.ask("proofread", definitions, { signal });
    if (definitions === this.#text.input.value) this.#complaints.addOthers(faulty, errors);
  });

  /** @param {Design} design */
  #showDesign(design) {
    const { rules, start, pieces } = design;
    this.#offer(start ? design : undefined);
    this.#preview.classList.toggle("outdated", !start);
    this.#fairness.offer(rules ?? undefined);
    if (!start || !rules) return;
    this.#rules = rules;
    const shuffle = start.isShuffled ? ["Each game starts with the first rank shuffled."] : [];
    this.#objectives.textContent = [...start.objectives, ...shuffle].join(" ");
    /** @param {Portrait} piece */
    const change = (piece) =>
      piece.strides &&
      iconButton(`Change the ${piece.kind.name}`, "edit", () => this.#sketch(piece));
    setChildren(
      this.#portraits,
      pieces.map((piece) => drawPortrait(piece, change(piece))),
    );
    this.#trial.setUp(rules, start);
  }

  /** @param {Design | undefined} design */
  #offer(design) {
    this.#design = design;
    this.#play.disabled = this.#analyse.disabled = this.#draw.disabled = !design;
  }

  /** @param {Portrait} [piece] */
  #sketch(piece) {
    const [design, { variant }] = [this.#design, this.#rules];
    if (!design) throw new Error("mend the definition first");
    const [definitions, { backend }] = [this.#text.input.value, this.#app];
    return sketchPiece(backend, { definitions, variant, design, piece }, (amended) => {
      // Another tab may have changed the draft while the dialog was open.
      if (definitions !== this.#text.input.value) this.#desk.open();
      this.#save({ definitions: amended, names: design.names, variant });
      return this.#show({ definitions: amended, variant });
    });
  }
}
