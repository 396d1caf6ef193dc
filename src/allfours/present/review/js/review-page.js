/** A finished game's review, which is drawn a deal at a time as the coach gets through it. */

/** @import {Decision, Progress} from "allfours.present.review.messages" */
import { accuracyLine } from "../../coach/js/accuracy.js";
import { ask, waysOut, wordsOf } from "../../coach/js/asking.js";
import { savedPlace, savePlace } from "../../coach/js/history-state.js";
import { choiceList, gradeTag, inked, marksOn, soFar } from "../../coach/js/notes.js";
import { askOnTap, askWhy } from "../../coach/js/why.js";
import { byId, el, fill, setAttribute } from "../../shared/js/dom.js";
import { plural } from "../../shared/js/formatting.js";
import { host, replaceAddress } from "../../shared/js/host.js";
import { listen } from "../../shared/js/lifetime.js";
import { Notices } from "../../shared/js/notices.js";
import { page } from "../../shared/js/page.js";
import { TableWidget } from "../../widget/js/widget.js";
import { drawGraph } from "./graph.js";
import { costliest, dealRow, isFaulted, labelOf, luckOrSkill } from "./overview.js";

export default page(() => {
  const notes = byId("notes");
  const { game: id, seat, deals: dealCount } = notes.dataset;
  const game = `/games/${id}`;
  const notices = new Notices(byId("notices"));
  const table = new TableWidget(byId("table"), {});
  const linked = host.address().hash;
  /** @type {Decision[]} */ const decisions = [];
  /** @type {ReturnType<typeof drawGraph>} */ let graph;
  let [dealsShown, current] = [0, -1];
  let { revealing } = savedPlace({ revealing: false });

  /** @param {Decision} decision */
  const anchorOf = ({ deal, step }) => `#${deal}.${step}`;

  async function load() {
    fill(byId("ways-out"));
    try {
      for (;;) {
        const isOwn = dealsShown < Number(dealCount);
        const own = `Deal ${dealsShown + 1} of ${dealCount}…`;
        fill(byId("status"), isOwn ? own : "Weighing the others’ play, for luck or skill…");
        /** @type {Progress} */
        const review = await ask(notices, `${game}/review/${seat}?have=${dealsShown}`);
        byId("progress", HTMLProgressElement).value = review.done;
        if (review.deals.length) add(review);
        if (!review.review) continue;
        byId("waiting").hidden = true;
        return fill(byId("account"), ...luckOrSkill(review.review, review.start, review.end));
      }
    } catch (error) {
      fill(byId("status"), wordsOf(error));
      fill(byId("ways-out"), ...waysOut(error, load));
    }
  }

  /** What the reader has opened stays as it is. @param {Progress} review */
  function add(review) {
    const pick = (/** @type {Decision} */ decision) => open(decisions.indexOf(decision));
    for (const deal of review.deals) {
      decisions.push(...deal.decisions);
      byId("deals").append(dealRow(deal, pick));
      dealsShown = deal.deal;
    }
    const isWhole = dealsShown === Number(dealCount);
    const marked = decisions.filter((decision) => decision.mark);
    const count = `${marked.length || "No"} ${plural(marked.length, "mistake")}`;
    const worst = marked.toSorted((one, other) => other.loss - one.loss)[0] ?? decisions[0];
    graph = drawGraph(review, decisions, Number(dealCount), open);
    const tally = `${count} in ${decisions.length} ${plural(decisions.length, "decision")}`;
    fill(
      byId("summary"),
      el("h2", {}, isWhole ? review.headline : "So far", el("small", {}, tally)),
      isWhole && accuracyLine(review.accuracy),
      el("p", { class: "eyebrow" }, "Your chance of winning, as you could know it"),
      graph.root,
      ...(isWhole && marked.length > 1 ? costliest(worst, pick) : []),
    );
    if (notes.dataset.mode === "decision") return drawPlace();
    notes.dataset.mode = decisions.length ? "overview" : "empty";
    const wanted = decisions.findIndex((decision) => anchorOf(decision) === linked);
    if (wanted >= 0 && host.address().hash === linked) open(wanted);
    else if (worst && (current < 0 || isWhole)) show(decisions.indexOf(worst));
    else if (worst) drawPlace();
  }

  /** @param {number} index */
  function open(index) {
    if (!decisions[index]) return;
    const fromOverview =
      notes.dataset.mode === "overview" || Boolean(notes.querySelector(".overview:focus-within"));
    notes.dataset.mode = "decision";
    replaceAddress(anchorOf(decisions[index]), history.state);
    show(index);
    if (fromOverview) notes.focus();
    notes.scrollTop = 0;
  }

  function drawPlace() {
    graph.point(current);
    fill(byId("place"), `Deal ${decisions[current].deal} · ${current + 1} of ${decisions.length}`);
    setAttribute(byId("previous"), "aria-disabled", current === 0 && "true");
    setAttribute(byId("next"), "aria-disabled", current === decisions.length - 1 && "true");
  }

  /** @param {number} index */
  function show(index) {
    current = index;
    const decision = decisions[index];
    const { scene, choices, action, best, deal, step, hands, hindsight } = decision;
    const seats = scene.seats.map((each, at) => ({ ...each, open: revealing ? hands[at] : null }));
    const label = labelOf(decision, action);
    const prompt = revealing ? "Hindsight: all hands open" : `You chose ${label}`;
    table.show({ ...scene, seats, prompt, advice: marksOn(choices) }, false);
    const better = isFaulted(decision) ? `: better was ${labelOf(decision, best)}` : "";
    fill(
      byId("say"),
      gradeTag(decision.grade, decision.cost),
      " ",
      el("strong", {}, ...inked(`${label}${better}.`)),
      " ",
      ...inked(decision.reason),
    );
    drawPlace();
    setAttribute(byId("again"), "href", `${game}/again?deal=${deal}&step=${step}`);
    setAttribute(byId("reveal"), "aria-pressed", String(revealing));
    byId("hindsight").hidden = !revealing;
    const caution = "You could not see these cards, so they play no part in the advice.";
    fill(
      byId("hindsight"),
      el("strong", {}, "Hindsight. "),
      ...inked(`${hindsight ?? ""} ${caution}`),
    );
    fill(
      byId("details"),
      choiceList(choices, table),
      soFar(scene, false),
      el("a", { href: decision.link }, "Analyse or share this position"),
    );
  }

  /** @param {import("../../coach/js/why.js").Wanted} [pick] */
  function why(pick) {
    const { deal, step } = decisions[current];
    askWhy(`${game}?seat=${seat}`, deal, pick && ((move) => move.step < step && pick(move)));
  }

  askOnTap(byId("table"), why);
  byId("ask-why").addEventListener("click", () => why());
  byId("previous").addEventListener("click", () => open(current - 1));
  byId("next").addEventListener("click", () => open(current + 1));
  byId("reveal").addEventListener("click", () => {
    revealing = !revealing;
    savePlace({ revealing });
    show(current);
    notes.scrollTop = 0;
  });
  byId("to-overview").addEventListener("click", () => {
    notes.dataset.mode = "overview";
    const { pathname, search } = host.address();
    replaceAddress(pathname + search, history.state);
    notes.focus();
  });
  listen(window, "keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && !event.defaultPrevented && !document.querySelector("dialog[open]"))
      open(current + move);
  });
  load();
});
