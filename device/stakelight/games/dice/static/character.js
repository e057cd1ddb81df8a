// The dice game's part of a character's form: texture, pools, values and experiences.

import { LITERAL, MAX_NAME, Refusal, button, capital, captioned, commaList, commaText, count, field, h } from "/static/js/kit.js";
import { TEXTURES, poolText, readPool } from "./pools.js";

const MAX_POOLS = 4;

const labels = {
  pools: ["Pools", "Pool"],
  dice: "Dice",
  magnitude: "Magnitude",
  polarity: "Polarity",
  values: ["Values", "Value"],
  polarities: ["Polarities", "Polarity"],
  experiences: ["Experiences", "Experience"],
};

/** @param {Character} character */
const facts = ({ texture, pools, values }) => [capital(texture), count(pools.length, "pool"), values.length > 0 && count(values.length, "value")];

/** @param {Character} character */
const begin = ({ texture, pools, values }) => ({
  texture,
  pools: pools.map((pool) => ({ ...pool, name: pool.name === poolText(pool.dice) ? "" : pool.name, dice: poolText(pool.dice), polarity: pool.polarity ?? "" })),
  values: values.map((value) => ({ name: value.name, polarities: commaText(value.polarities), experiences: value.experiences.join("\n") })),
});

/** Dice that the character already has are not read again: the house rules may have dropped one of them since. @param {Character} stored */
async function diceOf(text, index, stored) {
  try {
    return stored.pools.find((pool) => poolText(pool.dice) === text)?.dice ?? (await readPool(text));
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.status, { error: `Pool ${index + 1}: ${error.message}`, path: ["pools", index], reason: error.reason }) : error;
  }
}

const read = async ({ texture, pools, values }, stored) => ({
  texture,
  pools: await Promise.all(pools.map(async (pool, index) =>
    ({ name: pool.name, dice: await diceOf(pool.dice, index, stored), magnitude: Number(pool.magnitude), polarity: pool.polarity.trim() || null }))),
  values: values.map((value) =>
    ({ name: value.name, polarities: commaList(value.polarities), experiences: value.experiences.split("\n").filter((line) => line.trim()) })),
});

function fields(draft) {
  const { pools, values } = draft;
  const remove = (list, index, what) => button("Remove", () => list.splice(index, 1), { kind: "quiet", name: `Remove ${what} ${index + 1}` });
  const pool = (each, index) => h("fieldset.stack", { "data-key": "pool" }, h("legend", `Pool ${index + 1}`),
    h("div.two",
      field("Dice", each, "dice", { placeholder: "d8+2d6", required: true, maxlength: 400, ...LITERAL }),
      field("Pool name", each, "name", { maxlength: MAX_NAME }),
      field("Magnitude", each, "magnitude", { type: "number", min: 0, max: 99, required: true }),
      field("Polarity", each, "polarity", { maxlength: MAX_NAME })),
    remove(pools, index, "pool"));
  const value = (each, index) => h("fieldset.stack", { "data-key": "value" }, h("legend", `Value ${index + 1}`),
    field("Value name", each, "name", { maxlength: MAX_NAME, required: true }),
    field("Polarities, with commas between", each, "polarities"),
    field("Experiences, one a line", each, "experiences", { rows: 3 }),
    remove(values, index, "value"));
  return [
    captioned("Texture", TEXTURES, draft.texture, (texture) => (draft.texture = texture)),
    pools.map(pool),
    values.map(value),
    h("div.row",
      button("Add a pool", () => pools.push({ name: "", dice: "", magnitude: 1, polarity: "" }), { off: pools.length >= MAX_POOLS }),
      button("Add a value", () => values.push({ name: "", polarities: "", experiences: "" }))),
  ];
}

export const character = { begin, fields, read, labels, facts };
