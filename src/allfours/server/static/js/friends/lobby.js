/** The waiting table, and the host's controls. */

/** @import {Send, Update} from "../types.js" */
import { closeDialogs, openDialog } from "../dialogs.js";
import { button, byId, el, redraw } from "../dom.js";
import { SetupForm } from "../setup-form.js";
import { recall, remember } from "../storage.js";
import { drawMatch, drawSeats } from "./people.js";

const CLOCKS = [0, 15, 30, 60, 120];

export class Lobby {
  root = byId("lobby");
  #name = byId("name", HTMLInputElement);
  #form = new SetupForm(byId("setup-form", HTMLFormElement), "friends");
  #introduced = false;

  /** @param {Send} send @param {() => void} start */
  constructor(send, start) {
    this.send = send;
    this.start = start;
    this.#name.value = recall("name", "");
    this.#name.addEventListener("change", () => {
      remember("name", this.#name.value);
      send({ type: "name", name: this.#name.value });
    });
    this.#form.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await this.#form.settled;
      if (this.#form.form.querySelector(".problem")) return;
      const { game, level, clock, match, chat, ...rules } = Object.fromEntries(this.#form.query());
      const settings = Object.entries(rules).map(([name, value]) => `${name}=${value}`);
      send({
        type: "configure",
        setup: { game, settings, level, clock: +clock, match: +match, chat: chat === "on" },
      });
      closeDialogs();
    });
  }

  /** @param {Update} update */
  draw(update) {
    const { company } = update;
    const { setup, mayHost, title, houseRules, query, seats } = company;
    if (!this.#introduced) {
      this.#introduced = true;
      if (company.name) this.#name.value = company.name;
      else if (this.#name.value) this.send({ type: "name", name: this.#name.value });
    }
    drawSeats(byId("seats"), update, this.send);
    drawSeats(byId("people-seats"), update, this.send);
    drawMatch(byId("lobby-match"), company);
    drawMatch(byId("people-match"), company);

    this.root.classList.toggle("hosting", company.isHost);
    redraw(byId("lobby-players"), [mayHost, query], () =>
      mayHost && company.resized.length > 1
        ? [
            "Players",
            ...company.resized.map(([players, settings]) =>
              button(
                String(players),
                () => this.send({ type: "configure", setup: { ...setup, settings } }),
                "small",
                {
                  id: `seats-${players}`,
                  "aria-pressed": String(players === seats.length),
                },
              ),
            ),
          ]
        : [],
    );

    const terms = [
      `${setup.level} bots`,
      setup.match > 1 && `first to ${setup.match} games`,
      setup.clock > 0 && `${setup.clock} seconds a turn`,
    ];
    const small = [terms.filter(Boolean).join(", "), ...houseRules].join(". ");
    redraw(byId("lobby-rules"), [title, small], () => [
      el("strong", {}, title),
      el("small", {}, ` · ${small}.`),
    ]);

    const change = async () => {
      await this.#form.load(new URLSearchParams(query));
      openDialog("setup");
    };
    const host = seats.find((place) => place.host)?.name ?? "the host";
    redraw(byId("lobby-actions"), [mayHost, query, host], () =>
      mayHost
        ? [
            button("Change rules", change, "", { id: "change-rules" }),
            button("Start", this.start, "gold", { id: "start" }),
          ]
        : [el("small", {}, `Waiting for ${host} to start.`)],
    );
    redraw(byId("people-options"), [mayHost, setup], () =>
      mayHost ? this.#tableOptions(setup) : [],
    );
  }

  /** What the host may change in the middle of a game. @param {Update["company"]["setup"]} setup */
  #tableOptions(setup) {
    const chat = el("input", { type: "checkbox", id: "chat-on", checked: setup.chat });
    const clock = el(
      "select",
      { id: "clock-length" },
      ...CLOCKS.map((seconds) =>
        el(
          "option",
          { value: seconds, selected: seconds === setup.clock },
          seconds ? `${seconds} seconds` : "None",
        ),
      ),
    );
    for (const control of [chat, clock]) {
      control.addEventListener("change", () =>
        this.send({
          type: "configure",
          setup: { ...setup, chat: chat.checked, clock: +clock.value },
        }),
      );
    }
    return [
      el("div", { class: "field" }, el("label", { for: clock.id }, "Turn clock"), clock),
      el("label", { class: "switch" }, chat, "Chat"),
    ];
  }
}
