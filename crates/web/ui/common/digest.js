/**
 * A short name for a value, by which to tell whether two are the same. It is no secret hash:
 * `crypto.subtle` is missing over plain HTTP, and cannot be used while a tab closes.
 * @param {unknown} value
 */
export function digest(value) {
  const text = JSON.stringify(value) ?? "";
  let [low, high] = [text.length, 1];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul((high ^ low) + (high >>> 15), 0x9e3779b1);
  }
  return `${low >>> 0}-${high >>> 0}`;
}
