/** Chat: a row of quick phrases over the felt, words at the speaker's seat, and the log. */

/** @import {ChatLine, Info} from "allfours.present.table.messages" */
/** @import {Send} from "../../shared/js/link.js" */
/** @import {Notices} from "../../shared/js/notices.js" */
/** @import {TableWidget} from "../../widget/js/widget.js" */
import { bareButton, byId, drawById, el, onSubmit, redraw } from "../../shared/js/dom.js";
import { preferences } from "../../shared/js/preferences.js";
import { recall, remember } from "../../shared/js/saving/storage.js";
import { speak } from "../../widget/js/talk.js";

const [MOST_OWN, LONGEST_SHOWN] = [12, 60];
/** @returns {string[]} */
const ownPhrases = () => recall("phrases", []);

export class Chat {
  #dialog = byId("chat", HTMLDialogElement);
  #button = byId("chat-button");
  #row = byId("quick-talk");
  #log = byId("chat-log");
  /** @type {number | null} */ #lastShown = null;
  /** @type {Info | null} */ #info = null;
  #sending = false;

  /** @param {Send} send @param {Notices} notices @param {TableWidget} table */
  constructor(send, notices, table) {
    this.send = send;
    this.notices = notices;
    this.table = table;
    const text = byId("chat-text", HTMLInputElement);
    onSubmit(byId("chat-form"), async () => {
      const words = text.value;
      // More may have been typed while it was on its way.
      if (!((await this.#say(words)) && text.value.startsWith(words))) return;
      text.value = text.value.slice(words.length);
      if (!text.value && !table.root.hidden) this.#dialog.close();
    });
    byId("keep-phrase").addEventListener("click", () => {
      const words = text.value.trim();
      if (!words || words.length > LONGEST_SHOWN)
        return notices.flash("problem", `Type a phrase of up to ${LONGEST_SHOWN} letters first.`);
      if (ownPhrases().length >= MOST_OWN)
        return notices.flash("problem", `You can keep ${MOST_OWN}. Take one away first.`);
      text.value = "";
      this.#keep([...new Set([...ownPhrases(), words])]);
    });
    this.#button.addEventListener("click", () => this.#showRow(Boolean(this.#row.hidden)));
    this.#dialog.addEventListener("opened", () => {
      this.#markUnread(false);
      this.#log.scrollTop = this.#log.scrollHeight;
    });
  }

  /** @param {Info} info */
  draw(info) {
    const { chat, setup } = info;
    this.#info = info;
    this.#drawPhrases(info);
    this.#button.hidden = !setup.chat;
    if (!setup.chat) {
      this.#showRow(false);
      this.#dialog.close();
      this.#log.replaceChildren();
    }
    for (const said of chat.filter(({ id }) => id > (this.#lastShown ?? 0))) {
      this.#log.append(
        el("p", {}, el("strong", {}, el("bdi", {}, said.name), ": "), el("bdi", {}, said.text)),
      );
      this.#log.scrollTop = this.#log.scrollHeight;
      if (this.#log.childElementCount > 200) this.#log.firstElementChild?.remove();
      if (this.#lastShown !== null) this.#tell(said, info);
    }
    this.#lastShown = chat.at(-1)?.id ?? this.#lastShown ?? 0;
  }

  /** @param {string} text */
  async #say(text) {
    if (this.#sending) return false; // A double tap.
    this.#sending = true;
    const sent = await this.send({ type: "say", text });
    this.#sending = false;
    return sent;
  }

  /** @param {boolean} shown */
  #showRow(shown) {
    this.#row.hidden = !shown;
    this.#button.setAttribute("aria-expanded", String(shown));
  }

  /** @param {boolean} unread */
  #markUnread(unread) {
    drawById({ "chat-button": { ".unread": unread }, "chat-opener": { ".unread": unread } });
  }

  /** @param {string[]} phrases */
  #keep(phrases) {
    remember("phrases", phrases);
    if (this.#info) this.#drawPhrases(this.#info);
  }

  /** @param {Info} info */
  #drawPhrases({ phrases, permissions }) {
    const own = permissions.free_chat ? ownPhrases() : [];
    redraw(byId("phrases"), [own, phrases], () =>
      [...own, ...phrases].map((words) =>
        bareButton({ class: "chip" }, () => this.#say(words), words),
      ),
    );
    /** @param {string} words */
    const forget = (words) => this.#keep(ownPhrases().filter((each) => each !== words));
    redraw(byId("own-phrases"), own, () =>
      own.map((words) => {
        const looks = { class: "chip", "aria-label": `Take away: ${words}` };
        return bareButton(looks, () => forget(words), `${words} ×`);
      }),
    );
  }

  /** At the speaker's seat or, where there is none or no room, above the felt. @param {ChatLine} said @param {Info} info */
  #tell({ name, seat, text }, info) {
    const letters = [...text];
    const isCut = letters.length > LONGEST_SHOWN;
    const shown = isCut ? `${letters.slice(0, LONGEST_SHOWN).join("")}…` : text;
    const isOthers = info.seat === null || seat !== info.seat;
    if (this.#dialog.open && isOthers) return;
    if (isOthers && (isCut || document.hidden || !preferences.talk)) this.#markUnread(true);
    if (!preferences.talk) return;
    const above = () => this.#dialog.open || this.notices.flash("chat", `${name}: ${shown}`);
    const { showing, root } = this.table;
    const speaker = seat !== null && showing?.seats[seat];
    if (!speaker || root.hidden || root.querySelector(".panel")) return void above();
    this.table.announce(`${name} says: ${text}`);
    speak(this.table, seat, { name, side: speaker.side }, shown, above);
  }
}
