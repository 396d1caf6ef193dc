/** Who is in a seat: a person, or one of the bots. */

/** @import {Bot} from "allfours.present.widget.messages" */
import { el, icon, picture, unseen } from "../../shared/js/dom.js";

/** @param {Bot | null | undefined} bot None for a person. @param {number | null} [chosen] Their face. */
export function avatar(bot, chosen = null) {
  if (!bot) {
    const own = chosen !== null && picture(`#art-person-${chosen}`, "0 0 48 48", "portrait");
    return el("span", { class: "avatar" }, own || icon("person"));
  }
  const face = picture(`#art-bot-head-${bot.head}`, "0 0 48 48", "portrait");
  face.append(...picture(`#art-bot-hat-${bot.level}`, "0 0 48 48", "").children);
  const about = `${bot.name} is a bot. Its level is ${bot.level}.`;
  return el("span", { class: "avatar", title: about, "data-meaning": about }, face);
}

/** It goes after a bot's name. @param {Bot} bot */
export const botTag = ({ level }) => el("span", { class: "bot-tag" }, unseen(`${level} `), "bot");
