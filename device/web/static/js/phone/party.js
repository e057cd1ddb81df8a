// The party: seats, and each character's texture, pools, values and experiences.

import { Refusal, explain } from "../api.js";
import { h, toast } from "../dom.js";
import { capital, count } from "../words.js";
import { poolText, readPool } from "./pools.js";
import { FOES, everyone, page, post, send } from "./store.js";
import { LITERAL, MAX_NAME, TEXTURES, button, captioned, commaList, commaText, field, filePicker, form, inFormWords, panel, problem, tick } from "./widgets.js";

const MAX_POOLS = 4;
const LABELS = {
  name: "Name",
  pools: ["Pools", "Pool"],
  dice: "Dice",
  magnitude: "Magnitude",
  polarity: "Polarity",
  values: ["Values", "Value"],
  polarities: ["Polarities", "Polarity"],
  experiences: ["Experiences", "Experience"],
};

/** The open forms, as text. They are kept by name, because a seat's number changes when an earlier seat is removed. */
const drafts = new Map();
/** What was wrong with a file, and the campaign and dice that it was checked against. */
let refused = null;

const identity = (seat) => `${page.switches} ${seat.character.name}`;

export function partyPanel(state) {
  const seated = everyone(state).map(([, seat]) => identity(seat));
  for (const who of drafts.keys()) if (!seated.includes(who)) drafts.delete(who);
  const against = `${page.switches} ${state.rules.dice.sizes}`;
  if (refused?.against !== against) refused = null;
  async function load(file) {
    refused = null;
    const answer = await post("/api/party", file, (message) => (refused = { message, against }));
    if (answer) toast(answer.text || "The party is already as the file says.");
  }
  return panel("Party",
    h("ul.rows", everyone(state).map(([number, seat]) => row(state, number, seat))),
    h("div.row", button("Add a seat", { type: "add_seat" }, { off: state.seats.length === FOES }), filePicker("Load a party file", load)),
    problem(refused?.message));
}

function row(state, number, seat) {
  const { name, texture, pools, values } = seat.character;
  const who = identity(seat);
  const open = drafts.has(who);
  function toggle() {
    if (drafts.delete(who)) return;
    drafts.set(who, begin(seat.character));
    if (!/^Seat \d+$/.test(name)) return;
    // Nobody keeps the name that a seat comes with, so typing replaces it.
    page.redraw();
    const input = document.querySelector(`[data-seat="${number}"] input`);
    input.focus();
    input.select();
  }
  const facts = [capital(texture), count(pools.length, "pool"), values.length > 0 && count(values.length, "value"), seat.away && "away"];
  return h("li.stack", { "data-seat": number },
    h("div.row",
      h("div.grow", h("h3", name), h("p.soft.small", facts.filter(Boolean).join(" · "))),
      button(open ? "Cancel" : "Edit", toggle, { name: `${open ? "Cancel editing" : "Edit"} ${name}` })),
    open && editor(state, number, seat, drafts.get(who)));
}

/** `was` tells whether the seat still holds what the form was filled from. */
function begin(character) {
  const { name, texture, pools, values } = character;
  return {
    name, texture, was: JSON.stringify(character), problem: "",
    pools: pools.map((pool) => ({ ...pool, name: pool.name === poolText(pool.dice) ? "" : pool.name, dice: poolText(pool.dice), polarity: pool.polarity ?? "" })),
    values: values.map((value) => ({ name: value.name, polarities: commaText(value.polarities), experiences: value.experiences.join("\n") })),
  };
}

const diceOf = (pool, index) => readPool(pool.dice).catch((error) => {
  throw error instanceof Refusal ? new Refusal(error.status, { error: `Pool ${index + 1}: ${error.message}` }) : error;
});

async function save(state, number, seat, draft) {
  const fail = (message) => (draft.problem = inFormWords(message, LABELS));
  if (draft.was !== JSON.stringify(seat.character)) {
    draft.was = JSON.stringify(seat.character);
    return fail("This seat was changed while you were editing. Save again to replace that change, or cancel.");
  }
  try {
    const pools = await Promise.all(draft.pools.map(async (pool, index) =>
      ({ name: pool.name, dice: await diceOf(pool, index), magnitude: Number(pool.magnitude), polarity: pool.polarity.trim() || null })));
    const values = draft.values.map((value) =>
      ({ name: value.name, polarities: commaList(value.polarities), experiences: value.experiences.split("\n").filter((line) => line.trim()) }));
    const character = { name: draft.name, texture: draft.texture, pools, values };
    if (await send({ type: "set_character", seat: number, character }, fail, state)) drafts.delete(identity(seat));
  } catch (error) {
    fail(explain(error));
  }
}

function editor(state, number, seat, editing) {
  const { pools, values } = editing;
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
    h("label.field", "Experiences, one a line",
      h("textarea", { rows: 3, value: each.experiences, oninput: (event) => (each.experiences = event.target.value) })),
    remove(values, index, "value"));
  return form(() => save(state, number, seat, editing),
    field("Name", editing, "name", { maxlength: MAX_NAME, required: true }),
    captioned("Texture", TEXTURES, editing.texture, (texture) => (editing.texture = texture)),
    pools.map(pool),
    values.map(value),
    h("div.row",
      button("Add a pool", () => pools.push({ name: "", dice: "", magnitude: 1, polarity: "" }), { off: pools.length === MAX_POOLS }),
      button("Add a value", () => values.push({ name: "", polarities: "", experiences: "" }))),
    problem(editing.problem),
    h("button.primary", "Save"),
    number !== FOES && h("div.row",
      h("div.grow", tick("Away", seat.away, (away) => send({ type: "set_away", seat: number, away }))),
      button("Remove this seat", { type: "remove_seat", seat: number }, { kind: "quiet" })));
}
