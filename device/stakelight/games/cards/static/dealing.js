// Playing blackjack in the simulator's drawn lanes. The page only moves cards: every total is the camera's reading.

import { h } from "/static/js/kit.js";
import { layoutCommand } from "./lanes.js";
import { present } from "./standing.js";

const DEALER = 0;
const USUAL_PLAYERS = 2;
const BEST = 21;

const LANDING_MS = 15000;

/**
 * The deal that this page is playing, which comes `after` the deal of that number. It has `sent` so many face-up cards to each lane.
 * While it is `landing`, its first card is on its way to the camera.
 * @type {{after: number, lanes: number[], sent: Record<number, number>, stood: number[], revealed: boolean, landing: boolean} | null}
 */
let round = null;
/** The campaign and the connection that `round` was counted in. */
let counted = { campaign: "", connection: 0 };

/** @param {State} state */
const lastDeal = ({ deals }) => deals[deals.length - 1]?.number ?? 0;

const sendCard = (act, lane, more) => act("deal", { lane: lane || "dealer", ...more });

function hit(act, lane) {
  round.sent[lane] = (round.sent[lane] ?? 0) + 1;
  sendCard(act, lane);
}

/** To whoever has bet, or else to the first few who can. @param {State} state @param {SimulatorPage} simulatorpage */
function deal(state, { act, redraw }) {
  const betting = state.view.lanes.stage === "dealing" ? [] : state.cards.bets.map(({ seat }) => seat);
  const able = present(state).sort(([, one], [, other]) => Number(!one.effort) - Number(!other.effort)).slice(0, USUAL_PLAYERS).map(([seat]) => seat);
  const lanes = (betting.length ? betting : able).map((seat) => seat + 1).sort();
  const begun = { after: lastDeal(state), lanes, sent: { [DEALER]: 0 }, stood: [], revealed: false, landing: true };
  round = begun;
  // The cards may never be seen: the camera can be paused, or the tray cleared.
  setTimeout(() => ((begun.landing = false), redraw()), LANDING_MS);
  act("shuffle", {});
  for (const lane of lanes) hit(act, lane);
  sendCard(act, DEALER, { face_down: true });
  for (const lane of [...lanes, DEALER]) hit(act, lane);
}

/** Whether the camera has read every card that was sent. @param {State} state */
function caughtUp({ deals }) {
  const last = deals[deals.length - 1];
  return last?.number > round.after && Object.entries(round.sent).every(([lane, count]) => last.lying[lane]?.cards?.length >= count);
}

/** A page that is opened in mid-hand takes the hands up as they lie. @param {State} state */
function takeUp({ deals, view: { lanes: { lanes } } }, stood) {
  const playing = lanes.map((_, lane) => lane).filter((lane) => lane !== DEALER && lanes[lane].cards.length);
  const sent = Object.fromEntries([DEALER, ...playing].map((lane) => [lane, lanes[lane].cards.length]));
  return { after: deals[deals.length - 1].number - 1, lanes: playing, sent, stood, revealed: sent[DEALER] > 1, landing: false };
}

/** The page's count of cards is void after a restart, in another campaign, and once another hand has been dealt. @param {State} state @param {number} connection */
function follow(state, connection) {
  const { campaign } = state;
  const own = round && campaign === counted.campaign && lastDeal(state) <= round.after + 1 ? round : null;
  const recount = connection !== counted.connection;
  counted = { campaign, connection };
  round = own && !recount ? own : state.view.lanes?.stage === "dealing" ? takeUp(state, own?.stood ?? []) : null;
}

/** @param {State} state @param {SimulatorPage["command"]} command */
async function playWithLanes(state, command) {
  await command(layoutCommand(true));
  if (!state.view.game) await command({ type: "start_game" });
}

/** Whether sweeping the lanes, which says that the action was safe, would win the scene. @param {State} state */
const winsIfSafe = ({ view, stakes, cards }) => view.lanes.stage === "judged" && cards.contested && !stakes && view.paid_already && view.due === "if unsafe";

/** `act` works the drawn tray and `command` the table. This also makes the dealer's draws, once the hole card is up. @param {State} state @param {SimulatorPage} page */
export function controls(state, page) {
  const { act, command, redraw, connection } = page;
  const button = (label, on, action, kind = "") =>
    h(`button.${on ? kind : ""}`, { "aria-disabled": !on || null, onclick: () => on && (action(), redraw()) }, label);
  const { lanes } = state.view;
  if (!lanes) {
    round = null;
    return h("div.row", button("Play with lanes", true, () => playWithLanes(state, command)), h("p.soft.small.grow", "Blackjack hands, read and paid with no presses."));
  }
  const dealing = lanes.stage === "dealing" && !state.question;
  follow(state, connection);
  const ready = dealing && caughtUp(state);
  if (ready && round.revealed && lanes.dealer_draws) hit(act, DEALER);
  const turn = ready && !round.revealed && round.lanes.find((lane) => !round.stood.includes(lane) && lanes.lanes[lane]?.total < BEST);
  const name = turn ? lanes.lanes[turn].name : "";
  function reveal() {
    round.revealed = true;
    round.sent[DEALER] += 1;
    act("reveal", {});
  }
  const landing = round?.landing && lanes.stage !== "dealing" && lastDeal(state) <= round.after;
  const due = lanes.stage === "judged" && state.view.paid_already && state.view.due === "yes";
  const won = state.view.game?.stage === "scene won";
  return h("div.blackjack", { role: "group", "aria-label": "Blackjack" },
    winsIfSafe(state)
      ? button("Safe", true, () => act("shuffle", {}), "primary")
      : button("Deal", !landing && !won, () => deal(state, page), lanes.stage === "dealing" || due ? "" : "primary"),
    button(name ? ["Hit ", h("small", name)] : "Hit", Boolean(turn), () => hit(act, turn), "primary"),
    button("Stand", Boolean(turn), () => round.stood.push(turn), "primary"),
    button("Reveal", ready && !round.revealed, reveal, turn ? "" : "primary"),
    button("Halves", true, () => command(layoutCommand(false)), "quiet"));
}

/** Where a card goes that is dropped at a place in the picture, if that is not one of two halves side by side. @param {State} state */
export function target({ view, settings }, across, down) {
  if (!view.lanes) return null;
  const lane = Math.floor(across * (view.lanes.lanes.length + 1));
  if (lane < view.lanes.lanes.length) return { lane: lane || "dealer" };
  return { half: down < 0.5 === settings.tray_swapped ? "unsafe" : "safe" };
}

/** @param {State} state */
export function lanesHint(state) {
  const { lanes, game, due, paid_already: awaited } = state.view;
  if (!lanes || ["scene won", "downtime", "won", "lost"].includes(game?.stage)) return null;
  if (winsIfSafe(state)) return "The stakes are gone. If the action was safe, press Safe, and the scene is won. If not, deal its card.";
  if (lanes.stage !== "judged" && awaited && due === "yes") return "A complication is still owed: deal its card, safe or unsafe.";
  if (lanes.stage === "empty" && game && !state.stakes) return "GO starts the next scene.";
  if (lanes.stage === "empty") return "Press Deal. To choose who plays, press their numbers first: each press bets a chip.";
  if (lanes.stage !== "judged") return `${lanes.prompt}.`;
  if (!awaited || due === "no") return "Press Deal for the next action.";
  return due === "yes" ? "Someone failed: deal the complication card, safe or unsafe." : "If the action was unsafe, deal its card. Otherwise press Deal.";
}
