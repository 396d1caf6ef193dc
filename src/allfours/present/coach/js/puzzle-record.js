/** How each puzzle has gone. A miss before it is solved is never forgotten, and none after counts. */

import { recall, remember } from "../../shared/js/saving/storage.js";

const DAY = 86_400_000;
const DAYS_AWAY = 3;
/** Levels and difficulties run from 0, a game's easiest puzzle, to 1. */
const [FIRST_LEVEL, SPREAD, STEP] = [0.1, 0.25, 0.2];
/** The next puzzle is one that the player should solve about two times in three. */
const EASIER_BY = 0.15;

export const SOLVED_AFTER_A_MISS = "retried";

/** True if solved, and false if only missed. @returns {Record<string, boolean | string>} */
export const puzzlesTried = () => recall("puzzles", {});

/** The day of each miss that has yet to be made good. @returns {Record<string, number>} */
const missedOn = () => recall("puzzlesMissed", {});
const dayNow = () => Math.floor(Date.now() / DAY);

/** Whether it was missed, and has been away for long enough. @param {string} id */
export function isDue(id) {
  const day = missedOn()[id];
  return day === undefined ? puzzlesTried()[id] === false : Math.abs(dayNow() - day) >= DAYS_AWAY;
}

/** @param {string} id @param {boolean} right */
export function notePuzzle(id, right) {
  const [tried, missed] = [puzzlesTried(), missedOn()];
  if (!right && (!tried[id] || id in missed)) missed[id] = dayNow();
  else if (isDue(id)) delete missed[id];
  remember("puzzlesMissed", missed);
  if (tried[id]) return;
  const now = right && (tried[id] === undefined || SOLVED_AFTER_A_MISS);
  remember("puzzles", { ...tried, [id]: now });
}

/** The level that best explains the first tries, in whatever order they came. @param {string[]} ids */
function levelIn(ids) {
  const tried = puzzlesTried();
  let [low, high] = [-1, 2];
  while (high - low > 0.005) {
    const level = (low + high) / 2;
    let surprise = (FIRST_LEVEL - level) / STEP;
    ids.forEach((id, place) => {
      const expected = 1 / (1 + Math.exp((place / ids.length - level) / SPREAD));
      if (id in tried) surprise += Number(tried[id] === true) - expected;
    });
    [low, high] = surprise > 0 ? [level, high] : [low, level];
  }
  return low;
}

/** The address of a miss that is due, or else of the new puzzle that suits the player best. @param {string[]} ids One game's, the easiest first. @param {string} [but] */
export function nextPuzzle(ids, but) {
  const [tried, aim] = [puzzlesTried(), (levelIn(ids) - EASIER_BY) * ids.length];
  const distance = (/** @type {string} */ id) => Math.abs(ids.indexOf(id) - aim);
  const nearest = ids
    .filter((id) => id !== but)
    .sort((one, other) => distance(one) - distance(other));
  const next = nearest.find(isDue) ?? nearest.find((id) => !(id in tried));
  return next && `/puzzles/${next}`;
}
