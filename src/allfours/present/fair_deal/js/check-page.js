import { byId, fill } from "../../shared/js/dom.js";
import { page } from "../../shared/js/page.js";
import { verdict } from "./fair-deal.js";

export default page(async () => {
  const box = byId("check");
  const { game = "", players, firstDeal, proof = "" } = box.dataset;
  const revealed = JSON.parse(proof);
  const dealt = {
    id: game,
    commitment: revealed.commitment,
    proof: revealed,
    firstDeal: Number(firstDeal),
  };
  const shown = await verdict(dealt, Number(players));
  shown.open = true;
  fill(box, shown);
});
