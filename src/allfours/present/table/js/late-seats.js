/** A late arrival asks for a bot's seat, and the host answers. */

/** @import {Update} from "allfours.present.table.messages" */
/** @import {Send} from "../../shared/js/link.js" */
/** @import {Notices} from "../../shared/js/notices.js" */
import { openDialog } from "../../shared/js/dialogs.js";
import { button } from "../../shared/js/dom.js";

/** The requests that the buttons name. */
let answering = "";

/** @param {Update} update @param {Notices} notices @param {Send} send */
export function drawRequests({ info: { requests, openSeats, mayHost, seats } }, notices, send) {
  /** @param {string} label @param {number} request @param {boolean} agrees */
  const answer = (label, request, agrees) =>
    button(label, () => send({ type: "answer", request, agrees }), "small");
  // A notice is drawn again only when its words change, and a new request may have the same.
  if (answering !== `${requests.map(({ id }) => id)}`)
    for (const key of ["late", "request"]) notices.set(key, null);
  answering = `${requests.map(({ id }) => id)}`;
  const own = requests.find(({ yours }) => yours);
  const waiting = own?.granted
    ? `You take ${seats[own.seat].name}’s seat at the next deal.`
    : "You have asked the host for a seat.";
  const isOffered = openSeats.length > 0;
  notices.set("late", own ? waiting : isOffered && "You are watching.", () => [
    own
      ? answer("Cancel", own.id, false)
      : button("Take a bot’s seat", () => openDialog("people"), "small"),
  ]);
  const next = mayHost ? requests.find(({ granted }) => !granted) : undefined;
  notices.set("request", next && `${next.name} asks for ${seats[next.seat].name}’s seat.`, () =>
    next ? [answer("Let them in", next.id, true), answer("No", next.id, false)] : [],
  );
}

/** @param {Update} before @param {Update} update @param {Notices} notices */
export function tellOfAnswer(before, { info, game }, notices) {
  const [had, has] = [before.info, info].map(({ requests }) => requests.some(({ yours }) => yours));
  if (had && !has && info.seat === null && game?.live)
    notices.flash("seat", "You are no longer waiting for a seat.");
}
