// House rules: those in force, a form that proposes others, and the table's yes or no.

import { h } from "../dom.js";
import { SUIT_SIGNS } from "../words.js";
import { page, post, send } from "./store.js";
import { MAX_NAME, button, commaList, commaText, field, filePicker, fold, form, inFormWords, labelled, panel, problem, select, tick } from "./widgets.js";

const AMOUNTS = {
  stakes: "Stakes chips",
  stakes_per_failure: "Chips a failure",
  failed_vital: "Vital, if failed",
  failed_nonvital: "Nonvital, if failed",
  team_vital: "Vital, to all",
  team_nonvital: "Nonvital, to all",
  dealer_stack: "Dealer's chips",
};
const LABELS = {
  ...AMOUNTS,
  cards: null,
  dice: null,
  name: "Name",
  note: "Note",
  suit: "Replaces",
  complications: ["Entries", "Entry"],
  vital_limbs: ["Vital limbs", "Vital limb"],
  nonvital_limbs: ["Nonvital limbs", "Nonvital limb"],
  "vital_limbs and nonvital_limbs": "Limbs",
  locations: ["Hit locations", "Hit location"],
  sizes: ["Die sizes", "Die size"],
  success_at_least: "Threshold face",
  success_at_most: "Threshold face",
};
const SLOTS = [["", "None: the dealer picks it"], ...[1, 2].flatMap((list) => Object.keys(SUIT_SIGNS).map((suit) => [`${list} ${suit}`, `List ${list}, ${suit}`]))];

let editing = null;
let trouble = "";

const fail = (message) => (trouble = message);
const lines = (texts) => h("ul.effects", texts.map((text) => h("li", text)));

export function housePanel({ rules, proposed, view }) {
  if (editing?.switches !== page.switches) editing = null;
  const anew = (action) => (...given) => {
    trouble = "";
    return action(...given);
  };
  return panel("House rules",
    view.rules.length ? [rules.name && h("h3", rules.name), lines(view.rules)] : h("p.soft", "The table plays by the defaults."),
    proposed && h("div.panel.stack.urgent", { "data-key": "proposal", role: "group", "aria-label": "Proposed rules" },
      h("h3", proposed.name ? `Proposed: ${proposed.name}` : "Proposed"),
      lines(view.proposed.length ? view.proposed : ["Go back to the defaults"]),
      h("p.soft.small", "Read these out. They take effect once the players agree."),
      h("div.two", button("Reject", { type: "reject_rules" }), button("The table accepts", { type: "accept_rules" }, { kind: "primary" }))),
    h("div.row",
      button(editing ? "Cancel" : "Edit", anew(() => (editing = editing ? null : { switches: page.switches, ...begin(proposed ?? rules) })), { name: `${editing ? "Cancel editing" : "Edit"} the house rules` }),
      filePicker("Load a rules file", anew(load)),
      view.rules.length > 0 && button("Propose the defaults", { type: "propose_rules", rules: {} })),
    editing && editor(anew(propose)),
    problem(trouble));
}

const begin = ({ name, cards, dice }) => ({
  name,
  list_2: cards.list_2,
  vital: commaText(cards.vital_limbs),
  nonvital: commaText(cards.nonvital_limbs),
  entries: cards.complications.map((entry) => ({ ...entry, slot: entry.suit ? `${entry.list} ${entry.suit}` : "" })),
  locations: commaText(dice.locations),
  sizes: dice.sizes.join(", "),
  verdict: ["success_at_least", "success_at_most"].find((key) => dice[key] !== null) ?? "",
  threshold: dice.success_at_least ?? dice.success_at_most ?? "",
  deflection: dice.deflection_reduces_hit,
  first: dice.first_initiative,
});

/** An open form holds the rules from before the file, and proposing it would undo the file. */
async function load(file) {
  if (await post("/api/house-rules", file, fail)) editing = null;
}

async function propose() {
  const draft = editing;
  const complications = draft.entries.map((entry) => {
    const [list, suit = null] = entry.slot.split(" ");
    const amounts = Object.fromEntries(Object.keys(AMOUNTS).map((key) => [key, Number(entry[key] || 0)]));
    return { name: entry.name, list: Number(list) || null, suit, note: entry.note, lost_opportunity: entry.lost_opportunity, ...amounts };
  });
  const cards = { list_2: draft.list_2, vital_limbs: commaList(draft.vital), nonvital_limbs: commaList(draft.nonvital), complications };
  const dice = {
    locations: commaList(draft.locations),
    sizes: (draft.sizes.match(/\d{1,9}/g) ?? []).map(Number),
    deflection_reduces_hit: draft.deflection,
    first_initiative: draft.first,
    ...(draft.verdict && { [draft.verdict]: Number(draft.threshold) }),
  };
  if (await send({ type: "propose_rules", rules: { name: draft.name, cards, dice } }, (message) => fail(inFormWords(message, LABELS)))) editing = null;
}

const pick = (label, draft, key, options) => labelled(label, select(label, options, draft[key], (value) => (draft[key] = value)));

const entryFields = (entry, index) => h("fieldset.stack", h("legend", `Entry ${index + 1}`),
  field("Entry name", entry, "name", { maxlength: MAX_NAME, required: true }),
  pick("Replaces", entry, "slot", SLOTS),
  h("div.two", Object.entries(AMOUNTS).map(([key, label]) => field(label, entry, key, { type: "number", min: 0, placeholder: 0 }))),
  tick("The opportunity is lost", entry.lost_opportunity, (on) => (entry.lost_opportunity = on)),
  field("Note", entry, "note", { maxlength: 200 }),
  button("Remove", () => editing.entries.splice(index, 1), { kind: "quiet", name: `Remove entry ${index + 1}` }));

const editor = (submit) => form(submit,
  field("Name of these rules", editing, "name", { maxlength: MAX_NAME }),
  h("div",
    fold("cards", h("b", "Cards"),
      pick("List 2 applies to", editing, "list_2", [["unsafe", "Any unsafe action"], ["unsafe failure", "Only a failed unsafe action"]]),
      field("Vital limbs", editing, "vital"),
      field("Nonvital limbs", editing, "nonvital")),
    fold("dice", h("b", "Dice"),
      field("Hit locations for faces 1 to 8", editing, "locations"),
      field("Die sizes", editing, "sizes"),
      pick("A die succeeds on", editing, "verdict", [["", "No threshold"], ["success_at_least", "This face or more"], ["success_at_most", "This face or less"]]),
      editing.verdict && h("div", field("Threshold face", editing, "threshold", { type: "number", min: 1, max: 100 })),
      pick("First initiative", editing, "first", [["players", "Players"], ["foes", "Foes"]]),
      tick("Deflected points come off the hit", editing.deflection, (on) => (editing.deflection = on)))),
  editing.entries.map(entryFields),
  button("Add a complication", () => editing.entries.push({ name: "", slot: "", note: "", lost_opportunity: false, ...Object.fromEntries(Object.keys(AMOUNTS).map((key) => [key, ""])) })),
  h("button.primary", "Propose to the table"));
