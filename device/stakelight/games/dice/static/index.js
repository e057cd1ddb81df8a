// The dice game, as the pages know it.

import { FIRST_EXTRA, capital, everyone, h, seatList } from "/static/js/kit.js";
import { character } from "./character.js";
import { fightersOf, inAFight, tallyTags } from "./fight.js";
import { odds } from "./odds.js";
import { play, player } from "./play.js";
import { heldBoons, rollResult } from "./results.js";
import { rules } from "./rules.js";

const MAX_FOES = 4;

/** @param {State} state */
const foes = (state) => [state.foes, ...state.more_foes];

/** The table view is everyone's, even on the GM's own device, so it lists only the foes that have appeared. @param {State} state */
function seats(state) {
  const known = everyone(state).filter(([number]) => state.view.appeared.includes(number));
  return seatList(known.map(([, seat]) => seat), (seat, place) => {
    const [number] = known[place];
    const fighters = fightersOf(state, number);
    const one = (/** @type {Dice.FighterText} */ { who, down, total, to_act }) =>
      h(`span.tag.${to_act ? "warn" : ""}`, h(down ? "s" : "span", `#${who.number}${total ? `: took ${total}` : ""}`));
    const alone = fighters.length === 1 && [inAFight(state) && fighters[0].to_act && h("span.tag.warn", "To act"), tallyTags(fighters[0], false)];
    return [(seat.held.length > 0 || !inAFight(state)) && heldBoons(number, state), alone || fighters.map(one)];
  });
}

/** @param {State} state */
const withoutFoesPool = (state) => (state.roll?.seat >= FIRST_EXTRA ? { ...state, roll: { ...state.roll, pool: { ...state.roll.pool, name: "" } } } : state);

/** @param {State} state */
const table = (state) => [
  h("section.now", { "aria-label": "The last roll" }, rollResult(withoutFoesPool(state))),
  h("section.counts", { "aria-label": "Round and initiative" },
    h("div.counter.stakes", h("p", h("span.label", "Round"), " ", h("b", state.round))),
    h("div.counter.dealer.word", h("p", h("span.label", "Initiative"), " ", h("b", capital(state.initiative))))),
  seats(state),
];

/** @type {Simulated["guide"]} */
const guide = [
  {
    title: "Roll the dice",
    text: "Hold GO for the menu, tap GO for its next page, and choose Games, then Dice. Tap a seat, then press T to throw dice into the tray.",
    happened: (state) => state.roll !== null,
  },
];

/** @type {Game} */
const game = {
  styles: { phone: ["style.css"], table: ["style.css"] },
  moment: (state) => `round ${state.round}`,
  play,
  player,
  odds,
  table,
  prompt: ({ view }) => view.roll?.prompt,
  rules,
  character,
  extraSeats: {
    noun: "foe",
    most: MAX_FOES,
    all: foes,
    add: { type: "add_foe" },
    remove: (seat) => ({ type: "remove_foe", seat }),
  },
  simulator: {
    intro: "Throw dice into the tray. The box reads them, and counts the boons and complications.",
    ends: (state) => [`Round ${state.round}`, `${capital(state.initiative)} have the initiative`],
    legend: "hold +: next round",
    trayNote: "Dice are read from the picture once they are at rest. Cards are ignored during the dice game.",
    guide,
  },
};

export default game;
