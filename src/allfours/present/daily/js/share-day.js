/** The button that shares a day's result. */

import { host } from "../../shared/js/host.js";
import { share } from "../../shared/js/sharing.js";

export function wireSharing() {
  const pressed = document.getElementById("share-day");
  const { text = "", base, address = "" } = pressed?.dataset ?? {};
  pressed?.addEventListener("click", () => share(text, base ? base + address : host.url(address)));
}
