// What a player pays against bad luck: a save, or an item. The GM's page and a player's share these.

import { button, capital, captioned, h, sendAndSay } from "/static/js/kit.js";
import { opened, opener, sendAndClose } from "./opened.js";
import { SAVES, isRated } from "./sheet.js";
import { present } from "./standing.js";

export const inset = (name, ...children) => h("div.inset.stack", { "data-key": name, role: "group", "aria-label": name, "data-answer": true }, children);

/** Whoever began a save is the one who can add to it. A player pays `only` for themselves. @param {State} state @param {Cards.SaveView} view */
function saveForm(state, { hand, save: named, most }, values, only) {
  const payers = present(state).filter(([number]) => (hand.saver ?? number) === number && (only ?? number) === number);
  const [by, payer] = payers.find(([number]) => number === values.by) ?? payers[0] ?? [];
  if (!payer) return null;
  const rated = isRated(payer.character);
  const label = (save) => capital(save) + (rated ? ` ${payer.character.saves[save]}` : "");
  const save = named ?? values.save;
  const amounts = Array.from({ length: state.view.numbers.best_save - hand.saved }, (_, index) => index + 1);
  const pay = (chips) => sendAndClose({ type: "save", seat: hand.seat, by, chips, save });
  return inset(`Saving ${state.seats[hand.seat].character.name}`,
    only === undefined && captioned("Who pays", payers.map(([number, seat]) => [number, [seat.character.name, " ", h("small.effort", h("b", seat.effort))]]), by, (number) => (values.by = number)),
    named ? h("p", `Saved with ${label(named)}.`) : captioned("Which save", Object.keys(SAVES).map((own) => [own, label(own)]), save, (own) => (values.save = own)),
    h("div.field", "Effort, up to their rating in it",
      h("div.choice", amounts.map((chips) => button(`Pay ${chips}`, () => pay(chips), { kind: "suggested", off: chips > most[by][save ?? ""] || (rated && !save) })))));
}

/** The button that saves a seat's failure, and its form, while it can be saved. @param {State} state @param {number} seat @param {number} [only] */
export function saving(state, seat, only) {
  const view = state.view.game?.saves.find(({ hand }) => hand.seat === seat);
  if (!view || view.hand.saved === state.view.numbers.best_save) return null;
  const key = `save ${state.seats[seat].id} ${state.cards.actions}`;
  const off = only !== undefined && !view.most[only][""];
  return [
    opener(view.hand.saved ? "More" : "Save", key, { name: `Save ${state.seats[seat].character.name}`, kind: "suggested", off, values: { by: seat, save: null } }),
    opened(key) && saveForm(state, view, opened(key), only),
  ];
}

/** A button for each unspent item, or one for a seat whose sheet lists none. @param {State} state @param {number} seat @param {"safe" | "prevent"} use @param {(item: string) => string} label */
export function itemChoices({ seats }, seat, use, label) {
  const { items } = seats[seat].character;
  const spend = (item) => () => sendAndClose({ type: "spend_item", seat, item, use }, sendAndSay);
  return items.length ? items.map(({ name, spent }, index) => !spent && button(label(name), spend(index))) : button(label(""), spend(null));
}

/** For the GM: every item that some `seats` could spend. @param {State} state @param {number[]} seats @param {"safe" | "prevent"} use */
export function itemButtons(state, seats, use) {
  const question = `Who spends an item to ${use === "safe" ? "be safe" : "prevent it"}`;
  const own = (seat) => itemChoices(state, seat, use, (item) => state.seats[seat].character.name + (item && `: ${item}`));
  return seats.length > 0 && h("div.field", `${question}?`, h("div.choice", { role: "group", "aria-label": question }, seats.map(own)));
}

/** @param {Cards.Hand[]} hands */
export const unsafeSeats = (hands) => hands.filter((hand) => !hand.made_safe).map(({ seat }) => seat);
