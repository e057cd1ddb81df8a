// Play, in the dice game.

import { LITERAL, bookmark, button, capital, captioned, count, draftOf, everyone, explain, field, followSeat, form, h, listField, panel, problem, seatAt, send, sendAndSay, stepper, tick } from "/static/js/kit.js";
import { BAD_FACES, correction, readFaces } from "./faces.js";
import { TEXTURES, poolText, readPool, withDie } from "./pools.js";
import { heldBoons, rollResult, title } from "./results.js";

const EFFECTS = {
  heavy_hit: "+1 Magnitude",
  glancing_blow: "−1 Magnitude",
  targeted_hit: "The player picks the location",
  adverse_hit: "The GM picks the location",
  carry_through: { boon: "A neighbour takes 1 too", complication: "An ally takes a deflected 1" },
  shift_tempo: "Initiative changes sides",
  narrated: "Settle it in the story",
};
const ONE_ROLL = { texture: null, experience: false, faces: "", net: "", problem: "" };
const MOST_COUNTED = 20;
const counts = (noun, sign) => Array.from({ length: MOST_COUNTED }, (_, index) => [String(sign * (index + 1)), count(index + 1, noun)]);
const NETS = [...counts("complication", -1).reverse(), ["", "Not counted"], ["0", "Even"], ...counts("boon", 1)];

/** The spend that waits for a location, and the revision it was chosen at. */
let aiming = null;

/** @param {State} state */
export const play = (state, otherGame) => [
  h("div.stack",
    h("section.panel", { "data-key": "result", "aria-label": "The last roll" },
      rollResult(state, state.roll && h("p.prompt", state.view.roll.prompt)),
      state.view.roll?.correctable && correction(state)),
    state.roll?.open && spending(state),
    held(state)),
  h("div.stack",
    rolling(state),
    panel(`Round ${state.round}`,
      captioned("Initiative", [["players", "Players"], ["foes", "Foes"]], state.initiative, (side) => send({ type: "set_initiative", side })),
      button("Next round", () => sendAndSay({ type: "next_round" }))),
    h("div.row", button("New scene", () => sendAndSay({ type: "new_scene" })), otherGame)),
];

/** Buttons for `offered`. `command` is the spend without its option. @param {State} state @param {{type: "spend", seat?: undefined} | {type: "spend_held", seat: number}} command */
function options({ view, revision }, kind, offered, command) {
  const aimed = aiming?.revision === revision && aiming.seat === command.seat ? aiming.option : null;
  const buy = (option) => {
    if (!view.options.located.includes(option)) return send({ ...command, option });
    aiming = aimed === option ? null : { revision, seat: command.seat, option };
  };
  return [
    h("div.two", { "data-key": "options" }, offered.map((option) =>
      button([h("b", title(option)), " ", h("small", EFFECTS[option][kind] ?? EFFECTS[option])], () => buy(option),
        { kind: "option", pressed: view.options.located.includes(option) ? option === aimed : null }))),
    aimed && h("div.row", { "data-key": "places", role: "group", "aria-label": "Hit location" },
      h("span.label.line", { "aria-hidden": true }, "Hit location"),
      view.places.map((location) => button(capital(location), { ...command, option: aimed, location }, { kind: "suggested" }))),
  ];
}

/** @param {State} state */
function spending(state) {
  const { roll, view } = state;
  const kind = roll.complications ? "complication" : "boon";
  const left = roll.complications || roll.boons;
  return h("section.panel.stack", { "data-key": "spending" },
    h("h2", left ? `Spend ${count(left, kind)}` : "Nothing left to spend"),
    left > 0 && options(state, kind, view.options[kind], { type: "spend" }),
    h("div.row", h("span.grow", "Base Magnitude"), stepper("Base Magnitude", roll.magnitude, (by) => send((now) => ({ type: "set_magnitude", magnitude: now.roll.magnitude + by })))),
    h("div.choice",
      !roll.experience && !roll.spent.length && button("Add experience", { type: "claim_experience" }),
      !roll.complications && button(roll.boons ? `Hold ${count(roll.boons, "boon")}` : "Finish", { type: "finish_roll" }, { kind: "primary" })));
}

