// Panels of which one shows at a time.

import { html } from "./dom.js";

/** @template {string} Name */
export class Tabs {
  #tabs;

  /**
   * @param {[Name, HTMLElement][]} panels
   * @param {() => void} onChange
   */
  constructor(panels, onChange) {
    this.onChange = onChange;
    this.#tabs = panels.map(([name, content], index) => {
      const tab = html("button", { type: "button", role: "tab", id: `tab-${index}` }, name);
      tab.addEventListener("click", () => {
        this.select(name);
        // On a phone the panel may start below the fold.
        this.element.scrollIntoView({ block: "nearest" });
        // After a click the arrow keys should go on stepping through the moves.
        if (!tab.matches(":focus-visible")) tab.blur();
      });
      tab.addEventListener("keydown", (event) => this.#step(event, index));
      const panel = html(
        "div",
        { role: "tabpanel", "aria-labelledby": tab.id, tabindex: 0 },
        content,
      );
      return { name, tab, panel };
    });
    const list = html("div", { role: "tablist" }, ...this.#tabs.map(({ tab }) => tab));
    this.element = html("div", { class: "tabs" }, list, ...this.#tabs.map(({ panel }) => panel));
    this.#mark(panels[0]?.[0]);
  }

  get selected() {
    return this.#tabs.find(({ panel }) => !panel.hidden)?.name;
  }

  /** @param {Name} name */
  select(name) {
    this.#mark(name);
    this.onChange();
  }

  /** @param {Name | undefined} selected */
  #mark(selected) {
    for (const { name, tab, panel } of this.#tabs) {
      panel.hidden = name !== selected;
      tab.ariaSelected = String(name === selected);
      tab.tabIndex = name === selected ? 0 : -1;
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #step(event, index) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && this.#tabs.at((index + step) % this.#tabs.length);
    if (!next) return;
    event.preventDefault();
    this.select(next.name);
    next.tab.focus();
  }
}
