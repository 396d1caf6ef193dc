/** A service worker that controls no page. A tap on its notification brings the table forward. */

/** @type {any} */ const notifier = globalThis;

notifier.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const path = event.notification.data;
  event.notification.close();
  /** @param {any[]} pages */
  const show = (pages) =>
    pages.find(({ url }) => new URL(url).pathname === path)?.focus() ??
    notifier.clients.openWindow(path);
  event.waitUntil(
    notifier.clients.matchAll({ type: "window", includeUncontrolled: true }).then(show),
  );
});
