import { closeDialogs, confirmFirst, copy, openDialog } from "../../shared/js/dialogs.js";
import { button, byId, el, fill, onSubmit } from "../../shared/js/dom.js";
import { host, replaceAddress } from "../../shared/js/host.js";
import { page } from "../../shared/js/page.js";
import { recall, remember } from "../../shared/js/saving/storage.js";
import { sendForm } from "../../shared/js/sending.js";
import { forgetRules, keepRules, keptAs, keptRules, namesOf, tidyName } from "./house-rules.js";
import { SetupForm } from "./setup-form.js";

/** From the app's link. What this browser already has comes first. */
function welcomePlayer() {
  const player = new URLSearchParams(host.address().hash.slice(1));
  const [name, face] = [player.get("name"), player.get("face")];
  if (!name || recall("name", "")) return;
  remember("name", name.slice(0, 20));
  if (face && document.getElementById(`art-person-${Number(face)}`)) remember("face", Number(face));
}

export default page(() => {
  welcomePlayer();
  const setup = new SetupForm(byId("setup-form", HTMLFormElement), "bots");
  const name = byId("rules-name", HTMLInputElement);
  const status = byId("keep-status");
  /** Whether the name in the field was typed for whichever rules are chosen, and not yet kept. */
  let typed = false;
  /** The game that a link gave that name to, until it is kept. */
  let linkedGame = isKept(name.value) || !name.value ? null : setup.rules().get("game");

  /** Whether the rules on the screen are kept under that name. @param {string} title */
  function isKept(title) {
    return namesOf(setup.rulesToKeep()).includes(title);
  }

  /** @param {string} title */
  function showName(title) {
    name.value = title;
    [typed, linkedGame] = [false, null];
    fill(byId("rules-heading"), title || "New table");
  }

  /** A name stays with its own rules. */
  function followRules() {
    if (typed || setup.rules().get("game") === linkedGame || isKept(name.value)) return;
    showName(namesOf(setup.rulesToKeep()).at(-1) ?? "");
  }

  /** @param {string} news */
  function changed(news) {
    noteAddress();
    fill(status, news);
    drawKept();
    setup.drawKeptRules();
  }

  function drawKept() {
    const items = keptRules().map(([title, rules]) => {
      /** @param {string} label @param {() => void} press */
      const act = (label, press) =>
        button(label, press, "small", { "aria-label": `${label} ${title}` });
      const game = document.getElementById(`title-${new URLSearchParams(rules).get("game")}`);
      return el(
        "li",
        {},
        el("span", {}, el("strong", {}, title), el("small", {}, game?.textContent)),
        act("Rename", () => rename(title, rules)),
        act("Replace", () => replace(title)),
        act("Delete", () => forget(title)),
      );
    });
    fill(byId("saved-rules"), ...items);
  }

  function save() {
    const title = tidyName(name.value);
    if (!setup.chosen()) return;
    if (!title) return fill(status, "Give these rules a name first.");
    const known = keptAs(title);
    if (known && !isKept(known)) return replace(known);
    keepRules(title, String(setup.rulesToKeep()), known);
    showName(title);
    changed(`Saved “${title}”.`);
  }

  /** @param {string} title @param {() => void} [then] */
  function replace(title, then) {
    if (!setup.chosen()) return;
    confirmFirst("Replace", `“${title}” will become the rules that are on this page.`, () => {
      keepRules(title, String(setup.rulesToKeep()));
      showName(title);
      changed(`Replaced “${title}”.`);
      then?.();
    });
  }

  /** @param {string} title */
  function forget(title) {
    confirmFirst("Delete", `“${title}” will be deleted. Your games are not affected.`, () => {
      forgetRules(title);
      if (name.value === title) showName("");
      changed(`Deleted “${title}”.`);
    });
  }

  /** @param {string} old @param {string} rules */
  function rename(old, rules) {
    const [field, problem] = [byId("new-name", HTMLInputElement), byId("rename-problem")];
    field.value = old;
    fill(problem);
    byId("rename-form").onsubmit = (event) => {
      event.preventDefault();
      const title = tidyName(field.value);
      const taken = keptAs(title) ?? old;
      if (!title) return fill(problem, "Give them a name.");
      if (taken !== old) return fill(problem, `You already have rules called “${taken}”.`);
      keepRules(title, rules, old);
      if (name.value === old) showName(title);
      closeDialogs();
      changed(`Renamed “${old}” to “${title}”.`);
    };
    openDialog("rename");
    field.select();
  }

  /** @param {URLSearchParams} query */
  function named(query) {
    const title = tidyName(name.value);
    if (!title) return query;
    return new URLSearchParams({
      ...Object.fromEntries([...query, ...setup.rulesToKeep()]),
      name: title,
    });
  }

  /** The address holds the choices, so that Back and reload draw the same form. */
  function noteAddress() {
    replaceAddress(`/new?${named(setup.query())}`);
  }

  function noteChoices() {
    noteAddress();
    fill(status);
  }

  byId("save-rules").addEventListener("click", save);
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    save();
  });
  byId("share-rules").addEventListener("click", () => {
    if (!setup.chosen()) return;
    const link = el("input", {
      readonly: true,
      value: host.url(`/new?${named(setup.rulesToKeep())}`),
      "aria-label": "Link to these rules",
    });
    fill(status, el("span", { class: "inline" }, link));
    status.append(copy(link) ? "Copied." : "Copy it by hand.");
  });
  name.addEventListener("input", () => {
    typed = name.value !== "";
  });
  name.addEventListener("change", noteAddress);
  setup.form.addEventListener("chosen", () => {
    followRules();
    noteChoices();
  });
  setup.form.addEventListener("named", (event) => {
    showName(/** @type {CustomEvent} */ (event).detail);
    noteChoices();
  });
  onSubmit(setup.form, (event) => {
    if (!setup.chosen()) return;
    const known = keptAs(tidyName(name.value));
    const deal = () => sendForm(setup.form, event.submitter);
    if (known && !isKept(known)) replace(known, deal);
    else deal();
  });
  // The host keeps the rules as it makes the table, so the table is sure to know their name.
  setup.form.addEventListener("formdata", ({ formData }) => {
    const title = tidyName(name.value);
    if (title) formData.set("name", keptAs(title) ?? title);
  });
  // What has been sent stays on the screen: it cannot be changed on its way, or cleared afterwards.
  new MutationObserver(() => {
    setup.form.inert = Boolean(setup.form.ariaBusy);
  }).observe(setup.form, { attributeFilter: ["aria-busy"] });
  setup.form.addEventListener("reset", (event) => event.preventDefault());
  drawKept();
});
