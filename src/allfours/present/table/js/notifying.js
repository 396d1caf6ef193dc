/** Tells a player whose page is in the background that it is their turn, or that all have come. */

/** @import {Update} from "allfours.present.table.messages" */
/** @import {Notices} from "../../shared/js/notices.js" */
import { host } from "../../shared/js/host.js";
import { listen } from "../../shared/js/lifetime.js";
import { readLocal, writeLocal } from "../../shared/js/saving/local-storage.js";

/** Leave is given to one browser, so it is not among the things that follow a player. */
const WANTED = "allfours-notify";
const WORKER = "/static/table/js/notifier.js";

/** @param {Update} before @param {Update} update */
function newsIn(before, { info, game, scene, turn }) {
  if (info.seat === null) return "";
  if (game?.live) {
    if (scene?.toAct === info.seat && before.scene?.toAct !== info.seat) return "It is your turn.";
    if (game.id !== before.game?.id) return "The game has begun.";
    return scene?.toAct === info.seat && turn !== before.turn ? "It is your turn." : "";
  }
  const [was, is] = [before.info, info].map(({ seats }) => seats.every(({ taken }) => taken));
  return is && !was ? "Everyone is seated." : "";
}

export class Notifying {
  /** A phone shows a notification only through a service worker. @type {ServiceWorkerRegistration | null} */
  #worker = null;
  #switches = [...document.querySelectorAll("input")].filter((each) => "notifies" in each.dataset);

  /** @param {Notices} notices */
  constructor(notices) {
    // A plain http:// address has no service worker, and a tab on an iPhone no Notification.
    if (!(globalThis.Notification && navigator.serviceWorker)) return;
    for (const each of this.#switches) {
      each.parentElement?.removeAttribute("hidden");
      each.addEventListener("change", async () => {
        const isAllowed = each.checked && (await Notification.requestPermission()) === "granted";
        if (each.checked && !isAllowed)
          notices.flash("problem", "Allow this site’s notifications in your browser’s settings.");
        writeLocal(WANTED, isAllowed || null);
        this.#prepare();
      });
    }
    listen(document, "visibilitychange", async () => {
      if (!document.hidden)
        for (const shown of (await this.#worker?.getNotifications()) ?? []) shown.close();
    });
    this.#prepare();
  }

  async #prepare() {
    const isOn = Boolean(readLocal(WANTED)) && Notification.permission === "granted";
    for (const each of this.#switches) each.checked = isOn;
    this.#worker = isOn ? await navigator.serviceWorker.register(WORKER).catch(() => null) : null;
  }

  /** @param {Update} before @param {Update} update */
  tell(before, update) {
    const body = document.hidden && newsIn(before, update);
    if (!body) return;
    const [data, icon] = [host.address().pathname, "/static/shared/images/icon-192.png"];
    const options = { body, icon, data, tag: data, renotify: true };
    const { tableName, title } = update.info;
    this.#worker?.showNotification(tableName || title, options).catch(() => {});
  }
}
