/** Passing some words and a link on: by the device's own sheet, or else to be copied. */

import { copy, showDialog } from "./dialogs.js";
import { button, el, fill } from "./dom.js";

/** @param {string} text @param {string} url */
export function share(text, url) {
  // optional api.Navigator.share: the words can be copied.
  // It also fails when the player closes the sheet.
  if (navigator.share) return navigator.share({ text, url }).catch(() => {});
  const field = el("textarea", { readonly: true, rows: 5, "aria-label": "What to send" });
  field.value = `${text}\n${url}`;
  const copying = button("Copy", () => fill(copying, copy(field) ? "Copied" : "Copy it by hand"));
  copying.classList.add("gold");
  return showDialog("Share", el("div", { class: "link" }, field, copying));
}
