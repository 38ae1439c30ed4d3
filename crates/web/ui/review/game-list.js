// A list of games to choose from.

import { Field } from "../common/controls.js";
import { html } from "../common/dom.js";
import { guarded, messageOf } from "../common/notices.js";
import { pairing, prettyResult, tag, variantTitle } from "../common/words.js";

/** @import { Child } from "../common/dom.js" */

/** Longer lists get a search field. */
const FEW = 25;

/**
 * @template {{ tags: [string, string][], status?: string | null, key?: string }} Game
 * @param {Game[]} games
 * @param {(game: Game) => Promise<unknown>} choose
 * @param {(game: Game) => Child[]} [extras] Further buttons for a row.
 */
export function gameList(games, choose, extras = () => []) {
  const rows = games.map((game) => {
    const { tags } = game;
    const variant = tag(tags, "Variant");
    const details = [
      tag(tags, "Date"),
      variant && variant !== "Standard" && variantTitle(variant),
      game.status ?? tag(tags, "Event"),
    ];
    const text = html(
      "span",
      {},
      html("strong", {}, pairing(tags)),
      html("small", { class: "faint" }, details.filter(Boolean).join(" · ")),
    );
    const open = html(
      "button",
      { type: "button", class: "plain" },
      text,
      html("b", {}, prettyResult(tag(tags, "Result") ?? "")),
    );
    const problem = html("p", { class: "problem", role: "alert" });
    open.addEventListener(
      "click",
      guarded(() => choose(game).catch((error) => (problem.textContent = messageOf(error)))),
    );
    return html("li", { "data-key": game.key }, open, ...extras(game), problem);
  });
  const search = new Field(
    "Find",
    html("input", { type: "search", placeholder: "A name, a date or an event" }),
  );
  search.input.addEventListener("input", () => {
    const wanted = search.input.value.toLowerCase();
    for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  });
  return html(
    "div",
    { class: "stack" },
    games.length > FEW && search.element,
    html("ul", { class: "games" }, ...rows),
  );
}
