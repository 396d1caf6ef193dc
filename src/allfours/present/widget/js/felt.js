/** The seats around the table, the pack, and each seat's fixed place in the trick. */

/** @import {Scene} from "allfours.present.widget.messages" */
/** @import {Occupant} from "./seat.js" */
import { el, redraw, setAttribute } from "../../shared/js/dom.js";
import { onLeaving } from "../../shared/js/lifetime.js";
import { cardPicture, spoken, suitPicture } from "./cards.js";
import { longestWord } from "./names.js";
import { Pack } from "./pack.js";
import { Seat } from "./seat.js";

/**
 * Clockwise from the viewer's left: each seat's area of the felt, then where its card lies, in card
 * widths from the middle: across and down in a ring, and across in the row of a low felt.
 * @type {Record<number, [string, number, number, number][]>}
 */
export const PLACES = {
  2: [["n", 0, -0.75, -0.54]],
  3: [
    ["w", -0.58, -0.75, -1.08],
    ["e", 0.58, -0.75, 1.08],
  ],
  4: [
    ["w", -1.03, 0, -1.62],
    ["n", 0, -0.75, -0.54],
    ["e", 1.03, 0, 1.62],
  ],
  5: [
    ["sw", -1.08, 0.75, -2.16],
    ["nw", -0.56, -0.75, -1.08],
    ["ne", 0.56, -0.75, 1.08],
    ["se", 1.08, 0.75, 2.16],
  ],
  6: [
    ["sw", -1.08, 0.75, -2.7],
    ["nw", -1.08, -0.75, -1.62],
    ["n", 0, -0.75, -0.54],
    ["ne", 1.08, -0.75, 1.62],
    ["se", 1.08, 0.75, 2.7],
  ],
};
/** A name with a longer word than this is too wide to stand beside the trick on a phone. */
const LONGEST_BESIDE = 10;
/** The least heights of the middle, in rem, for a ring of cards and for a pack. */
const [RING, PACK] = [8.5, 3.875];

export class Felt {
  root = el("div", { class: "felt" });
  /** The viewer's own seat, which is drawn beside the prompt. */
  own = el("div", { class: "own" });
  pack = new Pack();
  /** The pack lies in the centre until trump is made, and then aside. */
  centre = el("div", { class: "centre" });
  #aside = el("div", { class: "aside" });
  #watermark = el("div", { class: "watermark", "aria-hidden": "true" });
  #trick = el("div", { class: "trick" });
  /** @type {Seat[]} */ seats = [];
  /** @type {HTMLElement[]} */ spots = [];
  /** By side, the seat that keeps its tricks. @type {number[]} */ #keepers = [];

  constructor() {
    const resizes = new ResizeObserver(() => this.fit());
    resizes.observe(this.#trick);
    onLeaving(() => resizes.disconnect());
  }

  /** Size the trick's cards to the room that the seats have left. */
  fit() {
    const { clientWidth, clientHeight, style, classList } = this.#trick;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    style.setProperty("--room-across", `${clientWidth}px`);
    style.setProperty("--room-down", `${clientHeight}px`);
    classList.toggle("low", clientHeight < Math.floor(RING * rem));
    classList.toggle("lowest", clientHeight < Math.floor(PACK * rem));
  }

  /** @param {Scene} scene @param {Occupant[]} occupants */
  draw(scene, occupants) {
    const { seats, sides, you, calling, trump } = scene;
    redraw(this.root, [seats.length, sides.length, you, scene.anticlockwise], () =>
      this.#arrange(scene),
    );
    this.root.classList.toggle("calling", calling);
    this.root.classList.toggle(
      "wide-seats",
      seats.some(({ name, open }) => open || longestWord(name) > LONGEST_BESIDE),
    );
    seats.forEach(({ side }, seat) => {
      const kept = seats.filter((each) => each.side === side && this.#keepers[side] === seat);
      const tricks = kept.reduce((sum, each) => sum + each.tricks, 0);
      const occupant = occupants[seat] ?? { standIn: null, note: "" };
      this.seats[seat].draw(scene, seat, occupant, tricks);
      this.#drawSpot(scene, seat);
    });
    const home = calling && !trump ? this.centre : this.#aside;
    if (this.pack.root.parentElement !== home) home.append(this.pack.root);
    this.root.classList.toggle("turning", home === this.centre && scene.turned.length > 0);
    this.pack.draw(scene);
    redraw(this.#watermark, trump, () => [trump && suitPicture(trump)]);
  }

  /** @param {number} seat */
  placeOf(seat) {
    return this.seats[seat].face;
  }

  /** @param {number} side */
  pileOf(side) {
    return this.seats[this.#keepers[side]].pile;
  }

  /** @param {Scene} scene */
  #arrange({ seats, you, anticlockwise }) {
    const players = seats.length;
    this.root.dataset.players = String(players);
    [this.seats, this.spots, this.#keepers] = [[], [], []];
    for (let along = 0; along < players; along++) {
      const seat = ((you ?? 0) + along) % players;
      const [area, dx, dy, inRow] = along
        ? PLACES[players][(anticlockwise ? players - along : along) - 1]
        : ["", 0, 0.75, players % 2 ? 0 : 0.54];
      const box = along ? el("div", { class: `seat ${area}`, "--area": area }) : this.own;
      this.seats[seat] = new Seat(box, !along);
      this.spots[seat] = el("div", { class: "spot", "--dx": dx, "--dy": dy, "--in-row": inRow });
      this.#keepers[seats[seat].side] ??= seat;
    }
    this.#trick.style.setProperty("--players", String(players));
    this.#trick.replaceChildren(this.#watermark, ...this.spots, this.centre);
    return [
      ...this.seats.map(({ root }) => root).filter((box) => box !== this.own),
      this.#aside,
      el("div", { class: "middle" }, this.#trick),
    ];
  }

  /** @param {Scene} scene @param {number} seat */
  #drawSpot({ trick, winning, seats }, seat) {
    const spot = this.spots[seat];
    const order = trick.findIndex((play) => play.seat === seat);
    const card = trick[order]?.card;
    const wins = trick.length > 1 && winning === seat;
    spot.classList.toggle("winning", wins);
    // The picture is kept while its mark changes, so that a card in flight is not interrupted.
    redraw(spot, card ?? null, () => {
      setAttribute(spot, "data-played", card);
      spot.style.zIndex = String(order + 1);
      if (!card) return [];
      const picture = cardPicture(card, `${seats[seat].name}: ${spoken(card)}`);
      return [el("span", { class: "laid" }, picture, el("span", { class: "mark" }))];
    });
    const mark = spot.querySelector(".mark");
    if (!mark) return;
    const whole = seats.every(({ out }, each) => out || trick.some((play) => play.seat === each));
    const words = [order === 0 && "led", wins && (whole ? "wins" : "winning")].filter(Boolean);
    redraw(mark, words, () => [words.join(", ")]);
  }
}
