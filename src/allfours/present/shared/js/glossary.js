/** The game's own words explain themselves: each is marked as it appears, and a tap shows its meaning. */

/** @typedef {{word: string, meaning: string, forms: string[]}} Term */
/** @typedef {{key: string, title: string, text: string, basic: boolean}} Idea */
import { fetchJson } from "./dialogs.js";
import { el } from "./dom.js";
import { listen, onLeaving } from "./lifetime.js";

/** Our own labels, which hold no name even when a player is called Jack. */
const LABELS = ".count strong, .counted h2, .moment strong, .bubble, .caption, .cheer, .rule li";
const PLACES = `${LABELS}, .strip .unseen, .prompt, .warning, .tip p, .contract > *, .who small,
  .count th small, .panel p:not(.lane), .moment .words > span, .rule figcaption, .sheet td small,
  .notes p, .so-far li, #why p, .replay-call, .replay-seat small`;
/** A tap on one of these is meant for something else. */
const CONTROLS = "button, a, summary, label, dfn, .side-name, [role=img]";
/** These say most of their words in passing, so only the rarer ones are marked there. */
const [BUSY, COMMON] = [".prompt:not(.refusal), .contract", ["trump", "bid"]];
const MARGIN = 8;

/** @type {Map<string, {terms: Term[], ideas: Idea[]}>} */ const known = new Map();
/** @type {{rules: string, names: string[], terms: Term[], pattern?: RegExp} | null} */
let inForce = null;
/** @type {HTMLElement | null} */ let note = null;
/** @type {Element | null} */ let explained = null;

/** @param {string} rules As in an address. @param {{name: string}[]} seats Their names are never marked. */
export function explainWords(rules, seats = []) {
  const names = seats.map(({ name }) => name);
  if (!inForce) watchPage();
  if (inForce?.rules === rules) inForce.names = names;
  else {
    inForce = { rules, names, terms: [] };
    load(inForce);
  }
}

/** The game in a few ideas. The document fires "glossary" when they have come. @param {string} rules */
export const ideasOf = (rules) => known.get(rules)?.ideas;

/** @param {NonNullable<typeof inForce>} wanted */
async function load(wanted) {
  const { rules } = wanted;
  try {
    if (!known.has(rules)) known.set(rules, await fetchJson(`/glossary?${rules}`));
  } catch {
    // The words stay plain, and the next scene asks again.
    setTimeout(() => Object.assign(wanted, { rules: "" }), 5000);
    return;
  }
  wanted.terms = known.get(rules)?.terms ?? [];
  document.dispatchEvent(new Event("glossary"));
  const spellings = wanted.terms.flatMap(({ word, forms }) => [word, ...forms]);
  const either = spellings.sort((one, other) => other.length - one.length).join("|");
  wanted.pattern = new RegExp(`(?<![\\p{L}-])(?:${either})(?![\\p{L}-])`, "giu");
  document.querySelectorAll(PLACES).forEach(mark);
}

function watchPage() {
  const observer = new MutationObserver((changes) => {
    if (!inForce?.pattern) return;
    const places = new Set();
    for (const { target, addedNodes } of changes) {
      if (addedNodes.length && target instanceof Element) places.add(target.closest(PLACES));
      for (const added of addedNodes) {
        if (!(added instanceof HTMLElement)) continue;
        if (added.matches(PLACES)) places.add(added);
        for (const place of added.querySelectorAll(PLACES)) places.add(place);
      }
    }
    for (const place of places) if (place) mark(place);
    observer.takeRecords();
  });
  observer.observe(document.body, { childList: true, subtree: true });
  onLeaving(() => {
    observer.disconnect();
    inForce = note = explained = null;
  });
  listen(document, "click", press, true);
  listen(document, "keydown", key, true);
  listen(document, "scroll", close, true);
  listen(window, "resize", close);
}

