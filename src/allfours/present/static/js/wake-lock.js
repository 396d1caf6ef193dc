/** Keeping the screen on. A browser allows it only over https, and forgets it when hidden. */

import { listen, onLeaving } from "./lifetime.js";

export function keepScreenOn() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let held;
  async function hold() {
    const lock = await held;
    if (!document.hidden && (!lock || lock.released))
      held = navigator.wakeLock?.request().catch(() => null);
  }
  listen(document, "visibilitychange", hold);
  listen(document, "click", hold); // Safari grants it only after a tap.
  onLeaving(async () => (await held)?.release());
  hold();
}
