/** The waiting table: everyone in their place. A tap takes a seat, and the host moves people. */

/** @import {Info} from "allfours.present.table.messages" */
/** @import {Send} from "../../shared/js/link.js" */
import { bareButton, button, byId, el, redraw, unseen } from "../../shared/js/dom.js";
import { listen } from "../../shared/js/lifetime.js";
import { avatar } from "../../widget/js/faces.js";
import { PLACES } from "../../widget/js/felt.js";

/** In pixels. A shorter movement is a tap. */
const DRAG = 12;

/** @param {Info} info @param {number} seat */
function invitationTo({ seats, seat: mine }, seat) {
  const mate = seats.find(
    (place, at) => at !== mine && place.taken && place.side === seats[seat].side,
  );
  return mate ? `Join ${mate.name}’s team` : "Sit here";
}

export class RoundTable {
  #root = byId("seats");
  /** @type {Info | null} */ #info = null;
  /** The seat of the person who has been picked up. @type {number | null} */ #picked = null;
  #wasDragged = false;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.#root.addEventListener("pointerdown", (event) => this.#drag(event));
    listen(document, "keydown", ({ key }) => key === "Escape" && this.#pick(null));
  }

  /** @param {Info} info */
  draw(info) {
    const { seats, seat: mine, mayHost, isHost, watching, permissions, anticlockwise } = info;
    const [before, picked] = [this.#info?.seats, this.#picked];
    if (picked !== null && (!seats[picked]?.taken || seats[picked].name !== before?.[picked].name))
      this.#picked = null;
    this.#info = info;
    const facts = [seats, mine, mayHost, isHost, permissions, watching, this.#picked];
    redraw(this.#root, [facts, anticlockwise, info.title], () => [
      el("li", { class: "cloth-top", "aria-hidden": "true" }, info.title),
      ...seats.map((_, seat) => this.#tile(info, seat)),
    ]);
    redraw(byId("seat-actions"), facts, () => this.#actions(info));
  }

  get #mayMove() {
    return Boolean(this.#info?.mayHost && this.#info.permissions.regular);
  }

  /** @param {number | null} seat */
  #pick(seat) {
    this.#picked = seat;
    if (this.#info) this.draw(this.#info);
  }

  /** @param {Info} info @param {number} seat */
  #tile(info, seat) {
    const { seats, anticlockwise, permissions: may } = info;
    const { taken, name, side, face, host, away } = seats[seat];
    const own = seat === info.seat;
    const area = seat
      ? PLACES[seats.length][(anticlockwise ? seats.length - seat : seat) - 1][0]
      : "s";
    const isLive = taken ? own || (info.mayHost && may.manage) : may.sit;
    const free = this.#picked === null ? invitationTo(info, seat) : "Move here";
    const parts = [
      taken ? avatar(null, face) : el("span", { class: "avatar", "aria-hidden": "true" }, "+"),
      el("strong", {}, taken ? `${name}${own ? " (you)" : ""}` : isLive ? free : "Free"),
      taken && el("small", {}, [host && "host", away && "away"].filter(Boolean).join(" · ")),
      taken &&
        seats.some((each, at) => at !== seat && each.side === side) &&
        unseen(`team ${side + 1}`),
    ];
    const looks = { class: "chair", id: `place-${seat}`, "data-seat": seat };
    const state = {
      "aria-pressed": taken && String(seat === this.#picked),
      "data-moves": taken && this.#mayMove,
    };
    return el(
      "li",
      { class: !taken && "empty", "data-side": side, "--area": area },
      isLive
        ? bareButton({ ...looks, ...state }, () => this.#tap(seat), ...parts)
        : el("div", looks, ...parts),
    );
  }

  /** @param {number} seat */
  #tap(seat) {
    const picked = this.#picked;
    if (this.#wasDragged) return;
    if (picked === seat) return this.#pick(null);
    if (picked !== null && this.#mayMove) this.send({ type: "swap", seat: picked, other: seat });
    else if (this.#info?.seats[seat].taken) return this.#pick(seat);
    else this.send({ type: "sit", seat });
    this.#pick(null);
  }

  /** @param {PointerEvent} down */
  #drag(down) {
    this.#wasDragged = false;
    const tile = down.target instanceof Element && down.target.closest("[data-moves]");
    if (!(tile instanceof HTMLElement)) return;
    const dragging = new AbortController();
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const [across, along] = [clientX - down.clientX, clientY - down.clientY];
      this.#wasDragged ||= Math.hypot(across, along) > DRAG;
      if (this.#wasDragged) tile.style.translate = `${across}px ${along}px`;
    };
    /** @param {PointerEvent} event */
    const drop = ({ type, clientX, clientY }) => {
      dragging.abort();
      tile.style.translate = "";
      const under = document.elementFromPoint(clientX, clientY)?.closest("[data-seat]");
      const [seat, other] = [tile, under].map((each) => Number(each?.getAttribute("data-seat")));
      if (this.#wasDragged && type === "pointerup" && under)
        this.send({ type: "swap", seat, other });
      setTimeout(() => (this.#wasDragged = false)); // After the click that may follow.
    };
    document.addEventListener("pointermove", follow, dragging);
    document.addEventListener("pointerup", drop, dragging);
    document.addEventListener("pointercancel", drop, dragging);
  }

  /** @param {Info} info */
  #actions({ seats, seat: mine, isHost, watching }) {
    const seat = this.#picked;
    if (seat === null) {
      const free = seats.some((place) => !place.taken) ? "Bots take any free seats." : "";
      const moving = this.#mayMove && seats.filter((place) => place.taken).length > 1;
      const told = watching
        ? `Not seated: ${watching}`
        : moving
          ? "Tap or drag someone to move them."
          : free;
      return [el("small", {}, told)];
    }
    /** @param {string} label @param {string} type */
    const act = (label, type) => {
      const press = () => {
        this.send({ type, seat });
        this.#pick(null);
      };
      return button(label, press, "small ghost", { id: `seats-${type}-${seat}` });
    };
    return [
      this.#mayMove && el("small", {}, "Tap their new seat, or"),
      seat === mine
        ? act("Get up", "free")
        : (isHost || seats[seat].away) && act("Free seat", "free"),
      seat !== mine && isHost && act("Make host", "hand-over"),
    ];
  }
}
