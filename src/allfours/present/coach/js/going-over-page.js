/** Has the coach go over each game that it has not yet, and shows what it finds as it goes. */

import { fetchFragment } from "../../shared/js/dialogs.js";
import { byId, drawById, fill, refill } from "../../shared/js/dom.js";
import { page } from "../../shared/js/page.js";
import { ask, isRejected, waysOut, wordsOf } from "./asking.js";

export default page(() => {
  const games = byId("waiting").dataset.games?.split(" ").filter(Boolean) ?? [];
  let finished = 0;
  let drawn = 0;
  /** The coach's own news, such as that it is warming up, stands in the same line. */
  const status = {
    /** @param {string} _ @param {string | null} [news] */
    set(_, news) {
      drawById({ status: { text: news ?? `Going over game ${finished + 1} of ${games.length}…` } });
    },
  };

  /** @param {string} game */
  async function judge(game) {
    for (let done = 0; done < 1; ) {
      ({ done } = await ask(status, `/games/${game}/judge`, { method: "POST" }));
      byId("progress", HTMLProgressElement).value = finished + done;
    }
  }

  async function draw() {
    const { ok, nodes } = await fetchFragment(byId("found").dataset.from ?? "");
    if (!ok) throw new Error(nodes[0].textContent ?? "");
    drawn = finished;
    refill(byId("found"), () => nodes);
  }

  async function carryOn() {
    fill(byId("ways-out"));
    try {
      while (finished < games.length) {
        status.set("");
        // It may have gone meanwhile, with a device that was parted.
        await judge(games[finished]).catch((error) => isRejected(error) || Promise.reject(error));
        finished += 1;
        // Less and less often, so that the list does not keep moving under a finger.
        if (finished > 2 * drawn) await draw();
      }
      if (drawn < finished) await draw();
      byId("waiting").hidden = true;
    } catch (error) {
      status.set("", wordsOf(error));
      fill(byId("ways-out"), ...waysOut(error, carryOn));
    }
  }

  carryOn();
});
