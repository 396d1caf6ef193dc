/** What stands in place of the pad when there is no deal to enter. */

/** @import {Child} from "../dom.js" */
/** @import {Keeper} from "./keeper.js" */
import { confirmFirst, openDialog } from "../dialogs.js";
import { button, el } from "../dom.js";
import { host } from "../host.js";
import { openStart } from "./start.js";
import { gameNumber, leaders, matchText, scoreline, seatName, wonText } from "./words.js";

/** @param {...Child} children */
const panel = (...children) => el("div", { class: "score-panel" }, ...children);

/** Null while a deal can be entered. @param {Keeper} keeper @param {() => void} startAgain */
export function panelFor(keeper, startAgain) {
  const { now, status, correcting } = keeper;
  if (correcting) return null;
  if (!keeper.given.table && !keeper.isBegun)
    return panel(
      button("Name the sides", () => openStart(keeper, true), "gold big", { id: "next" }),
    );
  if (now.isOver || status?.over || now.game.wonBy) return result(keeper, startAgain);
  if (now.game.problem) return impossible(keeper, now.game.problem);
  if (now.dealer === undefined)
    return panel(
      el("h2", {}, "Who deals first?"),
      el("div", { class: "seats" }, ...seatButtons(keeper)),
    );
  return null;
}

/** Partners who are not named apart are one choice. @param {Keeper} keeper @param {() => void} [then] */
export function seatButtons(keeper, then) {
  const names = keeper.outcomes.seats.map((_, seat) => seatName(keeper, seat));
  return keeper.outcomes.seats.flatMap(({ side }, dealer) => {
    if (dealer !== side && names[dealer] === names[side]) return [];
    const choose = () => {
      then?.();
      keeper.enter({ dealer });
    };
    return button(names[dealer], choose, "big", {
      "data-side": `${side}`,
      "data-dealer": `${dealer}`,
    });
  });
}

/** @param {Keeper} keeper @param {string} problem */
function impossible(keeper, problem) {
  const { number, game } = keeper.now;
  return panel(
    el("h2", {}, "One deal no longer adds up"),
    el("p", { class: "problem", role: "alert" }, problem),
    el("p", {}, "The deals after it are kept, and count again once it is put right."),
    button("Correct that deal", () => keeper.correct(number, game.lines.length), "gold big", {
      id: "next",
    }),
  );
}

/** @param {Keeper} keeper @param {() => void} startAgain */
function result(keeper, startAgain) {
  const { now, status, sheet, given } = keeper;
  const { wonBy, scores, lines } = now.game;
  const { table } = given;
  const isOver = now.isOver || status?.over;
  const [winner, ...level] = now.isOver ? leaders(keeper) : [wonBy?.side];
  const uncounted = sheet.games[now.number].length - lines.length;
  const game = wonBy && `${wonText(keeper, wonBy)}, ${scoreline(scores)}`;
  const heading = now.isOver ? matchText(keeper) : isOver ? "This match has its result" : game;
  let next = button("Next game", () => keeper.nextGame(), "gold big", { id: "next" });
  if (isOver && table)
    next = button("Next match", () => host.go(table.link), "gold big", { id: "next" });
  else if (isOver)
    next = button("New match", () => openStart(keeper, true), "gold big", { id: "next" });
  const isUnsent = table && now.isOver && !status?.over;
  const again = () => confirmFirst("Start again", "This sheet will be wiped.", startAgain);
  return panel(
    el("p", { class: "kicker" }, isOver ? "Match over" : given.words.gameOver),
    el("h2", { "data-winner": level.length ? null : winner, role: "alert" }, heading),
    isOver && game && el("p", {}, `Game ${gameNumber(keeper, now.number)}: ${game}.`),
    uncounted > 0 &&
      el(
        "p",
        {},
        `It ended before the last ${uncounted > 1 ? `${uncounted} entries, which stay` : "entry, which stays"} on the sheet, uncounted.`,
      ),
    !isUnsent && next,
    el(
      "div",
      { class: "inline" },
      button("Correct a deal", () => openDialog("sheet")),
      button("Share", () => openDialog("share")),
      keeper.isResultWithdrawn && button("Start this match again", again),
    ),
  );
}
