/** This browser's part in a checkable deal: it adds randomness, keeps what it saw, and checks. */

/** @import {Contest, Scene} from "./types.js" */
/** @typedef {{commitment: string, contribution: string, hands: Record<number, string>}} Note */
import { el } from "./dom.js";
import { recall, remember } from "./storage.js";

const NOTES_KEPT = 60;
const PACK = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const ORDERS = PACK.reduce((product, _, place) => product * BigInt(place + 1), 1n);

/** @returns {Note[]} */
const notes = () => recall("shuffles", []);
/** @param {string} commitment */
const noteOn = (commitment) => notes().find((note) => note.commitment === commitment);
/** @param {Note} note */
const keep = (note) =>
  remember(
    "shuffles",
    [...notes().filter((old) => old.commitment !== note.commitment), note].slice(-NOTES_KEPT),
  );
/** @param {Uint8Array} bytes */
const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Made only after the commitment has been seen, and then never changed. @param {string} commitment */
export function contributionFor(commitment) {
  const fresh = hex(crypto.getRandomValues(new Uint8Array(16)));
  const note = noteOn(commitment) ?? { commitment, contribution: fresh, hands: {} };
  keep(note);
  return note.contribution;
}

/** Keep the cards that this seat was shown, as [dealer, seat, ...cards]. @param {Contest} game @param {Scene} scene */
export function noteHand(game, scene) {
  const dealtAt = scene.beats.findLastIndex((beat) => beat.kind === "deal");
  const mine = scene.beats
    .slice(dealtAt)
    .find((beat) => beat.kind === "dealt" && beat.seat === scene.you);
  const note = dealtAt >= 0 && noteOn(game.commitment);
  if (!note || mine?.kind !== "dealt") return;
  note.hands[scene.deal] ??= [scene.dealer, scene.you, ...mine.cards].join(" ");
  keep(note);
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

/** @param {string} seed @param {number} number */
async function shuffled(seed, number) {
  let order = await uniform(seed, `pack/${number}`, ORDERS);
  const left = [...PACK];
  return PACK.map(() => {
    const size = BigInt(left.length);
    const [card] = left.splice(Number(order % size), 1);
    order /= size;
    return card;
  });
}

/** @param {Contest} game @param {Note} note @param {number} players @returns {Promise<string | undefined>} */
async function faultIn({ proof }, note, players) {
  if (!proof || (await sha256(proof.secret)) !== note.commitment)
    return "the secret is not the one promised";
  const seed = [proof.secret, ...proof.contributions].join("/");
  if (BigInt(proof.dealer) !== (await uniform(seed, "dealer", BigInt(players))))
    return "the wrong seat dealt first";
  for (const [index, recorded] of proof.packs.entries()) {
    const pack = await shuffled(seed, index + 1);
    const [dealer, seat, ...cards] = note.hands[index + 1]?.split(" ") ?? [];
    const place = (Number(seat) - Number(dealer) - 1 + players) % players;
    const due = [0, players].flatMap((round) =>
      pack.slice(3 * (round + place), 3 * (round + place + 1)),
    );
    if (!pack.join(" ").startsWith(recorded) || cards.some((card) => !due.includes(card))) {
      return `deal ${index + 1} does not match the shuffle`;
    }
  }
}

/** What this browser can say about a finished game's deal. @param {Contest} game @param {number} players */
export async function verdict(game, players) {
  const note = noteOn(game.commitment);
  let summary = "This browser took no part in the shuffle";
  let sound = true;
  if (note && !game.proof?.contributions.includes(note.contribution)) {
    summary = "This browser's contribution is not in the shuffle";
  } else if (note && !crypto.subtle) {
    summary = "Check this deal with allfours verify";
  } else if (note) {
    const fault = await faultIn(game, note, players);
    summary = fault ? `The deal failed its check: ${fault}` : "✓ This browser checked the deal";
    sound = !fault;
  }
  const command =
    note &&
    `allfours verify allfours-${game.id}.txt --commitment ${note.commitment} --contribution ${note.contribution}`;
  return el(
    "details",
    { "data-verdict": true },
    el("summary", { class: !sound && "problem" }, summary),
    command &&
      el(
        "p",
        {},
        el("a", { href: `/games/${game.id}/record` }, "Download the record"),
        " and run:",
      ),
    command && el("p", {}, el("code", {}, command)),
    el(
      "p",
      {},
      "Whoever runs the server can still read every hand. ",
      el("a", { href: "/fair-deal" }, "How it works"),
    ),
  );
}
