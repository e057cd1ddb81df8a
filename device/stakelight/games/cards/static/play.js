// The Play tab. In a game it shows one step at a time, and the step that is likely to come next is first.

import { button, chips, fold, h, panel, send, sendAndSay } from "/static/js/kit.js";
import { betsPanel, verdictsPanel } from "./action.js";
import { byHand, groupAction, lost, waiting } from "./complications.js";
import { countField } from "./counts.js";
import { downtimePanel } from "./downtime.js";
import { following, lanesPanel } from "./lanes.js";
import { placePanel } from "./limbs.js";
import { cardIsLate, owedPanel } from "./owed.js";
import { deaths, partyPanel } from "./party.js";
import { cardResult } from "./results.js";
import { gameOver, nextScene, sceneWon } from "./scenes.js";
import { cardPanel, correctButton, corrections, lastAction } from "./showdown.js";
import { present, stackMeter } from "./standing.js";
import { startButton, startForm } from "./start.js";

/** @param {State} state */
export const play = (state, otherGame) => (state.view.game ? inGame : onlyComplications)(state, otherGame).map((column) => h("div.stack", column));

/** @param {State} state */
const pauseButton = ({ settings: { camera_paused: paused } }) =>
  button(paused ? "Resume the camera" : "Pause the camera", { type: "change_settings", camera_paused: !paused });

const shuffleButton = () => button("Deck shuffled", () => sendAndSay({ type: "shuffle" }));

/** @param {State} state */
const lostPanel = (state) => state.lost.length > 0 && panel("Lost opportunities", lost(state));

/** @param {State} state */
const onlyComplications = (state, otherGame) => [
  [
    lanesPanel(state),
    state.draft.card && waiting(state),
    owedPanel(state),
    h("section.panel.stack", { "data-key": "result", "aria-label": "The last result" },
      cardResult(state, state.result && h("p.prompt", state.view.result.prompt)),
      state.cards.showdown?.card && [h("div.choice", correctButton(state)), corrections(state)],
      !state.result && startButton(state, "Start a game"),
      !state.result && startForm(state)),
    h("div.two", counter("Stakes", "stakes", state.stakes), counter("Dealer's stack", "dealer_stack", state.dealer_stack)),
    groupAction(state),
  ],
  [
    panel("Complication by hand", byHand(state)),
    partyPanel(state),
    lostPanel(state),
    h("div.row", button("New scene", () => sendAndSay({ type: "new_scene" })), shuffleButton(), pauseButton(state), state.result && startButton(state, "Start a game"), otherGame),
    state.result && startForm(state),
  ],
];

function counter(name, key, number) {
  const move = (by, label, said) =>
    button(label, () => send(() => ({ type: "move_chips", stakes: key === "stakes" ? by : 0, dealer_stack: key === "stakes" ? 0 : by })), { name: `${name}: ${said}`, off: number + by < 0, repeats: true });
  return h("div.panel", chips(name, number, key === "stakes" ? "stakes" : "dealer", h("div.two", move(-1, "−", "one less"), move(1, "+", "one more"))));
}

/** A card that is owed, or has just been drawn late, comes before the step. Whatever else is owed can wait. @param {State} state */
const owesCard = ({ view, result }) => result?.late || view.owed.some(({ kind }) => kind === "card");

/** @param {State} state */
const inGame = (state, otherGame) => [
  [standing(state), lanesPanel(state), state.draft.card && waiting(state), owesCard(state) && owedPanel(state), steps(state), !owesCard(state) && owedPanel(state)],
  [partyPanel(state), lostPanel(state), gamePanel(state, otherGame)],
];

/** Everyone's effort is here whenever the step below has no row for each of them. @param {State} state */
function standing(state) {
  const { stage, stacks } = state.view.game;
  const effort = ([, seat]) => h("li.effort", seat.character.name, ": ", h("b", seat.effort));
  return h("section.panel.standing", { "data-key": "standing", "aria-label": "How the game stands" },
    h("p.counter.stakes", h("span.label", "Stakes"), " ", h("b", state.stakes)),
    h("div.meters", stacks.map((stack) => stackMeter(state, stack))),
    ["verdicts", "card", "scene won"].includes(stage) && h("ul.efforts", { "aria-label": "Effort" }, present(state).map(effort)));
}

/** A first bet changes nothing above the bets, so that no row moves while the next is being tapped. @param {State} state */
function steps(state) {
  switch (state.view.game.stage) {
    case "verdicts":
      return verdictsPanel(state);
    case "card":
      return [cardIsLate(state) ? lastAction(state) : cardPanel(state), state.cards.bets.some(({ bet }) => bet) && betsPanel(state)];
    case "scene won":
      return [state.cards.showdown?.card && lastAction(state, true), deaths(state), sceneWon(state), placePanel(state), !state.cards.showdown?.card && lastAction(state)];
    case "downtime":
      return [deaths(state), downtimePanel(state), placePanel(state), lastAction(state)];
    case "won":
    case "lost":
      return [gameOver(state), lastAction(state)];
    default:
      return [lastAction(state, true), deaths(state), placePanel(state), state.stakes || state.cards.bets.some(({ bet }) => bet) ? betsPanel(state) : [panel("The next scene", nextScene(state, true)), !following(state) && verdictsPanel(state)]];
  }
}

/** @param {State} state */
function gamePanel(state, otherGame) {
  const { stage, stacks } = state.view.game;
  const over = stage === "won" || stage === "lost";
  return panel("The game",
    h("div.choice",
      pauseButton(state),
      !state.cards.downtime && !over && stage !== "scene won" && button("End the scene", { type: "end_scene" }),
      !state.rules.cards.shuffle_every_action && shuffleButton()),
    h("div",
      fold("counts", h("b", "Set a count"),
        countField("Stakes", "Stakes", state.stakes, { count: "stakes" }),
        stacks.map(({ name, chips, count }) => countField(name, name, chips, { count })),
        h("p.soft.small", "Each player's effort is under their name, in The party.")),
      fold("by hand", h("b", "Complication by hand"), byHand(state)),
      fold("evening", h("b", "Evenings and games"),
        button(`New evening: ${state.view.numbers.full_effort} effort each`, () => sendAndSay({ type: "new_evening" })),
        !over && [startButton(state, "Start a new game"), startForm(state)],
        button("Put the game away", () => sendAndSay({ type: "end_game" })),
        otherGame)));
}
