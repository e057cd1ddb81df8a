// The party: its seats, and the form for each character, to which each game adds its own fields.

import { explain } from "../api.js";
import { h, toast } from "../dom.js";
import { formParts } from "../games/index.js";
import { beginEdit, catchUp, draftOf, stopIfOvertaken } from "./drafts.js";
import { FOES, MAX_FOES, bookmark, everyone, followSeat, seatAt } from "./seats.js";
import { page, post, send, sendAndSay } from "./store.js";
import { MAX_NAME, button, field, filePicker, form, inFormWords, panel, problem, tick } from "./widgets.js";

const PARTS = formParts("character").map(([, part]) => part);
const LABELS = Object.assign({ name: "Name" }, ...PARTS.map((part) => part.labels));

/** What was wrong with a file, and the campaign and rules that it was checked against. */
let refused = null;

/** `open` holds an edit for each open form, with a bookmark of `who` it is for. */
const forms = () => draftOf("party", { open: [] });
const close = (edit) => (forms().open = forms().open.filter((other) => other !== edit));
const begin = ({ character, away }) => Object.assign({ name: character.name, away }, ...PARTS.map((part) => part.begin(character)));

export function partyPanel(state) {
  for (const edit of forms().open) {
    edit.who = followSeat(state, edit.who);
    if (edit.who) catchUp(edit, begin(seatAt(state, edit.who.number)));
    else close(edit);
  }
  const against = JSON.stringify([state.campaign, state.rules]);
  if (refused?.against !== against) refused = null;
  async function load(file) {
    refused = null;
    const answer = await post("/api/party", file, (message) => (refused = { message, against }));
    if (answer) toast(answer.text || "The party is already as the file says.");
    if (answer?.warnings.length) refused = { message: answer.warnings.join(" "), against };
  }
  return panel("Party",
    h("ul.rows", everyone(state).map(([number, seat]) => row(state, number, seat))),
    h("div.row",
      button("Add a seat", { type: "add_seat" }, { off: state.seats.length === FOES }),
      button("Add a foe", { type: "add_foe" }, { off: state.more_foes.length + 1 === MAX_FOES }),
      filePicker("Load a party file", load)),
    problem(refused?.message));
}

function row(state, number, seat) {
  const { name } = seat.character;
  const edit = forms().open.find(({ who }) => who.number === number);
  function toggle() {
    if (edit) return close(edit);
    forms().open.push({ who: bookmark(state, number), ...beginEdit(begin(seat)) });
    if (!/^(Seat|Foes) \d+$/.test(name)) return;
    // Nobody keeps the name that a seat comes with, so typing replaces it.
    page.redraw();
    const input = document.querySelector(`[data-seat="${number}"] input`);
    input.focus();
    input.select();
  }
  const facts = [...PARTS.flatMap((part) => part.facts(seat.character)), seat.away && "away", number >= FOES && "foe"];
  return h("li.stack", { "data-seat": number },
    h("div.row",
      h("div.grow", h("h3", name), h("p.soft.small", facts.filter(Boolean).join(" · "))),
      button(edit ? "Cancel" : "Edit", toggle, { name: `${edit ? "Cancel editing" : "Edit"} ${name}` })),
    edit && editor(state, number, edit));
}

async function save(state, number, edit) {
  const fail = (message) => (edit.problem = inFormWords(message, LABELS));
  if (stopIfOvertaken(edit, "This seat was")) return;
  const { character: stored, away: wasAway } = seatAt(state, number);
  const { name, away } = edit.values;
  try {
    const character = Object.assign({ ...stored, name }, ...(await Promise.all(PARTS.map((part) => part.read(edit.values, stored)))));
    let answer = await send({ type: "set_character", seat: number, character }, fail, state);
    if (answer && away !== wasAway) answer = await send({ type: "set_away", seat: number, away }, fail, answer.state);
    if (answer) close(edit);
  } catch (error) {
    fail(explain(error));
  }
}

function editor(state, number, edit) {
  const { values } = edit;
  async function remove() {
    if (await sendAndSay({ type: number < FOES ? "remove_seat" : "remove_foe", seat: number })) close(edit);
  }
  return form(() => save(state, number, edit),
    field("Name", values, "name", { maxlength: MAX_NAME, required: true }),
    number < FOES && tick("Away", values.away, (away) => (values.away = away)),
    PARTS.map((part) => part.fields(values)),
    problem(edit.problem),
    h("button.primary", "Save"),
    (number < FOES || state.more_foes.length > 0) && h("div.row", button(`Remove this ${number < FOES ? "seat" : "foe"}`, remove, { kind: "quiet" })));
}
