/** A live table: joins the socket to the widget and, among friends, to the lobby and chat. */

/** @import {Contest, Problem, Send, Update} from "../types.js" */
import { ask } from "../coach/asking.js";
import { hintButton } from "../coach/hint.js";
import { askWhy } from "../coach/why.js";
import { closeDialogs, confirmFirst, openDialog } from "../dialogs.js";
import { button, byId, el, fill, redraw, setAttribute } from "../dom.js";
import { contributionFor, noteHand, verdict } from "../fair-deal.js";
import { Chat } from "../friends/chat.js";
import { Lobby } from "../friends/lobby.js";
import { drawMatch, tellOfChanges } from "../friends/people.js";
import { Turn } from "../friends/turn.js";
import { host } from "../host.js";
import { namesOf } from "../house-rules.js";
import { Link } from "../link.js";
import { Notices } from "../notices.js";
import { page } from "../page.js";
import { betweenPresses } from "../presses.js";
import { lookMeanwhile } from "../strangers/meanwhile.js";
import { findAnother, Strangers } from "../strangers/table.js";
import { lastTrick } from "../table/panels.js";
import { RatingChange } from "../table/rating-change.js";
import { noteCount, unreadCount } from "../table/read-counts.js";
import { TableWidget } from "../table/widget.js";

/** Letters in a name for house rules, beyond which the bar sets it in small type. */
const LONGEST_IN_FULL = 24;

