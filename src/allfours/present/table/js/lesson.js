/** The game in a minute, for a guest who is waiting. The table goes on with whatever is left. */

import { fetchJson, openDialog } from "../../shared/js/dialogs.js";
import { button, byId, el, fill, inline, refill } from "../../shared/js/dom.js";
import { teach, tipWasSeen } from "../../widget/js/input/tips.js";

/** @param {string} rules As in an address. @param {() => void} done */
export async function giveLesson(rules, done) {
  const body = byId("lesson-steps");
  /** @type {import("../../shared/js/glossary.js").Idea[]} */ let ideas = [];
  /** @param {number} step */
  function show(step) {
    const { key, title, text } = ideas[step];
    const isLast = step === ideas.length - 1;
    const onward = () => {
      tipWasSeen(key);
      if (!isLast) return show(step + 1);
      byId("lesson", HTMLDialogElement).close();
      done();
    };
    refill(body, () => [
      el("h3", {}, `${title} `, el("small", {}, `${step + 1} of ${ideas.length}`)),
      el("p", {}, text),
      inline(button(isLast ? "Back to the table" : "Next", onward, "gold", { id: "lesson-next" })),
    ]);
  }
  try {
    ({ ideas } = await fetchJson(`/glossary?${rules}`));
    teach();
    show(0);
  } catch (error) {
    fill(body, el("p", { class: "problem" }, error instanceof Error && error.message));
  }
  openDialog("lesson");
}
