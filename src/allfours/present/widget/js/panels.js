/** The result of a game, and the last trick. */

import { el } from "../../shared/js/dom.js";
/** @import {Scene} from "allfours.present.widget.messages" */
/** @import {Occupant} from "./seat.js" */
import { figureOf } from "../../shared/js/formatting.js";
import { pegTrack, sidesInOrder } from "./board.js";
import { cardPicture, spoken } from "./cards.js";
import { countTable } from "./count.js";
import { avatar } from "./faces.js";
import { nameTag } from "./names.js";

const CONFETTI = 36;

/** @param {Scene} scene @param {Occupant[]} occupants @param {{resultLead?: HTMLElement, resultFooter?: HTMLElement}} extras */
export function resultPanel(scene, occupants, { resultLead, resultFooter }) {
  const { result, beats, seats, you } = scene;
  const count = beats.findLast((beat) => beat.kind === "count");
  const counted = count?.lines.some((line) => line.wins) && count;
  const won = you !== null && result?.winner === seats[you].side && !result.forfeited;
  const faces = seats.flatMap(({ side, bot }, seat) =>
    side === result?.winner ? avatar(occupants[seat]?.standIn ?? bot, occupants[seat]?.face) : [],
  );
  return el(
    "section",
    {
      class: won ? "panel result won" : "panel result",
      "data-winner": result?.winner ?? "",
      "aria-label": "The result",
      tabindex: 0,
    },
    el(
      "header",
      {},
      faces.length > 0 && el("span", { class: "winners", "data-side": result?.winner }, ...faces),
      result?.cheer && el("p", { class: "cheer" }, result.cheer),
      el("h2", {}, result?.headline),
      race(scene),
      result?.tally && el("p", { class: "tally" }, result.tally),
    ),
    resultLead,
    el("p", {}, result?.detail),
    counted && countTable(counted, scene, false),
    resultFooter,
  );
}

/** Each side's peg, where the game left it. @param {Scene} scene */
const race = (scene) =>
  el(
    "div",
    { class: "race" },
    ...sidesInOrder(scene).map((side) =>
      el(
        "p",
        { class: side === scene.result?.winner ? "lane home" : "lane", "data-side": side },
        nameTag(scene.sides[side].brief, "side-name"),
        " ",
        pegTrack(scene.sides[side].score, scene.target),
        el("b", {}, figureOf(scene.sides[side].score)),
      ),
    ),
  );

export const confetti = () =>
  el(
    "div",
    { class: "confetti", "aria-hidden": "true" },
    ...Array.from({ length: CONFETTI }, (_, piece) =>
      el("i", { "data-side": piece % 5, "--left": piece / CONFETTI, "--chance": Math.random() }),
    ),
  );

/** @param {Scene | null} scene */
export function lastTrick(scene) {
  if (!scene?.lastTrick)
    return el("p", {}, `No ${scene?.trickWord ?? "trick"} has been played yet.`);
  const { plays, winner } = scene.lastTrick;
  return el(
    "ol",
    { class: "last-trick" },
    ...plays.map(({ seat, card }) =>
      el(
        "li",
        {},
        cardPicture(card, spoken(card)),
        scene.seats[seat].name,
        seat === winner && el("span", { class: "tag" }, "Took it"),
      ),
    ),
  );
}
