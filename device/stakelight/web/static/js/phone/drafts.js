// What has been typed and not yet sent. It outlasts redraws and reloads, and ends when another campaign is opened.

const STORED = "drafts";

/** `forms` holds each draft under its key. Drafts are plain JSON. */
const kept = JSON.parse(sessionStorage.getItem(STORED)) ?? { campaign: null, forms: {} };

export const storeDrafts = () => sessionStorage.setItem(STORED, JSON.stringify(kept));

/** A campaign that is no longer listed was renamed, and keeps its drafts. */
export function followCampaign({ campaign, campaigns }) {
  if (campaign !== kept.campaign && campaigns.includes(kept.campaign)) kept.forms = {};
  kept.campaign = campaign;
}

/** The draft under `key`, to be changed in place. If there is none, it starts as `empty`. */
export const draftOf = (key, empty) => (kept.forms[key] ??= empty);
export const findDraft = (key) => kept.forms[key];
export const closeDraft = (key) => delete kept.forms[key];

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const copy = (value) => JSON.parse(JSON.stringify(value));

/** A draft that changes something stored. The fields edit `values`, and `base` is what the table last held. */
export const beginEdit = (values) => ({ values, base: copy(values), overtaken: false, problem: "" });

/** Bring into an open form what has changed at the table, so that sending the form can't take that back. */
export function catchUp(edit, stored) {
  if (!same(edit.base, stored)) Object.assign(edit, { values: merged(edit.base, edit.values, stored), base: copy(stored), overtaken: true });
}

/** Both sides' changes to `base`. Where both changed one field, what was typed stays. */
function merged(base, typed, stored) {
  if (same(typed, base)) return stored;
  if (same(stored, base) || typeof stored !== "object") return typed;
  if (!Array.isArray(stored)) return Object.fromEntries(Object.keys(stored).map((key) => [key, merged(base[key], typed[key], stored[key])]));
  const holds = (list, item) => list.some((each) => same(each, item));
  return [
    ...typed.filter((item) => !holds(base, item) || holds(stored, item)),
    ...stored.filter((item) => !holds(base, item) && !holds(typed, item)),
  ];
}

/** If the table overtook the form, say so in it once, and give true: that tap should then send nothing. */
export function stopIfOvertaken(edit, what) {
  if (!edit.overtaken) return false;
  edit.overtaken = false;
  edit.problem = `${what} changed while you were editing. The form has that change wherever you typed none. Check it, and tap again.`;
  return true;
}
