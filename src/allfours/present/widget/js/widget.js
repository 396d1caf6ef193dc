/** The table: it is given scenes, acts them out in order, and reports a choice. It knows no rules. */

/** @import {Child} from "../../shared/js/dom.js" */
/** @import {Hint} from "allfours.present.coach.messages" */
/** @import {Count, Scene} from "allfours.present.widget.messages" */
/** @import {Occupant} from "./seat.js" */
import { button, el, fill, inline, redraw } from "../../shared/js/dom.js";
import { explainWords } from "../../shared/js/glossary.js";
import { listen, onLeaving } from "../../shared/js/lifetime.js";
import { preferences } from "../../shared/js/preferences.js";
import { hush } from "../../shared/js/voice.js";
import { actOut, frozen, scored } from "./beats.js";
import { Board } from "./board.js";
import { countPanel } from "./count.js";
import { Felt } from "./felt.js";
import { Chooser } from "./input/chooser.js";
import { Dock } from "./input/dock.js";
import { Hand } from "./input/hand.js";
import { tipIsNew, tipWasSeen } from "./input/tips.js";
import { afterLayout, Pace, stretch } from "./pace.js";
import { confetti, resultPanel } from "./panels.js";
import { callOf, callOut } from "./sound/calls.js";
import { sound } from "./sound/sounds.js";
import { Strip } from "./strip.js";
import { talk } from "./talk.js";

const HIGH_AND_LOW =
  "High and Low are settled only now, because most of the pack is never dealt: until the last " +
  "card falls, a higher or lower trump may still come.";
const MOSTLY_UNDEALT = 27;
const OFFERS = { claim: "Show and claim", "play-out": "Play out the rest" };
const SWEPT = { cards: 0, call: "", tricks: 0, drew: null, out: false };
const MOST_BEHIND = 80;
const RESULT_SHOWN = 5000;
const BEFORE_AUTOMATIC = 130;
const PLAYING_OUT_HASTE = 2.5;

/**
 * @typedef {object} Options
 * @property {(action: string) => void} [onChoose] Without it, the table is only looked at.
 * @property {boolean} [live] Whether a chosen card is sure to be played. It is then laid at once,
 *   one may be chosen ahead, and the last plays itself.
 * @property {(offer: keyof typeof OFFERS) => void} [onOffer] The scene's offer was taken.
 * @property {(scene: Scene) => void} [onSettled] All has been acted out.
 * @property {() => boolean} [othersWait] Whether other people are at the table.
 * @property {() => boolean} [undoAsked] Whether a move now would end a request for an undo.
 * @property {(count: Count, read: boolean) => void} [onCount] It has come up, or has been read.
 * @property {(count: Count) => Child} [countFooter] It stands beside Continue.
 * @property {HTMLElement} [resultLead] It stands above the last count.
 * @property {HTMLElement} [resultFooter]
 */

