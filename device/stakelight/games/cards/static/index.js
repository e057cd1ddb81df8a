// The card game, as the pages know it.

import { trayOptions, zones } from "./lanes.js";
import { odds } from "./odds.js";
import { play } from "./play.js";
import { player } from "./player.js";
import { whyWaiting } from "./results.js";
import { rules } from "./rules.js";
import { character } from "./sheet.js";
import { simulator } from "./simulator.js";
import { table } from "./table.js";

/** In a game, these steps change the story though they bring no result. */
const SPOKEN = ["start_game", "start_scene", "end_scene", "new_evening", "save", "spend_item", "buy_in", "heal_action", "scrounge", "take_chip"];

/** @param {State} state */
const dead = ({ seats }) => seats.filter((seat) => seat.dead).length;

/** @type {Game} */
const game = {
  styles: { phone: ["shared.css", "phone.css", "sheet.css"], table: ["shared.css", "table.css"], simulator: ["simulator.css"] },
  moment: ({ scene, cards }) => `scene ${scene}${cards.title && `: ${cards.title}`}`,
  play,
  player,
  step: ({ view, scene }) => view.game && `${scene} ${view.game.stage.replace("bets", "idle")}`,
  odds,
  table,
  prompt: ({ view, cards }) => (!view.game || cards.showdown?.card) && view.result?.prompt,
  worthSaying: (state, before) => (state.view.game && SPOKEN.includes(state.latest.kind)) || dead(state) > dead(before),
  waiting: ({ draft }) => draft.card && {
    title: "The card is waiting",
    text: `${whyWaiting(draft)} The number keys mark who failed, GO applies it and UNDO discards it.`,
  },
  zones,
  trayOptions,
  rules,
  character,
  simulator,
};

export default game;
