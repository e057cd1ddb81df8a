// Set-up: the party, house rules, campaigns and the box's settings.

import { h } from "../dom.js";
import { games } from "../games.js";
import { speechSwitch } from "../speech.js";
import { campaignsPanel } from "./campaigns.js";
import { housePanel } from "./house.js";
import { partyPanel } from "./party.js";
import { postingPanel } from "./posting.js";
import { playersPanel } from "./players.js";
import { send } from "./store.js";
import { choice, labelled, panel } from "./widgets.js";
import { wifiFold } from "./wifi.js";

/** @param {State} state */
export const setupView = (state) => [
  h("div.stack", partyPanel(state), playersPanel(state), housePanel(state)),
  h("div.stack", campaignsPanel(state), box(state), postingPanel(), speechSwitch() && panel("This phone", speechSwitch())),
];

/** A slider reports only when it is let go, so it stays under the finger until the table changes that very value. @type {{from: number, to: string} | null} */
let sliding = null;

/** @param {number} brightness */
const brightnessSlider = (brightness) => labelled(`LED brightness: ${brightness}%`, h("input", {
  type: "range", min: 1, max: 100,
  value: sliding?.from === brightness ? sliding.to : String(brightness),
  oninput: ({ target }) => (sliding = { from: brightness, to: target.value }),
  onchange: ({ target }) => send({ type: "change_settings", brightness: Number(target.value) }).then(() => (sliding = null)),
  onblur: () => (sliding = null),
}));

/** @param {State} state */
const box = (state) => panel("The box",
  choice("Game", games().map(({ name, title }) => [name, title]), state.game, (game) => send({ type: "switch_game", game })),
  brightnessSlider(state.settings.brightness),
  wifiFold(),
  h("p.soft.small",
    "The ", h("a", { href: "/table" }, "table view"), " is read-only and large, for players and televisions, and has a ",
    h("a", { href: "/table?overlay" }, "stream overlay"), ", also with ", h("a", { href: "/overlay" }, "only the last result"), ". Other phones are let in, and forgotten, from the box's menu."));
