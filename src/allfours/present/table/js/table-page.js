/** A live table: joins the socket to the widget and, among friends, to the seats and chat. */

/** @import {Problem, Update} from "allfours.present.table.messages" */
/** @import {Send} from "../../shared/js/link.js" */
import { ask } from "../../coach/js/asking.js";
import { hintButton } from "../../coach/js/hint.js";
import { askWhy } from "../../coach/js/why.js";
import { contributionFor, noteHand } from "../../fair_deal/js/fair-deal.js";
import { lookMeanwhile } from "../../lobby/js/background-search.js";
import { Strangers } from "../../lobby/js/strangers.js";
import { closeDialogs, confirmFirst, openDialog } from "../../shared/js/dialogs.js";
import { button, byId, fill } from "../../shared/js/dom.js";
import { host } from "../../shared/js/host.js";
import { Link } from "../../shared/js/link.js";
import { Notices } from "../../shared/js/notices.js";
import { page } from "../../shared/js/page.js";
import { betweenPresses } from "../../shared/js/presses.js";
import { tabItem } from "../../shared/js/saving/local-storage.js";
import { recall } from "../../shared/js/saving/storage.js";
import { lastTrick } from "../../widget/js/panels.js";
import { TableWidget } from "../../widget/js/widget.js";
import { Chat } from "./chat.js";
import { drawControls, isPlaying, mayAskWhy, resigning } from "./controls.js";
import { drawRequests, tellOfAnswer } from "./late-seats.js";
import { Notifying } from "./notifying.js";
import { tellOfChanges } from "./people.js";
import { ResultFooter } from "./result-footer.js";
import { Seating } from "./seating.js";
import { Turn } from "./turn.js";

/** Which count this tab last read, so that a reload neither skips one nor shows one twice. */
const countRead = tabItem("allfours.countRead");

export default page(() => {
  const root = byId("table");
  const notices = new Notices(byId("notices"));
  const address = `/t/${root.dataset.table}`;
  const footer = new ResultFooter(notices, start, () => {
    dismissed = latest?.game?.id ?? "";
    draw();
  });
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
      Boolean(latest?.info.permissions.guests) &&
      (latest?.game?.people !== 1 || latest.info.seat === null),
    onCount: (count, read) => countRead.set(read ? `${latest?.game?.id}/${count.deal}` : ""),
    countFooter: ({ deal }) =>
      latest !== null && mayAskWhy(latest) && button("Ask why", () => why(deal)),
    resultLead: footer.accuracy,
    resultFooter: footer.root,
  });
  const friends = document.getElementById("lobby") && {
    seating: new Seating(send, start),
    chat: new Chat(send, notices, table),
    notifying: new Notifying(notices),
    turn: new Turn(send, notices),
    strangers: new Strangers(address, send, notices),
  };
  const stillLooking = document.getElementById("still-looking");
  if (stillLooking) lookMeanwhile(stillLooking, notices);
  if (friends) table.status.append(friends.turn.clock);
  const hint = hintButton(table, notices, () => ask(notices, `${address}/hint`));
  const link = new Link(`${address}/socket`, {
    update,
    problem: refuse,
    lost: () => notices.set("link", "Reconnecting… Your game is safe."),
  });

  /** @param {number | null} deal */
  function why(deal) {
    const game = latest?.game;
    askWhy(game?.live ? address : `/games/${game?.id}`, deal);
  }

  function start() {
    const commitment = latest?.info.commitment;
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
    const { info, game, scene } = next;
    latest = next;
    // After a walkover there is no result to read, and another table may be waiting.
    if (info.closed && info.tournament && !game) return host.replace(info.tournament);
    const closed = info.closed && !info.tournament;
    notices.set("link", closed && "This table has closed. Its games are in your history.");
    const may = info.permissions;
    const botless = !may.manage && info.seats.every((place) => place.taken);
    notices.set(
      "preparing",
      next.preparing && !botless && "The bots play by the book until they have warmed up.",
    );

    const { commitment } = info;
    if (
      commitment &&
      info.seat !== null &&
      !info.closed &&
      (fresh || contributedTo !== commitment)
    ) {
      contributedTo = commitment;
      send({ type: "contribute", commitment, contribution: contributionFor(commitment) });
      if (!may.guests && (!game || startWanted)) start();
    }
    if (!before && game && !game.live && scene?.you === null && may.rematch) dismissed = game.id;
    betweenPresses(draw);
    if (fresh && before) friends?.seating.sendName();
    if (friends && before) {
      tellOfChanges(before.info, next, notices);
      tellOfAnswer(before, next, notices);
      friends.notifying.tell(before, next);
    }
    if (!game || !scene) return;

    noteHand(game, scene);
    const newGame = game.id !== before?.game?.id;
    table.seat(
      scene.seats.map(({ bot }, seat) => {
        const place = game.live ? info.seats[seat] : null;
        const standIn = place && !bot && (!place.taken || game.standIns.includes(seat));
        if (standIn) return { standIn: place.bot, note: `${place.bot.name} (bot) stands in` };
        const isTheirs = info.seats[seat]?.name === scene.seats[seat].name;
        const face =
          seat === scene.you ? recall("face", null) : isTheirs ? info.seats[seat].face : null;
        return { standIn: null, note: place?.away ? "Away" : "", face };
      }),
    );
    if (newGame && before) closeDialogs();
    const watching = game.live && scene.you === null && may.rematch;
    const mayJoin = info.openSeats.length > 0 || info.requests.some(({ yours }) => yours);
    if (watching && !mayJoin && (newGame || before?.scene?.you !== null)) {
      const why = newGame ? "You are watching" : "A bot has your seat now";
      notices.flash("watching", `${why}. You can sit in when this game is over.`, () =>
        info.name ? [] : [button("Give your name", () => openDialog("people"), "small")],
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
    const { offer, playingOut, missedCount } = game;
    const unread = fresh && !follows && countRead.get() !== `${game.id}/${missedCount?.deal}`;
    const missed = unread ? missedCount : null;
    if (changed || fresh) table.show({ ...scene, offer, playingOut }, follows, missed);
    if (game.live) footer.stopJudging();
    else footer.draw(next, game);
  }

  /** All that is around the cards, from the latest update. */
  function draw() {
    if (!latest) return;
    const { info, game } = latest;
    const showsGame = game !== null && !(friends && dismissed === game.id);
    drawControls(latest, showsGame);
    hint.hidden = !isPlaying(latest) || game?.people !== 1;
    if (!friends) return;
    friends.seating.draw(latest, !showsGame);
    friends.chat.draw(info);
    drawRequests(latest, notices, send);
    friends.turn.draw(latest);
    friends.strangers.draw(latest);
  }

  /** @param {"resign" | "abandon"} type @param {string[]} words Its button's, and the warning. */
  function confirmStop(type, [label, warning]) {
    const game = latest?.game?.number;
    confirmFirst(label, warning, () => send({ type, game }));
  }

  byId("ask-why").addEventListener("click", () => why(null));
  byId("undo").addEventListener("click", undo);
  byId("resign").addEventListener(
    "click",
    () => latest && confirmStop("resign", resigning(latest)),
  );
  byId("abandon").addEventListener("click", () => {
    const warning = "The game will end with no winner, and count as neither won nor lost.";
    confirmStop("abandon", [byId("abandon").textContent ?? "", warning]);
  });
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
