// A person's latest games on Lichess, to pick one for a review.

import { fetchFrom } from "../library/sites.js";

const COUNT = 20;
/** Lichess's names for standard chess at each speed, and for Chess960. */
const CHESS = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";

/**
 * A user name, also from "@name" or the address of a profile.
 * @param {string} text
 */
export function userName(text) {
  const name = /^(?:\S*lichess\.org\/@\/|@)?([\w-]{2,30})(?:\/\S*)?$/.exec(text.trim())?.[1];
  if (!name) throw new Error("a Lichess name has 2 to 30 letters, digits, hyphens and underscores");
  return name;
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<string>} PGN, the newest game first.
 */
export async function latestGames(name, signal) {
  const url = `https://lichess.org/api/games/user/${name}?max=${COUNT}&perfType=${CHESS}&clocks=true`;
  const { body, fault } = await fetchFrom("lichess", name, url, { signal });
  if (fault) throw fault;
  const pgn = await body.text();
  if (!pgn.trim()) throw new Error(`Lichess has no games of chess by ${name}.`);
  return pgn;
}
