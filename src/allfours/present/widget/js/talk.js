/** A remark at a seat. It takes the free cloth nearest its speaker, or goes unseen. Nothing waits for it. */

/** @import {Scene} from "allfours.present.widget.messages" */
/** @import {TableWidget} from "./widget.js" */
import { el } from "../../shared/js/dom.js";
import { later } from "../../shared/js/lifetime.js";
import { preferences } from "../../shared/js/preferences.js";

const [SHOWN, FOR_EACH_LETTER] = [3000, 35];
/** Every place in the trick counts, whether or not a card lies there yet. */
const TAKEN =
  ".spot, .pack, .face, .backs i, .name, .remarks > * > *, .pile, .skip:not([hidden]), .talk";
/** In pixels. */
const [WIDTHS, STEP, MARGIN, FURTHEST] = [[210, 124, 84], 6, 3, 190];

/** @param {TableWidget} table @param {Scene} scene */
export function talk(table, { talk: said, seats }) {
  if (!said || !preferences.talk || document.hidden) return;
  table.announce(`${seats[said.seat].name}, a bot, says: ${said.text}`);
  speak(table, said.seat, seats[said.seat], said.text);
}

/**
 * @param {TableWidget} table @param {number} seat @param {{name: string, side: number}} speaker
 * @param {string} text @param {() => void} [noRoom] Called once, if it cannot be shown.
 */
export function speak(table, seat, { name, side }, text, noRoom) {
  const felt = table.felt.root;
  felt.querySelector(`.talk[data-speaker="${seat}"]`)?.remove();
  const looks = { class: "talk", "data-side": side, "data-speaker": seat, "aria-hidden": "true" };
  const isReaction = /^\p{Extended_Pictographic}$/u.test(text);
  const words = el("bdi", { class: isReaction && "reaction" }, text);
  const bubble = el("p", looks, el("b", {}, el("bdi", {}, name)), " ", words);
  let instead = noRoom;
  // The seats and the trick move when the felt changes size, so it is then placed again.
  const resized = new ResizeObserver(() => {
    if (!bubble.isConnected) return;
    bubble.hidden = true;
    const taken = [...table.root.querySelectorAll(TAKEN)].map(boxOf).filter(({ width }) => width);
    bubble.hidden = false;
    bubble.hidden = !place(bubble, boxOf(felt), boxOf(table.felt.placeOf(seat)), taken);
    if (!bubble.hidden) return;
    instead?.();
    instead = undefined;
  });
  felt.prepend(bubble);
  for (const part of [felt, ...felt.querySelectorAll(".trick, .seat, .pack")])
    resized.observe(part);
  later(
    () => {
      resized.disconnect();
      bubble.remove();
    },
    SHOWN + FOR_EACH_LETTER * text.length,
  );
}

/** @param {Element} element */
const boxOf = (element) => element.getBoundingClientRect();

/**
 * @param {HTMLElement} bubble @param {DOMRect} felt @param {DOMRect} face @param {DOMRect[]} taken
 * @returns {boolean} Whether there was room.
 */
function place(bubble, felt, face, taken) {
  // A DOMRect is slow to read.
  const [cloth, ...boxes] = [felt, ...taken].map((box) => box.toJSON());
  const [faceX, faceY] = [face.x + face.width / 2, face.y + face.height / 2];
  let best = { distance: FURTHEST, most: 0, left: 0, top: 0 };
  for (const most of WIDTHS) {
    Object.assign(bubble.style, { maxWidth: `${most}px`, left: 0, top: 0 });
    const [width, height] = [bubble.offsetWidth, bubble.offsetHeight];
    for (let y = cloth.top + MARGIN; y + height < cloth.bottom; y += STEP) {
      const down = y + height / 2 - faceY;
      if (Math.abs(down) >= best.distance) continue;
      const level = boxes.filter(
        ({ top, bottom }) => Math.max(top - y - height, y - bottom) < MARGIN,
      );
      // The nearest free place in a row is under the face, or else against something.
      const edges = level.flatMap(({ left, right }) => [
        left - width - MARGIN - 1,
        right + MARGIN + 1,
      ]);
      const [first, last] = [cloth.left + MARGIN, cloth.right - MARGIN - width];
      for (const x of [faceX - width / 2, first, last, ...edges]) {
        const distance = Math.hypot(x + width / 2 - faceX, down);
        if (x < first || x > last || distance >= best.distance) continue;
        if (!level.some(({ left, right }) => Math.max(left - x - width, x - right) < MARGIN))
          best = { distance, most, left: x - cloth.left, top: y - cloth.top };
      }
    }
  }
  const { most, left, top } = best;
  Object.assign(bubble.style, { maxWidth: `${most}px`, left: `${left}px`, top: `${top}px` });
  return most > 0;
}
