// Play in the dice game: the GM's tab, and a player's.

import { button, capital, captioned, count, h, listed, panel, seatAt, send, sendAndSay } from "/static/js/kit.js";
import { correction } from "./faces.js";
import { hitTarget, inAFight, ledger, yetToAct } from "./fight.js";
import { rollResult } from "./results.js";
import { anyonesRoll, ownRoll } from "./rolling.js";
import { held, spending } from "./spending.js";

/** @param {State} state */
const aboutToThrow = (state) => state.ready.length > 0 && `About to throw: ${listed(state.ready.map(({ seat }) => seatAt(state, seat).character.name))}.`;

/** @param {State} state */
export const play = (state, otherGame) => [
  h("div.stack",
    h("section.panel.stack", { "data-key": "result", "aria-label": "The last roll" },
      rollResult(state, state.roll && h("p.prompt", state.view.roll.prompt)),
      state.view.roll?.aimable && hitTarget(state),
      state.view.roll?.correctable && correction(state)),
    state.roll?.open && spending(state),
    held(state)),
  h("div.stack",
    anyonesRoll(state),
    panel(`Round ${state.round}`,
      h("p.soft", yetToAct(state), " ", aboutToThrow(state)),
      captioned("Initiative", [["players", "Players"], ["foes", "Foes"]], state.initiative, (side) => send({ type: "set_initiative", side })),
      button("Next round", () => sendAndSay({ type: "next_round" }))),
    ledger(state),
    h("div.row", button("New scene", () => sendAndSay({ type: "new_scene" })), otherGame)),
];

/** @param {State} state */
function waitsFor(state, seat) {
  const roll = state.roll?.open && state.roll;
  if (roll?.complications) return `The GM has ${count(roll.complications, "complication")} to settle.`;
  if (roll?.boons) return `${roll.seat === seat ? "You have" : `${roll.who} has`} ${count(roll.boons, "boon")} to spend or hold.`;
  return aboutToThrow(state) || yetToAct(state);
}

/** @param {State} state */
export function player(state, seat) {
  const own = state.roll?.open && state.roll.seat === seat;
  const spendable = own && !state.roll.complications && state.roll.boons + state.seats[seat].held.length > 0;
  return h("div.stack",
    h("section.panel", { "data-key": "waiting", "aria-label": "What the table waits for" },
      h("p.label", `Round ${state.round} · ${capital(state.initiative)} first`),
      h("p", { role: "status" }, waitsFor(state, seat))),
    h("section.panel", { "data-key": "result", "aria-label": "The last roll" }, rollResult(state)),
    spendable && spending(state),
    own && inAFight(state) && h("section.panel", { "data-key": "hit", "aria-label": "Your hit" }, hitTarget(state)),
    ownRoll(state, seat),
    held(state, seat),
    ledger(state));
}
