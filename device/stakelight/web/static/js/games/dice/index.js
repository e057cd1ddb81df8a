// The dice game, as the pages know it. games/index.js describes the members.

import { h } from "../../dom.js";
import { seatList } from "../../pieces.js";
import { capital } from "../../words.js";
import { character } from "./character.js";
import { odds } from "./odds.js";
import { play } from "./play.js";
import { heldBoons, rollResult } from "./results.js";
import { rules } from "./rules.js";

const table = (state) => [
  h("section.now", { "aria-label": "The last roll" }, rollResult(state)),
  h("section.counts", { "aria-label": "Round and initiative" },
    h("div.counter.stakes", h("p", h("span.label", "Round"), " ", h("b", state.round))),
    h("div.counter.dealer.word", h("p", h("span.label", "Initiative"), " ", h("b", capital(state.initiative))))),
  seatList([...state.seats, state.foes, ...state.more_foes], (seat) => heldBoons(seat, state)),
];

const guide = [
  {
    title: "Roll the dice",
    text: "Hold GO for the menu, tap GO for its next page, and choose Dice. Tap a seat, then press T to throw dice into the tray.",
    happened: (state) => state.roll !== null,
  },
];

export const dice = {
  name: "Dice",
  moment: (state) => `round ${state.round}`,
  play,
  odds,
  table,
  prompt: ({ view }) => view.roll?.prompt,
  waiting: () => null,
  zones: () => [],
  rules,
  character,
  simulator: {
    ends: (state) => [`Round ${state.round}`, `${capital(state.initiative)} have the initiative`],
    legend: "hold +: next round",
    throws: true,
    trayNote: "Dice are read from the picture once they are at rest. Cards are ignored during the dice game.",
    guide,
  },
};
