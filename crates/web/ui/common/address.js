// The part of the address after the #: a page's name, and any link for it to open.

export function readAddress() {
  const [, name = "", query = ""] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { name, query };
}

/** @param {string} name The page that the masthead marks as the current one. */
export function markPage(name) {
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
}
