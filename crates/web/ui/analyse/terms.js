// The static evaluation, term by term.

import { html, setChildren } from "../common/dom.js";
import { capitalised, pawns } from "../common/words.js";

/** @import { Explanation } from "../protocol.js" */

/** A bar is full at this many centipawns. */
const FULL_BAR = 150;

export class Terms {
  element = html("div", { class: "terms" });

  /** @param {Explanation} explanation */
  show({ terms, total, network }) {
    /** @type {(name: string, net: number, sides?: number[]) => HTMLElement} */
    const row = (name, net, sides) => {
      const bar = html("div", { class: net < 0 ? "black" : "white" });
      bar.style.width = `${50 * Math.min(Math.abs(net) / FULL_BAR, 1)}%`;
      const halves = sides?.map((value) =>
        html("td", { class: "faint" }, pawns(value).replace("+", "")),
      ) ?? [html("td", { colspan: 2 })];
      return html(
        "tr",
        {},
        html("th", { scope: "row" }, name),
        ...halves,
        html("td", {}, pawns(net)),
        html("td", { class: "bar" }, bar),
      );
    };
    const headings = ["Term", "White", "Black", "Lead"].map((name) =>
      html("th", { scope: "col" }, name),
    );
    const table = html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...headings, html("td"))),
      html(
        "tbody",
        {},
        ...terms.map(({ name, white, black, net }) => row(capitalised(name), net, [white, black])),
      ),
      html("tfoot", {}, row("Total", total), network !== null && row("The network", network)),
    );
    const note =
      network === null
        ? "A variant’s evaluation has no named terms."
        : "The engine searches with the network, which has no named terms.";
    setChildren(this.element, [
      table,
      html(
        "p",
        { class: "faint" },
        `In pawns, as the position stands, with no look ahead. ${note}`,
      ),
    ]);
  }
}
