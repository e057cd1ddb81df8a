// Making up the next roll: the GM's form for any seat, and a player's for their own.

import { BAD_FACES, LITERAL, bookmark, button, captioned, count, draftOf, everyone, explain, field, followSeat, form, h, listField, panel, problem, readFaces, seatAt, send, tick } from "/static/js/kit.js";
import { fightersOf, nextTarget } from "./fight.js";
import { TEXTURES, poolText, readPool, withDie } from "./pools.js";

const ONE_ROLL = { texture: null, experience: false, by: null, faces: "", net: "", problem: "" };
const MOST_COUNTED = 20;
const counts = (noun, sign) => Array.from({ length: MOST_COUNTED }, (_, index) => [String(sign * (index + 1)), count(index + 1, noun)]);
const NETS = [...counts("complication", -1).reverse(), ["", "Not counted"], ["0", "Even"], ...counts("boon", 1)];

/** The roll being made up. `who` is a bookmark, and `pool` a saved pool's index, or null for the dice typed in `text`. */
const draft = () => draftOf("roll", { who: null, pool: 0, text: "", ...ONE_ROLL });

/** @param {State} state */
const readyOf = (state, seat) => state.ready.find((ready) => ready.seat === seat);

/** The box keeps a seat's choices until its dice are thrown. The draft follows those, and so is cleared with them. @param {State} state */
function follow(state, seat, next) {
  const ready = readyOf(state, seat);
  const known = JSON.stringify([seat, ready]);
  if (next.known === known) return;
  Object.assign(next, { known, experience: ready?.experience ?? false, texture: ready?.texture ?? null, by: ready?.by ?? null });
  next.pool = ready?.pool ?? next.pool;
}

/** @param {State} state */
const savedPool = (state, seat, next) => (seatAt(state, seat).character.pools[next.pool] ? next.pool : null);

/** Change the draft, and tell the box that the next throw is this seat's. `anyPool` leaves the dice to say which. @param {State} state */
async function pick(state, seat, next, changes, anyPool = false) {
  const before = { ...next };
  const { experience, texture, by } = Object.assign(next, changes);
  const pool = anyPool ? null : savedPool(state, seat, next);
  if (await send({ type: "pick_pool", seat, pool, experience, texture, by }, (message) => Object.assign(next, before, { problem: message }))) next.problem = "";
}

/** The pool, the texture and the experience. With `eager`, a tap on a pool is enough to claim the next throw. @param {State} state */
function choices(state, seat, next, eager) {
  const { pools, texture, values } = seatAt(state, seat).character;
  const [saved, ready] = [savedPool(state, seat, next), readyOf(state, seat)];
  const experiences = values.flatMap((value) => value.experiences);
  const label = (pool) => (pool.name === poolText(pool.dice) ? pool.name : `${pool.name} (${poolText(pool.dice)})`);
  const choose = (changes) => pick(state, seat, next, changes, (ready?.pool ?? null) === null);
  return [
    pools.length > 0 && captioned("Pool", [...pools.map((pool, index) => [index, label(pool)]), [null, "Other dice"]], saved,
      (pool) => (eager || ready ? pick(state, seat, next, { pool }) : (next.pool = pool))),
    saved === null && h("div.stack", { "data-key": "dice" },
      field("Dice", next, "text", { placeholder: "d8+2d6", maxlength: 400, ...LITERAL }),
      h("div.sizes", state.rules.dice.sizes.map((sides) => button(`d${sides}`, () => (next.text = withDie(next.text, sides)), { name: `Add a d${sides}`, repeats: true })),
        button("Clear", () => (next.text = ""), { kind: "quiet", name: "Clear the dice" }))),
    captioned("Texture", TEXTURES, next.texture ?? texture, (picked) => choose({ texture: picked })),
    tick(["An experience applies", experiences.length > 0 && h("small.soft", ` (${experiences.join("; ")})`)], next.experience, (experience) => choose({ experience })),
  ];
}

