// What has been typed and not yet sent. It outlasts redraws and reloads, and ends when another campaign is opened.

const STORED = "drafts";

/** `forms` holds each draft under its key. Drafts are plain JSON. */
const kept = JSON.parse(sessionStorage.getItem(STORED) ?? "null") ?? { campaign: null, forms: {} };

export const storeDrafts = () => sessionStorage.setItem(STORED, JSON.stringify(kept));

/**
 * A campaign that is no longer listed was renamed, and keeps its drafts. But if the page has `slept`, it may as well
 * have been removed, so then its last step must be the same too.
 * @param {State} state @param {boolean} slept
 */
export function followCampaign({ campaign, campaigns, revision, latest }, slept) {
  const step = `${latest?.seq} ${latest?.time} ${latest?.text}`;
  const renamed = !campaigns.includes(kept.campaign) && (!slept || step === kept.step);
  if (campaign === kept.campaign ? revision < kept.revision : !renamed) kept.forms = {};
  Object.assign(kept, { campaign, revision, step });
}

/** The draft under `key`, to be changed in place. If there is none, it starts as `empty`. */
export const draftOf = (key, empty) => (kept.forms[key] ??= empty);
export const findDraft = (key) => kept.forms[key];
export const closeDraft = (key) => delete kept.forms[key];

/** The draft under `key`, which starts again from `values` whenever they, or what they are `of`, have changed. */
export function draftAbout(key, values, of = null) {
  const about = JSON.stringify([of, values]);
  return findDraft(key)?.about === about ? findDraft(key) : Object.assign(draftOf(key, {}), values, { about, problem: "" });
}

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
  const [mine, theirs] = [origins(base, typed), origins(base, stored)];
  // What one side removed is gone, unless the other changed it.
  const stays = (item, origin) => origin < 0 || !same(item, base[origin]);
  return [
    ...typed.flatMap((item, place) => {
      const twin = mine[place] < 0 ? -1 : theirs.indexOf(mine[place]);
      return twin >= 0 ? [merged(base[mine[place]], item, stored[twin])] : stays(item, mine[place]) ? [item] : [];
    }),
    ...stored.filter((item, place) => (theirs[place] < 0 ? !typed.some((own) => same(own, item)) : !mine.includes(theirs[place]) && stays(item, theirs[place]))),
  ];
}

/** For each of `items`, the place in `base` of the one that it is, perhaps edited, or -1 if it is new. The most alike pair off first. @param {any[]} base @param {any[]} items */
function origins(base, items) {
  function likeness(one, other) {
    if (typeof one !== "object") return Number(one === other);
    const keys = Object.keys(one);
    const shared = keys.filter((key) => same(one[key], other[key])).length;
    return one.name && one.name === other.name ? keys.length + shared : shared;
  }
  const pairs = items.flatMap((item, place) => base.map((old, origin) => ({ place, origin, score: likeness(old, item) })));
  const found = items.map(() => -1);
  for (const { place, origin, score } of pairs.sort((one, other) => other.score - one.score)) {
    // One with another name, in another place among the rest, is another item.
    const moved = found.some((its, other) => its >= 0 && other < place !== its < origin);
    const stranger = moved && base[origin].name !== items[place].name;
    if (score > 0 && !stranger && found[place] < 0 && !found.includes(origin)) found[place] = origin;
  }
  return found;
}

/** If the table overtook the form, say so in it once, and give true: that tap should then send nothing. */
export function stopIfOvertaken(edit, what) {
  if (!edit.overtaken) return false;
  edit.overtaken = false;
  edit.problem = `${what} changed while you were editing. The form has that change wherever you typed none. Check it, and tap again.`;
  return true;
}
