// Asking Lichess and Chess.com for games. They are the only other hosts that the page ever contacts.

/** @import { Site } from "../protocol.js" */

/** @type {Record<Site, string>} */
export const SITES = { lichess: "Lichess", chesscom: "Chess.com" };
/** Lichess sends a long history slowly but steadily, so only silence is timed. */
const SILENCE_MILLISECONDS = 30_000;

/**
 * @param {Site} site
 * @param {string} user
 * @param {string} url
 * @param {{ signal: AbortSignal, onProgress?: (bytes: number) => void }} options
 * @returns {Promise<{ body: Blob, fault?: unknown }>} What arrived, and why the rest did not.
 */
export async function fetchFrom(site, user, url, { signal, onProgress }) {
  const [name, silence] = [SITES[site], new AbortController()];
  /** @type {BlobPart[]} */
  const parts = [];
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MILLISECONDS);
  };
  let fault;
  try {
    wait();
    const response = await fetch(url, {
      headers: site === "lichess" ? { Accept: "application/x-chess-pgn" } : {},
      credentials: "omit",
      signal: AbortSignal.any([signal, silence.signal]),
    });
    if (!response.ok) fault = new Error(refusal(name, user, response.status));
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let part, bytes = 0; (part = (await reader?.read())?.value); wait()) {
      parts.push(part);
      onProgress?.((bytes += part.length));
    }
  } catch {
    const problem = parts.length > 0 ? "broke off" : "could not be reached";
    fault = signal.aborted ? signal.reason : new Error(`${name} ${problem}. Check the connection.`);
  }
  clearTimeout(timer);
  return { body: new Blob(parts), fault };
}

/**
 * @param {string} site
 * @param {string} user
 * @param {number} status
 */
function refusal(site, user, status) {
  if (status === 404) return `${site} has no user ${user}.`;
  if (status === 429) return `${site} asks for a pause. Try again in a minute.`;
  return `${site} answered with status ${status}.`;
}
