// An action in a game, up to its payout: bets, and then verdicts.

import { button, choice, fold, h, send } from "/static/js/kit.js";
import { amendOffer, mark } from "./complications.js";
import { buyIn } from "./limbs.js";
import { opened, opener } from "./opened.js";
import { VERDICTS } from "./results.js";
import { RATINGS, isRated, ratingText } from "./sheet.js";
import { itemButtons, unsafeSeats } from "./spending.js";
import { betOf, present, who } from "./standing.js";

const QUICK_BETS = [1, 2, 3];

/** The step that comes next, with any lesser buttons `beside` it. It stays above the tabs, under the thumb, while its panel is on show. @param {string} label @param {Command | (() => unknown)} action @param {ButtonOptions & {beside?: Child}} options */
export const nextStep = (label, action, { beside, ...options } = {}) =>
  h("div.next", { "data-key": "next" }, beside, button(label, action, { kind: "primary", ...options }));

/** @param {State} state */
const chipsOf = (state, seat) => betOf(state, seat)?.bet ?? 0;
/** @param {number} seat @param {number} chips */
export const addChips = (seat, chips) => send(() => ({ type: "place_bet", seat, chips }));

/** Names the rating of a bet, for a seat with a sheet. For a `player`, one that is named is settled. @param {State} state @param {number} seat */
export function ratingList(state, seat, player = false) {
  const [{ character }, hand] = [state.seats[seat], betOf(state, seat)];
  const onchange = ({ target }) => target.value && send({ type: "place_bet", seat, chips: 0, rating: target.value });
  return isRated(character) && h("select.rating", { "aria-label": `${character.name}'s rating`, value: hand?.rating ?? "", disabled: !hand || (player && Boolean(hand.rating)), onchange },
    h("option", { value: "", disabled: true }, "Rating"), RATINGS.map((rating) => h("option", { value: rating }, ratingText(character, rating))));
}

/** One tap makes a small bet, or takes it back. The last button adds a chip a tap. @param {State} state @param {[number, Seat]} seated */
function betRow(state, [number, seat]) {
  const { name } = seat.character;
  const { most_bet: most, must_buy_in: broke } = state.view.game.efforts[number];
  const bet = chipsOf(state, number);
  const toggle = (chips) => send((now) => ({ type: "place_bet", seat: number, chips: chipsOf(now, number) === chips ? -chips : chips - chipsOf(now, number) }));
  const large = bet > QUICK_BETS.length;
  const buying = `buy in ${name}`;
  return h("li.player", { "data-key": name },
    who(seat),
    broke
      ? opener("Buy in", buying, { values: { chosen: [] }, name: `${name}: buy in`, kind: "suggested" })
      : h("div.bets", { role: "group", "aria-label": `${name}'s bet` },
        QUICK_BETS.map((chips) => button(chips, () => toggle(chips), { pressed: chips === bet, off: chips > most && chips !== bet, name: `Bet ${chips}` })),
        button(large ? [bet, h("small", "+")] : "+", () => addChips(number, 1), { pressed: large, off: bet >= most, name: "One more", repeats: true })),
    !broke && ratingList(state, number),
    broke && opened(buying) && buyIn(state, number, opened(buying)));
}

/** A seat that bet has succeeded until it is marked otherwise. One that did not bet acts only if it is marked. @param {State} state @param {[number, Seat]} seated */
function verdictRow(state, [number, seat]) {
  const { name } = seat.character;
  const hand = betOf(state, number);
  const marked = state.draft.marks.find((each) => each.seat === number)?.outcome;
  const pick = (outcome) => mark(number, { outcome: outcome === marked && !hand ? null : outcome });
  const step = (by, label, said, off) => button(label, () => addChips(number, by), { name: `${name}'s bet: ${said}`, off, repeats: true });
  return h("li.player", { "data-key": name },
    who(seat, hand?.made_safe && " · safe", hand?.rating && ` · ${ratingText(seat.character, hand.rating)}`),
    hand && h("div.stepper", step(-1, "−", "one less", false), h("span.bet", h("small", "Bet "), h("b", hand.bet)), step(1, "+", "one more", hand.bet >= state.view.game.efforts[number].most_bet)),
    h("div.line", choice(`${name}'s outcome`, VERDICTS, marked ?? (hand && "success"), pick)));
}

/** @param {State} state */
const rows = (state, seats, row) => h("ul.players", seats.map((each) => row(state, each)));

/** @param {State} state */
export const betsPanel = (state) =>
  h("section.panel.step", { "data-key": "bets", "aria-label": "Bets" },
    h("div.row.titled", h("h2.grow", "Bets"), h("p.soft.small", "Tap again to take one back")),
    rows(state, present(state), betRow),
    // It is there before the first bet, or it would come up under the finger that is reaching for the second.
    !state.draft.card && !state.view.lanes && state.view.game.stage !== "card" && nextStep("Deal the hands", { type: "close_bets" }, { off: !state.cards.bets.length }),
    fold("no bet", "Act with no bet", rows(state, present(state).filter(([number]) => !betOf(state, number)), verdictRow)),
    state.cards.bets.length > 0 && fold("items", "Items", itemButtons(state, unsafeSeats(state.cards.bets), "safe")));

/** @param {State} state */
export function verdictsPanel(state) {
  const { cards, draft, stakes } = state;
  const acts = (number) => !cards.bets.length || betOf(state, number) || draft.marks.some((each) => each.seat === number);
  const others = present(state).filter(([number]) => !acts(number));
  return h("section.panel.step", { "data-key": "verdicts", "aria-label": "Verdicts" },
    h("h2", cards.bets.length ? "How did each hand go?" : "A hand with no bets"),
    rows(state, present(state).filter(([number]) => acts(number)), verdictRow),
    !draft.card && state.view.game.stage === "verdicts" && nextStep(cards.bets.length ? "Pay out" : "Settle", { type: "settle" }),
    amendOffer(state),
    cards.bets.length > 0 && fold("more", "Items and late bets", itemButtons(state, unsafeSeats(cards.bets), "safe"), stakes > 0 && rows(state, others, betRow)));
}
