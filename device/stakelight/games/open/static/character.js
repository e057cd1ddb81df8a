// The open game's part of a character's form: named rolls.

import { LITERAL, MAX_NAME, button, count, field, h } from "/static/js/kit.js";

const MAX_ROLLS = 24;

/** @param {{rolls: Open.NamedRoll[]}} draft @param {(...fields: Child[]) => Child} folded */
function fields({ rolls }, folded) {
  const roll = (each, index) => h("fieldset.stack", { "data-key": "roll" }, h("legend", `Roll ${index + 1}`),
    h("div.two",
      field("Roll name", each, "name", { maxlength: MAX_NAME, required: true }),
      field("Notation", each, "dice", { placeholder: "d20+5", maxlength: 200, required: true, ...LITERAL })),
    button("Remove", () => rolls.splice(index, 1), { kind: "quiet", name: `Remove roll ${index + 1}` }));
  return folded(rolls.map(roll), h("div.row", button("Add a named roll", () => rolls.push({ name: "", dice: "" }), { off: rolls.length >= MAX_ROLLS })));
}

/** @param {Character} character */
const copied = ({ rolls }) => ({ rolls: rolls.map(({ name, dice }) => ({ name, dice })) });

/** @type {Game["character"]} */
export const character = {
  begin: copied,
  fields,
  read: copied,
  labels: { rolls: ["Rolls", "Roll"], dice: "Dice" },
  facts: ({ rolls }) => [rolls.length > 0 && count(rolls.length, "named roll")],
};
