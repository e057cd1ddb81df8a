// The fight: targets, tallies, and who has yet to act.

import { FIRST_EXTRA, button, capital, choice, draftOf, everyone, fold, h, listField, listed, panel, seatAt, send, stepper } from "/static/js/kit.js";

/** @param {Dice.Who} one @param {Dice.Who} other */
const same = (one, other) => one?.seat === other?.seat && one?.number === other?.number;
/** @param {Dice.Who} who */
const isFoe = (who) => who.seat >= FIRST_EXTRA;

/** @param {State} state */
export const fightersOf = (state, seat) => state.view.fighters.filter(({ who }) => who.seat === seat);
/** @param {State} state */
export const nameOf = (state, who) => state.view.fighters.find((fighter) => same(fighter.who, who))?.name;
/** @param {State} state */
export const inAFight = (state) => state.view.fighters.some(({ who }) => isFoe(who));

/** @param {State} state */
export function yetToAct(state) {
  const names = everyone(state).flatMap(([number, seat]) => {
    const waiting = fightersOf(state, number).filter((fighter) => fighter.to_act);
    return waiting.length > 2 ? [`${waiting.length} × ${seat.character.name}`] : waiting.map(({ name }) => name);
  });
  return names.length ? `Yet to act: ${listed(names)}.` : "Everyone has acted.";
}

/** @param {Dice.FighterText} fighter */
export const tallyTags = ({ taken, total, down }, places = true) => [
  down && h("span.tag.warn", "Down"),
  total > 0 && h("span.tag.complication", `Took ${total}`),
  places && taken.filter(({ location }) => location).map(({ location, magnitude }) => h("span.tag", `${capital(location)} ${magnitude}`)),
];

/** Buttons for whom `actor` could hit, with their own side folded away. `none` is the last button, which picks null. @param {State} state */
export function targets(state, name, actor, current, none, pick) {
  const others = state.view.fighters.filter(({ who, down }) => same(who, current) || !(down || same(who, actor) || seatAt(state, who.seat).away));
  const near = ({ who }) => isFoe(who) !== isFoe(actor) || same(who, current);
  const buttons = (fighters) => fighters.map((fighter) => [fighter.who, fighter.name]);
  const pressed = current && others.find(({ who }) => same(who, current))?.who;
  const allies = others.filter((fighter) => !near(fighter));
  return h("div.field.captioned", { "data-key": name },
    h("div", { "aria-hidden": true }, name),
    choice(name, [...buttons(others.filter(near)), [null, none]], pressed, pick),
    allies.length > 0 && fold("allies", "On the same side", choice(`${name}, on the same side`, buttons(allies), pressed, pick)));
}

/** Whom the last roll hit. @param {State} state */
export function hitTarget(state) {
  const { roll } = state;
  const current = roll.target ?? (roll.missed ? null : undefined);
  return inAFight(state) && targets(state, "Who is hit", { seat: roll.seat, number: roll.by }, current, "A miss", (target) => send({ type: "set_target", target }));
}

/** Whom a fighter's next rolls go to. @param {State} state @param {Dice.FighterText | undefined} fighter */
export const nextTarget = (state, fighter) => fighter && inAFight(state) &&
  targets(state, "Target", fighter.who, fighter.target, "Nobody", (target) => send({ type: "pick_target", seat: fighter.who.seat, by: fighter.who.number, target }));

/** @param {State} state @param {Dice.FighterText} fighter */
function edits(state, { who, name, total, to_act, down }) {
  const draft = draftOf("tally", { location: "" });
  if (!state.view.places.includes(draft.location)) draft.location = "";
  return h("div.stack.edits",
    h("div.two",
      listField("Location", draft, "location", [["", "Anywhere"], ...state.view.places.map((place) => [place, capital(place)])]),
      stepper(`${name}'s tally`, total, (change) => send(() => ({ type: "change_tally", who, change, location: draft.location || null })))),
    !down && button(to_act ? "Has acted" : "Has yet to act", { type: "set_acted", who, acted: to_act }));
}

/** The ledger. Only the GM's has controls. @param {State} state */
export function ledger(state) {
  const gm = state.role === "gm";
  const opened = draftOf("ledger", { name: null });
  const row = (/** @type {Dice.FighterText} */ fighter) => {
    const { who, name, down, to_act } = fighter;
    const open = gm && opened.name === name;
    return h("li", { "data-key": name, "aria-label": name },
      h("div.grow", h(down ? "s" : "b", name), " ", h("span.tags", to_act && h("span.tag", "To act"), tallyTags(fighter))),
      gm && button("Down", { type: "set_down", who, down: !down }, { pressed: down, name: `${name} is down` }),
      gm && button("Edit", () => (opened.name = open ? null : name), { kind: "quiet", pressed: open, name: `Edit ${name}'s tally` }),
      open && edits(state, fighter));
  };
  const kinds = everyone(state).filter(([number]) => gm && number >= FIRST_EXTRA).map(([seat, { character, fighters }]) =>
    h("div.row.kind", h("span.grow", character.name),
      stepper(`${character.name} in the fight`, fighters.length, (by) => send((now) => ({ type: "set_foes", seat, count: seatAt(now, seat).fighters.length + by })))));
  const shown = state.view.fighters.filter(({ total, down }) => inAFight(state) || total || down);
  return (gm || shown.length > 0) && panel("The fight",
    gm && !inAFight(state) && h("p.soft.small", "Bring foes in, and each roll can have a target."),
    kinds,
    shown.length > 0 && h("ul.ledger", shown.map(row)));
}
