/** Among strangers: listing the table, and muting, blocking and reporting its people. */

/** @import {Stranger, Update} from "allfours.present.table.messages" */
/** @import {Send} from "../../shared/js/link.js" */
/** @import {Notices} from "../../shared/js/notices.js" */
import {
  closeDialogs,
  confirmFirst,
  fetchJson,
  openDialog,
  postFields,
} from "../../shared/js/dialogs.js";
import {
  button,
  byId,
  el,
  fill,
  linkButton,
  onSubmit,
  redraw,
  setAttribute,
} from "../../shared/js/dom.js";
import { host } from "../../shared/js/host.js";
import { later } from "../../shared/js/lifetime.js";
import { bodyOf } from "../../shared/js/sending.js";
import { lookingAgain } from "./search.js";

/** @param {string} lobby */
export const findAnother = (lobby, look = "gold") =>
  linkButton("Find another game", lookingAgain(lobby), look);

export class Strangers {
  /** Absent if the server has no lobby. */
  #form = document.querySelector("form#report-form");
  /** @type {Stranger | null} */
  #accused = null;
  /** @type {Set<number>} */
  #blocked = new Set();
  #leaving = false;
  /** @type {Update | null} */
  #latest = null;

  /** @param {string} table Its address. @param {Send} send @param {Notices} notices */
  constructor(table, send, notices) {
    this.table = table;
    this.send = send;
    this.notices = notices;
    const form = this.#form;
    if (!(form instanceof HTMLFormElement)) return;
    for (const id of ["people", "chat"])
      byId(id).addEventListener("opened", () => this.#askWhoIsBlocked());
    onSubmit(form, async () => {
      const fields = { ...Object.fromEntries(bodyOf(form)), seat: `${this.#accused?.seat}` };
      if (!(await this.#post("report", fields))) return;
      form.reset();
      closeDialogs();
      notices.flash("complaint", "Your report has been sent.");
    });
  }

  /** @param {Update} update */
  draw(update) {
    const { info, game } = update;
    const { strangers } = info;
    this.#latest = update;
    const stage = strangers && (info.permissions.sit ? "gathering" : "settled");
    setAttribute(document.body, "data-strangers", stage);
    if (this.#form) this.#drawListing(update);
    if (!strangers) return;
    this.notices.set(
      "left",
      game?.live && strangers.youLeft && "You left, so you lose this game.",
      () => [findAnother(strangers.lobby, "small")],
    );
    if (info.closed && !game && strangers.paired && info.seat !== null && !this.#leaving) {
      this.#leaving = true;
      this.notices.set("link", "Somebody did not arrive, so nobody loses. Looking again…");
      later(() => host.replace(lookingAgain(strangers.lobby)), 2000);
    }
    for (const list of [byId("people-strangers"), byId("chat-strangers")]) {
      redraw(list, [strangers.others, info.seat, [...this.#blocked]], () =>
        strangers.others.map((other) => this.#row(list.id, other, update)),
      );
    }
  }

  async #askWhoIsBlocked() {
    if (!this.#latest?.info.strangers) return;
    this.#blocked = new Set(await fetchJson(`${this.table}/blocked`).catch(() => this.#blocked));
    this.draw(this.#latest);
  }

  /** @param {string} list @param {Stranger} other @param {Update} update */
  #row(list, other, update) {
    const { seat, name, muted, left } = other;
    const blocked = this.#blocked.has(seat);
    /** @param {string} label @param {string} id @param {() => void} press */
    const act = (label, id, press) =>
      button(label, press, "small", {
        id: `${list}-${id}-${seat}`,
        "aria-label": `${label} ${name}`,
      });
    const seated = update.info.seat !== null;
    const block = async () => {
      if (!(await this.#post("block", { seat: `${seat}` }))) return;
      this.#blocked.add(seat);
      this.draw(this.#latest ?? update);
      if (seated) this.send({ type: "mute", seat });
      this.notices.flash("complaint", `You will not be paired with ${name} again.`);
    };
    const mute = () => this.send({ type: muted ? "unmute" : "mute", seat });
    const report = () => {
      this.#accused = other;
      fill(byId("report-title"), `Report ${name}`);
      openDialog("report");
    };
    const warning = `You will never be paired with ${name} again. You can undo that in the lobby.`;
    const facts = [left && "left the game", blocked && "blocked"].filter(Boolean).join(" · ");
    return el(
      "li",
      {},
      el("span", { class: "who" }, el("strong", {}, name), el("small", {}, facts)),
      seated && !left && act(muted ? "Unmute" : "Mute", "mute", mute),
      this.#form && !blocked && act("Block", "block", () => confirmFirst("Block", warning, block)),
      this.#form && act("Report", "report", report),
    );
  }

  /** @param {Update} update */
  #drawListing({ info, game }) {
    const box = document.getElementById("listing");
    const listed = Boolean(info.strangers?.listed);
    const change = () => this.#post("list", { listed: listed ? "no" : "yes" });
    const warning =
      "Anyone can then take a free seat, and the game is dealt once all are taken. " +
      "The table will hold one game, with these rules, a clock, no undo and set phrases only.";
    const press = () => (info.strangers ? change() : confirmFirst("List it", warning, change));
    const may = info.permissions.listing && info.isHost && !game && !info.closed;
    if (!box) return;
    redraw(box, [may, listed], () => [
      may &&
        button(listed ? "Take it off the list" : "List it in the lobby", press, "", { id: "list" }),
      listed &&
        el("small", {}, "It is listed while its maker is here, and is dealt once it is full."),
    ]);
  }

  /** @param {string} what @param {Record<string, string>} fields */
  #post(what, fields) {
    return postFields(`${this.table}/${what}`, new URLSearchParams(fields)).then(
      () => true,
      ({ message }) => {
        this.notices.flash("problem", message);
        return false;
      },
    );
  }
}
