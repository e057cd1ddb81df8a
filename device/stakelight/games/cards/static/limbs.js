// Choosing a limb, on the picture or by name: to place a level, add one, heal one or buy in.

import { button, capital, choice, count, draftOf, h, listed, page, send, stepper } from "/static/js/kit.js";
import { figure, markOf } from "./figure.js";
import { close, open, opened, sendAndClose } from "./opened.js";
import { kindOf, unplaced } from "./results.js";

/**
 * The picture beside a button for each limb of these `kinds`. Those not `offered` stay in place, so that no other
 * comes under the finger. `warns(limb)` says that choosing it would kill.
 * @param {State} state
 */
function picker(state, number, { verb, offered, pick = null, kinds = [true, false], warns = (_limb) => false, chosen = null }) {
  const [seat, body] = [state.seats[number], state.view.bodies[number]];
  const nameOf = (limb) => (body.filter((each) => each.limb === limb.limb).length > 1 ? `${limb.limb} (${kindOf(limb.vital)})` : limb.limb);
  function limbButton(limb) {
    const kills = warns(limb);
    const label = [h("span", capital(nameOf(limb))), (limb.condition || kills) && h("small", markOf(limb), kills ? "Kills" : limb.condition)];
    return button(label, () => pick(limb), {
      name: `${verb}: ${seat.character.name}'s ${nameOf(limb)}${kills ? ", which kills" : ""}`,
      kind: kills ? "kills" : "",
      off: !offered.includes(limb),
      pressed: chosen?.includes(limb.limb),
      repeats: Boolean(chosen),
    });
  }
  const kind = (vital) => [h("p.label", kindOf(vital)), body.filter((limb) => limb.vital === vital).map(limbButton)];
  const tapOf = (limb) => (offered.includes(limb) ? () => (pick(limb), page.redraw()) : null);
  return h("div.picker", figure(seat, body, tapOf), h("div.limbs", kinds.map(kind)));
}

const deathWarning = (name, limb, ...buttons) =>
  h("div.panel.stack.grave", { "data-key": "kills", role: "alert", "data-answer": true },
    h("h3", `This kills ${name}`), h("p", `${capital(limb)} would be Lost, and it is a vital limb.`), h("div.two", buttons));

/** A picker that puts one level on a limb, and asks first if that would kill. `where` tells it from others on the page. @param {State} state */
function hurting(state, number, { where, verb, type, kinds = [true, false] }) {
  const { name } = state.seats[number].character;
  const offered = state.view.bodies[number].filter((limb) => limb.room > 0 && kinds.includes(limb.vital));
  const kills = (limb) => limb.fatal && limb.room === 1;
  const question = (limb) => `${where} ${type} ${name} ${limb.limb} ${state.revision}`;
  const command = ({ limb }) => ({ type, seat: number, limb });
  const asked = offered.find((limb) => opened(question(limb)));
  return [
    picker(state, number, { verb, offered, kinds, warns: kills, pick: (limb) => (kills(limb) ? open(question(limb)) : send(command(limb))) }),
    asked && deathWarning(name, asked.limb, button("Cancel", close), button(`Kill ${name}`, () => sendAndClose(command(asked)), { kind: "danger" })),
  ];
}

/** @param {State} state */
const placing = (state, number, where) =>
  hurting(state, number, { where, verb: "Put here", type: "assign_injury", kinds: [true, false].filter((vital) => unplaced(state.seats[number], vital)) });

/** @param {Seat} seat */
const toPlace = (seat) => listed([true, false].filter((vital) => unplaced(seat, vital)).map((vital) => count(unplaced(seat, vital), `${kindOf(vital)} level`)));

