/** The waiting table, and the host's controls. */

import { SetupForm } from "../../setup/js/setup-form.js";
/** @import {Info, Update} from "allfours.present.table.messages" */
/** @import {Setup} from "allfours.table.setup" */
/** @import {Send} from "../../shared/js/link.js" */
import { closeDialogs, openDialog } from "../../shared/js/dialogs.js";
import {
  button,
  byId,
  drawById,
  el,
  labelled,
  onSubmit,
  option,
  redraw,
} from "../../shared/js/dom.js";
import { later } from "../../shared/js/lifetime.js";
import { recall, remember } from "../../shared/js/saving/storage.js";
import { share } from "../../shared/js/sharing.js";
import { avatar } from "../../widget/js/faces.js";
import { hasNeverPlayed } from "../../widget/js/input/tips.js";
import { giveLesson } from "./lesson.js";
import { drawMatch, drawSeason, drawSeats } from "./people.js";
import { RoundTable } from "./round-table.js";

const RETRY_AFTER = 5000;

export class Seating {
  #names = ["name", "people-name"].map((id) => byId(id, HTMLInputElement));
  #form = new SetupForm(byId("setup-form", HTMLFormElement), "friends");
  #introduced = false;
  /** A name that was typed, until the table has it. @type {string | null} */
  #unsent = null;
  /** @type {Info | null} */ #info = null;
  /** @type {number | null} */ #faceSent = null;
  #round;

