// The card game's part of the house-rules form.

import { MAX_NAME, SUITS, button, commaList, commaText, field, h, listField, tick } from "/static/js/kit.js";

const AMOUNTS = {
  stakes: "Stakes chips",
  stakes_per_failure: "Chips a failure",
  failed_vital: "Vital, if failed",
  failed_nonvital: "Nonvital, if failed",
  team_vital: "Vital, to all",
  team_nonvital: "Nonvital, to all",
  dealer_stack: "Dealer's chips",
};
const SLOTS = [["", "None: the dealer picks it"], ...[1, 2].flatMap((list) => SUITS.map((suit) => [`${list} ${suit}`, `List ${list}, ${suit}`]))];

/** Each rule that is a choice, a yes or no, or a number, under its stored key. */
const CHOICES = {
  list_2: ["List 2 applies to", [["unsafe failure", "Only a failed unsafe action"], ["unsafe", "Any unsafe action"]]],
  team: ["The team is", [["seated", "Everyone at the table"], ["acting", "Only those who act"]]],
  tie: ["A tie is", [["push", "A push"], ["fail", "A failure"], ["success", "A success"]]],
  both_bust: ["If the dealer busts too", [["fail", "A bust still fails"], ["push", "A bust is a push"]]],
  two_card_21: ["A two-card 21 is", [["critical", "A critical success"], ["success", "A plain success"]]],
  rounding: ["Payouts are rounded", [["up", "Up"], ["down", "Down"]]],
};
const TICKS = {
  shuffle_every_action: "The deck is shuffled for each action",
  dealer_hits_soft: "The dealer hits that total when it is soft",
  two_card_21_beats_21: "It beats any other 21",
};
const NUMBERS = {
  dealer_stands_on: ["The dealer stands on", { required: true }],
  success_pays: ["A success pays, times the bet", { required: true, step: "any" }],
  critical_pays: ["A critical pays, times the bet", { required: true, step: "any" }],
  scene_stakes: ["A scene's stakes", { placeholder: "The stack" }],
  scene_chips: ["Chips off for a won scene", { required: true }],
};

const each = (keys, valueOf) => Object.fromEntries(Object.keys(keys).map((key) => [key, valueOf(key)]));

const labels = {
  ...AMOUNTS,
  ...each(NUMBERS, (key) => NUMBERS[key][0]),
  note: "Note",
  suit: "Replaces",
  complications: ["Entries", "Entry"],
  vital_limbs: ["Vital limbs", "Vital limb"],
  nonvital_limbs: ["Nonvital limbs", "Nonvital limb"],
  "vital_limbs and nonvital_limbs": "Limbs",
};

const amounts = (valueOf) => each(AMOUNTS, valueOf);

/** @param {Cards.CardRules} stored */
const begin = (stored) => ({
  ...each({ ...CHOICES, ...TICKS }, (key) => stored[key]),
  ...each(NUMBERS, (key) => String(stored[key] ?? "")),
  vital: commaText(stored.vital_limbs),
  nonvital: commaText(stored.nonvital_limbs),
  entries: stored.complications.map(({ list, suit, ...entry }) => ({ ...entry, slot: suit ? `${list} ${suit}` : "" })),
});

const read = (draft) => ({
  ...each({ ...CHOICES, ...TICKS }, (key) => draft[key]),
  ...each(NUMBERS, (key) => (draft[key] === "" ? null : Number(draft[key]))),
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

function ruleFields(draft) {
  const list = (key) => listField(CHOICES[key][0], draft, key, CHOICES[key][1]);
  const box = (key) => tick(TICKS[key], draft[key], (on) => (draft[key] = on));
  const number = (key) => field(NUMBERS[key][0], draft, key, { type: "number", inputmode: "decimal", min: 0, ...NUMBERS[key][1] });
  const part = (name, ...children) => h("fieldset.stack", h("legend", name), children);
  return [
    part("Complications", list("list_2"), list("team"), box("shuffle_every_action")),
    part("Limbs", field("Vital limbs", draft, "vital"), field("Nonvital limbs", draft, "nonvital")),
    part("Hands", number("dealer_stands_on"), box("dealer_hits_soft"), list("tie"), list("both_bust"), list("two_card_21"), box("two_card_21_beats_21")),
    part("Payouts", h("div.two", number("success_pays"), number("critical_pays")), list("rounding")),
    part("Scenes", h("div.two", number("scene_stakes"), number("scene_chips"))),
  ];
}

const fields = (draft, folded) => [
  draft.entries.map(entryFields),
  button("Add a complication", () => draft.entries.push({ name: "", slot: "", note: "", lost_opportunity: false, ...amounts(() => "") })),
  folded(ruleFields(draft)),
];

export const rules = { begin, fields, read, labels };
