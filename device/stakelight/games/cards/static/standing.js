// How a game stands: its stacks, everyone's effort, and what the table is doing. All of it is read-only.

import { count, h } from "/static/js/kit.js";
import { ratingText } from "./sheet.js";

const MOST_NOTCHES = 24;

/** @param {State} state */
export const sceneStack = ({ cards, view }) => view.game.stacks[cards.on_second ? 1 : 0];

/** A track from won to lost, with a notch for each chip and a tick where the stack began. Of two, the scene's is pointed at. @param {State} state @param {Cards.StackView} stack */
export function stackMeter(state, stack) {
  const { name, chips, limit, ending } = stack;
  const near = ending ? `${name} is ${ending}` : `${chips} from won, ${limit - chips} from lost`;
  const role = state.view.game.stacks.length === 1 ? "" : stack === sceneStack(state) ? "played" : "resting";
  const style = { "--share": Math.min(1, chips / limit), "--notches": limit > MOST_NOTCHES ? 2 : limit };
  return h(`div.meter.${role}.${ending ?? ""}`, { role: "meter", "aria-label": role === "played" ? `${name}, in this scene` : name, "aria-valuemin": 0, "aria-valuemax": limit, "aria-valuenow": Math.min(chips, limit), "aria-valuetext": near },
    h("p", h("span.label", name), h("b", chips)),
    h("div.gauge", { style }, h("i")),
    h("p.ends", h("span", ending === "won" ? "Won" : "Won at 0"), h("span", ending === "lost" ? "Lost" : `Lost at ${limit}`)));
}

/** A seat's name over its effort. @param {Seat} seat */
export const who = (seat, ...more) =>
  h("div.who", h("h3", seat.character.name), h("p.effort", h("b", seat.effort), " effort", more));

/** @param {State} state */
export const present = ({ seats }) => [...seats.entries()].filter(([, seat]) => !seat.away && !seat.dead);

/** @param {State} state */
export const betOf = ({ cards }, number) => cards.bets.find((hand) => hand.seat === number);

/** @param {State} state */
export const tallyText = (state) => {
  const { tally, tally_second: second, stacks } = state.view.game;
  return tally ? `${stacks[second ? 1 : 0].name} ${tally > 0 ? "gains" : "loses"} ${count(Math.abs(tally), "chip")} when downtime ends.` : "As it stands, downtime leaves the stack alone.";
};

const DID = { rest: "Rested", heal: "Heal", scrounge: "Scrounge" };

/** What a seat did in downtime, if it has had its turn. @param {State} state */
export function activityText({ cards }, number) {
  const done = cards.downtime?.done.find((activity) => activity.seat === number);
  return done && [DID[done.kind], done.outcome].filter(Boolean).join(": ");
}

/** The last showdown, a line for each hand. @param {State} state */
export function paidLines({ cards: { showdown }, seats, view }) {
  const saved = ({ saver, saved }) => saved > 0 && `. ${seats[saver]?.character.name ?? "Someone"} pays ${saved} to save it`;
  return showdown.hands.map((hand, index) => [view.game.paid[index], hand.rating && ` (${ratingText(seats[hand.seat].character, hand.rating)})`, saved(hand), hand.made_safe && `. ${hand.item || "An item"} made it safe`].filter(Boolean).join(""));
}

/** A headline and a line under it, for what the table is doing now. @param {State} state */
export function stageWords(state) {
  const { view, stakes, scene, cards } = state;
  const { stacks, stage } = view.game;
  const first = stacks.find(({ ending }) => ending === stage) ?? stacks[0];
  const betting = ["Place your bets", `Bet 1 to ${stakes}. A success takes its payout off the stakes.`];
  return {
    idle: stakes ? betting : ["Between scenes", "With no stakes, hands are played with no bets."],
    bets: betting,
    verdicts: ["The hands are dealt", "Nearer 21 than the dealer succeeds."],
    card: view.due === "yes" ? ["A card is due", "Saves and items come before it."] : ["A card, if unsafe", "A safe success brings no complication."],
    "scene won": [`Scene ${scene} is won`, "The stakes are gone."],
    downtime: ["Downtime", cards.downtime && tallyText(state)],
    won: ["The game is won", `${first.name} is down to 0.`],
    lost: ["The game is lost", `${first.name} has reached ${first.limit}.`],
  }[stage];
}
