/** The calls on offer, the button that confirms a throw, a notice, and a first tip or a hint. */

/** @import {Call, Scene} from "allfours.present.widget.messages" */
/** @import {Attributes} from "../../../shared/js/dom.js" */
/** @import {Selection} from "./selection.js" */
import { bareButton, button, el, redraw, setAttribute } from "../../../shared/js/dom.js";
import { plural } from "../../../shared/js/formatting.js";
import { worth } from "../cards.js";
import { knowsTheGame, skipLesson, teach, tipWasSeen, toTell } from "./tips.js";

/** More calls than this are set as a grid of their brief labels. */
const MOST_IN_FULL = 4;
const MOST_ACROSS = 6;
const NOTHING_YET = { calls: [], discards: 0, notice: "" };

export class Dock {
  #tip = el("div", { class: "tip" });
  #notice = el("p", { class: "warning" });
  #calls = el("div", { class: "calls" });
  /** @type {Scene | null} */ #scene = null;
  /** @type {ReturnType<typeof toTell>} */ #told = null;
  root = el("div", { class: "dock" }, this.#tip, this.#notice, this.#calls);

  /** @param {{choose(...actions: string[]): void, refuse(why: string): void, changed(): void}} listener */
  constructor(listener) {
    this.listener = listener;
    // A key that is held down presses only once.
    this.root.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  /** @param {Scene} scene @param {Selection} selection */
  draw(scene, selection) {
    const { advice } = scene;
    this.#scene = scene;
    this.#told = advice?.verdict ? null : toTell(scene);
    const { calls, discards, notice } = this.isTeaching ? NOTHING_YET : scene;
    const text = advice?.verdict ? advice.reason : this.#told?.text;
    setAttribute(this.#tip, "hidden", !text);
    setAttribute(this.#tip, "data-kind", this.#told?.kind);
    redraw(this.#tip, [text, advice?.verdict, advice?.figures], () =>
      text ? this.#words(text, scene) : [],
    );
    redraw(this.#notice, notice, () => [notice]);

    const thrown = discards ? [...selection.raised] : null;
    this.root.classList.toggle("filled", Boolean(text || notice || calls.length || discards));
    this.root.parentElement?.classList.toggle("worded", Boolean(text || notice));
    this.root.parentElement?.classList.toggle("hinted", Boolean(advice?.verdict));
    this.#calls.classList.toggle("many", calls.length > MOST_IN_FULL);
    setAttribute(this.#calls, "data-calls", calls.length);
    const rows = Math.ceil(calls.length / MOST_ACROSS);
    this.#calls.classList.toggle("pad", rows > 1);
    this.#calls.style.setProperty("--calls-across", String(Math.ceil(calls.length / rows) || 1));
    redraw(this.#calls, [calls, thrown, discards, advice?.choices, advice?.figures], () => [
      thrown && (thrown.length > 0 || !calls.length) && this.#confirm(scene, selection),
      ...calls.map((call) => this.#call(call, scene)),
    ]);
  }

  /** Whether the choice is held back until its words have been explained. */
  get isTeaching() {
    return this.#told?.kind === "lesson";
  }

  /** What is showing is not shown again. A question stays until it is answered. */
  markRead() {
    if (this.#told?.key) tipWasSeen(this.#told.key);
  }

  /** @param {string} text @param {Scene} scene */
  #words(text, scene) {
    const title = scene.advice?.verdict ?? this.#told?.title;
    const stop = title && /[.?]$/.test(title) ? "" : ".";
    return [
      el("p", {}, title && el("b", {}, `${title}${stop} `), text),
      el("span", { class: "answers" }, ...this.#answers(scene)),
    ];
  }

  /** @param {Scene} scene */
  #answers({ advice }) {
    /** @param {string} label @param {(scene: Scene) => void} does @param {Attributes} attributes */
    const answer = (label, does, attributes, look = "ghost") => {
      const press = () => {
        if (this.#scene) does(this.#scene);
        this.listener.changed();
      };
      return button(label, press, `small ${look}`, attributes);
    };
    /** @param {Scene} scene */
    const dismiss = (scene) => {
      this.markRead();
      if (scene.advice) scene.advice = { ...scene.advice, verdict: undefined };
    };
    /** @param {Scene} scene */
    const showFigures = (scene) => {
      if (advice) scene.advice = { ...advice, figures: !advice.figures };
    };
    const onward = { "data-continue": true, id: "tip-onward" };
    if (this.#told?.kind === "question")
      return [answer("Teach me", teach, {}, "gold"), answer("I know it", knowsTheGame, onward)];
    if (this.isTeaching)
      return [answer("Next", dismiss, onward, "gold"), answer("Skip", skipLesson, {})];
    const pressed = { id: "figures", "aria-pressed": String(Boolean(advice?.figures)) };
    return [
      advice?.verdict && answer("Figures", showFigures, pressed),
      answer("Got it", dismiss, onward),
    ];
  }

  /** @param {Scene} scene @param {Selection} selection */
  #confirm(scene, selection) {
    const actions = selection.actions(scene);
    const { size } = selection.raised;
    const [spare, wanted] = [size - scene.discards, (scene.throw?.least ?? 0) - size];
    const amiss = spare > 0 ? `Put ${spare} back` : `Choose ${wanted} more`;
    const press = () => (actions ? this.listener.choose(...actions) : this.listener.refuse(amiss));
    const state = { "data-action": actions?.[0], "aria-disabled": !actions && "true" };
    return bareButton(
      { class: "call confirm", id: "confirm-throw", ...state },
      press,
      el("b", {}, "Confirm discard"),
      " ",
      el("small", {}, actions ? `${size} ${plural(size, "card")} chosen` : amiss),
    );
  }

  /** @param {Call} call @param {Scene} scene */
  #call({ action, label, brief, detail, grave }, { advice, calls }) {
    const suit = action.startsWith("trump ") && action.at(-1);
    const choice = advice?.choices.find((each) => each.action === action);
    const shown = calls.length > MOST_IN_FULL ? brief : label;
    let touched = false;
    const press = () => {
      // A slip of the finger must not stake the game.
      if (!(grave && touched) || made.matches(".armed")) return this.listener.choose(action);
      made.classList.add("armed");
      this.listener.refuse(grave);
    };
    const made = bareButton(
      {
        class: /^\d+$/.test(shown) ? "call number" : "call",
        "data-action": action,
        "data-repeats": Boolean(grave),
        "aria-label": shown !== label && label,
        title: detail || null,
      },
      press,
      el("b", { "data-suit": suit }, shown),
      " ",
      detail && el("small", {}, detail),
      choice && worth(choice, Boolean(advice?.figures)),
    );
    made.addEventListener("pointerdown", ({ pointerType }) => {
      touched = pointerType !== "mouse";
    });
    return made;
  }
}
