/** The score and the trump. */

/** @import {Scene} from "../types.js" */
import { el, redraw } from "../dom.js";
import { preferences } from "../preferences.js";
import { cardPicture, spoken, suitPicture } from "./cards.js";

/** "Northwest" as "NW". @param {string} name */
const brief = (name) =>
  name
    .replace(/\b(North|South)(west|east)\b/g, (_, end, side) => end[0] + side[0].toUpperCase())
    .replace(/, (.*) and /, ", $1, ");

export class Board {
  #scores = el("ul", { class: "scores", "aria-label": "Score" });
  #trump = el("div", { class: "trump" });
  root = el("div", { class: "board" }, this.#scores, this.#trump);

  /** @param {Scene} scene */
  draw({ sides, target, trump, turned, seats, you }) {
    const own = you === null ? 0 : seats[you].side;
    const order = sides.map((_, place) => (own + place) % sides.length);
    this.#scores.classList.toggle("many", sides.length > 2);
    this.#scores.style.setProperty(
      "--across",
      String(sides.length % 3 && sides.length < 5 ? 2 : 3),
    );
    redraw(this.#scores, [sides, target, own, preferences.pips], () =>
      order.map((side) => {
        const { name, score, pips } = sides[side];
        return el(
          "li",
          { class: "score", "data-side": side, "--progress": Math.max(score / target, 0) },
          el(
            "span",
            { class: "who" },
            el("span", { title: name }, sides.length > 3 || seats.length > 4 ? brief(name) : name),
            preferences.pips && el("small", {}, `${pips} pips`),
          ),
          el("b", {}, String(score).replace("-", "−"), el("small", {}, `/${target}`)),
        );
      }),
    );
    redraw(this.#trump, [trump, turned], () => [
      el(
        "span",
        { class: "suit" },
        el("span", { class: "disc" }, trump ? suitPicture(trump) : "?"),
        "Trump",
      ),
      trump &&
        turned.length > 0 &&
        el(
          "span",
          { class: "turned" },
          ...turned.map((card) => cardPicture(card, `turned: ${spoken(card)}`)),
        ),
    ]);
  }
}