/** @param {State} state */
function throwing(state, seat, next, whose) {
  return readyOf(state, seat)
    ? h("div.row", { "data-key": "ready" }, h("p.grow.boon", { role: "status" }, `The next throw is ${whose}.`), button("Cancel", { type: "pick_pool", seat, ready: false }, { kind: "quiet", name: "Cancel the throw" }))
    : button("Throw real dice", () => pick(state, seat, next, {}));
}

/** `real` has the faces or the count of real dice, if there are any. @param {State} state */
async function roll(state, seat, next, real = {}) {
  const fail = (message) => (next.problem = message);
  try {
    const pool = savedPool(state, seat, next);
    const dice = pool !== null ? { pool } : next.net && !next.text.trim() ? {} : { dice: await readPool(next.text) };
    if (!(await send({ type: "roll", seat, ...dice, experience: next.experience, texture: next.texture, by: next.by, ...real }, fail, { on: state }))) return;
    Object.assign(next, ONE_ROLL);
    scrollTo({ top: 0 }); // also when the focus is in a field, where a roll made elsewhere leaves the page be
  } catch (error) {
    fail(explain(error));
  }
}

const submit = (blocked, label) => h(blocked ? "button.blocked" : "button.primary", { "aria-disabled": Boolean(blocked) || null }, blocked || label);

/** @param {State} state */
export function anyonesRoll(state) {
  const next = draft();
  const present = everyone(state).filter(([, seat]) => !seat.away).map(([number, seat]) => [number, seat.character.name]);
  const turnTo = (number) => Object.assign(next, ONE_ROLL, { who: bookmark(state, number), pool: 0, known: null });
  next.who &&= followSeat(state, next.who);
  if (!present.some(([number]) => number === next.who?.number)) turnTo(present[0][0]);
  const { number } = next.who;
  follow(state, number, next);
  const { character, real_dice: real } = seatAt(state, number);
  if (!real) next.net = "";
  const owed = state.roll?.open ? state.roll.complications : 0;
  const fighters = fightersOf(state, number).filter(({ down }) => !down);
  if (!fighters.some(({ who }) => who.number === next.by)) next.by = null;
  const fighter = fighters.find((each) => (next.by ? each.who.number === next.by : each.next));

  async function enter() {
    if (owed) return;
    const faces = readFaces(next.faces);
    if (!faces) next.problem = BAD_FACES;
    else if (real && !faces.length && !next.net) next.problem = "This seat uses real dice. Give their faces, or the count.";
    else await roll(state, number, next, { faces: faces.length ? faces : null, net: next.net ? Number(next.net) : null });
  }

  return panel("Roll", form(enter,
    captioned("Who rolls", present, number, turnTo),
    fighters.length > 1 && captioned("Which one", fighters.map(({ who }) => [who.number, who.number]), fighter?.who.number,
      (by) => pick(state, number, next, { by }, (readyOf(state, number)?.pool ?? null) === null)),
    nextTarget(state, fighter),
    choices(state, number, next, false),
    throwing(state, number, next, `${fighter?.name ?? character.name}'s`),
    tick("This seat uses real dice", real, (real_dice) => send({ type: "set_real_dice", seat: number, real_dice })),
    real && listField("Counted already", next, "net", NETS),
    h("div.two",
      field("Faces of real dice", next, "faces", { placeholder: "1 6 3", maxlength: 500, ...LITERAL }),
      submit(owed > 0 && `First spend ${count(owed, "complication")}`, real && next.net ? "Enter this count" : real || next.faces.trim() ? "Enter these faces" : "Roll")),
    problem(next.problem)));
}

/** A roll would close another's, so it waits until that has been spent. @param {State} state */
export function ownRoll(state, seat) {
  const next = draft();
  follow(state, seat, next);
  const last = state.roll?.open && state.roll;
  const blocked = last && (last.complications ? "The GM settles complications first" : last.boons && last.seat !== seat ? `${last.who} spends boons first` : "");
  return panel("Your roll", form(async () => blocked || roll(state, seat, next),
    nextTarget(state, fightersOf(state, seat)[0]),
    choices(state, seat, next, true),
    throwing(state, seat, next, "yours"),
    submit(blocked, "Have the box roll"),
    problem(next.problem)));
}