/** The levels that a complication left, one character at a time. Put off, they wait for the next one that hurts. @param {State} state */
export function placePanel(state) {
  const waiting = [...state.seats.entries()].filter(([, seat]) => !seat.dead && toPlace(seat));
  const turn = draftOf("placing", {});
  const hurtBy = state.result?.effect.harms.length ? state.result.number : turn.putOff;
  if (!waiting.length || (turn.putOff !== undefined && turn.putOff === hurtBy)) return null;
  const [number, seat] = waiting.find(([, each]) => each.character.name === turn.name) ?? waiting[0];
  const names = waiting.map(([, each]) => each.character.name);
  return h("section.panel.stack", { "data-key": "place", role: "group", "aria-label": "Levels to place" },
    h("div.row.titled", h("h2.grow", `${seat.character.name}: ${toPlace(seat)}`), button("Later", () => (turn.putOff = hurtBy ?? 0), { kind: "quiet" })),
    placing(state, number, "top"),
    names.length > 1 && choice("Whose levels", names.map((name) => [name, name]), seat.character.name, (name) => (turn.name = name)));
}

/** One character's body, where a tap places, adds or heals a level. @param {State} state */
export function bodySheet(state, number) {
  const [seat, body] = [state.seats[number], state.view.bodies[number]];
  const { name } = seat.character;
  const sheet = draftOf(`body ${name}`, {});
  const waiting = unplaced(seat, true) + unplaced(seat, false);
  if (waiting > sheet.waiting) sheet.mode = "place";
  sheet.waiting = waiting;
  const modes = [waiting > 0 && ["place", "Place"], ["add", "Add"], body.some((limb) => limb.levels) && ["heal", "Heal"]].filter(Boolean);
  // Once there is nothing left to place or heal, a tap too many must not add a level.
  const mode = sheet.mode ? modes.find(([key]) => key === sheet.mode)?.[0] : modes[0][0];
  const heal = ({ limb, vital }) => send({ type: "heal", seat: number, limb, vital });
  const pickers = {
    place: () => placing(state, number, "sheet"),
    add: () => hurting(state, number, { where: "sheet", verb: "Add a level", type: "injure" }),
    heal: () => picker(state, number, { verb: "Heal a level", offered: body.filter((limb) => limb.levels), pick: heal }),
  };
  const loose = (vital) => h("div.row", { "data-key": kindOf(vital) },
    h("span.grow.small", `${capital(kindOf(vital))}, no limb yet`),
    stepper(`${name}'s ${kindOf(vital)}, no limb yet`, unplaced(seat, vital), (by) => send(() => ({ type: by > 0 ? "injure" : "heal", seat: number, vital }))));
  return [
    choice(`What a tap on ${name} does`, modes, mode, (picked) => (sheet.mode = picked)),
    h("div.stack", { "data-key": "limbs", onclick: () => (sheet.mode = mode ?? sheet.mode) }, mode ? pickers[mode]() : picker(state, number, { verb: "Choose Add or Heal first", offered: [] })),
    loose(true), loose(false),
  ];
}

/** Nothing is bought until every limb is chosen. `chosen` is changed in place. @param {State} state */
export function buyIn(state, number, { chosen }) {
  const { buy_in_levels: levels, full_effort: effort } = state.view.numbers;
  const { name } = state.seats[number].character;
  const body = state.view.bodies[number];
  const room = (limb) => limb.room - chosen.filter((each) => each === limb.limb).length;
  const fatal = body.find((limb) => limb.fatal && limb.room > 0 && room(limb) <= 0);
  const pay = (label, kind) => button(label, () => sendAndClose({ type: "buy_in", seat: number, limbs: chosen }), { kind });
  const back = button(chosen.length ? "One less" : "Cancel", () => (chosen.length ? chosen.pop() : close()), { repeats: true });
  const pick = ({ limb }) => chosen.length < levels && chosen.push(limb);
  return h("div.inset.stack", { role: "group", "aria-label": `${name} buys in` },
    h("p", `${effort} effort for ${levels} injury levels, where ${name} chooses.`),
    picker(state, number, { verb: "Pay with", offered: body.filter((limb) => room(limb) > 0), warns: (limb) => limb.fatal && room(limb) === 1, pick, chosen }),
    h("p.due", { role: "status" }, chosen.length ? `${chosen.length} of ${levels}: ${chosen.join(", ")}` : "Tap a limb for each level."),
    chosen.length < levels ? back
      : fatal ? deathWarning(name, fatal.limb, back, pay(`Kill ${name}`, "danger"))
      : h("div.two", { "data-answer": true }, back, pay("Buy in", "primary")));
}
