// The dice game's part of the house-rules form.

import { commaList, commaText, field, h, listField, tick } from "/static/js/kit.js";

const VERDICTS = { success_at_least: "This face or more", success_at_most: "This face or less" };

const labels = {
  locations: ["Hit locations", "Hit location"],
  sizes: ["Die sizes", "Die size"],
  success_at_least: "Threshold face",
  success_at_most: "Threshold face",
};

/** @param {Dice.DiceRules} stored */
const begin = (stored) => ({
  locations: commaText(stored.locations),
  sizes: stored.sizes.join(", "),
  verdict: Object.keys(VERDICTS).find((key) => stored[key] !== null) ?? "",
  threshold: stored.success_at_least ?? stored.success_at_most ?? "",
  deflection: stored.deflection_reduces_hit,
  first: stored.first_initiative,
});

const read = (draft) => ({
  locations: commaList(draft.locations),
  sizes: (draft.sizes.match(/\d{1,9}/g) ?? []).map(Number),
  deflection_reduces_hit: draft.deflection,
  first_initiative: draft.first,
  ...Object.fromEntries(Object.keys(VERDICTS).map((key) => [key, key === draft.verdict ? Number(draft.threshold) : null])),
});

const fields = (draft, folded) => folded(
  field("Hit locations for faces 1 to 8", draft, "locations"),
  field("Die sizes", draft, "sizes"),
  listField("A die succeeds on", draft, "verdict", [["", "No threshold"], ...Object.entries(VERDICTS)]),
  draft.verdict && h("div", field("Threshold face", draft, "threshold", { type: "number", min: 1, max: 100 })),
  listField("First initiative", draft, "first", [["players", "Players"], ["foes", "Foes"]]),
  tick("Deflected points come off the hit", draft.deflection, (on) => (draft.deflection = on)));

export const rules = { begin, fields, read, labels };
