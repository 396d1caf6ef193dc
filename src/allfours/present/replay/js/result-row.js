/** What one player made of a deal, and the cards that it took. */

/** @import {Result} from "allfours.present.replay.messages" */
import { el } from "../../shared/js/dom.js";
import { cardPicture, spoken } from "../../widget/js/cards.js";

/** @param {string} who @param {Result} result */
export const resultRow = (who, { points, story, cards, address }) =>
  el(
    "li",
    {},
    el("strong", {}, who),
    el("b", {}, points),
    el("small", {}, story),
    el("span", {}, ...cards.map((card) => cardPicture(card, spoken(card)))),
    el("a", { href: `${address}/replay`, "aria-label": `Watch: ${who}` }, "Watch"),
  );
