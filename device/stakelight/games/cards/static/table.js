// The table view's sections.

import { cardName, chips, h } from "/static/js/kit.js";
import { figure, markOf } from "./figure.js";
import { following, hands } from "./lanes.js";
import { cardResult, kindOf, markText, opportunity, unplaced } from "./results.js";
import { activityText, betOf, paidLines, stackMeter, stageWords } from "./standing.js";

const ENDINGS = { "scene won": "won", won: "won", lost: "lost" };

/** The last action stays on show until the next one's hands are dealt. @param {State} state */
function now(state) {
  const { game, lanes } = state.view;
  const judged = lanes?.stage === "judged" && state.view.paid_already && !ENDINGS[game?.stage];
  if (following(state) || judged) return [h("div.stage", h("h2", lanes.prompt)), hands(state)];
  if (!game) return cardResult(state);
  const showdown = !["verdicts", "downtime"].includes(game.stage) && state.cards.showdown;
  const [title, text] = stageWords(state);
  const ending = ENDINGS[game.stage];
  const stage = h(`div.stage.${ending ?? ""}`, h("h2", title), h("p.soft", text));
  if (showdown?.card || state.result?.late) return [ending && stage, cardResult(state)];
  return [stage, showdown && h("ul.effects.paid", paidLines(state).map((line) => h("li", line)))];
}

/** A line for each condition, which is also the key to the picture's marks. @param {Seat} own @param {Cards.LimbView[]} body */
function hurts(own, body) {
  const limbs = body.filter((limb) => limb.levels).sort((one, other) => other.levels - one.levels);
  const line = (alike) => h("li", markOf(alike[0]), h("b", alike[0].condition), " ", alike.map((limb) => limb.limb).join(", "));
  const loose = [true, false].filter((vital) => !own.dead && unplaced(own, vital));
  return h("ul.hurts",
    [...new Set(limbs.map((limb) => limb.condition))].map((condition) => line(limbs.filter((limb) => limb.condition === condition))),
    loose.map((vital) => h(vital ? "li.complication" : "li", h("b", unplaced(own, vital)), ` ${kindOf(vital)} to place`)));
}

/** @param {State} state */
function seat(state, number) {
  const { view, draft, seats } = state;
  const [own, body] = [seats[number], view.bodies[number]];
  const hand = betOf(state, number);
  const doing = [hand?.bet > 0 && `bet ${hand.bet}`, ...draft.marks.filter((mark) => mark.seat === number).map(markText), activityText(state, number)];
  return h(own.away || own.dead ? "li.away" : "li",
    h("h3", own.character.name, own.dead ? " (dead)" : own.away && " (away)"),
    h("div.about",
      figure(own, body),
      h("div.facts",
        view.game && h("p.effort", h("b", own.effort), " ", h("span", "effort")),
        h("div.tags", doing.filter(Boolean).map((text) => h("span.tag.warn", text))),
        own.injuries.length ? hurts(own, body) : !view.game && h("p.soft.small", "Unhurt"))));
}

/** @param {State} state */
export function table(state) {
  const { draft, lost, seats, view: { game } } = state;
  return [
    h("section.now", { "aria-label": "The last result" },
      now(state),
      draft.card && h("p.tag.warn", `Waiting: ${cardName(draft.card)}`),
      state.view.owed.filter((own) => !own.at_hand || following(state)).map(({ text }) => h("p.tag.warn", `Owed: ${text}`)),
      draft.joker && h("p.tag.warn", "A joker: draw again")),
    h("section.counts", { "aria-label": "Chips" },
      chips("Stakes", state.stakes, "stakes"),
      game ? h("div.meters", game.stacks.map((stack) => stackMeter(state, stack))) : chips("Dealer's stack", state.dealer_stack, "dealer"),
      lost.length > 0 && h("div.chances", h("h2.label", "Lost opportunities"), h("ul", lost.map((each) => h("li", opportunity(each)))))),
    h("ul.seats.bodies", { "aria-label": "Seats", style: { "--across": seats.length > 5 ? Math.ceil(seats.length / 2) : seats.length } },
      seats.map((_, number) => seat(state, number))),
  ];
}
