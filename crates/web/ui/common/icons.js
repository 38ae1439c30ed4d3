// Line icons on a 24-unit grid.

import { svg } from "./dom.js";

const PATHS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11H9",
  redo: "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h5",
  tag: "M4 4h8l8 8-8 8-8-8zM8.5 8.5h.01",
  folder: "M3 6h6l2 2h10v11H3zM12 11v5M9.5 13.5h5",
  warning: "M12 4l9 16H3zM12 10v4M12 17h.01",
  draw: "M6 9h12M6 15h12",
  resign: "M6 21V4M6 5c5-3 7 3 13 0v9c-6 3-8-3-13 0",
  plus: "M12 5v14M5 12h14",
  again: "M19 4v5h-5M19 9a7.5 7.5 0 1 0 .5 5",
  chart: "M4 4v16h16M8 14l4-5 3 3 5-6",
  lens: "M15.5 15.5L20 20M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  link: "M9 15l6-6M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  file: "M12 16V5M7 9l5-5 5 5M5 20h14",
  up: "M12 19V6M6 11l6-6 6 6",
  bin: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  hand: "M6 4l12 8-5.5 1.5L10 19z",
  book: "M12 6C10 4.5 7 4.5 4 5v13c3-.5 6-.5 8 1 2-1.5 5-1.5 8-1V5c-3-.5-6-.5-8 1v13",
  close: "M6 6l12 12M18 6L6 18",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6.5a8 8 0 0 1 0 11",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  moon: "M20 14.5A8 8 0 0 1 9.5 4 8.2 8.2 0 1 0 20 14.5z",
  sun: "M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 3v2M12 19v2M3 12h2M19 12h2M5.5 5.5L7 7M17 17l1.5 1.5M5.5 18.5L7 17M17 7l1.5-1.5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
