/** Trying again from a moment of a finished game. The server keeps nothing of it. */

import "./plain.js";
/** @import {Scene} from "../types.js" */
import { ask, wordsOf } from "../coach/asking.js";
import { hintButton } from "../coach/hint.js";
import { button, byId, el, setAttribute } from "../dom.js";
import { Notices } from "../notices.js";
import { TableWidget } from "../table/widget.js";

const root = byId("table");
const notices = new Notices(byId("notices"));
const [seed] = crypto.getRandomValues(new Uint32Array(1));
/** Each of the player's choices, with the bots' replies to it. @type {string[][]} */
let turns = [];
let asked = 0;

const table = new TableWidget(root, {
  onChoose: (action) => go(turns, [action]),
  resultFooter: el(
    "div",
    { class: "inline" },
    el("a", { class: "button gold", href: root.dataset.review }, "Back to the review"),
    button("Start over", () => go([], [])),
  ),
});
hintButton(table, notices, () => post("/hint", turns.flat()));

/** @param {string} path @param {string[]} actions */
function post(path, actions) {
  const { deal, step } = root.dataset;
  const body = JSON.stringify({ deal, step, seed, actions });
  return ask(notices, location.pathname + path, { method: "POST", body });
}

/** @param {string[][]} before @param {string[]} choice */
async function go(before, choice) {
  const mine = ++asked;
  try {
    /** @type {{replies: string[], scenes: Scene[]}} */
    const { replies, scenes } = await post("", [...before.flat(), ...choice]);
    if (mine !== asked) return;
    turns = choice.length ? [...before, [...choice, ...replies]] : before;
    for (const scene of scenes) table.show(scene, choice.length > 0);
    setAttribute(byId("undo"), "aria-disabled", !turns.length && "true");
  } catch (error) {
    table.refused("");
    notices.flash("problem", wordsOf(error));
  }
}

byId("undo").addEventListener("click", () => go(turns.slice(0, -1), []));
byId("start-over").addEventListener("click", () => go([], []));
go([], []);
