// A player's own page: what the table is waiting for, their hand, their choices and their sheet.

import { button, count, h, panel } from "/static/js/kit.js";
import { addChips, ratingList } from "./action.js";
import { rest } from "./downtime.js";
import { figure } from "./figure.js";
import { following, hands } from "./lanes.js";
import { buyIn } from "./limbs.js";
import { opened, opener } from "./opened.js";
import { cardFace, cardResult, injuries } from "./results.js";
import { printButton, sheetView } from "./sheet.js";
import { itemChoices, saving } from "./spending.js";
import { activityText, betOf, paidLines, stackMeter, stageWords } from "./standing.js";

/** @param {State} state @param {number} seat */
function waitingFor(state, seat) {
  const { view, seats } = state;
  if (seats[seat].dead) return ["Your character is dead", "The GM can bring in a new one for you."];
  if (seats[seat].away) return ["You are away", "The GM can bring you back."];
  if (following(state)) return [view.lanes.prompt, view.game && state.stakes > 0 && "A bet can be raised until the dealer's hand is finished."];
  return view.game ? stageWords(state) : ["No game is started", "The box only resolves complications."];
}

/** @param {State} state @param {number} seat */
function standing(state, seat) {
  const { view, seats, stakes } = state;
  const [title, text] = waitingFor(state, seat);
  return h("section.panel.stack", { "data-key": "standing", "aria-label": "How the game stands" },
    h("div", { role: "status" }, h("h2", title), h("p.soft.small", text)),
    view.game && h("div.standing.own",
      h("p.counter.mine", h("span.label", "Effort"), " ", h("b", seats[seat].effort)),
      h("p.counter.stakes", h("span.label", "Stakes"), " ", h("b", stakes)),
      h("div.meters", view.game.stacks.map((stack) => stackMeter(state, stack)))));
}

/** @param {State} state @param {number} seat */
function betting(state, seat) {
  const { most_bet: most, must_buy_in: broke } = state.view.game.efforts[seat];
  const bet = betOf(state, seat)?.bet ?? 0;
  const buying = "buy in";
  if (broke) {
    return panel("No effort left", opener("Buy in", buying, { values: { chosen: [] }, kind: "suggested" }), opened(buying) && buyIn(state, seat, opened(buying)));
  }
  return h("section.panel.stack", { "data-key": "bet", "aria-label": "Your bet" },
    h("div.wager",
      button("−", () => addChips(seat, -1), { name: "Lower the bet", off: !bet, repeats: true }),
      h("p.bet", { role: "status" }, h("small", "Your bet "), h("b", bet)),
      button(bet ? "Raise" : "Bet 1", () => addChips(seat, 1), { kind: "primary", off: bet >= most, repeats: true })),
    ratingList(state, seat, true));
}

/** @param {State} state @param {number} seat */
function resting(state, seat) {
  const did = activityText(state, seat);
  return panel("Downtime", did ? h("p", `${did}.`) : [h("div.field", "Rest for", rest(state, seat)), h("p.soft.small", "To heal or scrounge instead, ask the dealer for a hand.")]);
}

/** @param {State} state @param {number} seat */
function lanes(state, seat) {
  const { cards, total, bust } = state.view.lanes.lanes[seat + 1];
  return h("section.panel.step.dealt", { "data-key": "lanes", "aria-label": "The hands" },
    cards.length > 0 && h("div.mine", { role: "group", "aria-label": "Your hand" },
      h("div.faces", cards.map(({ rank, suit, court }) => cardFace({ rank: rank ?? (court ? "10" : "?"), suit }))),
      h("p.counter", h("span.label", bust ? "Bust" : "You have"), " ", h("b", total ?? "?"))),
    hands(state));
}

/** The last action, with the saves and items that could still change it. @param {State} state @param {number} seat */
function lastAction(state, seat, able) {
  const { view, cards: { showdown }, seats, result } = state;
  const card = result && (!view.game || showdown?.card || result.late) && cardResult(state);
  if (!view.game) return card && h("section.panel.step", { "data-key": "result", "aria-label": "The last result" }, card);
  const line = (text, failed) => h("li", h("p.grow", text), able && saving(state, failed, seat));
  const earlier = view.game.saves.filter(({ hand }) => showdown?.hands.find((own) => own.seat === hand.seat)?.outcome !== "fail");
  const lines = [
    ...earlier.map(({ hand }) => line(`${seats[hand.seat].character.name} failed earlier`, hand.seat)),
    ...(showdown ? paidLines(state).map((text, index) => line(text, showdown.hands[index].outcome === "fail" ? showdown.hands[index].seat : null)) : []),
  ];
  return (card || lines.length > 0) && h("section.panel.step", { "data-key": "result", "aria-label": "The last result" }, h("ul.hands", lines), card);
}

/** A spent item is gone until a rest, so choosing one takes two taps. @param {State} state @param {number} seat */
function spending(state, seat) {
  const { items } = state.seats[seat].character;
  const uses = items.length && items.every(({ spent }) => spent) ? [] : state.view.game.efforts[seat].item_uses;
  const key = (use) => `item ${use} ${state.cards.actions}`;
  const use = uses.find((own) => opened(key(own)));
  return uses.length > 0 && h("section.panel.stack", { "data-key": "items", "aria-label": "Items" },
    h("div.field", "Spend an item to", h("div.choice", uses.map((own) => opener(own === "safe" ? "Be safe" : `Prevent ${state.result.effect.name}`, key(own))))),
    use && h("div.choice", { "data-answer": true }, itemChoices(state, seat, use, (item) => `Spend ${item || "an item"}`)));
}

/** @param {State} state @param {number} seat */
function sheet(state, seat) {
  const [own, body] = [state.seats[seat], state.view.bodies[seat]];
  const loose = own.injuries.filter(({ limb }) => !limb).reduce((sum, { levels }) => sum + levels, 0);
  return panel("Your sheet",
    h("div.row.body", figure(own, body), h("div.grow", injuries(own, body), loose > 0 && !own.dead && h("p.soft.small", `The dealer places ${count(loose, "level")}.`))),
    sheetView(own.character) || h("p.soft.small", "You have no ratings or items yet. Add them under Your character, or play without."),
    printButton(state, [seat], "Print the sheet"));
}

/** @param {State} state @param {number} seat */
export function player(state, seat) {
  const { view, seats, cards, stakes } = state;
  const able = Boolean(view.game) && !seats[seat].dead && !seats[seat].away;
  const turn = able && (cards.downtime ? resting(state, seat) : (stakes > 0 || betOf(state, seat)?.bet > 0) && betting(state, seat));
  const saveFirst = view.game?.stage === "card" && view.due === "yes";
  return h("div.stack",
    standing(state, seat),
    !saveFirst && turn,
    view.lanes && view.lanes.stage !== "empty" && lanes(state, seat),
    lastAction(state, seat, able),
    able && spending(state, seat),
    saveFirst && turn,
    view.owed.length > 0 && panel("Still owed", h("ul.effects", view.owed.map(({ text }) => h("li", text)))),
    sheet(state, seat));
}
