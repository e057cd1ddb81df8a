// The party: its seats, and the form for each character, to which each game adds its own fields.

import { explain } from "../api.js";
import { h, selectField, toast } from "../dom.js";
import { games } from "../games.js";
import { listed } from "../words.js";
import { beginEdit, catchUp, draftOf, stopIfOvertaken } from "./drafts.js";
import { FIRST_EXTRA, bookmark, everyone, extraSeats, followSeat, seatAt } from "./seats.js";
import { page, post, send, sendAndSay } from "./store.js";
import { MAX_NAME, button, field, filePicker, form, panel, problem, tick } from "./widgets.js";

const parts = () => games().flatMap((game) => game.character ?? []);
const labels = () => Object.assign({ name: "Name" }, ...parts().map((part) => part.labels));

/** What was wrong with a file, and the campaign and rules that it was checked against. @type {{message: string, against: string} | null} */
let refused = null;

/** It holds an edit for each open form, with a bookmark of `who` it is for. */
const forms = () => draftOf("party", { open: [] });
const close = (edit) => (forms().open = forms().open.filter((other) => other !== edit));
/** @param {Seat} seat */
const begin = ({ character, away }) => Object.assign({ name: character.name, away }, ...parts().map((part) => part.begin(character)));

/** @param {State} state */
function followForms(state) {
  for (const edit of forms().open) {
    edit.who = followSeat(state, edit.who);
    if (edit.who) catchUp(edit, begin(seatAt(state, edit.who.number)));
    else close(edit);
  }
}

/** A player's own row of the party. @param {State} state */
export function ownCharacter(state) {
  followForms(state);
  return h("ul", row(state, state.seat, state.seats[state.seat]));
}

/** @param {State} state */
export function partyPanel(state) {
  followForms(state);
  const against = JSON.stringify([state.campaign, state.rules]);
  if (refused?.against !== against) refused = null;
  async function load(file) {
    refused = null;
    const answer = await post("/api/party", file, (message) => (refused = { message, against }));
    if (answer) toast(answer.text || "The party is already as the file says.");
  }
  const extra = extraSeats();
  return panel("Party",
    h("ul.rows", everyone(state).map(([number, seat]) => row(state, number, seat))),
    h("div.row",
      button("Add a seat", { type: "add_seat" }, { off: state.seats.length === FIRST_EXTRA }),
      extra && button(`Add a ${extra.noun}`, extra.add, { off: extra.all(state).length === extra.most }),
      filePicker("Load a party file", load)),
    problem(refused?.message));
}

/** @param {State} state @param {number} number @param {Seat} seat */
function row(state, number, seat) {
  const { name } = seat.character;
  const edit = forms().open.find(({ who }) => who.number === number);
  function toggle() {
    if (edit) return close(edit);
    forms().open.push({ who: bookmark(state, number), ...beginEdit(begin(seat)) });
    if (!new RegExp(`^(Seat|${extraSeats()?.noun}s) \\d+$`, "i").test(name)) return;
    // Nobody keeps the name that a seat comes with, so typing replaces it.
    page.redraw();
    selectField(`[data-seat="${number}"] input`);
  }
  const facts = [...parts().flatMap((part) => part.facts(seat.character)), seat.away && "away", number >= FIRST_EXTRA && extraSeats()?.noun];
  return h("li.stack", { "data-seat": number },
    h("div.row",
      h("div.grow", h("h3", name), h("p.soft.small", facts.filter(Boolean).join(" · "))),
      button(edit ? "Cancel" : "Edit", toggle, { name: `${edit ? "Cancel editing" : "Edit"} ${name}` })),
    edit && editor(state, number, edit));
}

/** @param {State} state */
async function save(state, number, edit) {
  const fail = (message) => (edit.problem = message);
  if (stopIfOvertaken(edit, "This seat was")) return;
  const { character: stored, away: wasAway } = seatAt(state, number);
  const { name, away } = edit.values;
  try {
    const character = Object.assign({ ...stored, name }, ...(await Promise.all(parts().map((part) => part.read(edit.values, stored)))));
    let answer = await send({ type: "set_character", seat: number, character }, fail, { on: state, labels: labels() });
    if (answer && away !== wasAway) answer = await send({ type: "set_away", seat: number, away }, fail, { on: answer.state });
    if (answer) close(edit);
  } catch (error) {
    fail(explain(error));
  }
}

/** @param {State} state */
function editor(state, number, edit) {
  const { values } = edit;
  const extra = number < FIRST_EXTRA ? undefined : extraSeats();
  const gm = state.role === "gm";
  const holdings = state.view.holdings[number] ?? [];
  async function remove() {
    if (await sendAndSay(extra ? extra.remove(number) : { type: "remove_seat", seat: number })) close(edit);
  }
  return form(() => save(state, number, edit),
    field("Name", values, "name", { maxlength: MAX_NAME, required: true }),
    gm && !extra && tick("Away", values.away, (away) => (values.away = away)),
    games().filter((game) => !extra || game.extraSeats).map((game) => game.character?.fields(values, (...fields) => fields)),
    problem(edit.problem),
    h("button.primary", "Save"),
    edit.removing
      ? h("div.panel.stack.urgent", { role: "alert" },
        h("p", `With this seat go ${listed(holdings)}.`),
        h("div.two", button("Keep it", () => (edit.removing = false)), button("Remove it", remove)))
      : gm && (!extra || extra.all(state).length > 1) && h("div.row",
        button(`Remove this ${extra?.noun ?? "seat"}`, holdings.length ? () => (edit.removing = true) : remove, { kind: "quiet" })));
}
