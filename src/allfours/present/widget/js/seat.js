/** One seat: its face, name, cards, call and pile of tricks. */

/** @import {Bot, Scene} from "allfours.present.widget.messages" */
/** @typedef {{standIn: Bot | null, note: string, face?: number | null}} Occupant What a scene does not know about a seat. */
import { el, redraw, setAttribute, unseen } from "../../shared/js/dom.js";
import { plural } from "../../shared/js/formatting.js";
import { cardChip } from "./cards.js";
import { avatar, botTag } from "./faces.js";
import { nameTag } from "./names.js";

const MOST_BACKS = 10;
const MOST_PILED = 6;

export class Seat {
  backs = el("span", { class: "backs" });
  face = el("span", { class: "sitter" });
  pile = el("span", { class: "pile" });
  #badges = el("span");
  #name = el("span", { class: "called" });
  #call = el("span", { class: "said" });
  #about = el("span", { class: "said" });
  #open = el("span", { class: "open-hand" });

  /** @param {HTMLElement} root @param {boolean} nearest Whether its cards are the hand below. */
  constructor(root, nearest) {
    this.root = root;
    root.replaceChildren(
      el("span", { class: "face" }, !nearest && this.backs, this.face, this.#badges),
      el(
        "span",
        { class: "label" },
        this.#name,
        el("span", { class: "remarks" }, this.#call, this.#about, this.pile),
      ),
      this.#open,
    );
  }

  /**
   * @param {Scene} scene @param {number} index @param {Occupant} occupant
   * @param {number} tricks In the pile that this seat keeps for its side.
   */
  draw(scene, index, { standIn, note, face }, tricks) {
    const { name, bot, side, cards, call, open, drew, out } = scene.seats[index];
    const mine = index === scene.you;
    const partner = scene.you !== null && !mine && side === scene.seats[scene.you].side;
    setAttribute(this.root, "data-side", side);
    this.root.classList.toggle("to-act", scene.toAct === index);
    this.root.classList.toggle("out", out);

    redraw(this.face, [standIn ?? bot, face], () => [avatar(standIn ?? bot, face)]);
    const fanned = open || out ? 0 : Math.min(cards, MOST_BACKS);
    redraw(this.backs, fanned, () =>
      Array.from({ length: fanned }, (_, place) =>
        el("i", { "--turn": (place - (fanned - 1) / 2) * Math.min(17, 100 / fanned) }),
      ),
    );
    const deals = scene.dealer === index;
    const bids = !scene.calling && scene.contract?.seat === index;
    redraw(this.#badges, [deals, bids], () => [
      deals && badge("dealer", "D", "Dealer"),
      bids && badge("bidder", "B", "Bidder"),
    ]);
    redraw(this.#name, [name, cards, mine], () => [
      !mine && nameTag(name, "name", bot && botTag(bot)),
      !mine && unseen(`holds ${cards} ${plural(cards, "card")}`),
    ]);
    redraw(this.#call, call, () => [
      call && el("span", { class: "bubble", "data-said": index }, call),
    ]);
    redraw(this.#about, [note, partner, drew, out], () => [
      note && el("span", { class: "about alert" }, note),
      partner && el("span", { class: "about partner" }, "Partner"),
      drew !== null && el("span", { class: "about" }, `Drew ${drew}`),
      out && el("span", { class: "about gone" }, "Out"),
    ]);
    redraw(this.pile, tricks, () => (tricks ? pile(tricks, scene.trickWord) : []));
    const shown = mine ? null : open;
    redraw(this.#open, shown, () => [
      shown && el("span", { class: "open" }, ...shown.map((card) => cardChip(card))),
    ]);
  }
}

/** @param {string} look @param {string} letter @param {string} meaning */
const badge = (look, letter, meaning) =>
  el(
    "span",
    { class: `badge ${look}`, role: "img", "aria-label": meaning, title: meaning },
    letter,
  );

/** @param {number} tricks @param {string} word */
const pile = (tricks, word) => [
  ...Array.from({ length: Math.min(tricks, MOST_PILED) }, () => el("i")),
  el("b", {}, tricks, unseen(` ${plural(tricks, word)}`)),
];
