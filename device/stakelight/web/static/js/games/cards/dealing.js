// Playing blackjack in the simulator's drawn lanes. The page only moves cards: every total is the camera's reading.

import { h } from "../../dom.js";
import { layoutCommand } from "./lanes.js";
import { present } from "./standing.js";

const DEALER = 0;
const USUAL_PLAYERS = 2;
const BEST = 21;

/** The deal that this page began: how many face-up cards it has sent to each lane, and the lanes that stand. */
let round = null;

const sendCard = (act, lane, more) => act("deal", { lane: lane || "dealer", ...more });

function hit(act, lane) {
  round.sent[lane] = (round.sent[lane] ?? 0) + 1;
  sendCard(act, lane);
}

/** To whoever has bet, or else to the first few who can. */
function deal(state, act) {
  const betting = state.view.lanes.stage === "dealing" ? [] : state.cards.bets.map(({ seat }) => seat);
  const able = present(state).sort(([, one], [, other]) => !one.effort - !other.effort).slice(0, USUAL_PLAYERS).map(([seat]) => seat);
  const lanes = (betting.length ? betting : able).map((seat) => seat + 1).sort();
  round = { after: state.deals[state.deals.length - 1]?.number ?? 0, lanes, sent: { [DEALER]: 0 }, stood: [], revealed: false };
  act("shuffle", {});
  for (const lane of lanes) hit(act, lane);
  sendCard(act, DEALER, { face_down: true });
  for (const lane of [...lanes, DEALER]) hit(act, lane);
}

/** Whether the camera has read every card that was sent. */
function caughtUp({ deals }) {
  const last = deals[deals.length - 1];
  return last?.number > round.after && Object.entries(round.sent).every(([lane, count]) => last.lying[lane]?.cards?.length >= count);
}

/** A page that is opened in mid-hand takes the hands up as they lie. */
function takeUp({ deals, view: { lanes: { lanes } } }) {
  const playing = lanes.map((_, lane) => lane).filter((lane) => lane !== DEALER && lanes[lane].cards.length);
  const sent = Object.fromEntries([DEALER, ...playing].map((lane) => [lane, lanes[lane].cards.length]));
  return { after: deals[deals.length - 1].number - 1, lanes: playing, sent, stood: [], revealed: sent[DEALER] > 1 };
}

async function playWithLanes(state, command) {
  await command(layoutCommand(true));
  if (!state.view.game) await command({ type: "start_game" });
}

/** `act` works the drawn tray and `command` the table. This also makes the dealer's draws, once the hole card is up. */
export function controls(state, { act, command, redraw }) {
  const button = (label, on, action, kind = "") =>
    h(`button.${on ? kind : ""}`, { "aria-disabled": !on || null, onclick: () => on && (action(), redraw()) }, label);
  const { lanes } = state.view;
  if (!lanes) {
    round = null;
    return h("div.row", button("Play with lanes", true, () => playWithLanes(state, command)), h("p.soft.small.grow", "Blackjack hands, read and paid with no presses."));
  }
  const dealing = lanes.stage === "dealing" && !state.question;
  if (dealing && !round) round = takeUp(state);
  const ready = dealing && caughtUp(state);
  if (ready && round.revealed && lanes.dealer_draws) hit(act, DEALER);
  const turn = ready && !round.revealed && round.lanes.find((lane) => !round.stood.includes(lane) && lanes.lanes[lane]?.total < BEST);
  const name = turn ? lanes.lanes[turn].name : "";
  function reveal() {
    round.revealed = true;
    round.sent[DEALER] += 1;
    act("reveal", {});
  }
  const landing = round && lanes.stage !== "dealing" && !(state.deals[state.deals.length - 1]?.number > round.after);
  const due = lanes.stage === "judged" && state.view.paid_already && state.view.due === "yes";
  return h("div.blackjack", { role: "group", "aria-label": "Blackjack" },
    button("Deal", !landing, () => deal(state, act), lanes.stage === "dealing" || due ? "" : "primary"),
    button(name ? ["Hit ", h("small", name)] : "Hit", Boolean(turn), () => hit(act, turn), "primary"),
    button("Stand", Boolean(turn), () => round.stood.push(turn), "primary"),
    button("Reveal", ready && !round.revealed, reveal, turn ? "" : "primary"),
    button("Halves", true, () => command(layoutCommand(false)), "quiet"));
}

/** Where a card goes that is dropped at a place in the picture, if that is not one of two halves side by side. */
export function target({ view, settings }, across, down) {
  if (!view.lanes) return null;
  const lane = Math.floor(across * (view.lanes.lanes.length + 1));
  if (lane < view.lanes.lanes.length) return { lane: lane || "dealer" };
  return { half: down < 0.5 === settings.tray_swapped ? "unsafe" : "safe" };
}

export function lanesHint({ view: { lanes, game, due, paid_already: awaited } }) {
  if (!lanes || ["scene won", "downtime", "won", "lost"].includes(game?.stage)) return null;
  if (lanes.stage === "empty") return "Press Deal. To choose who plays, press their numbers first: each press bets a chip.";
  if (lanes.stage !== "judged") return `${lanes.prompt}.`;
  if (!awaited || due === "no") return "Press Deal for the next action.";
  return due === "yes" ? "Someone failed: deal the complication card, safe or unsafe." : "If the action was unsafe, deal its card. Otherwise press Deal.";
}
