// What the simulator page says about the card game.

import { controls, lanesHint, target } from "./dealing.js";
import { sceneStack } from "./standing.js";

/** @type {Simulated["guide"]} */
const guide = [
  {
    title: "Take a risk",
    text: "Deal a card into the unsafe half. The camera reads it, and its suit names the complication.",
    happened: (state) => state.result !== null,
  },
  {
    title: "Say who failed",
    text: "Press 1 and 3 to mark those seats, then deal into the safe half. Only they can be hurt.",
    happened: (state) => state.result?.failed.length > 0,
  },
  {
    title: "Change your mind",
    text: "Press + for a chip on the stakes, and watch the lights. UNDO takes back anything.",
    happened: (state) => state.can_redo,
  },
  {
    title: "Play a whole game",
    text: "Hold GO, choose Game and press GO. Now a seat's key bets a chip, and GO is always the next step.",
    happened: (state) => state.cards.showdown?.hands.some((hand) => hand.bet > 0),
  },
  {
    title: "Let it read the hands",
    text: "Press Play with lanes, then Deal. Hit or stand, and reveal: the box pays out by itself.",
    happened: (state) => Boolean(state.cards.showdown?.deal),
  },
];

const HINTS = {
  idle: "Press a seat's number once for each chip that they bet.",
  bets: "When the bets are in, press GO and play the hands.",
  verdicts: "Press the number of each who failed, then GO to pay out.",
  card: "Deal a card into the action's half. Hold a seat's number first to save a failure.",
  "scene won": "The scene is won. GO takes a chip off the stack, and − leaves it.",
  downtime: "Press a seat's number for their activity, or GO for the next scene.",
  won: "GO leads to a new game.",
  lost: "GO leads to a new game.",
};

/** @param {State} state */
function hint({ view: { game, due }, stakes }) {
  if (game?.stage === "idle" && !stakes) return "GO starts the next scene.";
  if (game?.stage === "card" && due !== "yes") return `Deal a card if the action was unsafe. If it was safe, ${stakes ? "go on to the next bets" : "press −"}.`;
  return HINTS[game?.stage];
}

/** @param {State} state */
function stackEnd(state) {
  if (!state.view.game) return `Dealer's stack ${state.dealer_stack}`;
  const { name, chips, limit } = sceneStack(state);
  return `${name} ${chips}, lost at ${limit}`;
}

/** @type {Simulated} */
export const simulator = {
  intro: "Lay a card in the tray. The box reads it, names the complication and keeps the stakes.",
  ends: (state) => [`Stakes ${state.stakes}`, stackEnd(state)],
  legend: "stakes · hold: dealer's stack",
  hint: (state) => lanesHint(state) ?? hint(state),
  deck: ({ view }) => Object.values(view.suits).reduce((sum, left) => sum + left),
  controls,
  target,
  guide,
};
