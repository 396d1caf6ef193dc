/** One deal, played again or sent by a friend. The host keeps nothing of it. */

import { ask, choiceFailed, offerRetry, waysOut, wordsOf } from "../../coach/js/asking.js";
import { savedPlace, savePlace } from "../../coach/js/history-state.js";
import { closeDialogs, openDialog } from "../../shared/js/dialogs.js";
import { button, byId, el, fill, inline } from "../../shared/js/dom.js";
import { host } from "../../shared/js/host.js";
import { latestOnly } from "../../shared/js/lifetime.js";
import { Notices } from "../../shared/js/notices.js";
import { page } from "../../shared/js/page.js";
import { TableWidget } from "../../widget/js/widget.js";
/** @import {Scene} from "allfours.present.widget.messages" */
/** @import {Attempt, Ending, Result} from "allfours.present.replay.messages" */
import { resultRow } from "./result-row.js";
import { sendDeal } from "./send-deal.js";

export default page(() => {
  const root = byId("table");
  /** @type {{scene: Scene, rival: Result}} */
  const { scene: opening, rival } = JSON.parse(root.dataset.facts ?? "");
  const { pathname, search } = host.address();
  const notices = new Notices(byId("notices"));
  /** Everyone's actions so far, or null before the cards are dealt. */
  const place = savedPlace({ actions: /** @type {string[] | null} */ (null) });
  /** @type {Ending | null} */ let ending = null;
  let expertsRow = el("li");
  const latest = latestOnly();
  let expertWasAsked = false;

  const table = new TableWidget(root, {
    onChoose: (action) => go([...(place.actions ?? []), action], true),
    onSettled(scene) {
      if (!ending || scene.toAct !== null) return;
      byId("show-results").hidden = false;
      openDialog("results");
    },
    resultFooter: inline(button("Results", () => openDialog("results"), "gold")),
  });

  /** @param {string[]} actions @param {boolean} following Whether the table has shown the rest. */
  async function go(actions, following) {
    const options = { method: "POST", body: JSON.stringify(actions) };
    try {
      /** @type {Attempt} */
      const reply = await latest(ask(notices, pathname + search, options));
      place.actions = [...actions, ...reply.replies];
      savePlace(place);
      notices.set("problem", null);
      ending = reply.ending ?? null;
      if (ending) drawResults(ending);
      for (const scene of reply.scenes.slice(actions.length ? 0 : 1)) table.show(scene, following);
    } catch (error) {
      if (following && actions.length) choiceFailed(table, notices, error);
      else offerRetry(notices, error, () => go(actions, following));
    }
  }

  /** The cards are dealt at once, while the bots may still be warming up. */
  function begin() {
    latest(Promise.resolve()); // A reply to the earlier try is no longer wanted.
    [ending, place.actions] = [null, []];
    savePlace(place);
    byId("show-results").hidden = true;
    table.show(opening, true);
    if (opening.toAct !== opening.you) go([], true);
  }

  /** @param {Ending} ended */
  function drawResults({ verdict, result }) {
    fill(byId("results-title"), verdict);
    const theirs = resultRow(root.dataset.rival ?? "", rival);
    fill(byId("result-rows"), resultRow("You", result), theirs, expertsRow);
    if (!expertWasAsked) askExpert();
  }

  async function askExpert() {
    const who = "The expert, in your seat";
    expertWasAsked = true;
    fill(expertsRow, el("strong", {}, who), el("small", { role: "status" }, "Playing the deal…"));
    try {
      const row = resultRow(who, await ask(notices, `${pathname}/expert${search}`));
      expertsRow.replaceWith(row);
      expertsRow = row;
    } catch (error) {
      const why = el("small", { role: "alert" }, wordsOf(error));
      fill(expertsRow, el("strong", {}, who), why, ...waysOut(error, askExpert));
    }
  }

  byId("send-button").addEventListener("click", () => ending && sendDeal(ending.result.address));
  byId("start-over").addEventListener("click", () => {
    closeDialogs();
    begin();
  });
  if (place.actions?.length) go(place.actions, false);
  else if (place.actions || "own" in root.dataset) begin();
  else {
    byId("invitation").addEventListener("close", () => host.leaving.aborted || begin());
    openDialog("invitation");
  }
});
