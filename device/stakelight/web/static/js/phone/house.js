// House rules: those in force, a form that proposes others, and the table's yes or no.

import { h } from "../dom.js";
import { games } from "../games.js";
import { beginEdit, catchUp, closeDraft, draftOf, findDraft, stopIfOvertaken } from "./drafts.js";
import { post, send } from "./store.js";
import { MAX_NAME, button, field, filePicker, fold, form, panel, problem } from "./widgets.js";

const DRAFT = "house rules";

const parts = () => games().flatMap(({ name, title, rules }) => (rules ? { key: name, title, part: rules } : []));
const labels = () => Object.assign({ name: "Name" }, ...parts().map(({ key, part }) => ({ [key]: null, ...part.labels })));

let fileProblem = "";

const lines = (texts) => h("ul.effects", texts.map((text) => h("li", text)));
const begin = (rules) => ({ name: rules.name, ...Object.fromEntries(parts().map(({ key, part }) => [key, part.begin(rules[key])])) });

/** @param {State} state */
export function housePanel({ rules, proposed, view }) {
  const newest = proposed ?? rules;
  const edit = findDraft(DRAFT);
  if (edit) catchUp(edit, begin(newest));
  function toggle() {
    fileProblem = "";
    return edit ? closeDraft(DRAFT) : draftOf(DRAFT, beginEdit(begin(newest)));
  }
  return panel("House rules",
    view.rules.length ? [rules.name && h("h3", rules.name), lines(view.rules)] : h("p.soft", "The table plays by the defaults."),
    proposed && h("div.panel.stack.urgent", { "data-key": "proposal", role: "group", "aria-label": "Proposed rules" },
      h("h3", proposed.name ? `Proposed: ${proposed.name}` : "Proposed"),
      lines(view.proposed.length ? view.proposed : ["Go back to the defaults"]),
      h("p.soft.small", "Read these out. They take effect once the players agree."),
      h("div.two", button("Reject", { type: "reject_rules" }), button("The table accepts", { type: "accept_rules" }, { kind: "primary" }))),
    h("div.row",
      button(edit ? "Cancel" : "Edit", toggle, { name: `${edit ? "Cancel editing" : "Edit"} the house rules` }),
      filePicker("Load a rules file", load),
      view.rules.length > 0 && button("Propose the defaults", { type: "propose_rules", rules: {} })),
    edit && editor(edit, newest),
    problem(fileProblem || edit?.problem));
}

/** The file is the proposal now, in place of whatever the form held. */
async function load(file) {
  fileProblem = "";
  if (await post("/api/house-rules", file, (message) => (fileProblem = message))) closeDraft(DRAFT);
}

async function propose(edit, stored) {
  fileProblem = edit.problem = "";
  if (stopIfOvertaken(edit, "The house rules")) return;
  const rules = { ...stored, name: edit.values.name }; // the rules of a game with no form stay as they are
  for (const { key, part } of parts()) rules[key] = { ...stored[key], ...(await part.read(edit.values[key], stored[key])) };
  if (await send({ type: "propose_rules", rules }, (message) => (edit.problem = message), { labels: labels() })) closeDraft(DRAFT);
}

const editor = (edit, stored) => form(() => propose(edit, stored),
  field("Name of these rules", edit.values, "name", { maxlength: MAX_NAME }),
  parts().map(({ key, title, part }) => h("div.stack", { "data-key": key }, part.fields(edit.values[key], (...fields) => fold(key, h("b", title), fields)))),
  h("button.primary", "Propose to the table"));
