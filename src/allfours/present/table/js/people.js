/** The People panel's list of seats, the match so far, and the season. */

/** @import {Info, Update} from "allfours.present.table.messages" */
/** @import {Send} from "../../shared/js/link.js" */
/** @import {Notices} from "../../shared/js/notices.js" */
import { closeDialogs, confirmFirst } from "../../shared/js/dialogs.js";
import { button, el, redraw, tableHead } from "../../shared/js/dom.js";
import { plural } from "../../shared/js/formatting.js";
import { avatar } from "../../widget/js/faces.js";

/** A seat that was given up keeps its person's name. @param {Info["seats"][0]} place */
const botIn = ({ name, bot }) => (name === bot.name ? `${bot.level} bot` : `${bot.name} (bot)`);

/** @param {HTMLElement} list @param {Update} update @param {Send} send */
export function drawSeats(list, { info, game }, send) {
  const { seats, seat: mine, isHost, mayHost, watching, openSeats, permissions: may } = info;
  const live = Boolean(game?.live);
  const standIns = live ? (game?.standIns ?? []) : [];
  /** @param {string} label @param {string} type @param {number} seat */
  const press = (label, type, seat) => {
    const go = () => send({ type, seat });
    if (type === "ask-in") closeDialogs();
    if (type !== "free" || !live) return go();
    confirmFirst(label, `A bot will finish this game in place of ${seats[seat].name}.`, go);
  };
  redraw(list, [seats, mine, isHost, mayHost, live, standIns, watching, may, openSeats], () => [
    ...seats.map((place, seat) => {
      /** @param {string} label @param {string} type */
      const act = (label, type) =>
        button(label, () => press(label, type, seat), "small", {
          id: `${list.id}-${type}-${seat}`,
          "aria-describedby": `${list.id}-${seat}`,
        });
      const own = seat === mine;
      const manageable = may.manage && place.taken && !own;
      const mayStandIn = live && place.away && mine !== null && !standIns.includes(seat);
      const partners = seats.filter((each, at) => at !== seat && each.side === place.side);
      const facts = [
        !place.taken && (live ? botIn(place) : "free"),
        place.host && "host",
        place.away && "away",
        standIns.includes(seat) && `${place.bot.name} (bot) standing in`,
        partners.length > 0 && `with ${partners.map(({ name }) => name).join(" and ")}`,
      ];
      return el(
        "li",
        { class: !place.taken && "empty", "data-side": place.side },
        avatar(place.taken && !standIns.includes(seat) ? null : place.bot, place.face),
        el(
          "span",
          { class: "who", id: `${list.id}-${seat}` },
          el("strong", {}, place.name, own && " (you)"),
          el("small", {}, facts.filter(Boolean).join(" · ")),
        ),
        may.sit && !place.taken && !live && act("Sit here", "sit"),
        openSeats.includes(seat) && act("Ask for it", "ask-in"),
        own && !live && act("Get up", "free"),
        manageable && mayStandIn && act("Bot stands in", "stand-in"),
        manageable && (isHost || (mayHost && place.away && !live)) && act("Free seat", "free"),
        manageable && isHost && act("Make host", "hand-over"),
      );
    }),
    watching && el("li", { class: "watching" }, `Not seated: ${watching}`),
  ]);
}

/** What has just happened to this person's place. @param {Info} before @param {Update} update @param {Notices} notices */
export function tellOfChanges(before, { info, game }, notices) {
  if (before.seat !== null && info.seat === null && !game?.live) {
    const players = info.seats.length;
    const why = players < before.seats.length ? `The table is now for ${players} players. ` : "";
    notices.flash("seat", `${why}You are no longer seated.`);
  } else if (before.seat !== info.seat) notices.set("seat", null);
  if (info.isHost && !before.isHost) notices.flash("host", "You are the host now.");
}

/** @param {string[]} headings @param {(string | number)[][]} rows */
function figures(headings, rows) {
  const heads = headings.map((name) => el("th", { scope: "col" }, name));
  const lines = rows.map(([name, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((cell) => el("td", {}, cell))),
  );
  return el("table", { class: "figures match" }, tableHead(...heads), el("tbody", {}, ...lines));
}

/** @param {HTMLElement} box @param {Pick<Info, "match">} info */
export function drawMatch(box, { match }) {
  redraw(box, match, () => [
    match &&
      figures(
        [match.heading, "Games", "Jacks hanged"],
        match.rows.map(({ name, games, jacks }) => [name, games, jacks]),
      ),
  ]);
}

/** @param {HTMLElement} box @param {Info} info @param {Send} send */
export function drawSeason(box, { season, mayHost }, send) {
  /** @param {string} heading @param {NonNullable<typeof season>["people"]} rows */
  const tally = (heading, rows) =>
    rows.length > 0 &&
    figures(
      [heading, "Won", "Jacks hanged"],
      rows.map(({ name, games, played, jacks }) => [name, `${games} of ${played}`, jacks]),
    );
  const warning = "The tallies will be wiped. The games stay in everyone’s history.";
  const renew = () =>
    confirmFirst("Begin a new season", warning, () => send({ type: "new-season" }));
  box.hidden = !season;
  redraw(box, [season, mayHost], () =>
    season
      ? [
          el("h2", {}, `This season: ${season.games} ${plural(season.games, "game")}`),
          tally("Player", season.people),
          tally("Partners", season.partners),
          mayHost && button("Begin a new season", renew, "small", { id: "new-season" }),
        ]
      : [],
  );
}
