// A player's own tab: what the game gives their seat to do, and their character.

import { h } from "../dom.js";
import { gameOf } from "../games.js";
import { ownCharacter } from "./party.js";
import { post } from "./store.js";
import { button, fold, panel } from "./widgets.js";

const leave = async () => (await post("/api/leave", {})) && location.assign("/");

/** @param {State} state */
export const playerView = (state) => [
  gameOf(state).player(state, state.seat),
  panel("Your character",
    ownCharacter(state),
    fold("phone", "This phone",
      h("p.soft.small", "To come back after leaving, you need a new invitation from the GM."),
      button("Leave this seat", leave, { kind: "quiet" }))),
];
