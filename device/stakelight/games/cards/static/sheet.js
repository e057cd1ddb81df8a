// A character's sheet: as it is read, as it is edited, and on paper.

import { MAX_NAME, button, capital, choice, count, field, h, tick } from "/static/js/kit.js";

export const SAVES = { acuity: ["create", "investigate", "treat"], grit: ["fight", "move", "operate"], influence: ["command", "deceive", "negotiate"] };
export const RATINGS = Object.values(SAVES).flat();
const RANKS = [0, 1, 2, 3];
const STARTING_RANKS = 6;
const MOST_ITEMS = 24;
const BLANK_LINES = 4;

const ranksIn = (ratings) => Object.values(ratings).reduce((sum, ranks) => sum + ranks, 0);

/** @param {Character} character */
export const isRated = ({ ratings }) => ranksIn(ratings) > 0;

/** @param {Character} character */
const hasSheet = (character) => isRated(character) || character.items.length > 0 || character.experience > 0;

/** `Fight 2`, or the name alone for someone with no sheet. @param {Character} character @param {string} rating */
export const ratingText = (character, rating) => capital(rating) + (isRated(character) ? ` ${character.ratings[rating] ?? 0}` : "");

/** @param {Character} character */
function ratingsGrid({ ratings, saves }) {
  const pips = (ranks) => h("span.pips", { role: "img", "aria-label": count(ranks, "rank") }, RANKS.slice(1).map((rank) => h(rank <= ranks ? "i.full" : "i")));
  return h("div.ratings", Object.entries(SAVES).map(([save, names]) => h("div",
    h("h4", capital(save), " ", h("b", saves[save])),
    h("ul", names.map((name) => h("li", h("span", capital(name)), pips(ratings[name] ?? 0)))))));
}

/** @param {Character} character */
export const sheetView = (character) => hasSheet(character) && h("div.stack.sheet",
  isRated(character) && ratingsGrid(character),
  character.items.length > 0 && h("ul.tags", { "aria-label": "Items" },
    character.items.map(({ name, spent }) => h("li.tag", spent ? [h("s", name), " spent"] : name))),
  h("p.soft.small", `Experience: ${character.experience}`));

/** It has room to be filled in by hand, so a blank one is worth printing too. @param {State} state @param {number} number */
function paper({ seats, view }, number) {
  const { character, effort } = seats[number];
  const boxes = (full, all) => h("span.pips", Array.from({ length: all }, (_, index) => h(index < full ? "i.full" : "i")));
  return h("article",
    h("h2", character.name),
    h("p", `Effort: ${view.game ? effort : "____"} · Experience: ${character.experience}`),
    ratingsGrid(character),
    h("div.ratings.halves",
      h("div", h("h4", "Items", h("small", "spent")), h("ul",
        character.items.map(({ name, spent }) => h("li", h("span", name), boxes(Number(spent), 1))),
        Array.from({ length: BLANK_LINES }, () => h("li", h("span"), boxes(0, 1))))),
      h("div", h("h4", "Injuries", h("small", "Scuffed, Broken, Lost")), h("ul",
        view.bodies[number].map(({ limb, vital, levels }) => h("li", h("span", capital(limb), vital && " (vital)"), boxes(levels, 3)))))));
}

/** The browser prints a copy that stands alone on the page. @param {State} state @param {number[]} seats */
export function printButton(state, seats, label) {
  function printCopy() {
    document.querySelector("body > .paper")?.remove();
    document.body.append(document.querySelector(".paper").cloneNode(true));
    document.body.classList.add("printing");
    addEventListener("afterprint", () => document.body.classList.remove("printing"), { once: true });
    print();
  }
  return [button(label, printCopy, { kind: "quiet" }), h("div.paper", seats.map((number) => paper(state, number)))];
}

function fields(values) {
  const { ratings, items } = values;
  const spent = ranksIn(ratings);
  const rating = (name) => h("div.row.ranks", h("span.grow", { "aria-hidden": true }, capital(name)),
    choice(capital(name), RANKS.map((ranks) => [ranks, ranks]), ratings[name], (ranks) => (ratings[name] = ranks)));
  const save = ([name, own]) => [h("p.label", `${name} ${own.filter((each) => ratings[each]).length}`), own.map(rating)];
  const item = (own, index) => h("div.row.item",
    h("div.grow", field(`Item ${index + 1}`, own, "name", { maxlength: MAX_NAME })),
    tick("Spent", own.spent, (on) => (own.spent = on)),
    button("✕", () => items.splice(index, 1), { kind: "quiet", name: `Remove item ${index + 1}` }));
  return h("fieldset.stack", h("legend", "Card game sheet"),
    h("p.soft.small", `${count(spent, "rank")} given. A new character has ${STARTING_RANKS}.`),
    Object.entries(SAVES).map(save),
    items.map(item),
    button("Add an item", () => items.push({ name: "", spent: false }), { off: items.length === MOST_ITEMS, repeats: true }),
    field("Experience", values, "earned", { type: "number", inputmode: "numeric", min: 0 }));
}

/** @type {Game["character"]} */
export const character = {
  begin: ({ ratings, items, experience }) => ({
    ratings: Object.fromEntries(RATINGS.map((name) => [name, ratings[name] ?? 0])),
    items: items.map((item) => ({ ...item })),
    earned: String(experience),
  }),
  fields: (values, folded) => folded(fields(values)),
  read: ({ ratings, items, earned }) => ({
    ratings: Object.fromEntries(Object.entries(ratings).filter(([, ranks]) => ranks)),
    items: items.filter(({ name }) => name.trim()),
    experience: Number(earned),
  }),
  facts: (own) => [
    ...RATINGS.filter((name) => own.ratings[name]).map((name) => ratingText(own, name)),
    own.items.length > 0 && count(own.items.length, "item"),
  ],
  labels: { ratings: "Ratings", items: ["Items", "Item"], experience: "Experience" },
};