/** A point's name counts only with its capital, unless nothing else is called that. @param {string} text */
function termFor(text) {
  const lower = text.toLowerCase();
  return inForce?.terms.find(({ word, forms }) => {
    const alsoPlain = /^(High|Low|Jack|Game|Ten|Five|Three)$/.test(word);
    return alsoPlain ? word === text : [word.toLowerCase(), ...forms].includes(lower);
  });
}

/** Each word is marked once in a place. @param {Element} place */
function mark(place) {
  if (!inForce?.pattern || place.querySelector("dfn")) return;
  const onStrip = place.closest(".strip") !== null;
  const names = place.matches(LABELS) ? [] : inForce.names;
  const done = new Set(place.closest(BUSY) ? COMMON : []);
  const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts.filter((each) => !each.parentElement?.closest(CONTROLS))) {
    const parts = [];
    let from = 0;
    for (const { 0: found, index } of text.data.matchAll(inForce.pattern)) {
      const term = termFor(found);
      const isName = names.some((name) => covers(text.data, name, index));
      if (!term || done.has(term.word) || (onStrip ? index > 0 : isName)) continue;
      done.add(term.word);
      parts.push(text.data.slice(from, index), marked(found, term, place));
      from = index + found.length;
    }
    if (parts.length) text.replaceWith(el("bdi", { dir: "ltr" }, ...parts, text.data.slice(from)));
  }
}

/** Whether that place in the text is part of the name. @param {string} text @param {string} name @param {number} index */
function covers(text, name, index) {
  const start = text.lastIndexOf(name, index);
  return start >= 0 && index < start + name.length;
}

/** @param {string} found @param {Term} term @param {Element} place */
function marked(found, { word, meaning }, place) {
  const title = word[0].toUpperCase() + word.slice(1);
  const reachable = !place.closest("[aria-hidden=true]");
  const control = reachable ? { tabindex: 0, "aria-description": meaning } : {};
  return el("dfn", { "data-word": title, "data-meaning": meaning, ...control }, found);
}

/** Any other tap closes the note, and still does what it was meant to. @param {MouseEvent} event */
function press(event) {
  const { target } = event;
  if (!(target instanceof Element)) return;
  // All of a point on the strip stands for its name.
  const cell = target.closest(".strip li");
  const word = cell?.querySelector("dfn") ?? target.closest("[data-meaning]");
  const [was, onNote] = [explained, note?.contains(target)];
  close();
  if (word instanceof HTMLElement && word !== was) open(word, cell ?? word);
  if (word || onNote) event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function key(event) {
  const { target } = event;
  const onWord = target instanceof HTMLElement && target.matches("dfn");
  if (onWord && (event.key === "Enter" || event.key === " ")) target.click();
  else if (note && event.key === "Escape") close();
  else return close();
  event.preventDefault();
  event.stopPropagation();
}

/** @param {HTMLElement} word @param {Element} beside */
function open(word, beside) {
  const { word: title, meaning } = word.dataset;
  const heading = title && el("b", {}, `${title}: `);
  note = el("div", { class: "meaning", role: "alert" }, heading, meaning);
  explained = word;
  (word.closest("dialog, main") ?? document.body).append(note);
  const box = beside.getBoundingClientRect();
  // It starts in the corner of whatever it is fixed to, which may be a container and not the window.
  const { x, y, width, height } = note.getBoundingClientRect();
  // It keeps clear of the calls and the hand, which lie from the dock down.
  const dock = word.closest(".dock, .status, .banners")?.parentElement?.querySelector(".dock");
  const above = Math.min(box.top, dock?.getBoundingClientRect().top || box.top) - height - MARGIN;
  const below = box.bottom + MARGIN;
  const goesAbove = dock || below + height > innerHeight * 0.6;
  const left = Math.min(box.x + (box.width - width) / 2, innerWidth - width - MARGIN);
  note.style.left = `${Math.max(left, MARGIN) - x}px`;
  note.style.top = `${(goesAbove && above > 0 ? above : below) - y}px`;
}

function close() {
  note?.remove();
  note = explained = null;
}
