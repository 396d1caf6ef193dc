/** The calls on offer, the button that confirms a discard, and the tip that explains them once. */

/** @import {Scene} from "../types.js" */
import { button, el, redraw } from "../dom.js";
import { preferences } from "../preferences.js";
import { recall, remember } from "../storage.js";

/** @returns {string[]} */
const tipsSeen = () => recall("tipsSeen", []);
/** @param {string} key */
export const tipIsNew = (key) => preferences.tips && !tipsSeen().includes(key);
/** @param {string} key */
export const tipWasSeen = (key) => remember("tipsSeen", [...new Set([...tipsSeen(), key])]);

export class Dock {
  #tip = el("div", { class: "tip" });
  #calls = el("div", { class: "calls" });
  root = el("div", { class: "dock" }, this.#tip, this.#calls);

  /** @param {{choose(...actions: string[]): void, changed(): void}} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @param {Scene} scene @param {Set<string>} raised */
  draw({ tip, calls, discards, hand }, raised) {
    const shown = tip && tipIsNew(tip.key) ? tip : null;
    this.#tip.hidden = !shown;
    redraw(this.#tip, shown, () => {
      if (!shown) return [];
      const dismiss = () => {
        tipWasSeen(shown.key);
        this.listener.changed();
      };
      return [
        el("p", {}, shown.text),
        button("Got it", dismiss, "small ghost", { "data-continue": true }),
      ];
    });

    const picked = discards
      ? hand.flatMap(({ card, action }) => (raised.has(card) && action) || [])
      : [];
    redraw(this.#calls, [calls, picked], () =>
      picked.length
        ? [this.#call(picked, "Confirm discard", `${picked.length} of ${discards} chosen`)]
        : calls.map(({ action, label, detail }) => this.#call([action], label, detail)),
    );
  }

  /** @param {string[]} actions @param {string} label @param {string} detail */
  #call(actions, label, detail) {
    const suit = actions[0].startsWith("trump ") && actions[0].at(-1);
    const made = el(
      "button",
      { type: "button", class: "call", "data-action": actions[0] },
      el("b", { "data-suit": suit }, label),
      " ",
      detail && el("small", {}, detail),
    );
    made.addEventListener("click", () => this.listener.choose(...actions));
    made.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
    return made;
  }
}
