/** The way from the app to a host. The player's name and face go in a fragment, which no log has. */

import { page } from "../../shared/js/page.js";
import { recall } from "../../shared/js/saving/storage.js";

export default page(() => {
  const link = document.getElementById("to-host");
  const player = new URLSearchParams({ name: recall("name", ""), face: recall("face", "") });
  if (link instanceof HTMLAnchorElement && player.get("name")) link.hash = String(player);
});
