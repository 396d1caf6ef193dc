/** @import {Advice, Scene} from "../types.js" */
import { ask, offerRetry, wordsOf } from "../coach/asking.js";
import { choiceList, inked, marksOn, soFar } from "../coach/notes.js";
import { savedPlace, savePlace } from "../coach/place.js";
import { byId, el, fill } from "../dom.js";
import { Notices } from "../notices.js";
import { page } from "../page.js";
import { recall, remember } from "../storage.js";
import { frozen } from "../table/beats.js";
import { sound } from "../table/sounds.js";
import { TableWidget } from "../table/widget.js";

export default page(() => {
  const id = byId("notes").dataset.puzzle ?? "";
  const notices = new Notices(byId("notices"));
  const table = new TableWidget(byId("table"), { onChoose: answer });

  /** @param {string} action @returns {Promise<Advice>} */
  const judge = (action) =>
    ask(notices, `/puzzles/${id}/answer?${new URLSearchParams({ action })}`);

  /** @param {string} action */
  async function answer(action) {
    try {
      const advice = await judge(action);
      const right = action === advice.choices[0].action;
      if (right || !recall("puzzles", { [id]: false })[id])
        remember("puzzles", { ...recall("puzzles", {}), [id]: right });
      savePlace({ answered: action });
      if (right) sound("won");
      explain(/** @type {Scene} */ (table.scene), advice);
    } catch (error) {
      table.refused("");
      notices.flash("problem", wordsOf(error));
    }
  }

  /** @param {Scene} scene @param {Advice} advice */
  function explain(scene, { choices, reason }) {
    const [best] = choices;
    notices.set("problem", null);
    table.show({ ...frozen(scene), prompt: "", advice: marksOn(choices) }, false);
    const verdict = best.taken ? "Right!" : `Not this time. Best is ${best.label}.`;
    byId("say").className = best.taken ? "say right" : "say missed";
    fill(byId("say"), el("strong", {}, ...inked(verdict)), " ", ...inked(reason));
    fill(byId("details"), choiceList(choices, table), soFar(scene, false));
    byId("after").hidden = false;
    byId("after").querySelector("a")?.focus({ preventScroll: true });
    byId("notes").scrollTop = 0;
  }

  async function load() {
    const { answered } = savedPlace({ answered: "" });
    try {
      /** @type {Scene} */
      const scene = await ask(notices, `/puzzles/${id}/scene`);
      if (answered) return explain(scene, await judge(answered));
      table.show(scene, false);
      fill(byId("details"), soFar(scene, true));
    } catch (error) {
      offerRetry(notices, error, load);
    }
  }

  load();
});
