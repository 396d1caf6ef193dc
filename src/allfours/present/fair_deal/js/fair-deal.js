/** This browser's part in a checkable deal: it adds randomness, keeps what it saw, and checks. */

import { el } from "../../shared/js/dom.js";
import { hex, randomHex } from "../../shared/js/formatting.js";
import { host } from "../../shared/js/host.js";
/** @import {Game} from "allfours.present.table.messages" */
/** @import {Scene} from "allfours.present.widget.messages" */
/** @import {Note} from "../../shared/js/saving/deal-notes.js" */
/** @typedef {Pick<Game, "id" | "commitment" | "proof" | "firstDeal">} Dealt */
import {
  copyNotesToServer,
  keepNote,
  notesFromServer,
  ownNote,
} from "../../shared/js/saving/deal-notes.js";

const PACK = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
/** What follows the ace of spades in a pack of 52, 53 or 54. */
const JOKERS = [[], ["BJ"], ["LJ", "BJ"]];
const PACKET = 3;

/** Made only after the commitment has been seen, and then never changed. @param {string} commitment */
export function contributionFor(commitment) {
  const known = ownNote(commitment);
  if (known) return known.contribution;
  const contribution = randomHex(16);
  keepNote({ commitment, contribution, hands: {} });
  copyNotesToServer();
  return contribution;
}

/** Keep the cards that this seat was shown, as [dealer, seat, ...cards]. @param {Game} game @param {Scene} scene */
export function noteHand(game, scene) {
  if (game.firstDeal > 1) contributionFor(game.commitment); // It is too late, but begins the notes.
  const dealtAt = scene.beats.findLastIndex((beat) => beat.kind === "deal");
  const mine = scene.beats
    .slice(dealtAt)
    .find((beat) => beat.kind === "dealt" && beat.seat === scene.you);
  const note = dealtAt >= 0 && ownNote(game.commitment);
  if (!note || mine?.kind !== "dealt" || scene.deal in note.hands) return;
  note.hands[scene.deal] = [scene.dealer, scene.you, ...mine.cards].join(" ");
  keepNote(note);
}

/** @param {string} text */
const sha256 = async (text) =>
  hex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))));

/** @param {string} seed @param {string} purpose @param {bigint} limit */
async function uniform(seed, purpose, limit) {
  for (let attempt = 0; ; attempt++) {
    const number = BigInt(`0x${await sha256(`${seed}/${purpose}/${attempt}`)}`);
    if (number < 2n ** 256n - (2n ** 256n % limit)) return number % limit;
  }
}

/** @param {string} seed @param {number} number @param {string[]} unshuffled */
async function shuffled(seed, number, unshuffled) {
  const orders = unshuffled.reduce((product, _, place) => product * BigInt(place + 1), 1n);
  let order = await uniform(seed, `pack/${number}`, orders);
  const left = [...unshuffled];
  return unshuffled.map(() => {
    const size = BigInt(left.length);
    const [card] = left.splice(Number(order % size), 1);
    order /= size;
    return card;
  });
}

/**
 * The cards that fall to the player in that place from eldest. A last packet may be smaller.
 * @param {string[]} pack @param {number} place @param {number} players @param {number} each
 */
function handAt(pack, place, players, each) {
  const hand = [];
  for (let dealt = 0; dealt < each; dealt += PACKET) {
    const size = Math.min(PACKET, each - dealt);
    const top = dealt * players + place * size;
    hand.push(...pack.slice(top, top + size));
  }
  return hand;
}

/** @param {Dealt} game @param {Note["hands"]} hands @param {number} players @returns {Promise<string | undefined>} */
async function faultIn({ commitment, proof }, hands, players) {
  if (!proof || (await sha256(proof.secret)) !== commitment)
    return "the secret is not the one promised";
  const seed = [proof.secret, ...proof.contributions].join("/");
  if (BigInt(proof.dealer) !== (await uniform(seed, "dealer", BigInt(players))))
    return "the wrong seat dealt first";
  for (const [index, recorded] of proof.packs.entries()) {
    const pack = await shuffled(seed, index + 1, [...PACK, ...(JOKERS[proof.jokers] ?? [])]);
    const [dealer, seat, ...cards] = String(hands[index + 1] ?? "").split(" ");
    const place = (Number(seat) - Number(dealer) - 1 + players) % players;
    const due = handAt(pack, place, players, proof.cards);
    if (!pack.join(" ").startsWith(recorded) || cards.some((card) => !due.includes(card))) {
      return `deal ${index + 1} does not match the shuffle`;
    }
  }
}

/**
 * @param {Dealt} game @param {number} players
 * @returns {Promise<{summary: string, sound: boolean, note?: Note, caveat?: string}>}
 */
async function check(game, players) {
  const counts = (/** @type {Note} */ note) =>
    game.proof?.contributions.includes(note.contribution);
  const own = ownNote(game.commitment);
  const copies = own ? [] : await notesFromServer(game.id);
  const note = own ?? copies?.find(counts) ?? copies?.[0];
  let summary = "✓ This browser checked the deal";
  let caveat;
  if (!own && note) {
    summary = "The deal agrees with the server's copy of your notes";
    caveat = "This browser has no notes of its own, so this takes the server's word for them.";
  } else if (!own) {
    summary = "The record agrees with its secret";
    caveat = copies
      ? "You have no notes on this shuffle, so nothing shows that the secret was fixed beforehand."
      : "Your notes could not be fetched. Reload the page to check the deal against them.";
  }
  if (game.firstDeal > 1) {
    summary += `, from deal ${game.firstDeal}`;
    const unmixed = note && counts(note) ? "" : ", so none of your randomness is in the shuffle";
    const late = `A bot had your seat until then${unmixed}.`;
    caveat = caveat ? `${late} ${caveat}` : late;
  } else if (note && !counts(note)) {
    summary = `${own ? "This browser's" : "Your"} contribution is not in the shuffle`;
    caveat =
      "A weak signal does that, if the game begins before it arrives. If it keeps happening, do not trust this server's deals.";
  }
  const isLeftOut = note && !counts(note) && game.firstDeal === 1;
  if (!(crypto.subtle || isLeftOut)) summary = "Check this deal with allfours verify";
  const fault = crypto.subtle && (await faultIn(game, note?.hands ?? {}, players));
  if (fault) summary = `The deal failed its check: ${fault}`;
  return { summary, sound: !fault, note, caveat };
}

/** What this browser can say about a finished game's deal. @param {Dealt} game @param {number} players */
export async function verdict(game, players) {
  copyNotesToServer();
  const { summary, sound, note, caveat } = await check(game, players);
  const own = note && game.firstDeal === 1 ? ` --contribution ${note.contribution}` : "";
  const noted = note ? ` --commitment ${note.commitment}${own}` : "";
  return el(
    "details",
    { "data-verdict": true },
    el("summary", { class: !sound && "problem" }, summary),
    caveat && el("p", {}, caveat),
    el(
      "p",
      {},
      el("a", { href: `/games/${game.id}/record`, download: true }, "Download the record"),
      " and run:",
    ),
    el("p", {}, el("code", {}, `allfours verify allfours-${game.id}.txt${noted}`)),
    el(
      "p",
      {},
      !host.isApp && "Whoever runs the server can still read every hand. ",
      el("a", { href: "/fair-deal" }, "How it works"),
    ),
  );
}
