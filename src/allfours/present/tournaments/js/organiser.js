/** The organiser's dialogs, and the list of their tournaments that this device keeps. */

import { keptRules } from "../../setup/js/house-rules.js";
import { fetchFragment, openDialog } from "../../shared/js/dialogs.js";
import { byId, el, fill, option } from "../../shared/js/dom.js";
import { later, latestOnly, listen } from "../../shared/js/lifetime.js";
import { localKeys, readLocal, writeLocal } from "../../shared/js/saving/local-storage.js";

/** A link is a secret, so it is not among the things that are saved on the server. */
const ORGANISING = "allfours-organising.";
const TYPING_PAUSE = 600;

/** @param {HTMLElement} root */
export function wireOrganiser(root) {
  const { tournament, home, name } = root.dataset;
  const key = ORGANISING + tournament;
  writeLocal(key, { home, name, at: Date.now() });
  const forget = () => readLocal(key)?.home === home && writeLocal(key, null);
  byId("board").addEventListener("gone", forget);
  byId("deleting").addEventListener("done", forget);

  const latest = latestOnly();
  listen(document, "click", async ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-asks]");
    if (!pressed) return;
    pressed.ariaBusy = "true";
    const asked = fetchFragment(`${home}/${pressed.getAttribute("data-asks")}`);
    const { nodes } = await latest(asked.finally(() => pressed.removeAttribute("aria-busy")));
    const title = nodes.find((node) => node instanceof HTMLElement && "title" in node.dataset);
    fill(byId("asked-title"), title?.textContent ?? "That did not work");
    const body = /** @type {Element} */ (byId("asked").querySelector(".dialog-body"));
    fill(body, ...nodes.filter((node) => node !== title));
    openDialog("asked");
  });

  const [file, rows] = [byId("csv-file", HTMLInputElement), byId("csv", HTMLTextAreaElement)];
  file.addEventListener("change", async () => {
    rows.value = (await file.files?.[0]?.text()) ?? rows.value;
    file.value = ""; // The same file may be chosen again, once it has been put right.
    rows.form?.requestSubmit();
  });
}

/** Show the list as the server will read it, whenever the typing pauses. */
function showAsRead() {
  const list = byId("entrants", HTMLTextAreaElement);
  let timer = 0;
  async function show() {
    const entrants = list.value;
    const options = { method: "POST", body: new URLSearchParams({ entrants }) };
    const { ok, nodes } = await fetchFragment("/tournaments/entrants", options);
    if (entrants === list.value) fill(byId("as-read"), ...(ok ? nodes : []));
  }
  list.addEventListener("input", ({ inputType }) => {
    clearTimeout(timer);
    timer = later(show, inputType === "insertFromPaste" ? 0 : TYPING_PAUSE);
  });
  if (list.value) show(); // It was pasted before this ran, or brought back by the browser.
}

export function wireNewTournament() {
  showAsRead();
  const yours = localKeys(ORGANISING).map((id) => readLocal(ORGANISING + id));
  yours.sort((one, other) => other.at - one.at);
  const rows = yours.slice(0, 5).map(({ home, name }) => {
    const words = [el("strong", {}, name), el("span", { class: "tag" }, "Organise")];
    return el("li", {}, el("a", { href: home }, ...words));
  });
  byId("yours")
    .querySelector("ul")
    ?.append(...rows);
  byId("yours").hidden = !rows.length;
  for (const id of ["field-game", "field-pitch", "field-points_game"])
    byId(id).append(...keptRules().map(([name, rules]) => option(rules, name)));
}
