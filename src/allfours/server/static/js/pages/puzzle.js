import "./plain.js";
/** @import {Advice, Scene} from "../types.js" */
import { ask, wordsOf } from "../coach/asking.js";
import { choiceList, inked, soFar } from "../coach/notes.js";
import { byId, el, fill } from "../dom.js";
import { Notices } from "../notices.js";
import { recall, remember } from "../storage.js";
import { frozen } from "../table/beats.js";
import { sound } from "../table/sounds.js";
import { TableWidget } from "../table/widget.js";

const id = byId("notes").dataset.puzzle ?? "";
const notices = new Notices(byId("notices"));
const table = new TableWidget(byId("table"), { onChoose: (action) => answer(action).catch(fail) });

/** @param {unknown} error */
function fail(error) {
  table.refused("");
  notices.flash("problem", wordsOf(error));
}

/** @param {string} action */
async function answer(action) {
  /** @type {Advice} */
  const advice = await ask(notices, `/puzzles/${id}/answer?${new URLSearchParams({ action })}`);
  const [best] = advice.choices;
  const right = action === best.action;
  const scene = /** @type {Scene} */ (table.scene);
  if (right || !recall("puzzles", { [id]: false })[id])
    remember("puzzles", { ...recall("puzzles", {}), [id]: right });
  table.show({ ...frozen(scene), prompt: "", advice: { choices: advice.choices } }, false);
  if (right) sound("won");
  const verdict = right ? "Right!" : `Not this time. Best is ${best.label}.`;
  byId("say").className = right ? "say right" : "say missed";
  fill(byId("say"), el("strong", {}, ...inked(verdict)), " ", ...inked(advice.reason));
  fill(byId("details"), choiceList(advice.choices), soFar(scene, false));
  byId("after").hidden = false;
  byId("after").querySelector("a")?.focus({ preventScroll: true });
  byId("notes").scrollTop = 0;
}

ask(notices, `/puzzles/${id}/scene`).then((/** @type {Scene} */ scene) => {
  table.show(scene, false);
  fill(byId("details"), soFar(scene, true));
}, fail);
