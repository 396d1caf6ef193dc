/** Sending a record or a saved file, as soon as it is chosen or pasted. */

import { byId } from "../../shared/js/dom.js";
import { host } from "../../shared/js/host.js";
import { whileHere } from "../../shared/js/lifetime.js";
import { sendForm, showProblem } from "../../shared/js/sending.js";
import { loadSheets, patiently } from "./saved-file.js";

const PRIVATE_LINK = /^\s*(https?:\/\/[^/\s]+)(\/device#\S+)\s*$/;

/**
 * It goes as the text of one of its form's fields.
 * @param {HTMLInputElement} chooser @param {string} field
 * @param {number} most In bytes. @param {string} limit What to say of a larger file.
 * @param {(text: string) => Parameters<typeof sendForm>[2]} [how]
 * @returns {(file: Blob) => Promise<void>} Sends one that came by another way.
 */
export function sendWhenChosen(chooser, field, most, limit, how) {
  const form = /** @type {HTMLFormElement} */ (chooser.form);
  /** @param {Blob | undefined} file */
  async function send(file) {
    if (!file) return;
    chooser.value = ""; // So that the same file, once mended, can be chosen again.
    if (file.size === 0) return showProblem(form, new Error("That file is empty."));
    if (file.size > most) return showProblem(form, new Error(limit));
    const text = await whileHere(file.text());
    /** @type {HTMLInputElement} */ (form.elements.namedItem(field)).value = text;
    sendForm(form, null, how?.(text));
  }
  chooser.addEventListener("change", () => send(chooser.files?.[0]));
  send(chooser.files?.[0]); // On a slow link, a file may be chosen before this script arrives.
  return send;
}

export function wireLoading() {
  const chooser = byId("archive-file", HTMLInputElement);
  const largest = Number(chooser.dataset.most);
  const limit = `A saved file can have ${largest / 1e6} MB.`;
  const send = sendWhenChosen(chooser, "archive", largest, limit, (text) => ({
    ...patiently(),
    onward: (address) => address + loadSheets(text),
  }));
  byId("archive-text").addEventListener("paste", (event) => {
    event.preventDefault(); // A phone would take minutes to lay out a long history.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A link that is tapped opens in the browser, never on the home screen.
    const link = !host.isApp && PRIVATE_LINK.exec(text);
    if (!link) return send(event.clipboardData?.files[0] ?? new Blob([text]));
    const [, site, address] = link;
    if (site === new URL(host.url("/")).origin) return host.go(address);
    // Its code is a key to the other site, which this one must not be told.
    const elsewhere = new Error(`That link is for ${site}. Open it there.`);
    showProblem(/** @type {HTMLFormElement} */ (chooser.form), elsewhere);
  });
}
