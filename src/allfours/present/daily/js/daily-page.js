/** The day's page. Only the browser knows the player's date, so it fetches the rest. */

import { fetchFragment } from "../../shared/js/dialogs.js";
import { button, byId, el, fill } from "../../shared/js/dom.js";
import { today } from "../../shared/js/formatting.js";
import { host } from "../../shared/js/host.js";
import { listen } from "../../shared/js/lifetime.js";
import { page } from "../../shared/js/page.js";
import { wireSharing } from "./share-day.js";

export default page(() => {
  let drawnOn = "";

  async function draw() {
    const query = new URLSearchParams(host.address().search);
    drawnOn = today();
    query.set("today", drawnOn);
    const { ok, nodes } = await fetchFragment(`/daily/day?${query}`);
    const failure = () => el("div", { class: "column" }, ...nodes, button("Try again", draw));
    fill(byId("day"), ...(ok ? nodes : [failure()]));
    const play = document.getElementById("play");
    play?.addEventListener("click", () => host.go(play.dataset.address ?? ""));
    wireSharing();
  }

  listen(window, "pageshow", ({ persisted }) => persisted && draw());
  listen(document, "visibilitychange", () => drawnOn !== today() && draw());
  draw();
});
