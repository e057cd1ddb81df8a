// Set-up: the party, house rules, campaigns and the box's settings.

import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { speechSwitch } from "../speech.js";
import { campaignsPanel } from "./campaigns.js";
import { housePanel } from "./house.js";
import { partyPanel } from "./party.js";
import { send } from "./store.js";
import { choice, labelled, panel } from "./widgets.js";
import { wifiFold } from "./wifi.js";

export const setupView = (state) => [
  h("div.stack", partyPanel(state), housePanel(state)),
  h("div.stack", campaignsPanel(state), box(state), speechSwitch() && panel("This phone", speechSwitch())),
];

const box = (state) => panel("The box",
  choice("Game", Object.entries(GAMES).map(([key, game]) => [key, game.name]), state.game, (game) => send({ type: "switch_game", game })),
  labelled(`LED brightness: ${state.settings.brightness}%`,
    h("input", { type: "range", min: 1, max: 100, value: state.settings.brightness, onchange: ({ target }) => send({ type: "change_settings", brightness: Number(target.value) }) })),
  wifiFold(),
  h("p.soft.small",
    "The ", h("a", { href: "/table" }, "table view"), " is read-only and large, for players and televisions, and has a ",
    h("a", { href: "/table?overlay" }, "stream overlay"), ". Phones are let in, and forgotten, from the box's menu."));
