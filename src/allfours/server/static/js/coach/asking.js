/** Asking the coach, which may first have to warm up. */

/** @import {Notices} from "../notices.js" */
import { problemIn, UNREACHABLE } from "../dialogs.js";

/**
 * The answer, or an Error that says why there is none in a player's words.
 * @param {Notices} notices @param {string} url @param {RequestInit} [options]
 */
export async function ask(notices, url, options) {
  try {
    for (;;) {
      const response = await fetch(url, options).catch(() => {
        throw new Error(UNREACHABLE);
      });
      if (!response.ok) throw new Error(problemIn(await response.text()));
      const answer = await response.json();
      if (response.status !== 202) return answer;
      notices.set("coach", answer.preparing);
    }
  } finally {
    notices.set("coach", null);
  }
}

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));
