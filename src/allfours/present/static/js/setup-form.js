/**
 * The new-table form. Its controls are its only state, and they come with a catalogue of each
 * game's usual values, so a change takes effect at once and what is sent is what is on the screen.
 */

import { fetchFragment, problemLine } from "./dialogs.js";
import { button, byId, el, fill, setAttribute } from "./dom.js";
import { listen } from "./lifetime.js";

/**
 * @typedef {Record<string, string>} Values By the option's name.
 * @typedef {{values: Values, beside: string, text: string}} Clash
 * @typedef {object} Catalogue setup_form.py makes it.
 * @property {Record<string, {seatings: Values[], clashes: Clash[]}>} games The first seating has
 *   every option that applies, and the others have what differs from it.
 * @property {Record<string, Values>} sides For each number of players, the ways to pair them.
 */

const TABLE_FIELDS = ["level", "partner", "clock", "match", "chat"];

export class SetupForm {
  #loads = 0;
  /** @type {Catalogue | null} */ #catalogue = null;
  /** The choices that the other fields were laid out for. */
  #laidOut = { game: "", players: "" };

  /**
   * The form fires "chosen" after each change.
   * @param {HTMLFormElement} form @param {"bots" | "friends"} company
   */
  constructor(form, company) {
    this.form = form;
    this.company = company;
    this.fields = /** @type {HTMLElement} */ (form.querySelector("[data-fields]"));
    this.fields.addEventListener("change", () => this.#choose(this.#followed()));
    this.fields.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.rules)
        this.useRules(target.dataset.rules);
    });
    // A browser may put old values back into the controls, and fires no change when it does.
    listen(window, "pageshow", () => this.#catchUp());
    this.#adopt();
  }

  /** Fetch the fields for a dialog. Until they come there are none. @param {URLSearchParams} query */
  async load(query) {
    const mine = ++this.#loads;
    this.#catalogue = null;
    fill(this.fields, el("p", { role: "status" }, "Fetching the rules…"));
    query.set("with", this.company);
    const { ok, nodes } = await fetchFragment(`/new/fields?${query}`);
    if (mine !== this.#loads) return;
    fill(this.fields, ...nodes, !ok && button("Try again", () => this.load(query)));
    this.#adopt();
  }

  /** The query on the screen, or null if there are no fields or they clash. */
  chosen() {
    if (!this.#catalogue) return null;
    this.#catchUp();
    const invalid = this.fields.querySelector("[aria-invalid]");
    if (!(invalid instanceof HTMLElement)) return this.query();
    invalid.closest("details")?.setAttribute("open", "");
    invalid.focus({ preventScroll: true });
    invalid.scrollIntoView({ block: "center" });
    return null;
  }

  /** What is on the screen, sound or not, without the options that are left as usual. */
  query() {
    const query = new URLSearchParams();
    for (const control of this.fields.querySelectorAll("select:enabled, input:checked")) {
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
    this.#choose(new URLSearchParams(rules));
    const houseRule = this.fields.querySelector("details .tag");
    houseRule?.closest("details")?.setAttribute("open", "");
  }

  #adopt() {
    const written = this.fields.querySelector("[data-catalogue]")?.getAttribute("data-catalogue");
    if (!written) return;
    this.#catalogue = JSON.parse(written);
    const [game, players] = ["game", "players"].map(
      (name) => this.#radios(name).find((radio) => radio.defaultChecked)?.value ?? "",
    );
    this.#laidOut = { game, players };
    this.#catchUp();
  }

  #catchUp() {
    if (this.#catalogue) this.#layOut(this.#followed(), this.#catalogue);
  }

  /** The rules on the screen, less those that belonged to another game or number of players. */
  #followed() {
    const [game, players] = ["game", "players"].map((name) => this.#value(name));
    if (game !== this.#laidOut.game) return new URLSearchParams({ game });
    const rules = this.rules();
    if (players !== this.#laidOut.players) rules.delete("sides");
    return rules;
  }

  /** @param {URLSearchParams} rules */
  #choose(rules) {
    if (!this.#catalogue) return;
    for (const problem of this.fields.querySelectorAll(".problem")) problem.remove();
    this.#layOut(rules, this.#catalogue);
    this.fields.querySelector(".problem")?.scrollIntoView({ block: "center" });
    this.form.dispatchEvent(new Event("chosen"));
  }

  /** @param {URLSearchParams} rules @param {Catalogue} catalogue */
  #layOut(rules, { games, sides }) {
    const game = Object.keys(games).find((name) => name === rules.get("game")) ?? "all-fours";
    const seatings = games[game].seatings.map((each, _, [first]) => ({ ...first, ...each }));
    /** @param {Values[]} among @param {string} name */
    const asked = (among, name) => among.find((each) => each[name] === rules.get(name)) ?? among[0];
    const { players } = asked(seatings, "players");
    const pairings = seatings.filter((each) => each.players === players);
    const seating = asked(pairings, "sides");

    for (const radio of this.#radios("game")) radio.checked = radio.value === game;
    for (const radio of this.#radios("players")) {
      radio.checked = radio.value === players;
      radio.dataset.usual = seatings[0].players;
      radio.parentElement?.toggleAttribute(
        "hidden",
        !seatings.some((each) => each.players === radio.value),
      );
    }
    if (players !== this.#laidOut.players) {
      const ways = Object.entries(sides[players]);
      fill(byId("field-sides"), ...ways.map(([value, words]) => el("option", { value }, words)));
    }
    this.#laidOut = { game, players };
    /** @type {Values} */
    const usual = { ...seating, sides: pairings[0].sides };
    for (const select of this.fields.querySelectorAll("select")) {
      const { name } = select;
      if (!TABLE_FIELDS.includes(name)) setRule(select, usual[name], rules.get(name));
    }
    for (const about of this.fields.querySelectorAll("[data-about]"))
      about.toggleAttribute(
        "hidden",
        !byId(about.getAttribute("data-about") ?? "").matches(":checked"),
      );
    this.#markClashes(games[game].clashes);
  }

  /** @param {Clash[]} clashes */
  #markClashes(clashes) {
    for (const select of this.fields.querySelectorAll("select")) {
      const clash = clashes.find(
        ({ values, beside }) =>
          beside === select.name &&
          Object.entries(values).every(([name, value]) => this.#value(name) === value),
      );
      if (clash || select.ariaInvalid) select.parentElement?.querySelector(".problem")?.remove();
      setAttribute(select, "aria-invalid", clash && "true");
      if (!clash) continue;
      select.after(problemLine(clash.text));
      select.closest("details")?.setAttribute("open", "");
    }
  }

  /** @param {string} name */
  #value(name) {
    return /** @type {HTMLSelectElement | RadioNodeList} */ (this.form.elements.namedItem(name))
      .value;
  }

  /** @param {string} name */
  #radios(name) {
    return [...this.fields.querySelectorAll("input")].filter((radio) => radio.name === name);
  }
}

/**
 * @param {HTMLSelectElement} select
 * @param {string | undefined} usual None if the option does not apply to the game.
 * @param {string | null} wanted
 */
function setRule(select, usual, wanted) {
  select.disabled = usual === undefined || select.length < 2;
  select.parentElement?.toggleAttribute("hidden", select.disabled);
  const [label] = select.labels;
  label.querySelector(".tag")?.remove();
  if (usual === undefined) return;
  select.dataset.usual = usual;
  select.value = [...select.options].find(({ value }) => value === wanted)?.value ?? usual;
  if (select.value !== usual) label.append(el("span", { class: "tag" }, "house rule"));
}
