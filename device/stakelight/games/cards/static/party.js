// The characters: each one's body and effort, and what follows a death.

import { MAX_NAME, button, draftOf, field, fold, form, h, panel, send } from "/static/js/kit.js";
import { countField } from "./counts.js";
import { figure } from "./figure.js";
import { bodySheet } from "./limbs.js";
import { opened, opener, sendAndClose } from "./opened.js";
import { injuries } from "./results.js";
import { printButton, sheetView } from "./sheet.js";
import { present } from "./standing.js";

/** @param {State} state */
function newCharacter(state, number, where) {
  const { name } = state.seats[number].character;
  const key = `new character ${name} ${where}`;
  const values = opened(key);
  const begin = () => sendAndClose({ type: "new_character", seat: number, name: values.name });
  return [
    opener("A new character", key, { values: { name }, name: `A new character for ${name}` }),
    values && h("div.inset", { "data-answer": true }, form(begin,
      field("Their name", values, "name", { maxlength: MAX_NAME, required: true }), h("button.primary", "Bring them in"))),
  ];
}

/** Shares out the `chips` that a dead `seat` has, or with no seat the oldest that are owed. @param {State} state */
export function heirs(state, seat, chips) {
  const share = ([to, heir]) => button([heir.character.name, " ", h("small.effort", h("b", heir.effort))],
    () => send(() => ({ type: "share_effort", seat, to })), { name: `A chip to ${heir.character.name}`, repeats: true });
  return [
    h("div.field", `${chips} effort to share out, a chip a tap`, h("div.choice", present(state).map(share))),
    button("Share it evenly", { type: "share_effort", seat }, { kind: "primary" }),
  ];
}

/** What a dead character leaves, and the way back in for their player. Once put off, that is under their name. @param {State} state */
export function deaths(state) {
  const putOff = draftOf("mourned", {});
  for (const seat of state.seats) if (!seat.dead) delete putOff[seat.character.name];
  return state.seats.map((seat, number) => {
    const { name } = seat.character;
    return seat.dead && (seat.effort > 0 || !putOff[name]) && h("section.panel.stack.grave", { "data-key": `dead ${name}`, role: "group", "aria-label": `${name} is dead`, "data-answer": true },
      h("div.row.titled", h("h2.grow", `${name} is dead`), !seat.effort && button("Later", () => (putOff[name] = true), { kind: "quiet" })),
      seat.effort > 0 && present(state).length > 0 ? heirs(state, number, seat.effort) : newCharacter(state, number, "top"));
  });
}

/** @param {State} state @param {Seat} seat @param {number} number */
function member(state, seat, number) {
  const { name } = seat.character;
  const { game, bodies } = state.view;
  return fold(name,
    [game && figure(seat, bodies[number]), h("div.grow", h("b", name, seat.dead ? " (dead)" : seat.away && " (away)"), " ", injuries(seat, bodies[number])),
      game && h("span.effort", h("b", seat.effort), h("span.unseen", " effort"))],
    bodySheet(state, number),
    sheetView(seat.character),
    game && countField(`${name}'s effort`, "Effort", seat.effort, { count: "effort", seat: number }),
    seat.dead && newCharacter(state, number, "sheet"));
}

/** @param {State} state */
export const partyPanel = (state) =>
  panel(state.view.game ? "The party" : "Injuries", h("div.party", state.seats.map((seat, number) => member(state, seat, number))),
    printButton(state, [...state.seats.keys()], "Print the sheets"));
