/**
 * The new-table form. It keeps only what the player has chosen, and asks the host how the other
 * rules then stand. Only those choices are sent, so a late or lost reply cannot change the game.
 */

import { fetchFragment, fetchJson, problemLine } from "../../shared/js/dialogs.js";
import { button, byId, el, fill, option, redraw, setAttribute } from "../../shared/js/dom.js";
import { later, listen } from "../../shared/js/lifetime.js";
import { keptRules, TABLE_FIELDS } from "./house-rules.js";

/** @import {Layout, Setting as Field} from "allfours.present.setup.messages" */
/** @typedef {HTMLSelectElement | HTMLInputElement} Control */
/** @typedef {Record<string, string>} Values By the option's name. */

/** Letters of a choice, beyond which a narrow select cuts it short. */
const FITS_ON_A_PHONE = 34;
const RETRY_AFTER = 3000;

export class SetupForm {
  #asked = 0;
  /** What is on the screen. @type {Layout | null} */ #layout = null;
  /** Each game's, with nothing chosen. @type {Record<string, Layout>} */ #usual = {};

  /**
   * The form fires "chosen" after each change, and "named" when kept rules are taken up.
   * @param {HTMLFormElement} form @param {"bots" | "friends"} company
   */
  constructor(form, company) {
    this.form = form;
    this.company = company;
    this.fields = /** @type {HTMLElement} */ (form.querySelector("[data-fields]"));
    this.fields.addEventListener("change", () => {
      for (const problem of this.fields.querySelectorAll(":scope > .problem")) problem.remove();
      this.#catchUp();
      this.form.dispatchEvent(new Event("chosen"));
    });
    // A late reply must not overwrite a number that is half typed.
    this.fields.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.type === "number") {
        this.#catchUp();
        this.form.dispatchEvent(new Event("chosen"));
      }
    });
    this.fields.addEventListener("click", (event) => this.#pressed(event));
    form.addEventListener("formdata", ({ formData }) => {
      if (!this.#layout) return;
      for (const name of Object.keys(this.#layout.fields)) formData.delete(name);
      for (const [name, value] of this.rules()) formData.set(name, value);
    });
    // A browser may put old values back into the controls, and fires no change when it does.
    listen(window, "pageshow", () => this.#catchUp());
    this.#adopt();
  }

  /** Fetch the fields for a dialog. Until they come there are none. @param {URLSearchParams} query */
  async load(query) {
    const mine = ++this.#asked;
    this.#layout = null;
    this.fields.ariaBusy = null;
    fill(this.fields, el("p", { role: "status" }, "Fetching the rules…"));
    query.set("with", this.company);
    const { ok, nodes } = await fetchFragment(`/new/fields?${query}`);
    if (mine !== this.#asked) return;
    fill(this.fields, ...nodes, !ok && button("Try again", () => this.load(query)));
    this.#adopt();
  }

  /** The query on the screen, or null if there are no fields or they are known to clash. */
  chosen() {
    this.#catchUp();
    if (!this.#layout) return null;
    const atOdds = this.#layout.clash?.options.at(-1);
    if (!atOdds) return this.query();
    const control = this.#control(atOdds);
    control.closest("details")?.setAttribute("open", "");
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "center" });
    return null;
  }

  /** What is on the screen, sound or not, without the options that are left as usual. */
  query() {
    const query = this.rules();
    for (const name of TABLE_FIELDS)
      if (this.form.elements.namedItem(name)) query.set(name, this.#control(name).value);
    return query;
  }

  rules() {
    return new URLSearchParams({ game: this.#layout?.game ?? "", ...this.#layout?.given });
  }

  /** The same, spelt so as to outlast a change in what is usual. */
  rulesToKeep() {
    const query = this.rules();
    for (const name of this.#layout?.pinned ?? []) {
      const field = this.#layout?.fields[name];
      // One that is not shown has been settled by the others.
      if (field) query.set(name, field.value);
    }
    return query;
  }

  /** @param {string} rules */
  useRules(rules) {
    const { game, ...given } = Object.fromEntries(new URLSearchParams(rules));
    this.#choose(this.#usual[game] ?? Object.values(this.#usual)[0], given);
    if (this.fields.querySelector("#more-rules .tag")) byId("more-rules").setAttribute("open", "");
    this.form.dispatchEvent(new Event("chosen"));
  }

  drawKeptRules() {
    const chips = keptRules().map(([name, rules]) =>
      el("button", { type: "button", class: "chip", "data-rules": rules, "data-kept": true }, name),
    );
    fill(byId("your-rules"), "Your rules:", ...chips);
    byId("your-rules").hidden = !chips.length;
  }

  #adopt() {
    const picker = this.fields.querySelector("[data-layout]");
    if (!(picker instanceof HTMLElement)) return;
    this.#layout = JSON.parse(picker.dataset.layout ?? "");
    this.#usual = JSON.parse(picker.dataset.layouts ?? "");
    this.drawKeptRules();
    this.#catchUp();
  }

  /** @param {MouseEvent} event */
  #pressed({ target, detail }) {
    if (!(target instanceof HTMLElement)) return;
    const { rules, kept } = target.dataset;
    if (rules) this.useRules(rules);
    if (kept !== undefined)
      this.form.dispatchEvent(new CustomEvent("named", { detail: target.textContent }));
    // The arrow keys click too, on their way through the list.
    if (!rules && !(detail > 0 && target.matches("[name=game]"))) return;
    const picker = byId("game-picker", HTMLDetailsElement);
    if (picker.contains(document.activeElement)) picker.querySelector("summary")?.focus();
    picker.open = false;
    picker.scrollIntoView({ block: "nearest" });
  }

  /** Take in whatever the controls hold that was not drawn there. */
  #catchUp() {
    const shown = this.#layout;
    if (!shown) return;
    const game = this.#control("game").value;
    if (game !== shown.game) return this.#choose(this.#usual[game], {});
    const changed = Object.keys(shown.fields).filter(
      (name) => this.#control(name).value !== shown.fields[name].value,
    );
    if (!changed.length) return this.#draw(shown);
    const given = { ...shown.given };
    for (const name of changed) {
      given[name] = this.#control(name).value;
      if (given[name] === shown.fields[name].usual) delete given[name];
    }
    if (changed.includes("players")) delete given.sides;
    this.#choose(shown, given);
  }

  /** Show the choices at once, and the rest as it was until the host says. @param {Layout} from @param {Values} given */
  #choose(from, given) {
    const fields = Object.fromEntries(
      Object.entries(from.fields).map(([name, field]) => {
        const value = given[name] ?? field.usual;
        return [name, { ...field, value }];
      }),
    );
    this.#asked++;
    const plain = Object.keys(given).length === 0;
    this.#draw(plain ? this.#usual[from.game] : { ...from, given, fields, clash: null });
    if (plain) this.#showSettled(true);
    // A number that is out of range stays as it was typed, for the browser to point at.
    else if (!this.fields.querySelector(":invalid")) this.#ask(this.#asked);
  }

  /** @param {number} mine */
  async #ask(mine) {
    if (mine !== this.#asked) return;
    this.fields.ariaBusy = "true";
    const reply = await fetchJson(`/new/layout?${this.rules()}`).catch(() => null);
    if (mine !== this.#asked) return;
    this.#showSettled(Boolean(reply));
    if (!reply) return void later(() => this.#ask(mine), RETRY_AFTER);
    this.#draw(reply);
    this.fields.querySelector(".field .problem")?.scrollIntoView({ block: "center" });
  }

  /** @param {boolean} settled */
  #showSettled(settled) {
    this.fields.ariaBusy = null;
    byId("unsettled").hidden = settled;
  }

  /** @param {Layout} layout */
  #draw(layout) {
    const { game, fields, partners, clash } = layout;
    const focused = document.activeElement;
    this.#layout = layout;
    for (const radio of this.fields.querySelectorAll("input")) {
      if (radio.name === "game") radio.checked = radio.value === game;
      if (radio.name !== "players") continue;
      radio.checked = radio.value === fields.players.value;
      radio.parentElement?.toggleAttribute("hidden", !fields.players.choices?.[radio.value]);
    }
    for (const control of this.#ruleControls()) {
      drawRule(control, fields[control.name]);
      setAttribute(control, "aria-invalid", clash?.options.includes(control.name) && "true");
    }
    // A choice that cannot be drawn yet, or ever, must not be taken for the player's change.
    for (const [name, field] of Object.entries(fields)) field.value = this.#control(name).value;
    byId("partner-level").hidden = !partners;
    for (const about of this.fields.querySelectorAll("[data-about]")) {
      const isChosen = byId(about.getAttribute("data-about") ?? "").matches(":checked");
      about.toggleAttribute("hidden", !isChosen);
    }
    this.#drawClash(clash);
    if (focused instanceof HTMLSelectElement && focused.disabled) {
      const before = this.#ruleControls().slice(0, this.#ruleControls().indexOf(focused));
      before.findLast((select) => !select.disabled)?.focus({ preventScroll: true });
    }
  }

  /** @param {Layout["clash"]} clash */
  #drawClash(clash) {
    const told = this.fields.querySelector(".field .problem");
    if (told?.textContent === clash?.text) return;
    told?.remove();
    const controls = clash?.options.map((name) => this.#control(name)) ?? [];
    for (const control of controls) control.closest("details")?.setAttribute("open", "");
    const last = controls.at(-1);
    if (clash) (last?.closest(".choices") ?? last)?.after(problemLine(clash.text));
  }

  #ruleControls() {
    /** @type {NodeListOf<Control>} */
    const controls = this.fields.querySelectorAll("select, [type=number]");
    return [...controls].filter(({ name }) => !TABLE_FIELDS.includes(name));
  }

  /** @param {string} name */
  #control(name) {
    const [checked, any] = [":checked", ""].map((state) =>
      this.fields.querySelector(`[name="${name}"]${state}`),
    );
    return /** @type {Control} */ (checked ?? any);
  }
}

/** @param {Control} control @param {Field | undefined} field None if it does not apply. */
function drawRule(control, field) {
  control.disabled = !field;
  control.parentElement?.toggleAttribute("hidden", !field);
  const label = control.labels?.[0];
  label?.querySelector(".tag")?.remove();
  if (!field) return;
  const { value, usual, choices } = field;
  if (choices)
    redraw(control, choices, () =>
      Object.entries(choices).map(([value, words]) => option(value, words)),
    );
  if (control.value !== value) control.value = value;
  const words = control.querySelector(":checked")?.textContent ?? "";
  const about = byId(`about-${control.name}`);
  setAttribute(about, "data-in-full", words.length > FITS_ON_A_PHONE && words);
  if (value !== usual) label?.append(el("span", { class: "tag" }, "house rule"));
}
