/** Turns presses on cards and calls into the player's choice, and makes the choices that need none. */

/** @import {Scene} from "allfours.present.widget.messages" */
/** @import {Press} from "./hand.js" */
/** @import {TableWidget} from "../widget.js" */
import { later } from "../../../shared/js/lifetime.js";
import { preferences } from "../../../shared/js/preferences.js";
import { frozen, layCard } from "../beats.js";
import { spoken } from "../cards.js";
import { Selection } from "./selection.js";

/** Among people, a tap or a card chosen ahead is sent no sooner than some time in this range. */
const [SOONEST, LATEST] = [900, 1600];

/** @param {Scene} scene */
const playable = ({ hand, discards }) => (discards ? [] : hand.filter(({ action }) => action));

export class Chooser {
  selection = new Selection();
  /** The rest of a throw, whose actions are sent one at a time. @type {string[]} */
  #confirmed = [];
  /** The timer of a card that has been laid, and is yet to be sent. */
  #heldBack = 0;

  /** @param {TableWidget} table */
  constructor(table) {
    this.table = table;
  }

  forget() {
    clearTimeout(this.#heldBack);
    [this.#confirmed, this.#heldBack] = [[], 0];
    this.selection.clear();
  }

  get holdingBack() {
    return this.#heldBack > 0;
  }

  /** Whether the next scenes only carry out a throw that has been confirmed. */
  get throwing() {
    return this.#confirmed.length > 0;
  }

  /** @param {string} card @param {Press} press */
  press(card, { byTouch, sure }) {
    const { table, selection } = this;
    const scene = table.showing;
    const held = scene?.hand.find((each) => each.card === card);
    if (!scene || !held) return;
    if (selection.mayThrow(scene, card)) {
      const why = selection.toggle(scene, card);
      return why ? table.explain(why) : table.changed();
    }
    if (!held.action && !this.#mayChooseAhead(scene)) return table.explain(held.why);
    const forced = held.action && playable(scene).length === 1;
    if (selection.next === card) selection.clear();
    else if (!(sure || forced || selection.raised.has(card))) {
      selection.clear();
      selection.raised.add(card);
    } else if (held.action) return this.choose([held.action], byTouch);
    else {
      selection.clear();
      selection.next = card;
      table.announce(`The ${spoken(card)} will be played when your turn comes`);
    }
    table.changed();
  }

  /** @param {Scene} scene */
  #mayChooseAhead({ calling, you, seats, result, playingOut }) {
    const { options, choosing } = this.table;
    const playing = you !== null && !seats[you].out && !result && !playingOut;
    return options.live && playing && !calling && !choosing;
  }

  /**
   * The viewer's turn has come: what is to be done without asking, if anything.
   * @param {Scene} scene @param {boolean} followedOn False after a cut, such as an undo.
   */
  turnCame(scene, followedOn) {
    const { selection, table } = this;
    if (this.throwing) return this.#confirmed;
    selection.going.clear();
    if (scene.discards) selection.pick(scene, scene.throw?.obvious ?? []);
    if (scene.discards || !table.options.live || !followedOn) return null;
    if (table.options.undoAsked?.()) {
      selection.clear();
      return null;
    }
    const legal = playable(scene).map(({ card }) => card);
    if (selection.next && legal.includes(selection.next)) return [selection.next];
    // Everyone can see that a last card is forced, so its speed shows nothing.
    if (preferences.autoLast && scene.hand.length === 1 && legal.length) return legal;
    if (selection.next || !legal.some((card) => selection.raised.has(card))) selection.clear();
    return null;
  }

  /** @param {string[]} actions @param {boolean} hasty Whether its speed might show that it was forced. */
  choose([action, ...rest], hasty = false) {
    const { table } = this;
    const { scene, options } = table;
    if (!scene) return;
    table.dock.markRead();
    this.#confirmed = rest;
    this.selection.clear();
    for (const each of [action, ...rest])
      if (each.startsWith("discard ")) this.selection.going.add(each.slice(-2));
    const stage = frozen(scene);
    const isCard = scene.hand.some(({ card }) => card === action);
    if (isCard && options.live && scene.you !== null) {
      stage.prompt = "";
      layCard(table, stage, scene.you, action);
    } else table.draw(stage);
    const disguised = hasty && scene.hand.length > 1 && options.othersWait?.();
    const wait = disguised ? SOONEST + Math.random() * (LATEST - SOONEST) - table.waited : 0;
    if (wait <= 0) return options.onChoose?.(action);
    this.#heldBack = later(() => {
      this.#heldBack = 0;
      if (table.showing === stage) options.onChoose?.(action);
    }, wait);
  }
}
