/** Buttons with `data-opens` open a dialog, and those with `data-copies` copy a link. */

import { byId, el, fill } from "./dom.js";

export const UNREACHABLE = "The server cannot be reached just now.";

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
/** What the server's page for a refusal says. @param {string} html */
export const problemIn = (html) =>
  parse(html).querySelector("[data-problem]")?.textContent ?? UNREACHABLE;

/**
 * A piece of page that the server has rendered, or a paragraph that says why there is none.
 * @param {string} url @param {RequestInit} [options]
 * @returns {Promise<{ok: boolean, nodes: Node[]}>}
 */
export async function fetchFragment(url, options) {
  let problem = UNREACHABLE;
  try {
    const response = await fetch(url, options);
    const html = await response.text();
    if (response.ok) return { ok: true, nodes: [...parse(html).body.childNodes] };
    problem = problemIn(html);
  } catch {
    // The usual words stand.
  }
  return { ok: false, nodes: [el("p", { class: "problem", role: "alert" }, problem)] };
}

/** @param {string} id */
export async function openDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  const body = dialog.querySelector(".dialog-body");
  if (dialog.dataset.source && body) {
    const [method, url, form] = dialog.dataset.source.split(" ");
    fill(body, ...(await fetchFragment(url, { method, body: form })).nodes);
  }
  closeDialogs();
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** Copies from a field, since a home network's pages have no clipboard API. @param {HTMLInputElement} field */
export function copy(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  return document.execCommand("copy");
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement) target.close(); // A click on the backdrop.
  const pressed = target instanceof Element && target.closest("button");
  if (!pressed) return;
  const { opens, copies } = pressed.dataset;
  if (opens) openDialog(opens);
  if (copies) {
    pressed.textContent = copy(byId(copies, HTMLInputElement)) ? "Copied" : "Copy it by hand";
    pressed.focus();
    setTimeout(() => fill(pressed, "Copy link"), 2500);
  }
});

/** @param {string} label @param {string} consequence @param {() => void} go */
export function confirmFirst(label, consequence, go) {
  fill(byId("confirm-text"), consequence);
  fill(byId("confirm-yes"), label);
  byId("confirm-yes").onclick = go;
  openDialog("confirm");
}
