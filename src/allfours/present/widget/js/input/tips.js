/** What to tell a player next: one question, the ideas of the game, and then each call as it comes. */

/** @import {Scene} from "allfours.present.widget.messages" */
import { ideasOf } from "../../../shared/js/glossary.js";
import { preferences } from "../../../shared/js/preferences.js";
import { recall, remember } from "../../../shared/js/saving/storage.js";

/**
 * @typedef {object} Told
 * @property {string} key
 * @property {string} text
 * @property {string} [title]
 * @property {"question" | "lesson"} [kind] A lesson, in a first deal, comes before the calls.
 */

const NEWCOMER = "newcomer";
/** Whoever knows the game needs none of these, which are the calls and the lead. */
const OF_THE_RULES = { "turn-up": ["beg", "answer", "play"], other: ["bid", "name-trump", "play"] };
/** @type {Told} */
const QUESTION = {
  key: "",
  kind: "question",
  title: "New to this game?",
  text: "Learn as you play.",
};

/** @returns {string[]} */
const tipsSeen = () => recall("tipsSeen", []);
/** @param {string} key */
export const tipIsNew = (key) => preferences.tips && !tipsSeen().includes(key);
/** @param {...string} keys */
export const tipWasSeen = (...keys) => remember("tipsSeen", [...new Set([...tipsSeen(), ...keys])]);

/** A count is explained even to someone who has yet to answer the question. */
export const hasNeverPlayed = () => preferences.tips && tipsSeen().every((key) => key === "count");

/** @param {Scene} scene @returns {Told | null} */
export function toTell({ tip, rules }) {
  if (!tip || !preferences.tips) return null;
  const seen = tipsSeen();
  if (hasNeverPlayed()) return QUESTION;
  const isNew = seen.includes(NEWCOMER);
  const idea = ideasOf(rules)?.find(({ key, basic }) => !seen.includes(key) && (isNew || !basic));
  if (idea) return { ...idea, kind: isNew && !seen.includes("count") ? "lesson" : undefined };
  return seen.includes(tip.key) ? null : tip;
}

export const teach = () => tipWasSeen(NEWCOMER);

/** The game's own lines are still told, once. @param {Scene} scene */
export function knowsTheGame({ turned }) {
  tipWasSeen(...OF_THE_RULES[turned.length ? "turn-up" : "other"]);
}

/** @param {Scene} scene */
export function skipLesson(scene) {
  knowsTheGame(scene);
  tipWasSeen(...(ideasOf(scene.rules) ?? []).map(({ key }) => key));
  remember(
    "tipsSeen",
    tipsSeen().filter((key) => key !== NEWCOMER),
  );
}
