/** A day's five deals. The host keeps the first try, so a reload only asks where it stands. */

/** @import {Comparison, Place} from "allfours.present.daily.messages" */
/** @import {Child} from "../../shared/js/dom.js" */
import { ask, offerRetry, waysOut, wordsOf } from "../../coach/js/asking.js";
import { resultRow } from "../../replay/js/result-row.js";
import { fetchFragment } from "../../shared/js/dialogs.js";
import { button, byId, el, fill, inline } from "../../shared/js/dom.js";
import { today } from "../../shared/js/formatting.js";
import { Notices } from "../../shared/js/notices.js";
import { page } from "../../shared/js/page.js";
import { TableWidget } from "../../widget/js/widget.js";
import { wireSharing } from "./share-day.js";

const DEALS = 5;

export default page(() => {
  const { address } = byId("table").dataset;
  const notices = new Notices(byId("notices"));
  let [deal, step, isDone, isAsking] = [0, 0, false, false];
  /** @type {Promise<Comparison> | null} */ let expertsLine = null;
  const table = new TableWidget(byId("table"), {
    onChoose: (action) => go({ action, deal: String(deal), step: String(step) }),
    live: true,
    onSettled: ({ toAct }) => toAct === null && compare(),
  });

  /** @param {string} path @param {Record<string, string>} [fields] */
  const post = (path, fields) =>
    ask(notices, address + path, {
      method: "POST",
      body: new URLSearchParams({ ...fields, today: today() }),
    });

  /** @param {Record<string, string>} [choice] */
  async function go(choice) {
    if (isAsking) return; // Next deal stays on the screen until the reply has come.
    isAsking = true;
    try {
      /** @type {Place} */ const place = await post("", choice);
      isAsking = false;
      const isOver = place.scenes.at(-1)?.toAct === null;
      ({ deal, step } = place);
      notices.set("problem", null);
      fill(byId("heading"), `Deal ${deal} of ${DEALS}`);
      // The expert plays while the last trick is being acted out.
      expertsLine = isOver ? post(`/${deal}`) : null;
      expertsLine?.catch(() => {});
      isDone = place.margins.length === DEALS;
      for (const scene of place.scenes) table.show(scene, place.follows);
    } catch (error) {
      isAsking = false;
      offerRetry(notices, error, () => go(choice));
    }
  }

  /** @param {...Child} parts */
  function showPanel(...parts) {
    const panel = el("section", { class: "panel", "aria-label": "The result", tabindex: 0 });
    fill(panel, ...parts);
    table.overlay(panel);
    panel.focus({ preventScroll: true });
  }

  async function compare() {
    if (isDone) return showDay();
    showPanel(el("p", { role: "status" }, "The expert is playing your cards…"));
    try {
      const { verdict, yours, experts } = await (expertsLine ?? post(`/${deal}`));
      const [label, onward] = deal < DEALS ? ["Next deal", () => go()] : ["See the day", showDay];
      showPanel(
        el("h2", {}, verdict),
        el("ul", { class: "results boxes" }, resultRow("You", yours), resultRow("Expert", experts)),
        inline(button(label, onward, "gold", { "data-continue": true })),
      );
    } catch (error) {
      expertsLine = null;
      showPanel(el("p", { role: "alert" }, wordsOf(error)), inline(...waysOut(error, compare)));
    }
  }

  async function showDay() {
    const { ok, nodes } = await fetchFragment(`${address}/result?today=${today()}`);
    showPanel(...nodes, !ok && inline(button("Try again", showDay)));
    wireSharing();
  }

  go();
});
