/** How accurately a game was played, under its result and in its review. */

/** @import {Child} from "../../shared/js/dom.js" */
/** @import {Accuracy} from "allfours.present.coach.messages" */
import { el } from "../../shared/js/dom.js";

/** @param {Accuracy} accuracy @param {...Child} beside */
export function accuracyLine({ overall, calls, cards }, ...beside) {
  if (overall === null) return el("p", { class: "accuracy" }, "No choice mattered in this game.");
  const parts = [calls !== null && `Calls ${calls}`, cards !== null && `Cards ${cards}`];
  return el(
    "p",
    { class: "accuracy", "data-accuracy": overall },
    el("b", { "--share": overall / 100 }, overall),
    el(
      "span",
      {},
      el("a", { href: "/standing" }, "Accuracy"),
      el("small", {}, parts.filter(Boolean).join(" · ")),
    ),
    ...beside,
  );
}
