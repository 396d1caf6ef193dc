/** Every page of a tournament. Each takes the parts that its markup has. */

import { page } from "../page.js";
import { followBoard } from "../tournament/board.js";
import { wireFinder } from "../tournament/finder.js";
import { turnPages } from "../tournament/hall.js";
import { wireNewTournament, wireOrganiser } from "../tournament/organiser.js";
import { wireTellingForms } from "../tournament/telling.js";

export default page(() => {
  wireTellingForms();
  document.querySelector("[data-prints]")?.addEventListener("click", () => print());
  for (const [id, wire] of Object.entries({
    board: followBoard,
    finder: wireFinder,
    turning: turnPages,
    organiser: wireOrganiser,
    "new-tournament": wireNewTournament,
  })) {
    const found = document.getElementById(id);
    if (found) wire(found);
  }
});