/** @param {State} state */
function held(state) {
  const holders = everyone(state).filter(([, seat]) => seat.held.length);
  return holders.length > 0 && panel("Held boons", holders.map(([number, seat]) => {
    const rolling = state.roll?.open && state.roll.seat === number;
    return h("div.stack", { role: "group", "aria-label": `${seat.character.name}'s held boons` },
      h("div.row", h("h3", seat.character.name), heldBoons(seat, state)),
      options(state, "boon", state.view.options[rolling ? "boon" : "no_roll"], { type: "spend_held", seat: number }));
  }));
}

/** @param {State} state */
function rolling(state) {
  // The roll being made up. `who` is a bookmark, and `pool` a saved pool's index, or null for the dice typed in `text`.
  const next = draftOf("roll", { who: null, pool: 0, text: "", ...ONE_ROLL });
  const present = everyone(state).filter(([, seat]) => !seat.away).map(([number, seat]) => [number, seat.character.name]);
  const turnTo = (number) => Object.assign(next, ONE_ROLL, { who: bookmark(state, number), pool: 0 });
  next.who &&= followSeat(state, next.who);
  if (!present.some(([number]) => number === next.who?.number)) turnTo(present[0][0]);
  const { number } = next.who;
  const { character: { pools, texture, values }, real_dice: real } = seatAt(state, number);
  if (!real) next.net = "";
  const owed = state.roll?.open ? state.roll.complications : 0;
  const saved = pools[next.pool] ? next.pool : null;
  const experiences = values.flatMap((value) => value.experiences);
  const poolLabel = (pool) => (pool.name === poolText(pool.dice) ? pool.name : `${pool.name} (${poolText(pool.dice)})`);

  async function roll() {
    if (owed) return;
    const fail = (message) => (next.problem = message);
    const faces = readFaces(next.faces);
    if (!faces) return fail(BAD_FACES);
    if (real && !faces.length && !next.net) return fail("This seat uses real dice. Give their faces, or the count.");
    try {
      const dice = saved !== null ? { pool: saved } : next.net && !next.text.trim() ? {} : { dice: await readPool(next.text) };
      /** @type {Command} */
      const command = { type: "roll", seat: number, ...dice, experience: next.experience, texture: next.texture, faces: faces.length ? faces : null, net: next.net ? Number(next.net) : null };
      if (!(await send(command, fail, { on: state }))) return;
      Object.assign(next, ONE_ROLL);
      scrollTo({ top: 0 }); // also when the focus is in a field, where a roll made elsewhere leaves the page be
    } catch (error) {
      fail(explain(error));
    }
  }

  return panel("Roll", form(roll,
    captioned("Who rolls", present, number, turnTo),
    pools.length > 0 &&
      captioned("Pool", [...pools.map((pool, index) => [index, poolLabel(pool)]), [null, "Other dice"]], saved, (pool) => (next.pool = pool)),
    saved === null && h("div.stack", { "data-key": "dice" },
      field("Dice", next, "text", { placeholder: "d8+2d6", maxlength: 400, ...LITERAL }),
      h("div.sizes", state.rules.dice.sizes.map((sides) => button(`d${sides}`, () => (next.text = withDie(next.text, sides)), { name: `Add a d${sides}`, repeats: true })),
        button("Clear", () => (next.text = ""), { kind: "quiet", name: "Clear the dice" }))),
    captioned("Texture", TEXTURES, next.texture ?? texture, (picked) => (next.texture = picked)),
    tick(["An experience applies", experiences.length > 0 && h("small.soft", ` (${experiences.join("; ")})`)], next.experience, (on) => (next.experience = on)),
    tick("This seat uses real dice", real, (real_dice) => send({ type: "set_real_dice", seat: number, real_dice })),
    real && listField("Counted already", next, "net", NETS),
    h("div.two",
      field("Faces of real dice", next, "faces", { placeholder: "1 6 3", maxlength: 500, ...LITERAL }),
      h(owed ? "button.blocked" : "button.primary", { "aria-disabled": owed > 0 || null }, owed ? `First spend ${count(owed, "complication")}` : real && next.net ? "Enter this count" : real || next.faces.trim() ? "Enter these faces" : "Roll")),
    problem(next.problem)));
}
