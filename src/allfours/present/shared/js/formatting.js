/** Figures, counts and dates as they are shown. */

/** The form of a word that goes with a count. @param {number} count @param {string} one */
export const plural = (count, one, many = `${one}s`) => (count === 1 ? one : many);

/** With a true minus sign. @param {number} figure */
export const figureOf = (figure) => String(figure).replace("-", "−");

/** In the player's own time zone and style. @param {string | number} time */
export const dateOf = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {Uint8Array} bytes */
export const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {number} bytes */
export const randomHex = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** The player's own date, as 2027-01-31. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
