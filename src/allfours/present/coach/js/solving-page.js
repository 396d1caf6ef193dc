/** A position to solve: one of the puzzles, or one from the player's own game. */

import { byId, drawById, el, fill } from "../../shared/js/dom.js";
import { Notices } from "../../shared/js/notices.js";
import { page } from "../../shared/js/page.js";
import { frozen } from "../../widget/js/beats.js";
import { sound } from "../../widget/js/sound/sounds.js";
import { TableWidget } from "../../widget/js/widget.js";
/** @import {Hint} from "allfours.present.coach.messages" */
/** @import {Scene} from "allfours.present.widget.messages" */
import { ask, choiceFailed, offerRetry } from "./asking.js";
import { savedPlace, savePlace } from "./history-state.js";
import { choiceList, inked, marksOn, soFar } from "./notes.js";
import {
  isDue,
  nextPuzzle,
  notePuzzle,
  puzzlesTried,
  SOLVED_AFTER_A_MISS,
} from "./puzzle-record.js";

export default page(() => {
  const { source, puzzle } = byId("notes").dataset;
  const notices = new Notices(byId("notices"));
  const table = new TableWidget(byId("table"), { onChoose: answer });
  const task = [...byId("say").childNodes];
  /** @type {Scene} */ let scene;
  /** @type {Hint} */ let advice;
  const [wasSolved, wasDue] = [Boolean(puzzlesTried()[puzzle ?? ""]), isDue(puzzle ?? "")];
  let isSolved = false;

  /** @param {string} action @returns {Promise<Hint>} */
  const judge = (action) => ask(notices, `${source}/answer?${new URLSearchParams({ action })}`);
  const isRight = () => advice.choices.some(({ taken, contender }) => taken && contender);

  /** @param {string} action */
  async function answer(action) {
    try {
      advice = await judge(action);
      if (puzzle) notePuzzle(puzzle, isRight());
      if (isRight()) sound("won");
      isSolved ||= isRight() || (wasSolved && !wasDue);
      // With only two choices, a miss leaves nothing to find.
      explain(isSolved || advice.choices.length < 3);
    } catch (error) {
      choiceFailed(table, notices, error);
    }
  }

  /** @param {boolean} revealed False keeps the answer back, for another try. */
  function explain(revealed) {
    const { choices, reason } = advice;
    const taken = choices.filter((choice) => choice.taken);
    savePlace({ answered: taken[0].action, revealed });
    notices.set("problem", null);
    const marks = revealed ? marksOn(choices) : { choices: taken, figures: false };
    table.show({ ...frozen(scene), prompt: "", advice: marks }, false);
    const best = revealed ? ` Best is ${choices[0].label}.` : "";
    const verdict = isRight() ? "Right!" : `Not this time.${best}`;
    const words = revealed ? reason : `There is a better choice than ${taken[0].label}.`;
    fill(byId("say"), el("strong", {}, ...inked(verdict)), " ", ...inked(words));
    fill(byId("details"), revealed && choiceList(choices, table), soFar(scene, false));
    drawById({
      say: { class: isRight() ? "say right" : "say missed" },
      after: { hidden: false },
      onward: { hidden: !revealed },
      further: { hidden: !revealed },
      "show-answer": { hidden: revealed },
      "try-again": { ".gold": !revealed },
    });
    const ids = byId("onward").dataset.puzzles?.split(" ").filter(Boolean);
    if (ids) drawById({ onward: { href: nextPuzzle(ids, puzzle) ?? "/puzzles" } });
    byId(revealed ? "onward" : "try-again").focus({ preventScroll: true });
    showRecord();
  }

  function pose() {
    savePlace({ answered: "" });
    fill(byId("say"), ...task);
    fill(byId("details"), soFar(scene, true));
    drawById({ say: { class: "say" }, after: { hidden: true }, further: { hidden: true } });
    if (byId("after").contains(document.activeElement)) byId("try-again").blur();
    table.show({ ...scene }, false);
    showRecord();
  }

  function showRecord() {
    /** @type {Record<string, string>} */
    const words = { true: "solved", false: "missed", [SOLVED_AFTER_A_MISS]: "solved after a miss" };
    const record = puzzle && words[String(puzzlesTried()[puzzle])];
    fill(byId("record"), record && ` · ${record}`);
    byId("notes").scrollTop = 0;
  }

  async function load() {
    const { answered, revealed } = savedPlace({ answered: "", revealed: true });
    try {
      scene = await ask(notices, `${source}/scene`);
      if (!answered) return pose();
      advice = await judge(answered);
      explain(revealed);
    } catch (error) {
      offerRetry(notices, error, load);
    }
  }

  byId("try-again").addEventListener("click", pose);
  byId("show-answer").addEventListener("click", () => explain(true));
  load();
});
