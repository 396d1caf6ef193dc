import "./plain.js";
import { byId, fill } from "../dom.js";

for (const time of document.querySelectorAll("time")) {
  fill(
    time,
    new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  );
}

const chooser = byId("record-file", HTMLInputElement);
chooser.addEventListener("change", openChosen);
openChosen(); // On a slow link, a file may be chosen before this script arrives.

async function openChosen() {
  const file = chooser.files?.[0];
  const most = Number(chooser.dataset.most);
  if (!file) return;
  if (file.size === 0 || file.size > 3 * most) {
    const limit = `A record opened here can have ${most.toLocaleString("en")} characters.`;
    return fill(byId("record-problem"), file.size ? limit : "That file is empty.");
  }
  byId("record-text", HTMLTextAreaElement).value = await file.text();
  byId("open-record", HTMLFormElement).submit();
}
