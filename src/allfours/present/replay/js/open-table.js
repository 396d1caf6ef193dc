/** A scene of a replay: every hand face up, with each seat's card to the trick beside it. */

import { el, fill } from "../../shared/js/dom.js";
/** @import {OpenScene} from "allfours.present.widget.messages" */
import { figureOf } from "../../shared/js/formatting.js";
import { explainWords } from "../../shared/js/glossary.js";
import { cardPicture, spoken, suitPicture } from "../../widget/js/cards.js";
import { countPanel } from "../../widget/js/count.js";
import { botTag } from "../../widget/js/faces.js";
import { resultPanel } from "../../widget/js/panels.js";

/**
 * @param {HTMLElement} root @param {OpenScene} scene
 * @param {boolean} moving Whether it follows the scene that is showing.
 * @param {HTMLElement} footer For the result.
 */
export function drawOpenTable(root, scene, moving, footer) {
  const { seats, you } = scene;
  explainWords(scene.rules, scene.seats);
  const played = moving ? scene.beats.find((beat) => beat.kind === "play") : undefined;
  const count = scene.toAct === null && scene.beats.findLast((beat) => beat.kind === "count");
  const panel = scene.result
    ? resultPanel(scene, [], { resultFooter: footer })
    : count && countPanel(count, scene, false, []);
  // In the order of play, ending with the viewer.
  const order = seats.map((_, place) => ((you ?? 0) + 1 + place) % seats.length);
  fill(
    root,
    scores(scene),
    el(
      "ol",
      { class: "replay-seats", "--seats": seats.length, "--rows": Math.ceil(seats.length / 2) },
      ...order.map((seat) => seatRow(scene, seat, played?.seat === seat)),
    ),
    panel && el("div", { class: "replay-panel" }, panel),
  );
}

/** @param {OpenScene} scene */
function scores({ sides, target, trump, turned, turnedLabel, stock }) {
  const showing = stock?.top ?? turned.at(-1);
  return el(
    "div",
    { class: "replay-scores" },
    el(
      "p",
      {},
      ...sides.map(({ name, score }, side) =>
        el("span", { "data-side": side }, `${name} `, el("b", {}, figureOf(score))),
      ),
      el("small", {}, `to ${target}`),
    ),
    showing && cardPicture(showing, `${stock ? "On the stock" : turnedLabel}: ${spoken(showing)}`),
    trump && el("span", { class: "replay-trump" }, el("span", {}, "Trump"), suitPicture(trump)),
  );
}

/** @param {OpenScene} scene @param {number} seat @param {boolean} arriving */
function seatRow(scene, seat, arriving) {
  const { name, bot, side, call, open } = scene.seats[seat];
  const [hand, players] = [open ?? [], scene.seats.length];
  const card = scene.trick.find((play) => play.seat === seat)?.card;
  // A wide screen seats them in a ring: up the left from the viewer, and down the right.
  const [fromYou, onLeft] = [(seat - (scene.you ?? 0) + players) % players, Math.ceil(players / 2)];
  /** @param {string} held */
  function heldCard(held) {
    const isTrump = scene.trumps.includes(held);
    const face = cardPicture(held, spoken(held) + (isTrump ? ", trump" : ""));
    return el(
      "span",
      { class: isTrump && "is-trump", "data-card": seat === scene.you && held },
      face,
    );
  }
  return el(
    "li",
    {
      class: fromYou < onLeft ? "replay-seat" : "replay-seat facing-left",
      "data-side": side,
      "aria-current": seat === scene.toAct && "true",
      "--row": fromYou < onLeft ? onLeft - fromYou : fromYou - onLeft + 1,
    },
    el(
      "p",
      {},
      el("strong", {}, name, bot && " ", bot && botTag(bot)),
      el("small", {}, scene.seatNotes[seat]),
      call && el("span", { class: "replay-call", "data-said": seat }, call),
    ),
    el("div", { class: "replay-hand", "--cards": hand.length }, ...hand.map(heldCard)),
    el(
      "div",
      {
        class: `replay-played${arriving ? " arriving" : ""}`,
        "data-best": seat === scene.winning,
        "data-played": card,
      },
      card && cardPicture(card, `Played: ${spoken(card)}`),
    ),
  );
}
