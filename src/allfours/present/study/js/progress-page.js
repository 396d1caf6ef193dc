/** Marks the lessons and puzzles that the player has done, and finds each game's next puzzle. */

import { isDue, nextPuzzle, puzzlesTried } from "../../coach/js/puzzle-record.js";
import { fill } from "../../shared/js/dom.js";
import { listen } from "../../shared/js/lifetime.js";
import { page } from "../../shared/js/page.js";
import { recall } from "../../shared/js/saving/storage.js";

function mark() {
  /** @type {string[]} */ const lessons = recall("lessons", []);
  const tried = puzzlesTried();
  for (const link of document.querySelectorAll("a")) {
    const { lesson, puzzles } = link.dataset;
    const [tag, note, ids] = [
      link.querySelector(".tag"),
      link.querySelector("small"),
      puzzles?.split(" "),
    ];
    if (ids) link.href = nextPuzzle(ids) ?? `/puzzles/${ids.find((id) => !tried[id]) ?? ids[0]}`;
    if (!tag || !note) continue;
    if (lesson && lessons.includes(lesson)) {
      fill(tag, "Done");
      tag.classList.add("won");
    } else if (ids) {
      const [solved, due] = [ids.filter((id) => tried[id]).length, ids.filter(isDue).length];
      fill(tag, `${solved} of ${ids.length}`);
      fill(note, due > 0 && `${due} to try again`);
      tag.classList.toggle("won", solved === ids.length);
    }
  }
}

export default page(() => {
  listen(window, "pageshow", mark);
  mark();
});