  /** @param {Send} send @param {() => void} start */
  constructor(send, start) {
    this.send = send;
    this.start = start;
    this.#round = new RoundTable(send);
    this.#showName(recall("name", ""));
    this.#wireFaces();
    const title = byId("table-name", HTMLInputElement);
    title.addEventListener("change", () => send({ type: "title", title: title.value }));
    byId("learn").addEventListener("click", () =>
      giveLesson(this.#info?.query ?? "", () => drawById({ learn: { hidden: true } })),
    );
    for (const field of this.#names) {
      field.addEventListener("change", () => {
        remember("name", field.value);
        this.#showName(field.value);
        this.#unsent = field.value;
        this.sendName();
      });
    }
    onSubmit(this.#form.form, async () => {
      const chosen = this.#form.chosen();
      if (!chosen) return;
      const { game, level, partner, clock, match, chat, ...rules } = Object.fromEntries(chosen);
      const settings = Object.entries(rules).map(([name, value]) => `${name}=${value}`);
      const table = { clock: +clock, match: +match, chat: chat === "on" };
      if (await this.#configure({ game, settings, level, partner, ...table })) closeDialogs();
    });
  }

  /** Also after a reconnection, since a name may have been typed while the line was down. */
  async sendName() {
    const name = this.#unsent;
    if (name !== null && (await this.send({ type: "name", name })) && name === this.#unsent)
      this.#unsent = null;
  }

  #wireFaces() {
    byId("faces").addEventListener("click", ({ target }) => {
      const face = target instanceof Element && target.closest("[data-chooses]");
      if (!face) return;
      remember("face", Number(face.getAttribute("data-chooses")));
      closeDialogs();
      this.#showFace();
    });
  }

  /** The table takes it once it knows its owner. */
  #showFace() {
    const info = this.#info;
    /** @type {number | null} */ const face = recall("face", info?.face ?? null);
    for (const each of document.querySelectorAll(".own-face"))
      redraw(each, face, () => [avatar(null, face)]);
    if (face === null || !info || info.closed || info.seat === null) return;
    if (face === info.face || face === this.#faceSent) return;
    this.#faceSent = face;
    this.send({ type: "face", face }).then(
      (sent) => sent || later(() => (this.#faceSent = null), RETRY_AFTER),
    );
  }

  #invite() {
    share(`Come and play ${this.#info?.title}.`, byId("invitation", HTMLInputElement).value);
  }

  /** @param {string} name */
  #showName(name) {
    for (const field of this.#names) field.value = name;
  }

  /** @param {Setup} setup */
  #configure(setup) {
    return this.send({ type: "configure", setup, ask_first: true });
  }

  /** @param {Update} update @param {boolean} shown Otherwise only the People panel has the seats. */
  draw(update, shown) {
    const { info } = update;
    const { setup, mayHost, title, houseRules, query, seats } = info;
    const { configure, regular } = info.permissions;
    const renamed = info.tableName !== this.#info?.tableName;
    this.#info = info;
    this.#showFace();
    if (renamed) byId("table-name", HTMLInputElement).value = info.tableName;
    if (!this.#introduced) {
      this.#introduced = true;
      if (info.name && this.#unsent === null) this.#showName(info.name);
      else this.#unsent ??= recall("name", "") || null;
      this.sendName();
    }
    const usual = info.seat === null ? "Take a seat" : "Your table";
    drawById({
      lobby: { hidden: !shown },
      "lobby-heading": {
        text: info.strangers?.paired ? "Waiting for everyone to arrive" : info.tableName || usual,
      },
      naming: { hidden: !(mayHost && regular) },
      learn: { hidden: !(hasNeverPlayed() && regular) || info.isHost },
    });
    this.#round.draw(info);
    drawSeason(byId("season"), info, this.send);
    drawSeats(byId("people-seats"), update, this.send);
    drawMatch(byId("lobby-match"), { match: regular && setup.match === 1 ? null : info.match });
    drawMatch(byId("people-match"), info);

    /** @param {Info["resized"][0]} size */
    const resize = ([players, settings]) =>
      button(players, () => this.#configure({ ...setup, settings }), "small", {
        id: `seats-${players}`,
        "aria-pressed": String(players === seats.length),
      });
    redraw(byId("lobby-players"), [mayHost, query, configure], () =>
      mayHost && info.resized.length > 1 ? ["Players", ...info.resized.map(resize)] : [],
    );

    const terms = [
      `${setup.level} bots`,
      seats.slice(1).some(({ side }) => side === 0) &&
        setup.partner !== setup.level &&
        `${setup.partner} as partners`,
      setup.match > 1 && `first to ${setup.match} games`,
      setup.clock > 0 && `${setup.clock} seconds a turn`,
    ];
    const small = [terms.filter(Boolean).join(", "), ...houseRules].join(". ");
    redraw(byId("lobby-rules"), [title, small], () => [
      el("strong", {}, title),
      el("small", {}, ` · ${small}.`),
    ]);

    const change = () => {
      this.#form.load(new URLSearchParams(query));
      openDialog("setup");
    };
    const host = seats.find((place) => place.host)?.name ?? "the host";
    const isFull = seats.every(({ taken }) => taken);
    redraw(byId("lobby-actions"), [mayHost, host, isFull], () => [
      !mayHost && el("small", {}, `Waiting for ${host} to start.`),
      !info.tournament &&
        button("Share", () => this.#invite(), mayHost && !isFull ? "gold" : "ghost", {
          id: "share",
        }),
      mayHost &&
        button("Start", this.start, isFull || info.tournament ? "gold" : "ghost", { id: "start" }),
    ]);
    redraw(byId("lobby-options"), [mayHost, configure, query], () => [
      mayHost && configure && button("Change rules", change, "", { id: "change-rules" }),
    ]);
    redraw(byId("people-options"), [mayHost, configure, setup], () =>
      mayHost && configure ? this.#tableOptions(info) : [],
    );
  }

  /** What the host may change in the middle of a game. @param {Info} info */
  #tableOptions({ setup, clocks }) {
    const chat = el("input", { type: "checkbox", id: "chat-on", checked: setup.chat });
    const lengths = clocks.map((seconds) =>
      option(seconds, seconds ? `${seconds} seconds` : "None", seconds === setup.clock),
    );
    const clock = el("select", { id: "clock-length" }, ...lengths);
    for (const control of [chat, clock]) {
      control.addEventListener("change", async () => {
        if (await this.#configure({ ...setup, chat: chat.checked, clock: +clock.value })) return;
        [chat.checked, clock.value] = [setup.chat, String(setup.clock)];
      });
    }
    return [labelled("Turn clock", clock), el("label", { class: "switch" }, chat, "Chat")];
  }
}
