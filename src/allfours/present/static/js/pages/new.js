import { closeDialogs, confirmFirst, copy, openDialog } from "../dialogs.js";
import { button, byId, el, fill } from "../dom.js";
import { host, replaceAddress } from "../host.js";
import { forgetRules, keepRules, keptAs, keptRules, tidyName } from "../house-rules.js";
import { page } from "../page.js";
import { sendForm } from "../sending.js";
import { SetupForm } from "../setup-form.js";

export default page(() => {
  const setup = new SetupForm(byId("setup-form", HTMLFormElement), "bots");
  const name = byId("rules-name", HTMLInputElement);
  const status = byId("keep-status");

  /** @param {string} news */
  function changed(news) {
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
    const [known, rules] = [keptAs(title), String(setup.rules())];
    if (known && !keptRules().some((kept) => kept[0] === known && kept[1] === rules))
      return replace(known);
    keepRules(title, rules, known);
    changed(`Saved “${title}”.`);
  }

  /** @param {string} title */
  function replace(title) {
    if (!setup.chosen()) return;
    confirmFirst("Replace", `“${title}” will become the rules that are on this page.`, () => {
      keepRules(title, String(setup.rules()));
      changed(`Replaced “${title}”.`);
    });
  }

  /** @param {string} title */
  function forget(title) {
    confirmFirst("Delete", `“${title}” will be deleted. Your games are not affected.`, () => {
      forgetRules(title);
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
      if (name.value === old) name.value = title;
      closeDialogs();
      changed(`Renamed “${old}” to “${title}”.`);
    };
    openDialog("rename");
    field.select();
  }

  /** @param {URLSearchParams} query */
  function named(query) {
    if (tidyName(name.value)) query.set("name", tidyName(name.value));
    return query;
  }

  /** The address holds the choices, so that Back and reload draw the same form. */
  function noteChoices() {
    replaceAddress(`/new?${named(setup.query())}`);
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
      value: host.url(`/new?${named(setup.rules())}`),
      "aria-label": "Link to these rules",
    });
    fill(status, el("span", { class: "inline" }, link));
    status.append(copy(link) ? "Copied." : "Copy it by hand.");
  });
  setup.form.addEventListener("chosen", noteChoices);
  setup.form.addEventListener("named", (event) => {
    name.value = /** @type {CustomEvent} */ (event).detail;
    fill(/** @type {Element} */ (setup.form.querySelector("h1")), name.value);
    noteChoices();
  });
  setup.form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (setup.chosen()) sendForm(setup.form, event.submitter);
  });
  // What has been sent stays on the screen: it cannot be changed on its way, or cleared afterwards.
  new MutationObserver(() => {
    setup.form.inert = Boolean(setup.form.ariaBusy);
  }).observe(setup.form, { attributeFilter: ["aria-busy"] });
  setup.form.addEventListener("reset", (event) => event.preventDefault());
  drawKept();
});
