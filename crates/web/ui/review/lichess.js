// A person's latest games on Lichess. It is the only other host that the page ever contacts.

const COUNT = 20;
/** Lichess's names for standard chess at each speed, and for Chess960. */
const CHESS = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";
const TIMEOUT_MILLISECONDS = 30_000;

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
  const unreachable = () => {
    signal.throwIfAborted();
    throw new Error("Lichess could not be reached. Check the connection.");
  };
  const response = await fetch(url, {
    headers: { Accept: "application/x-chess-pgn" },
    credentials: "omit",
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MILLISECONDS)]),
  }).catch(unreachable);
  if (response.status === 404) throw new Error(`Lichess has no user ${name}.`);
  if (response.status === 429) throw new Error("Lichess asks for a pause. Try again in a minute.");
  if (!response.ok) throw new Error(`Lichess answered with status ${response.status}.`);
  const pgn = await response.text().catch(unreachable);
  if (!pgn.trim()) throw new Error(`Lichess has no games of chess by ${name}.`);
  return pgn;
}