export default page(() => {
  const root = byId("table");
  const notices = new Notices(byId("notices"));
  const [matchBox, actionsBox, verdictBox] = [el("div"), el("div", { class: "inline" }), el("div")];
  const ratingChange = new RatingChange();
  /** @type {Update | null} */ let latest = null;
  /** @type {string | null} */ let contributedTo = null;
  /** The game whose result has been put away, to get back to the seats. */
  let dismissed = "";
  /** "Play again" was pressed before the next shuffle had been committed to. */
  let startWanted = false;
  let lastMove = Promise.resolve(true);

  /** @type {Send} */
  async function send(command) {
    const problem = await link.send(command);
    if (problem?.code === "confirm") {
      const label = command.type === "start" ? "Start anyway" : "Change it anyway";
      confirmFirst(label, problem.message, () => send({ ...command, ask_first: false }));
    } else if (problem) refuse(problem);
    return !problem;
  }

  /** @param {Parameters<Send>[0]} command */
  function move(command) {
    lastMove = send({ ...command, turn: latest?.turn });
  }

  async function undo() {
    if (table.takeBack()) return;
    const [meant, undos] = [lastMove, latest?.game?.undos];
    await meant; // One that is still on its way is the move to take back.
    // Another seat's move may cross the request, which then names an old turn.
    while (latest?.game?.live && latest.game.undos === undos && lastMove === meant) {
      const { turn } = latest;
      if ((await send({ type: "undo", turn })) || latest.turn === turn) return;
    }
  }

  const table = new TableWidget(root, {
    onChoose: (action) => move({ type: "play", action }),
    live: true,
    onOffer: (type) => move({ type }),
    undoAsked: () => Boolean(latest?.game?.undoRequest),
    onSettled: () => latest && friends?.turn.call(latest),
    othersWait: () =>
      latest !== null &&
      !latest.company.solo &&
      (latest.game?.people !== 1 || latest.company.seat === null),
    onCount: (count, read) => noteCount(latest?.game?.id, count, read),
    countFooter: ({ deal }) => mayAskWhy() && button("Ask why", () => why(deal)),
    resultFooter: el("div", {}, ratingChange.root, matchBox, actionsBox, verdictBox),
  });
  const friends = document.getElementById("lobby") && {
    lobby: new Lobby(send, start),
    chat: new Chat(send, notices),
    turn: new Turn(send, notices),
    strangers: new Strangers(`/t/${root.dataset.table}`, send, notices),
  };
  const stillLooking = document.getElementById("still-looking");
  if (stillLooking) lookMeanwhile(stillLooking, notices);
  if (friends) table.status.append(friends.turn.clock);
  const hint = hintButton(table, notices, () => ask(notices, `/t/${root.dataset.table}/hint`));
  const link = new Link(`/t/${root.dataset.table}/socket`, {
    update,
    problem: refuse,
    lost: () => notices.set("link", "Reconnecting… Your game is safe."),
  });

  /** Among people, the coach waits for the end of the game. */
  function mayAskWhy() {
    const { game, scene } = latest ?? {};
    if (!game || !scene || scene.you === null) return false;
    return !game.live || (game.people === 1 && scene.deal > 1);
  }

  /** @param {number | null} deal */
  function why(deal) {
    const game = latest?.game;
    askWhy(game?.live ? `/t/${root.dataset.table}` : `/games/${game?.id}`, deal);
  }

  function start() {
    const commitment = latest?.company.commitment;
    startWanted = !commitment && !latest?.game?.live;
    if (commitment) send({ type: "start", commitment, ask_first: true });
  }

  /** @param {Problem} problem */
  function refuse({ code, message }) {
    table.refused(code === "illegal" ? message : "");
    if (code === "missing") notices.set("link", message);
    else if (code !== "stale") notices.flash("problem", message);
  }

  /** @param {Update} next @param {boolean} fresh */
  function update(next, fresh) {
    const before = latest;
    const { company, game, scene } = next;
    latest = next;
    // After a walkover there is no result to read, and another table may be waiting.
    if (company.closed && company.tournament && !game) return host.replace(company.tournament);
    const closed = company.closed && !company.tournament;
    notices.set("link", closed && "This table has closed. Its games are in your history.");
    const botless = company.strangers && company.seats.every((place) => place.taken);
    notices.set(
      "preparing",
      next.preparing && !botless && "The bots play by the book until they have warmed up.",
    );

    const { commitment } = company;
    if (
      commitment &&
      company.seat !== null &&
      !company.closed &&
      (fresh || contributedTo !== commitment)
    ) {
      contributedTo = commitment;
      send({ type: "contribute", commitment, contribution: contributionFor(commitment) });
      if (company.solo && (!game || startWanted)) start();
    }
    if (!before && game && !game.live && scene?.you === null && !company.strangers)
      dismissed = game.id;
    betweenPresses(() => latest && layOut(latest));
    if (fresh && before) friends?.lobby.sendName();
    if (friends && before) tellOfChanges(before.company, next, notices);
    if (!game || !scene) return;

    noteHand(game, scene);
    const newGame = game.id !== before?.game?.id;
    table.seat(
      scene.seats.map(({ bot }, seat) => {
        const place = game.live ? company.seats[seat] : null;
        const standIn = place && !bot && (!place.taken || game.standIns.includes(seat));
        if (standIn) return { standIn: place.bot, note: `${place.bot.name} (bot) stands in` };
        return { standIn: null, note: place?.away ? "Away" : "" };
      }),
    );
    if (newGame && before) closeDialogs();
    const watching = game.live && scene.you === null && !company.strangers;
    if (watching && (newGame || before?.scene?.you !== null)) {
      const why = newGame ? "You are watching" : "A bot has your seat now";
      notices.flash("watching", `${why}. You can sit in when this game is over.`, () =>
        company.name ? [] : [button("Give your name", () => openDialog("people"), "small")],
      );
    }
    const follows = newGame
      ? game.steps === 0 && Boolean(before)
      : game.steps === (before?.game?.steps ?? 0) + 1;
    const changed =
      newGame ||
      next.turn !== before?.turn ||
      game.live !== before.game?.live ||
      scene.you !== before.scene?.you;
    const missed = fresh && !follows ? unreadCount(game) : null;
    const { offer, playingOut } = game;
    if (changed || fresh) table.show({ ...scene, offer, playingOut }, follows, missed);
    if (!game.live) drawEnding(next, game);
  }

  /** @param {Update} update */
  function layOut(update) {
    const { company, game, scene } = update;
    const playing = Boolean(game?.live) && company.seat !== null;
    root.hidden = !game || (Boolean(friends) && dismissed === game.id);
    // A result may still be showing when the host chooses other rules for the next game.
    const [kept] = namesOf(!root.hidden && scene ? scene.rules : company.query).slice(-1);
    fill(byId("heading"), kept ?? ((!root.hidden && scene?.title) || company.title));
    byId("heading").classList.toggle("long", (kept?.length ?? 0) > LONGEST_IN_FULL);
    const trick = scene?.trickWord ?? "trick";
    fill(byId("last-trick-title"), `The last ${trick}`);
    for (const name of ["aria-label", "title"])
      byId("last-trick-button").setAttribute(name, `Last ${trick}`);
    setAttribute(byId("undo"), "aria-disabled", !playing && "true");
    byId("undo").hidden = Boolean(company.strangers) && game?.people !== 1;
    hint.hidden = !playing || game?.people !== 1;
    byId("ask-why").hidden = !mayAskWhy();
    byId("resign").hidden = !playing;
    fill(byId("resign"), game?.resignEnds ? "Resign" : "Leave my seat to a bot");
    byId("abandon").hidden = !(game?.live && company.isHost);
    const finished = game && !game.live && scene?.you !== null ? game.id : game?.previous;
    byId("check-deal").hidden = !finished;
    setAttribute(byId("check-deal"), "href", `/games/${finished}/check`);
    if (!friends) return;
    friends.lobby.root.hidden = !root.hidden;
    friends.lobby.draw(update);
    friends.chat.draw(company);
    friends.turn.draw(update);
    friends.strangers.draw(update);
  }

  /** @param {Update} update @param {Contest} game */
  async function drawEnding({ company, scene }, game) {
    const played = scene?.you !== null;
    ratingChange.draw(game, played);
    const toSeats = () => {
      dismissed = game.id;
      if (latest) layOut(latest);
    };
    const ready = company.solo || company.commitment !== null;
    const again = company.mayHost && ready && !company.closed;
    if (friends) drawMatch(matchBox, company);
    const [open, tournament] = [
      friends && !company.closed && !company.strangers,
      company.tournament,
    ];
    redraw(actionsBox, [game.id, again, company.again, company.closed], () => [
      company.strangers && findAnother(company.strangers.lobby),
      again && button(company.again, start, "gold", { id: "again" }),
      open && !again && el("small", { class: "waiting" }, "The host starts the next game."),
      open && button("Seats", toSeats, "", { id: "to-seats" }),
      !open && tournament && el("a", { class: "button gold", href: tournament }, "Next match"),
      played && el("a", { class: "button", href: `/games/${game.id}/review` }, "Review"),
      played && el("a", { class: "button", href: `/games/${game.id}` }, "Replay"),
    ]);
    const checked = played ? await verdict(game, scene?.seats.length ?? 0) : null;
    redraw(verdictBox, game.id, () => [checked]);
    // A rematch may sweep the result away, but not the news that its deal was false.
    const fault = checked?.querySelector(".problem")?.textContent;
    if (fault) notices.set("false-deal", `${fault}.`);
  }

  /** @param {"resign" | "abandon"} type @param {string} question */
  function confirmStop(type, question) {
    const game = latest?.game?.number;
    confirmFirst(byId(type).textContent ?? "", question, () => send({ type, game }));
  }

  byId("ask-why").addEventListener("click", () => why(null));
  byId("undo").addEventListener("click", undo);
  byId("resign").addEventListener("click", () =>
    confirmStop(
      "resign",
      latest?.game?.resignEnds
        ? "The game will count as lost."
        : `A bot will finish the game in your seat${latest?.company.strangers ? ", and you will lose it" : ""}.`,
    ),
  );
  byId("abandon").addEventListener("click", () =>
    confirmStop("abandon", "The game will end with no winner, and count as neither won nor lost."),
  );
  // The table may be a deal ahead of what has been acted out.
  byId("menu").addEventListener("opened", () => {
    const sameDeal = table.showing?.deal === latest?.scene?.deal;
    byId("play-out").hidden = !(latest?.game?.mayPlayOut && sameDeal);
  });
  byId("play-out").addEventListener("click", () => {
    closeDialogs();
    table.take("play-out");
  });
  byId("last-trick").addEventListener("opened", () =>
    fill(byId("last-trick-cards"), lastTrick(table.showing)),
  );
});
