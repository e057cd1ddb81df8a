// The open game, as the pages know it.

import { h, seatList } from "/static/js/kit.js";
import { character } from "./character.js";
import { odds } from "./odds.js";
import { play, player } from "./play.js";
import { counter, heldCards, lastResult, nameOf, turnOrder } from "./results.js";

/** @param {State} state */
const table = (state) => [
  h("section.now", { "aria-label": "The last roll or card" }, lastResult(state)),
  h("section.counts", { "aria-label": "The counter and the order of turns" },
    (state.open.counter.value > 0 || state.open.counter.size > 0) && counter(state),
    state.open.order && state.open.last !== "order" && h("div.counter", h("p.label", "Turns"), turnOrder(state))),
  seatList(state.seats, (seat) => [state.open.up?.seat_id === seat.id && h("span.tag.warn", "Up"), heldCards(state, seat.id)]),
];

/** @param {State} state */
function zones(state) {
  if (state.open.reads === "dice") return [];
  if (state.settings.tray_layout !== "lanes") return ["Cards", "Cards"];
  return ["Table", ...state.seats.map((seat) => seat.character.name), ["Cards", "Cards"]];
}

/** @param {State} state */
const inLanes = (state) => zones(state).length > 2;

/** @type {Simulated["controls"]} */
function controls(state, { act, command }) {
  async function deal() {
    await act("sweep", {});
    for (const [number, seat] of state.seats.entries()) if (!seat.away) await act("deal", { lane: number + 1 });
  }
  const shuffle = () => act("shuffle", {}).then(() => command({ type: "shuffle_deck" }));
  const lanes = () => command({ type: "change_settings", tray_layout: inLanes(state) ? "halves" : "lanes" });
  return h("div.row",
    h("button", { onclick: lanes, "aria-pressed": inLanes(state) }, "Lanes"),
    inLanes(state) && h("button", { onclick: deal }, "Deal for turns"),
    h("button", { onclick: shuffle }, "Shuffle, and tell the box"));
}

/** @type {Simulated["target"]} */
function target(state, across) {
  const lane = Math.floor(across * zones(state).length);
  return inLanes(state) && lane <= state.seats.length ? { lane: lane || "dealer" } : null;
}

/** @type {Game} */
const game = {
  styles: { phone: ["style.css"], table: ["style.css"] },
  moment: (state) => (state.open.order ? `turn: ${nameOf(state, state.open.order.turns[state.open.order.turn].seat_id)}` : ""),
  play,
  player,
  step: (state) => state.open.numbered,
  odds,
  table,
  zones,
  character,
  simulator: {
    intro: "Throw any dice into the tray, and the box adds them up. Tap a seat first, and they are that seat's roll.",
    ends: ({ open }) => [`${open.counter.name} ${open.counter.value}`, "Dice still to throw"],
    legend: "hold −: dice or cards",
    controls,
    target,
    trayNote: "The camera reads dice or cards, one or the other. Hold − to change.",
  },
};

export default game;
