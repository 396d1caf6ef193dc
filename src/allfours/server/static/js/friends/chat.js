/** Chat and quick phrases. */

/** @import {Company, Send} from "../types.js" */
/** @import {Notices} from "../notices.js" */
import { byId, el } from "../dom.js";

export class Chat {
  #dialog = byId("chat", HTMLDialogElement);
  #button = byId("chat-button");
  #log = byId("chat-log");
  /** @type {number | null} */
  #lastShown = null;

  /** @param {Send} send @param {Notices} notices */
  constructor(send, notices) {
    this.notices = notices;
    const text = byId("chat-text", HTMLInputElement);
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      send({ type: "say", text: text.value });
      text.value = "";
    });
    byId("phrases").addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      send({ type: "say", text: target.textContent });
      this.#dialog.close();
    });
    this.#dialog.addEventListener("opened", () => {
      this.#button.classList.remove("unread");
      this.#log.scrollTop = this.#log.scrollHeight;
    });
  }

  /** @param {Company} company */
  draw({ chat, setup, seat }) {
    this.#button.hidden = !setup.chat;
    if (!setup.chat) {
      this.#dialog.close();
      this.#log.replaceChildren();
    }
    for (const said of chat.filter(({ id }) => id > (this.#lastShown ?? 0))) {
      this.#log.append(
        el("p", {}, el("strong", {}, el("bdi", {}, said.name), ": "), el("bdi", {}, said.text)),
      );
      this.#log.scrollTop = this.#log.scrollHeight;
      if (this.#log.childElementCount > 200) this.#log.firstElementChild?.remove();
      if (this.#lastShown === null || this.#dialog.open) continue;
      const letters = [...said.text];
      this.notices.flash(
        "chat",
        `${said.name}: ${letters.slice(0, 60).join("")}${letters.length > 60 ? "…" : ""}`,
      );
      this.#button.classList.toggle("unread", seat === null || said.seat !== seat);
    }
    this.#lastShown = chat.at(-1)?.id ?? this.#lastShown ?? 0;
  }
}
