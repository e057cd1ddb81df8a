// Making a roll, finishing one and correcting one.

import { BAD_FACES, LITERAL, MAX_NAME, button, closeDraft, draftAbout, draftOf, field, fold, form, h, listField, problem, readFaces, send, sendAndSay } from "/static/js/kit.js";
import { TABLE, numberOf, seatOf } from "./results.js";

const ANY_NUMBER = /(^|[^a-z])n(?= ?d)/i;

/** @param {State} state @returns {[number, string][]} */
export const everySeat = ({ open }) => [...open.seats.map((seat, number) => /** @type {[number, string]} */ ([number, seat.character.name])), [TABLE, "Table"]];

/** What the last roll still needs from the table. @param {State} state */
export function unfinished({ view: { open: { roll } } }) {
  if (!roll || roll.total) return null;
  return h("div.choice", { "data-key": "unfinished", role: "group", "aria-label": roll.wanted ? "Or else" : "Which roll?" },
    roll.choices.map(({ name, gives }) => button(`${name}: ${gives}`, { type: "pick_roll", roll: name }, { kind: "suggested" })),
    roll.wanted && button(`The box rolls ${roll.wanted}`, { type: "roll_rest" }),
    button("Just add them up", { type: "pick_roll", roll: "" }));
}

/** The rolls that others have overtaken. @param {Open.RollWords[]} aside */
export const putAside = (aside) => aside.map(({ seat, text }) =>
  h("div.row", { "data-key": `aside ${seat}` }, h("p.grow.due", text), button("Go on", { type: "ready_roll", seat })));

/** A seat's named rolls, and a form for any other. @param {State} state @param {number} seat */
export function rollsOf(state, seat) {
  const { up, table } = state.open;
  const own = seatOf(state, seat).character.rolls;
  const meant = up && numberOf(state, up.seat_id) === seat ? up.roll : null;
  const typed = draftOf("open roll", { dice: "", faces: "", name: "", problem: "" });
  const fail = (message) => (typed.problem = message);
  /** @param {Command} command */
  const order = (command) => (fail(""), send(command, fail));
  const throwIt = (roll) => order({ type: "ready_roll", seat, roll });

  async function make() {
    const faces = readFaces(typed.faces);
    if (!faces) return fail(BAD_FACES);
    if (await order({ type: "make_roll", seat, roll: typed.dice, faces: faces.length ? faces : null })) typed.faces = "";
  }
  async function save() {
    if (await order({ type: "save_roll", seat, name: typed.name, dice: typed.dice })) Object.assign(typed, { name: "", dice: "" });
  }
  /** @param {Open.NamedRoll} roll */
  const row = ({ name, dice }) => h("li.open-roll", { "data-key": name },
    button([h("b", name), " ", h("small", dice)], () => throwIt(name), { kind: "option", pressed: meant?.name === name, name: `Throw ${name}, ${dice}` }),
    ANY_NUMBER.test(dice)
      ? button("Fill in", () => (typed.dice = dice), { name: `Fill in how many dice for ${name}` })
      : button("Roll", () => order({ type: "make_roll", seat, roll: name }), { name: `The box rolls ${name}` }));

  const rolls = seat === TABLE ? own : [...own, ...table.character.rolls.filter(({ name }) => !own.some((roll) => roll.name === name))];
  return [
    rolls.length > 0 && [h("ul.stack.open-rolls", rolls.map(row)), h("p.soft.small", "Tap a roll and throw it, or let the box roll it.")],
    form(make,
      field(rolls.length ? "Another roll" : "A roll", typed, "dice", { placeholder: "2d20kh1+5 vs 15", maxlength: 200, required: true, ...LITERAL }),
      h("div.two",
        button("Throw it", () => throwIt(typed.dice), { off: !typed.dice.trim(), pressed: meant?.name === "" }),
        h("button.primary", typed.faces.trim() ? "Enter these faces" : "Roll it")),
      problem(typed.problem),
      fold("faces", "Type real dice's faces", field("Faces, extra dice last", typed, "faces", { placeholder: "7 18", maxlength: 2000, ...LITERAL }))),
    fold("naming", seat === TABLE ? "Name this roll, for everyone" : "Name this roll",
      form(save, h("div.two", field("Its name", typed, "name", { maxlength: MAX_NAME, required: true }), h("button", "Save"))),
      h("div.row", own.map(({ name }) => button(`Delete ${name}`, () => sendAndSay({ type: "delete_roll", seat, name }), { kind: "quiet" })))),
  ];
}

/** @param {State} state */
export function correction(state) {
  const { roll } = state.open;
  const seat = numberOf(state, roll.seat_id);
  const stored = { faces: roll.thrown.map((die) => die.face).join(" "), seat: String(seat), roll: roll.named ? roll.named.name || roll.named.dice : "" };
  const draft = draftAbout("open correction", stored, roll.number);

  async function correct() {
    const fail = (message) => (draft.problem = message);
    const [faces, named] = [readFaces(draft.faces), draft.roll];
    if (faces?.length !== roll.thrown.length) return fail(faces ? `Give ${roll.thrown.length} faces, one for each die.` : BAD_FACES);
    const dice = draft.faces === stored.faces ? null : roll.thrown.map(({ sides }, place) => ({ sides, face: faces[place] || ([10, 100].includes(sides) ? sides : 0) }));
    let answer = await send({ type: "amend_roll", dice, seat: Number(draft.seat) }, fail, { on: state });
    if (answer && named !== stored.roll) answer = await send({ type: "pick_roll", roll: named.trim() }, (message) => (draftOf("open correction", {}).problem = message), { on: answer.state });
    if (answer) closeDraft("open correction");
  }

  return fold("correction", "Correct this roll", form(correct,
    h("div.two",
      field("The right faces", draft, "faces", { maxlength: 2000, required: true, readonly: roll.by_box > 0, ...LITERAL }),
      listField("Whose it was", draft, "seat", everySeat(state).map(([number, name]) => [String(number), name])),
      field("Its name or notation", draft, "roll", { maxlength: 200, placeholder: "a plain total", ...LITERAL }),
      h("button.primary", "Correct")),
    problem(draft.problem)));
}
