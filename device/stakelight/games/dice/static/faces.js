// Correcting the faces of the last roll.

import { BAD_FACES, LITERAL, closeDraft, draftAbout, everyone, explain, field, fold, form, h, listField, problem, readFaces, send, toast } from "/static/js/kit.js";
import { poolText, readPool } from "./pools.js";

/** @param {State} state */
export function correction(state) {
  const { roll } = state;
  const stored = { faces: roll.dice.map((die) => die.face).join(" "), dice: poolText(roll.pool.dice), seat: String(roll.seat) };
  const draft = draftAbout("correction", stored, roll.number);

  async function correct() {
    const fail = (message) => (draft.problem = message);
    const faces = readFaces(draft.faces);
    if (!faces) return fail(BAD_FACES);
    try {
      const dice = draft.dice === stored.dice ? null : await readPool(draft.dice);
      const answer = await send({ type: "correct_roll", faces, dice, seat: Number(draft.seat) }, fail, { on: state });
      if (answer) closeDraft("correction");
      if (answer?.text.includes("Taken back:")) toast(answer.text.slice(answer.text.lastIndexOf("Taken back:")));
    } catch (error) {
      fail(explain(error));
    }
  }

  return fold("correction", "Correct this roll", form(correct,
    h("div.two",
      field("The right faces", draft, "faces", { maxlength: 500, required: true, ...LITERAL }),
      field("The right dice", draft, "dice", { maxlength: 400, required: true, ...LITERAL }),
      listField("Whose it was", draft, "seat", everyone(state).map(([number, seat]) => [String(number), seat.character.name])),
      h("button.primary", "Correct")),
    roll.pool.dice.filter((sides) => sides === 8).length > 1 && h("p.soft.small", "The first d8 is the base."),
    problem(draft.problem)));
}
