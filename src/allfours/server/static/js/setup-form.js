/** The new-table form. The server knows the rules, so it draws the fields again after a change. */

import { fetchFragment } from "./dialogs.js";
import { fill } from "./dom.js";

const TABLE_FIELDS = ["level", "clock", "match", "chat"];

export class SetupForm {
  #asked = 0;
  /** Resolves when the fields match the last change. */
  settled = Promise.resolve();

  /** @param {HTMLFormElement} form @param {"bots" | "friends"} company */
  constructor(form, company) {
    this.form = form;
    this.company = company;
    this.fields = /** @type {HTMLElement} */ (form.querySelector("[data-fields]"));
    this.fields.addEventListener("change", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      const query = this.query();
      if (name === "players") query.delete("sides");
      if (name === "game") this.useRules(`game=${value}`);
      else this.load(query);
    });
    this.fields.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.rules)
        this.useRules(target.dataset.rules);
    });
  }

  /** What has been chosen, without the options that are left as usual. */
  query() {
    const query = new URLSearchParams();
    for (const control of this.fields.querySelectorAll("select, input:checked")) {
      const { name, value, dataset } = /** @type {HTMLInputElement} */ (control);
      if (value !== dataset.usual) query.set(name, value);
    }
    return query;
  }

  rules() {
    return new URLSearchParams([...this.query()].filter(([name]) => !TABLE_FIELDS.includes(name)));
  }

  /** @param {string} rules */
  useRules(rules) {
    const kept = [...this.query()].filter(([name]) => TABLE_FIELDS.includes(name));
    return this.load(new URLSearchParams([...new URLSearchParams(rules), ...kept]));
  }

  /** @param {URLSearchParams} query */
  load(query) {
    query.set("with", this.company);
    this.settled = this.#draw(query);
    return this.settled;
  }

  /** @param {URLSearchParams} query */
  async #draw(query) {
    const asked = ++this.#asked;
    const { ok, nodes } = await fetchFragment(`/new/fields?${query}`);
    if (asked !== this.#asked) return;
    if (!ok) return this.fields.prepend(...nodes);
    const focused = document.activeElement?.id;
    const wasOpen = this.fields.querySelector("details")?.open;
    fill(this.fields, ...nodes);
    if (wasOpen) this.fields.querySelector("details")?.setAttribute("open", "");
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    this.fields.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }
}
