import "./plain.js";
/** @import {Scene} from "../types.js" */
import { ask, wordsOf } from "../coach/asking.js";
import { inked } from "../coach/notes.js";
import { byId, fill } from "../dom.js";
import { Notices } from "../notices.js";
import { recall, remember } from "../storage.js";
import { TableWidget } from "../table/widget.js";

const { lesson, deals } = byId("notes").dataset;
const notices = new Notices(byId("notices"));
const table = new TableWidget(byId("table"), { onChoose: (action) => go([action]), onSettled });
let part = 1;
/** @type {string[]} */ let choices = [];
/** @type {{scenes: Scene[], say: string, missed: boolean, done: boolean} | null} */
let step = null;

/** @param {string[]} more */
async function go(more) {
  const tried = [...choices, ...more];
  try {
    const query = new URLSearchParams({ choices: tried.join(",") });
    step = await ask(notices, `/learn/${lesson}/${part}?${query}`);
  } catch (error) {
    table.refused("");
    notices.flash("problem", wordsOf(error));
    return;
  }
  if (!step) return;
  if (!step.missed) choices = tried;
  byId("say").classList.add("stale");
  for (const scene of step.scenes) table.show(scene, more.length > 0 && !step.missed);
}

/** @param {Scene} scene */
function onSettled(scene) {
  if (!step || scene !== step.scenes.at(-1)) return;
  fill(byId("say"), ...inked(step.say));
  byId("say").className = step.missed ? "say missed" : "say";
  fill(byId("part"), deals !== "1" && ` · deal ${part} of ${deals}`);
  const last = part === Number(deals);
  byId("next-deal").hidden = !step.done || last;
  byId("finish").hidden = !step.done || !last;
  if (!step.done) return;
  if (last) remember("lessons", [...new Set([...recall("lessons", []), lesson])]);
  const onward = byId(last ? "finish" : "next-deal");
  (onward.querySelector("button") ?? onward).focus();
}

byId("next-deal").addEventListener("click", () => {
  byId("next-deal").hidden = true;
  [part, choices] = [part + 1, []];
  go([]);
});
go([]);