export class TableWidget {
  pace = new Pace();
  felt = new Felt();
  chooser = new Chooser(this);
  hand = new Hand((card, press) => this.chooser.press(card, press));
  dock = new Dock({
    choose: (...actions) => this.chooser.choose(actions),
    refuse: (why) => this.explain(why),
    changed: () => this.changed(),
  });
  /** The newest scene that has been acted out. @type {Scene | null} */
  scene = null;
  /** @type {Occupant[]} */ #occupants = [];
  /** @type {Scene | null} */ #drawn = null;
  /** @type {{scene: Scene, animate: boolean, missed?: Count | null}[]} */ #queue = [];
  #acting = false;
  #interrupted = false;
  #resultRead = false;
  #settledAt = 0;
  #refusal = "";
  #board = new Board();
  #strip = new Strip();
  #prompt = el("p", { class: "prompt", tabindex: -1 });
  #offer = el("span", { class: "offer" });
  #banner = el("div", { class: "banners" });
  #overlay = el("div", { class: "overlay" });
  #log = el("div", { class: "unseen", role: "log", "aria-label": "What has happened" });
  #skip = button("Skip", () => this.pace.skip(), "small ghost skip", {
    "data-continue": true,
    hidden: true,
  });
  status = el("div", { class: "status" }, this.felt.own, this.#prompt, this.#offer);

  /** @param {HTMLElement} root @param {Options} options */
  constructor(root, options) {
    this.root = root;
    this.options = options;
    root.classList.add("table");
    fill(
      root,
      this.#board.root,
      this.#strip.root,
      this.felt.root,
      this.#skip,
      this.dock.root,
      this.status,
      this.hand.root,
      this.#banner,
      this.#overlay,
      this.#log,
    );
    const skip = () => this.#acting && this.pace.skip();
    this.felt.root.addEventListener("click", () => this.#skip.hidden || skip());
    this.#banner.addEventListener("click", skip);
    this.#overlay.addEventListener("click", () => {
      this.#resultRead = true;
    });
    root.addEventListener("keydown", ({ key }) => key === "Escape" && skip());
    // The table moves the focus by itself, so it is shown only to someone who uses the keyboard.
    listen(window, "keydown", () => root.classList.add("keyed"), true);
    listen(window, "pointerdown", () => root.classList.remove("keyed"), true);
    for (const news of ["preferences", "glossary"]) listen(document, news, () => this.#redraw());
    const resizes = new ResizeObserver(() => this.fit());
    for (const part of [root, this.felt.root, this.dock.root, this.status, this.hand.root])
      resizes.observe(part);
    onLeaving(() => {
      resizes.disconnect();
      hush();
    });
  }

  /** In large words the table may outgrow the screen, and it is the score that goes out of sight. */
  fit() {
    const { root } = this;
    if (!preferences.largeCards) return;
    root.style.setProperty("--in-sight", `${root.clientHeight}px`);
    root.scrollTop = root.scrollHeight;
  }

  /**
   * @param {Scene} scene @param {boolean} animate False to cut straight to it.
   * @param {Count | null} [missed] A count to show before it.
   */
  show(scene, animate, missed) {
    explainWords(scene.rules, scene.seats);
    if (!animate || this.#queue.length > MOST_BEHIND) {
      this.#queue = [];
      hush();
      this.chooser.forget();
      this.#interrupted = this.#acting;
      if (this.#acting) this.pace.skip();
    }
    this.#queue.push({ scene, animate: animate && !this.#interrupted, missed });
    if (!this.#acting) this.#actAll();
  }

  /** @param {Occupant[]} occupants */
  seat(occupants) {
    this.#occupants = occupants;
    if (this.#drawn) this.felt.draw(this.#drawn, occupants);
  }

  /** What is on the screen, even in the middle of being acted out. */
  get showing() {
    return this.#drawn;
  }

  /** Whether the viewer is being offered a choice. */
  get choosing() {
    const drawn = this.#drawn;
    return Boolean(drawn && (drawn.calls.length || drawn.hand.some((held) => held.action)));
  }

  /** Milliseconds since the last scene was acted out. */
  get waited() {
    return performance.now() - this.#settledAt;
  }

  /** Show a hint until the choice is made. @param {Hint} advice */
  advise(advice) {
    if (!this.#drawn || !this.choosing) return;
    this.dock.markRead();
    this.#drawn.advice = advice;
    if (advice.throw) this.chooser.selection.pick(this.#drawn, advice.throw);
    this.announce(`${advice.verdict} ${advice.reason}`);
    this.#redraw();
  }

  /** A choice was not taken, so it is offered again. @param {string} why */
  refused(why) {
    if (this.#drawn === this.scene) return;
    this.chooser.forget();
    if (this.#acting || !this.scene) return;
    this.chooser.turnCame(this.scene, false);
    this.draw(this.scene);
    if (why) this.explain(why);
    this.#keepFocus();
  }

  /** Put back what has been chosen and not sent. Returns whether that was this turn's card. */
  takeBack() {
    const { holdingBack, selection } = this.chooser;
    if (holdingBack) {
      this.refused("");
      this.announce("Your card was taken back");
    } else if (selection.next) {
      selection.clear();
      this.changed();
    }
    return holdingBack;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const shown = this.options.onChoose ? scene : { ...frozen(scene), advice: scene.advice };
    const { selection } = this.chooser;
    const focusWasHere = this.root.contains(document.activeElement);
    if (shown !== this.#drawn) {
      this.#refusal = "";
      this.#moveFocusOffWhatGoes(shown);
    }
    this.#drawn = shown;
    this.root.classList.toggle("calling", shown.calling);
    this.#board.draw(shown);
    this.#strip.draw(shown);
    // A card leaves the hand first, so that its drawing is free for the trick.
    this.hand.draw(shown, selection);
    this.felt.draw(shown, this.#occupants);
    this.dock.draw(shown, selection);
    this.#drawOffer(shown.offer);
    const yours = this.choosing;
    this.root.classList.toggle("summoning", yours && Boolean(this.options.othersWait?.()));
    const raised = yours && !shown.discards && selection.raised.size > 0;
    const due = this.dock.isTeaching ? "No hurry" : shown.prompt;
    const prompt = this.#refusal || (raised ? "Tap it again to play it" : due);
    this.#prompt.classList.toggle("refusal", Boolean(this.#refusal));
    this.#prompt.classList.toggle("yours", yours && !this.#refusal);
    redraw(this.#prompt, prompt, () => [prompt]);
    if (focusWasHere && document.activeElement === document.body)
      this.#prompt.focus({ preventScroll: true });
  }

  /** Moving the focus lays the page out, which costs nothing before any change. @param {Scene} scene */
  #moveFocusOffWhatGoes(scene) {
    const focused = document.activeElement;
    const inHand = focused?.parentElement === this.hand.root;
    if (!focused || !(inHand || this.dock.root.contains(focused) || this.#offer.contains(focused)))
      return;
    const next = (inHand && this.hand.nearest(scene, focused)) || this.#prompt;
    if (next !== focused) next.focus({ preventScroll: true });
  }

  /** @param {Scene["offer"]} offer */
  #drawOffer(offer) {
    const look = offer === "claim" ? "small gold" : "small ghost";
    this.status.classList.toggle("offering", Boolean(offer));
    redraw(this.#offer, offer ?? null, () => [
      offer && button(OFFERS[offer], () => this.take(offer), look, { [`data-${offer}`]: true }),
    ]);
  }

  /** @param {keyof typeof OFFERS} offer */
  take(offer) {
    this.chooser.forget();
    if (this.scene && this.choosing) this.draw(frozen(this.scene));
    this.options.onOffer?.(offer);
  }

  /** The selection or the tip has changed. */
  changed() {
    this.#refusal = "";
    this.#redraw();
    this.#keepFocus();
  }

  /** Say why a press did nothing. @param {string} why */
  explain(why) {
    if (!this.options.onChoose || this.scene?.result) return;
    if (!why && (this.#acting || this.#drawn !== this.scene)) return;
    const calling = this.scene?.calls.length;
    this.#refusal = why || (calling ? "Make your call first" : "It is not your turn");
    this.announce(this.#refusal);
    this.#redraw();
  }

  /** @param {...Child} shown */
  overlay(...shown) {
    if (this.#overlay.contains(document.activeElement)) this.#prompt.focus({ preventScroll: true });
    fill(this.#overlay, ...shown);
  }

  /** @param {HTMLElement | null} shown */
  banner(shown) {
    fill(this.#banner, shown);
  }

  /** For screen readers. @param {string} text */
  announce(text) {
    if (text) this.#log.append(el("p", {}, text));
    if (this.#log.childElementCount > 40) this.#log.firstElementChild?.remove();
  }

  /** @param {Parameters<typeof sound>[0]} name */
  sound(name) {
    if (!this.pace.skipping) sound(name);
  }

  /** @param {string} words */
  callOut(words) {
    if (this.options.onChoose) callOut(words);
  }

  /** Let another seat seem to take this long, less the time that it really took. @param {number} milliseconds */
  think(milliseconds) {
    return this.pace.beat(this.options.onChoose ? milliseconds - this.waited : 0);
  }

  /** @param {Count} count @param {Scene} stage */
  async showCount(count, stage) {
    const timed = this.options.othersWait?.();
    if (this.#interrupted || !this.options.onChoose || (timed && document.hidden)) return;
    const next = this.#continueButton();
    const tip = stage.packSize >= MOSTLY_UNDEALT && tipIsNew("count") && HIGH_AND_LOW;
    this.#skip.hidden = true;
    this.overlay(countPanel(count, stage, tip, [this.options.countFooter?.(count), next]));
    this.#offerFocus(next, true);
    this.options.onCount?.(count, false);
    await this.pace.hold(timed ? 2500 + 4500 * stretch() : undefined);
    if (!this.#interrupted) this.options.onCount?.(count, true);
    if (tip) tipWasSeen("count");
    this.overlay();
    this.pace.skipping = this.#interrupted;
    this.#skip.hidden = false;
  }

  #continueButton() {
    return button("Continue", () => this.pace.skip(), "gold", { "data-continue": true });
  }

  async #actAll() {
    this.#acting = true;
    for (let step = this.#queue.shift(); step; step = this.#queue.shift()) {
      const { scene, animate, missed } = step;
      this.#interrupted = false;
      if (animate && this.scene?.result && !this.#resultRead) await this.#linger(this.scene);
      this.overlay();
      this.#resultRead = false;
      if (missed) await this.#recount(scene, missed);
      if (animate) await this.#actOut(scene);
      if (this.#interrupted) continue;
      this.scene = scene;
      if (animate) talk(this, scene);
      this.#settledAt = performance.now();
      if (this.#queue.length) this.draw(frozen(scene));
      else await this.#settle(scene, animate);
    }
    this.#acting = false;
  }

  /** Someone else has begun the next game, but this one's result has not been read. @param {Scene} ended */
  async #linger(ended) {
    this.overlay(
      resultPanel(ended, this.#occupants, { resultFooter: inline(this.#continueButton()) }),
    );
    this.pace.skipping = false;
    await this.pace.pause(RESULT_SHOWN - this.waited);
    this.pace.skipping = false;
  }

  /** @param {Scene} scene @param {Count} count */
  #recount(scene, count) {
    const sides = scored(scene, count.scores);
    const seats = scene.seats.map((seat) => ({ ...seat, ...SWEPT }));
    const cleared = { hand: [], trick: [], calling: false, toAct: null, prompt: "" };
    const stage = { ...frozen(scene), ...cleared, ...count.table, sides, seats };
    this.draw(stage);
    return this.showCount(count, stage);
  }

  /** @param {Scene} scene */
  async #actOut(scene) {
    const stage = frozen(scene.beats[0]?.kind === "deal" ? scene : (this.scene ?? scene));
    const nothingLeft = stage.playingOut || (stage.you !== null && stage.seats[stage.you].out);
    this.pace.haste = nothingLeft ? PLAYING_OUT_HASTE : 1;
    this.#skip.hidden = !this.options.onChoose || this.pace.hurried;
    for (const beat of scene.beats) {
      if (this.#interrupted) return;
      this.callOut(callOf(beat));
      const acted = actOut(this, stage, scene, beat);
      this.announce(beat.text);
      await acted;
    }
  }

  /** @param {Scene} scene @param {boolean} animated */
  async #settle(scene, animated) {
    const { onChoose, onSettled, othersWait } = this.options;
    const yours = onChoose && scene.you !== null && scene.toAct === scene.you && !scene.playingOut;
    const { throwing, selection } = this.chooser;
    const chosenAhead = selection.next;
    const automatic = yours && this.chooser.turnCame(scene, animated);
    this.draw(automatic || throwing || scene.playingOut ? frozen(scene) : scene);
    if (document.activeElement === this.#skip) this.#prompt.focus({ preventScroll: true });
    this.#skip.hidden = true;
    if ((yours && !automatic) || !animated || !onChoose || scene.result || othersWait?.())
      this.pace.skipping = false;
    this.#showEnding(scene, animated);
    if (automatic) {
      if (!throwing) await this.pace.pause(BEFORE_AUTOMATIC);
      if (!this.#queue.length) this.chooser.choose(automatic, !throwing);
      return;
    }
    onSettled?.(scene);
    if (!yours) return;
    if (animated && othersWait?.()) this.callOut("Your turn");
    const barred = scene.hand.find(({ card }) => card === chosenAhead)?.why;
    if (barred) this.explain(barred);
    else this.announce([scene.notice, scene.prompt].filter(Boolean).join(" "));
    if (scene.offer === "claim") this.announce("You may show your cards and claim");
    this.#keepFocus();
  }

  /** @param {Scene} scene @param {boolean} animated */
  #showEnding(scene, animated) {
    const count = scene.beats.findLast((beat) => beat.kind === "count");
    if (scene.result) {
      const panel = resultPanel(scene, this.#occupants, this.options);
      const celebrated = animated && panel.matches(".won");
      this.overlay(panel, celebrated && this.pace.moving && confetti());
      this.announce(`${scene.result.headline}. ${scene.result.detail}`);
      if (this.options.onChoose) this.#offerFocus(panel, true);
      if (celebrated) sound("won");
      if (animated) this.callOut(scene.result.headline);
    } else if (count && scene.toAct === null) {
      this.overlay(countPanel(count, scene, false, []));
    }
  }

  #redraw() {
    if (this.#drawn) this.draw(this.#drawn);
  }

  #keepFocus() {
    const choice = this.root.querySelector(this.dock.isTeaching ? "#tip-onward" : "[data-action]");
    if (choice instanceof HTMLElement) this.#offerFocus(choice, false);
  }

  /**
   * Focus is never taken from a dialog or a field, and from a card only when `insist` says so.
   * @param {HTMLElement} element @param {boolean} insist
   */
  #offerFocus(element, insist) {
    const offer = () => {
      const focused = document.activeElement;
      const adrift = focused === document.body || focused === this.#prompt;
      if (adrift || (insist && this.root.contains(focused))) element.focus({ preventScroll: true });
    };
    if (this.pace.moving && !this.root.matches(".keyed")) afterLayout(() => offer);
    else offer();
  }
}
