// Spending boons and complications, on the GM's page and on a player's.

import { button, capital, count, everyone, h, panel, seatAt, send, stepper } from "/static/js/kit.js";
import { nameOf } from "./fight.js";
import { heldBoons, title } from "./results.js";

const EFFECTS = {
  heavy_hit: "+1 Magnitude",
  glancing_blow: "−1 Magnitude",
  targeted_hit: "The player picks the location",
  adverse_hit: "The GM picks the location",
  carry_through: { boon: "A neighbour takes 1 too", complication: "An ally takes a deflected 1" },
  shift_tempo: "Initiative changes sides",
  narrated: "Settle it in the story",
};

/** The spend that waits for a location or a neighbour, and the roll as it then stood. */
let aiming = null;

/** What an option must be told before it is bought: a name, and each answer's label and fields. @param {State} state */
function detail(state, kind, option) {
  const { view } = state;
  if (view.options.located.includes(option)) return { name: "Hit location", answers: view.places.map((location) => ({ label: capital(location), location })) };
  const beside = option === "carry_through" ? view.roll.neighbours[kind] : [];
  return beside.length ? { name: "Onto whom", answers: [...beside.map((onto) => ({ label: nameOf(state, onto), onto })), { label: "Someone else" }] } : null;
}

/** Buttons for `offered`. `command` is the spend without its option. @param {State} state @param {{type: "spend", seat?: undefined} | {type: "spend_held", seat: number}} command */
function options(state, kind, offered, command) {
  const at = JSON.stringify([state.rolls, state.roll?.spent, kind, command]);
  const aimed = aiming?.at === at && offered.includes(aiming.option) ? aiming.option : null;
  const asked = aimed && detail(state, kind, aimed);
  const buy = (option) => {
    if (!detail(state, kind, option)) return send({ ...command, option });
    aiming = aimed === option ? null : { at, option };
  };
  const answer = (fields) => send({ ...command, option: aimed, ...fields }).then(() => (aiming = null));
  return [
    h("div.two", { "data-key": "options" }, offered.map((option) =>
      button([h("b", title(option)), " ", h("small", EFFECTS[option][kind] ?? EFFECTS[option])], () => buy(option),
        { kind: "option", pressed: detail(state, kind, option) ? option === aimed : null }))),
    asked && h("div.row", { "data-key": "places", role: "group", "aria-label": asked.name },
      h("span.label.line", { "aria-hidden": true }, asked.name),
      asked.answers.map(({ label, ...fields }) => button(label, () => answer(fields), { kind: "suggested" }))),
  ];
}

/** The open roll's. Held boons go before its own, since they would expire sooner. @param {State} state */
export function spending(state) {
  const { roll, view } = state;
  const kind = roll.complications ? "complication" : "boon";
  const older = roll.complications ? 0 : seatAt(state, roll.seat).held.length;
  const left = roll.complications || roll.boons + older;
  return h("section.panel.stack", { "data-key": "spending" },
    h("h2", left ? `Spend ${count(left, kind)}` : "Nothing left to spend"),
    older > 0 && h("p.soft.small", `${count(older, "held boon")} will go first.`),
    left > 0 && options(state, kind, view.options[kind], older ? { type: "spend_held", seat: roll.seat } : { type: "spend" }),
    state.role === "gm" && h("div.row", h("span.grow", "Base Magnitude"),
      stepper("Base Magnitude", roll.magnitude, (by) => send((now) => ({ type: "set_magnitude", magnitude: now.roll.magnitude + by })))),
    h("div.choice",
      !roll.experience && !roll.spent.length && button("Add experience", { type: "claim_experience" }),
      !roll.complications && button(roll.boons ? `Hold ${count(roll.boons, "boon")}` : "Finish", { type: "finish_roll" }, { kind: "primary" })));
}

/** Everyone's held boons, or `only` one seat's. Those that `spending` offers are only counted here. @param {State} state */
export function held(state, only = null) {
  const holders = everyone(state).filter(([number, seat]) => seat.held.length && (only ?? number) === number);
  return holders.length > 0 && panel("Held boons", holders.map(([number, seat]) => {
    const rolling = state.roll?.open && state.roll.seat === number;
    return h("div.stack", { role: "group", "aria-label": `${seat.character.name}'s held boons` },
      h("div.row", h("h3", seat.character.name), heldBoons(number, state)),
      (!rolling || state.roll.complications > 0) &&
        options(state, "boon", state.view.options[rolling ? "boon" : "no_roll"], { type: "spend_held", seat: number }));
  }));
}
