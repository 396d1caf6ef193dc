/** The list of seats and the match so far, as the waiting table and the People panel show them. */

/** @import {Company, Send, Update} from "../types.js" */
import { confirmFirst } from "../dialogs.js";
import { button, el, redraw } from "../dom.js";
import { avatar } from "../table/cards.js";

/** @param {HTMLElement} list @param {Update} update @param {Send} send */
export function drawSeats(list, { company, game }, send) {
  const { seats, seat: mine, isHost, mayHost } = company;
  const live = Boolean(game?.live);
  const standIns = live ? (game?.standIns ?? []) : [];
  /** @param {string} label @param {string} type @param {number} seat */
  const press = (label, type, seat) => {
    const go = () => send({ type, seat });
    if (type !== "free" || !live) return go();
    confirmFirst(label, `A bot will finish this game in place of ${seats[seat].name}.`, go);
  };
  const { watching, setup } = company;
  redraw(list, [seats, mine, isHost, mayHost, live, standIns, setup.level, watching], () => [
    ...seats.map((place, seat) => {
      /** @param {string} label @param {string} type */
      const act = (label, type) =>
        button(label, () => press(label, type, seat), "small", {
          id: `${list.id}-${type}-${seat}`,
          "aria-describedby": `${list.id}-${seat}`,
        });
      const own = seat === mine;
      const other = place.taken && !own;
      const facts = [
        !place.taken && (live ? `${company.setup.level} bot` : "free, else a bot"),
        place.host && "host",
        place.away && "away",
        standIns.includes(seat) && "bot standing in",
        place.partners.length > 0 &&
          `with ${place.partners.map((name) => seats.find((each) => each.compass === name)?.name).join(" and ")}`,
      ];
      return el(
        "li",
        { class: !place.taken && "empty", "data-side": place.side },
        avatar(seat, place.taken),
        el(
          "span",
          { class: "who", id: `${list.id}-${seat}` },
          el("strong", {}, place.name, own && " (you)"),
          el("small", {}, facts.filter(Boolean).join(" · ")),
        ),
        !place.taken && !live && act("Sit here", "sit"),
        own && !live && act("Get up", "free"),
        other &&
          live &&
          place.away &&
          mine !== null &&
          !standIns.includes(seat) &&
          act("Bot stands in", "stand-in"),
        other && (isHost || (mayHost && place.away && !live)) && act("Free seat", "free"),
        other && isHost && act("Make host", "hand-over"),
      );
    }),
    watching.length > 0 && el("li", { class: "watching" }, `Not seated: ${watching.join(", ")}`),
  ]);
}

/** @param {HTMLElement} box @param {Company} company */
export function drawMatch(box, { match, matchWinners, setup }) {
  const heading = matchWinners.length
    ? `Match won by ${matchWinners.join(" and ")}`
    : setup.match > 1
      ? `First to ${setup.match} games`
      : "At this table";
  redraw(box, [match, heading], () => [
    match.length > 0 &&
      el(
        "table",
        { class: "figures match" },
        el(
          "thead",
          {},
          el(
            "tr",
            {},
            ...[heading, "Games", "Jacks hanged"].map((name) => el("th", { scope: "col" }, name)),
          ),
        ),
        el(
          "tbody",
          {},
          ...match.map(({ name, games, jacks }) =>
            el(
              "tr",
              {},
              el("th", { scope: "row" }, name),
              el("td", {}, games),
              el("td", {}, jacks),
            ),
          ),
        ),
      ),
  ]);
}
