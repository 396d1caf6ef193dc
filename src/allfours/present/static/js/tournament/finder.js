/** "Where do I play next?" It remembers who you are, and marks your name all over the board. */

import { byId, el, redraw } from "../dom.js";
import { readLocal, writeLocal } from "../local-storage.js";

/** @param {HTMLElement} finder */
export function wireFinder(finder) {
  const [board, who] = [byId("board"), byId("who", HTMLSelectElement)];
  const key = `allfours.entrant.${finder.dataset.tournament}`;

  function draw() {
    const chosen = String(readLocal(key) ?? "");
    const rows = [...board.querySelectorAll("[data-next]")];
    const names = rows.map((row) => [row.getAttribute("data-next"), row.children[0].textContent]);
    redraw(who, names, () => [
      el("option", { value: "" }, "Choose your name"),
      ...names.map(([value, name]) => el("option", { value }, name)),
    ]);
    who.value = chosen;
    const [, ...words] = rows.find((row) => row.matches(`[data-next="${chosen}"]`))?.children ?? [];
    const facts = words.map((each) => each.textContent);
    redraw(byId("answer"), facts, () => words.flatMap((each) => [each.cloneNode(true), " "]));
    for (const each of board.querySelectorAll(`.mine, [data-entrants~="${chosen}"]`))
      each.classList.toggle("mine", each.matches(`[data-entrants~="${chosen}"]`));
  }

  who.addEventListener("change", () => {
    writeLocal(key, who.value || null);
    draw();
  });
  board.addEventListener("drawn", draw);
  finder.hidden = false;
  draw();
}
