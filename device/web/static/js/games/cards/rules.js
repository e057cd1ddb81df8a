// The card game's part of the house-rules form.

import { h } from "../../dom.js";
import { MAX_NAME, button, commaList, commaText, field, listField, tick } from "../../phone/widgets.js";
import { SUIT_SIGNS } from "../../words.js";

const AMOUNTS = {
  stakes: "Stakes chips",
  stakes_per_failure: "Chips a failure",
  failed_vital: "Vital, if failed",
  failed_nonvital: "Nonvital, if failed",
  team_vital: "Vital, to all",
  team_nonvital: "Nonvital, to all",
  dealer_stack: "Dealer's chips",
};
const SLOTS = [["", "None: the dealer picks it"], ...[1, 2].flatMap((list) => Object.keys(SUIT_SIGNS).map((suit) => [`${list} ${suit}`, `List ${list}, ${suit}`]))];
const LIST_2 = [["unsafe failure", "Only a failed unsafe action"], ["unsafe", "Any unsafe action"]];

const labels = {
  ...AMOUNTS,
  note: "Note",
  suit: "Replaces",
  complications: ["Entries", "Entry"],
  vital_limbs: ["Vital limbs", "Vital limb"],
  nonvital_limbs: ["Nonvital limbs", "Nonvital limb"],
  "vital_limbs and nonvital_limbs": "Limbs",
};

const amounts = (valueOf) => Object.fromEntries(Object.keys(AMOUNTS).map((key) => [key, valueOf(key)]));

const begin = (stored) => ({
  list_2: stored.list_2,
  vital: commaText(stored.vital_limbs),
  nonvital: commaText(stored.nonvital_limbs),
  entries: stored.complications.map(({ list, suit, ...entry }) => ({ ...entry, slot: suit ? `${list} ${suit}` : "" })),
});

const read = (draft) => ({
  list_2: draft.list_2,
  vital_limbs: commaList(draft.vital),
  nonvital_limbs: commaList(draft.nonvital),
  complications: draft.entries.map(({ slot, ...entry }) => {
    const [list, suit = null] = slot.split(" ");
    return { ...entry, list: Number(list) || null, suit, ...amounts((key) => Number(entry[key] || 0)) };
  }),
});

const entryFields = (entry, index, entries) => h("fieldset.stack", h("legend", `Entry ${index + 1}`),
  field("Entry name", entry, "name", { maxlength: MAX_NAME, required: true }),
  listField("Replaces", entry, "slot", SLOTS),
  h("div.two", Object.entries(AMOUNTS).map(([key, label]) => field(label, entry, key, { type: "number", min: 0, placeholder: 0 }))),
  tick("The opportunity is lost", entry.lost_opportunity, (on) => (entry.lost_opportunity = on)),
  field("Note", entry, "note", { maxlength: 200 }),
  button("Remove", () => entries.splice(index, 1), { kind: "quiet", name: `Remove entry ${index + 1}` }));

const fields = (draft, folded) => [
  draft.entries.map(entryFields),
  button("Add a complication", () => draft.entries.push({ name: "", slot: "", note: "", lost_opportunity: false, ...amounts(() => "") })),
  folded(
    listField("List 2 applies to", draft, "list_2", LIST_2),
    field("Vital limbs", draft, "vital"),
    field("Nonvital limbs", draft, "nonvital")),
];

export const rules = { begin, fields, read, labels };
