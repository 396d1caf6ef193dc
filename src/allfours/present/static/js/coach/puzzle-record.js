/** How each puzzle has gone. A miss is never forgotten, even once the puzzle is solved. */

import { recall, remember } from "../storage.js";

export const SOLVED_AFTER_A_MISS = "retried";

/** True if solved, and false if only missed. @returns {Record<string, boolean | string>} */
export const puzzlesTried = () => recall("puzzles", {});

/** @param {string} id @param {boolean} right */
export function notePuzzle(id, right) {
  const tried = puzzlesTried();
  const before = tried[id];
  const now = right && (before === undefined || before === true || SOLVED_AFTER_A_MISS);
  remember("puzzles", { ...tried, [id]: now });
}
